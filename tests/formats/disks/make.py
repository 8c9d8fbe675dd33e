"""Disk images and archives for the tests, written with `struct` so that they share nothing with the readers."""

import gzip
import io
import random
import struct
import tarfile
import zlib
from itertools import groupby

import pytest

from formats.errors import BadFile

FILES = {"A.TXT": b"alpha " * 500, "EMPTY": b"", "MAPS/DEEP/B.MAP": bytes(range(256)) * 5, "MAPS/C.SCN": b"\xe5c"}
FLAT = {"A.TXT": b"alpha " * 3200, "B": bytes(range(256)) * 5}
FAT, ROOT, CLUSTERS = 512, 5 * 512, 12 * 512


def contents(volume):
    return {member.name: volume.read_member(member) for member in volume.members}


def refusal(call, *arguments):
    with pytest.raises(BadFile) as caught:
        call(*arguments)
    return caught.value


def patch(data, at, new):
    return data[:at] + new + data[at + len(new) :]


def prose(size, seed=1):
    dice = random.Random(seed)
    words = [bytes(dice.choices(b"etaoinshrdlu", k=dice.randint(1, 9))) for _ in range(900)]
    return b" ".join(dice.choices(words, k=size // 3 + 1))[:size]


def link(image, cluster, value):
    at, shift = FAT + cluster * 3 // 2, cluster % 2 * 4
    word = int.from_bytes(image[at : at + 2], "little") & ~(0xFFF << shift) | value << shift
    return patch(image, at, word.to_bytes(2, "little"))


def fat_entry(name, attributes=0, cluster=0, size=0):
    stem, _, suffix = (name, "", "") if name.startswith(".") else name.partition(".")
    return struct.pack("<11sB14xHI", f"{stem:8}{suffix:3}".encode("cp437"), attributes, cluster, size)


def floppy(files=FILES, first_entries=b""):
    """Build a PC disk of 360 KB. Files take clusters 2, 4, 6 ... and then 3, 5, 7 ..., so none lies in one piece."""
    image = struct.pack("<3s8sHBHBHHBHHH", b"\xeb\x34\x90", b"IBM  3.3", 512, 2, 1, 2, 112, 720, 0xFD, 2, 9, 2)
    image = (image.ljust(510, b"\0") + b"\x55\xaa\xfd\xff\xff").ljust(360 * 1024, b"\0")
    free = iter([*range(2, 40, 2), *range(3, 40, 2), *range(40, 356)])

    def store(data):
        nonlocal image
        chain = [next(free) for _ in range(0, len(data), 1024)]
        for index, cluster in enumerate(chain):
            image = link(image, cluster, [*chain, 0xFFF][index + 1])
            image = patch(image, CLUSTERS + (cluster - 2) * 1024, data[index * 1024 :][:1024])
        return chain[0] if chain else 0

    def directory(inside):
        entries = b""
        for name, group in groupby(sorted(inside), lambda path: path.split("/")[0]):
            if name in inside:
                entries += fat_entry(name, 0x20, store(inside[name]), len(inside[name]))
            else:
                below = directory({path.partition("/")[2]: inside[path] for path in group})
                entries += fat_entry(name, 0x10, store(fat_entry(".", 0x10) + fat_entry("..", 0x10) + below))
        return entries

    root = first_entries + directory(files)
    return patch(patch(image, ROOT, root), FAT + 1024, image[FAT : FAT + 1024])


def msa(image, stored=(), tracks=12):
    out = struct.pack(">5H", 0x0E0F, 9, 1, 0, tracks // 2 - 1)
    for index in range(tracks):
        track = image[index * 4608 :][:4608]
        if index not in stored:
            runs = [(byte, len(list(run))) for byte, run in groupby(track)]
            track = b"".join(
                struct.pack(">BBH", 0xE5, byte, n) if n > 4 or byte == 0xE5 else bytes([byte]) * n for byte, n in runs
            )
        out += struct.pack(">H", len(track)) + track
    return out


def amstrad(files=FLAT, *, extended=False, first_id=0xC1, sides=1, without=(), user=0):
    """Build eight tracks, with sectors interleaved and the directory backwards. `without` holds (track, ID) pairs."""
    count, reserved = {0xC1: (9, 0), 0x41: (9, 2), 0x01: (8, 1)}[first_id]
    entries, blocks = [], b""
    for name, data in files.items():
        stem, _, suffix = name.partition(".")
        flagged = f"{stem:8}".encode() + bytes(byte | 0x80 for byte in f"{suffix:3}".encode())
        for number, at in enumerate(range(0, len(data), 16384)):
            piece, first = data[at : at + 16384], 2 + len(blocks) // 1024
            used = bytes(range(first, first + (len(piece) + 1023) // 1024))
            entries.append(struct.pack("B11sB2xB16s", user, flagged, number, len(piece) // 128, used))
            blocks += piece.ljust(len(used) * 1024, b"\x1a")
    disk = bytes(reserved * count * 512) + b"".join(entries[::-1]).ljust(2048, b"\xe5") + blocks
    tracks = []
    for track, side in (divmod(index, sides) for index in range(8 * sides)):
        order = [i for i in [*range(1, count, 2), *range(0, count, 2)] if (track, first_id + i) not in without]
        head = struct.pack("16sBB2xBB2x", b"Track-Info\r\n", track, side, 2, len(order))
        head += b"".join(struct.pack("<4B2xH", track, side, first_id + i, 2, 512 if extended else 0) for i in order)
        source = b"" if side else disk
        body = b"".join(source[(track * count + i) * 512 :][:512].ljust(512, b"\xe5") for i in order)
        whole = head.ljust(256, b"\0") + body
        tracks.append((whole if order else b"") if extended else whole.ljust(256 + count * 512, b"\0"))
    if extended:
        head = struct.pack("<48sBB2x", b"EXTENDED CPC DSK File\r\n", 8, sides) + bytes(len(t) // 256 for t in tracks)
    else:
        head = struct.pack("<48sBBH", b"MV - CPCEMU Disk-File\r\n", 8, sides, len(tracks[0]))
    return head.ljust(256, b"\0") + b"".join(tracks)


def member(name, data=b"x", *, method=0, packed=None, flags=0, size=None, system=0, attributes=0):
    raw = name if isinstance(name, bytes) else name.encode("utf-8" if flags & 0x800 else "cp437")
    if packed is None:
        packed = zlib.compress(data, wbits=-15) if method == 8 else data
    sizes = (len(packed), len(data) if size is None else size, len(raw), 0)
    return struct.pack("<5H3I2H", 10, flags, method, 0, 33, zlib.crc32(data), *sizes), raw, packed, system, attributes


def zipped(*members):
    body, directory = bytearray(), bytearray()
    for fields, name, packed, system, attributes in members:
        directory += b"PK\1\2" + bytes([20, system]) + fields + struct.pack("<6xII", attributes, len(body)) + name
        body += b"PK\3\4" + fields + name + packed
    end = struct.pack("<4s4xHHIIH", b"PK\5\6", len(members), len(members), len(directory), len(body), 0)
    return bytes(body + directory + end)


def tarred(files=FILES, *others, style=tarfile.GNU_FORMAT):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w", format=style, encoding="utf-8") as archive:
        for name, data in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
        for info in others:
            archive.addfile(info)
    return out.getvalue()


def gzipped(data):
    return gzip.compress(data, 6, mtime=0)
