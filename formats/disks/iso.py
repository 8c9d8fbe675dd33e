"""The ISO 9660 file system of a CD, with Joliet or Rock Ridge names. pycdlib reads its directories."""

import io
import re
import struct
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, BinaryIO, cast

from formats.disks.sectors import FIRST_DESCRIPTOR, SECTOR_BYTES, STANDARD_ID, Track
from formats.disks.volume import CD_LIMITS, Damage, Entry, Volume, check_depth, damage_in
from formats.text import decode_name

if TYPE_CHECKING:
    from pycdlib.dr import DirectoryRecord

MAX_DIRECTORY_BYTES = 16 * 2**20
MAX_DESCRIPTORS = 16

_PRIMARY, _SUPPLEMENTARY, _TERMINATOR = 1, 2, 255
_JOLIET_ESCAPES = (b"%/@", b"%/C", b"%/E")
_ASSOCIATED_FILE = 0x04
# Offset and size of the numbers that a descriptor and its root record hold twice: low byte first, then high byte first.
_TWICE_STORED = ((80, 4), (120, 2), (124, 2), (128, 2), (132, 4), (158, 4), (166, 4), (184, 2))
_ROOT_SIZE = slice(166, 174)
_LAST_SECTOR = 2**32 - 1


class Disc(Volume):
    """The files of a CD. Any part of one can be read without the rest."""

    def __init__(self, track: Track, name: str) -> None:
        self.track = track
        with damage_in(name):
            view = _TidyView(track)
            entries = _entries(track, view)
        notes = []
        if view.was_cut or not _reaches_every_file(track, entries):
            notes.append(
                "This CD image was cut short: the files that lay beyond its end are missing or cannot be read."
            )
        super().__init__(name, entries, notes, CD_LIMITS)


def _reaches_every_file(track: Track, entries: list[Entry]) -> bool:
    """Tell whether the image holds the last byte of the file that lies last."""
    last = max((entry for entry in entries if entry.size), key=lambda entry: entry.offset, default=None)
    if last is None:
        return True
    sectors, rest = divmod(last.size - 1, SECTOR_BYTES)
    return bool(track.read_at(last.offset + sectors * track.format.stored_bytes + rest, 1))


def _entries(track: Track, view: "_TidyView") -> list[Entry]:
    # It takes a tenth of a second to import, which only those who open a CD should wait.
    import pycdlib
    from pycdlib.pycdlibexception import PyCdlibException

    image = pycdlib.PyCdlib()
    try:
        image.open_fp(cast(BinaryIO, view))
        joliet = image.has_joliet()
        root = image.get_record(joliet_path="/") if joliet else image.get_record(iso_path="/")
        return list(_walk(track, cast("DirectoryRecord", root), "", joliet, image.logical_block_size))
    except (PyCdlibException, struct.error, LookupError, ValueError) as error:
        # pycdlib lets the last three through for some damaged directories.
        if view.was_cut:
            raise Damage(view.last_offset, "this CD image was cut short before the end of its directories") from None
        cause = f"this CD image's directories are damaged or break the standard ({error}); 7-Zip may still unpack it"
        raise Damage(view.last_offset, cause) from None


def _walk(track: Track, folder: "DirectoryRecord", path: str, joliet: bool, block_bytes: int) -> Iterator[Entry]:
    for record in folder.children:
        # An associated file is a Mac's resource fork, which has the name of the file that it belongs to.
        if record.is_dot() or record.is_dotdot() or record.is_symlink() or record.file_flags & _ASSOCIATED_FILE:
            continue
        name = path + _name(record, joliet)
        position = (record.extent_location() + record.xattr_len) * block_bytes
        if record.is_dir():
            check_depth(name.count("/") + 1, track.offset(position))
            yield from _walk(track, record, f"{name}/", joliet, block_bytes)
        else:
            size, read_part = record.get_data_length(), partial(_read_part, track, position)
            yield Entry(name, size, track.offset(position), partial(read_part, 0, size), read_part)


def _name(record: "DirectoryRecord", joliet: bool) -> str:
    """Give a record's long name if it has one, without the version `;1` or the dot of an empty suffix."""
    if joliet:
        name = record.file_identifier().decode("utf-16-be", "replace")
    elif record.rock_ridge and record.rock_ridge.name():
        name = decode_name(record.rock_ridge.name())
    else:
        name = decode_name(record.file_identifier())
    return re.sub(r"\.?(;\d*)?\Z", "", name, count=1).replace("/", "_").replace("\\", "_") or "_"


def _read_part(track: Track, position: int, start: int, size: int) -> bytes:
    data = track.read(position + start, size) if size else b""
    if len(data) < size:
        raise Damage(track.offset(position + start + len(data)), "the CD image ends before this file does")
    return data


class _TidyView(io.RawIOBase):
    """A file object that shows pycdlib the track with its harmless faults put right.

    pycdlib refuses a disc for faults in what DOS never looked at: big-endian copies, unused fields, dates and boot
    records. Those are put right here. It also shortens the files of a cut image silently, so this view never ends.
    """

    def __init__(self, track: Track) -> None:
        self.was_cut = False
        self.last_offset = track.offset(FIRST_DESCRIPTOR * SECTOR_BYTES)
        self._track = track
        self._position = 0
        self._bytes_read = 0
        self._path_tables: dict[int, bytes] = {}
        descriptors = [self._tidied(descriptor) for descriptor in self._descriptors()]
        if len(descriptors) > 1:
            # Joliet lists the same files again, so the short names' root is shown empty, which halves the work.
            descriptors[0][_ROOT_SIZE] = bytes(8)
        terminator = bytes([_TERMINATOR]) + STANDARD_ID + b"\1"
        sectors = [*[b""] * FIRST_DESCRIPTOR, *map(bytes, descriptors), terminator]
        self._head = b"".join(sector.ljust(SECTOR_BYTES, b"\0") for sector in sectors)
        self._is_past_descriptors = False

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        origins = {io.SEEK_SET: 0, io.SEEK_CUR: self._position, io.SEEK_END: _LAST_SECTOR * SECTOR_BYTES}
        self._position = origins[whence] + offset
        return self._position

    def read(self, size: int | None = -1, /) -> bytes:
        position, size = self._position, max(size or 0, 0)
        self._position += size
        if position in self._path_tables:
            return self._path_tables[position]
        if position < len(self._head):
            return self._head[position : position + size]
        if position == len(self._head) and not self._is_past_descriptors:
            # pycdlib looks for more descriptors after the terminator, and would find those that were left out.
            self._is_past_descriptors = True
            return bytes(size)
        return self._read_track(position, size)

    def _read_track(self, position: int, size: int) -> bytes:
        self._bytes_read += size
        if self._bytes_read > MAX_DIRECTORY_BYTES:
            cause = f"its directories are larger than the limit of {MAX_DIRECTORY_BYTES // 2**20} MB"
            raise Damage(self.last_offset, cause)
        data = self._track.read(position, size)
        if data:
            self.last_offset = self._track.offset(position)
        if len(data) < size:
            self.was_cut = True
        return data.ljust(size, b"\0")

    def _descriptors(self) -> list[bytes]:
        """Give the first primary descriptor, and the first of Joliet if there is one."""
        found: dict[int, bytes] = {}
        for sector in range(FIRST_DESCRIPTOR, FIRST_DESCRIPTOR + MAX_DESCRIPTORS):
            data = self._read_track(sector * SECTOR_BYTES, SECTOR_BYTES)
            if data[1:6] != STANDARD_ID or data[0] == _TERMINATOR:
                break
            if data[0] == _PRIMARY or (data[0] == _SUPPLEMENTARY and data.startswith(_JOLIET_ESCAPES, 88)):
                found.setdefault(data[0], data)
        return [found[kind] for kind in sorted(found)]

    def _tidied(self, descriptor: bytes) -> bytearray:
        data = bytearray(descriptor)
        for at, size in _TWICE_STORED:
            data[at + size : at + 2 * size] = data[at : at + size][::-1]
        data[6:8] = b"\1\0"  # version and flags
        data[72:80] = bytes(8)  # unused
        data[813:883] = (b"0" * 16 + b"\0") * 4 + b"\1\0"  # four dates, the structure's version, and an unused byte
        block_bytes, table_bytes, table_block = struct.unpack_from("<H2xI4xI", data, 128)
        # The big-endian path table is made from the other, and put in a block that no disc has.
        free_block = _LAST_SECTOR - 1 - len(self._path_tables)
        struct.pack_into(">I", data, 148, free_block)
        table = self._read_track(table_block * block_bytes, table_bytes)
        self._path_tables[free_block * block_bytes] = _big_endian(table)
        return data


def _big_endian(path_table: bytes) -> bytes:
    """Turn round the block number and the parent's number in each record of a path table."""
    table, at = bytearray(path_table), 0
    while at + 8 <= len(table):
        struct.pack_into(">IH", table, at + 2, *struct.unpack_from("<IH", table, at + 2))
        at += 8 + table[at] + table[at] % 2
    return bytes(table)
