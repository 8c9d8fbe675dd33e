"""ZIP archives, with the methods of before 1993 that `zipfile` lists and cannot unpack."""

import io
import stat
import struct
import zipfile
import zlib
from collections.abc import Callable
from functools import partial

from construct import Const, Int16ul, Int32ul, Padding, Struct

from formats.disks import pkzip
from formats.disks.volume import Damage, Entry, Volume, check_count, damage_in
from formats.text import decode_name

_LOCAL, _CENTRAL, _END = b"PK\3\4", b"PK\1\2", b"PK\5\6"
LocalHeader = Struct(Const(_LOCAL), Padding(22), "name_bytes" / Int16ul, "extra_bytes" / Int16ul)
EndRecord = Struct(Const(_END), Padding(8), "directory_bytes" / Int32ul, Padding(4), "comment_bytes" / Int16ul)
_LOCAL_BYTES: int = LocalHeader.sizeof()
_END_BYTES: int = EndRecord.sizeof()
_STARTS = (_LOCAL, _END, b"PK00" + _LOCAL, b"PK\7\x08" + _LOCAL)
_MAX_PADDING = 1024
_END_64 = b"PK\6\6"
_END_64_BYTES = 76
"""Of the record and the locator that stand between the directory and the end record of a ZIP64 archive."""
_CENTRAL_FIELDS = struct.Struct("<20xIIHHH8xI")
_IN_EXTRA_FIELD = 0xFFFFFFFF

_STORED, _SHRUNK, _IMPLODED, _DEFLATED = 0, 1, 6, 8
_OTHER_METHODS = {
    **dict.fromkeys(range(2, 6), "reduce"),
    7: "tokenize",
    9: "Deflate64",
    10: "PKWARE DCL implode",
    12: "bzip2",
    14: "LZMA",
    16: "IBM CMPSC",
    18: "IBM TERSE",
    19: "IBM LZ77",
    20: "Zstandard",
    93: "Zstandard",
    94: "MP3",
    95: "XZ",
    96: "JPEG",
    97: "WavPack",
    98: "PPMd",
    99: "AES",
}
_ENCRYPTED, _BIG_WINDOW, _LITERAL_TREE, _UTF8 = 0x1, 0x2, 0x4, 0x800
_DOS_LABEL_OR_FOLDER = 0x18
_UNIX_SYSTEMS = (3, 19)
_NOT_FILES = (stat.S_IFDIR, stat.S_IFLNK, stat.S_IFCHR, stat.S_IFBLK, stat.S_IFIFO, stat.S_IFSOCK)


def recognise(data: bytes) -> bool:
    """Tell whether the bytes are a ZIP archive, which may have a program in front."""
    if data.startswith(_STARTS):
        return True
    # A self-extracting one is a program with an archive at its very end. A disk may hold one further in.
    at = data.rfind(_END, -(2**16 + _END_BYTES))
    if not 0 <= at <= len(data) - _END_BYTES:
        return False
    end = EndRecord.parse(data[at : at + _END_BYTES])
    is_last = data.startswith(b"MZ") or len(data) - at - _END_BYTES - end.comment_bytes < _MAX_PADDING
    return bool(is_last and end.directory_bytes <= at and data.startswith(_CENTRAL, at - end.directory_bytes))


def resembles(data: bytes) -> bool:
    """Tell whether it has a part of a ZIP archive's signatures, as a damaged one does."""
    return data[:3] == _LOCAL[:3] or _END in data[-(2**16 + _END_BYTES) :]


def raw_directory(read_part: Callable[[int, int], bytes], size: int) -> bytes:
    """Read an archive's directory and little else, to search its names. It is empty if none is found."""
    # The first try holds the whole directory of most archives, unless their comment is long.
    for wanted in (4096, 2**16 + _END_BYTES + _MAX_PADDING):
        tail_at = max(0, size - wanted)
        tail = read_part(tail_at, size - tail_at)
        end = tail.rfind(_END, 0, len(tail) - _END_BYTES + len(_END))
        if end >= 0:
            length = _directory_bytes(tail, end)
            if length <= end:
                return tail[end - length : end]
            return read_part(tail_at + end - length, length) if length <= min(tail_at + end, 2**22) else b""
    return b""


def _directory_bytes(data: bytes, end: int) -> int:
    """Give the distance from the directory's start to the end record, which is at `end`."""
    if end >= _END_64_BYTES and data.startswith(_END_64, end - _END_64_BYTES):
        return int.from_bytes(data[end - 36 : end - 28], "little") + _END_64_BYTES
    return int.from_bytes(data[end + 12 : end + 16], "little")


def parse(data: bytes, name: str) -> Volume:
    """Open a ZIP archive. Only its directory is read as yet."""
    with damage_in(name):
        infos = _directory(data)
    entries = (
        Entry(_name(info), info.file_size, max(info.header_offset, 0), partial(_read, data, info))
        for info in infos
        if _is_file(info)
    )
    return Volume(name, entries)


def _directory(data: bytes) -> list[zipfile.ZipInfo]:
    end = data.rfind(_END)
    if end < 0 and data.startswith(_STARTS):
        raise Damage(len(data), "this ZIP archive was cut short: the directory at its end is missing")
    if end < 0:
        raise Damage(0, "this is no ZIP archive")
    # zipfile reads every entry that is there, whatever number the archive states.
    check_count(data.count(_CENTRAL), end)
    try:
        with zipfile.ZipFile(io.BytesIO(_without_extra_fields(data, end))) as archive:
            return archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError, OSError, struct.error) as error:
        raise Damage(end, f"this ZIP archive's directory is damaged ({error})") from None


def _without_extra_fields(data: bytes, end: int) -> bytes | bytearray:
    """Blank the directory's extra fields, since zipfile refuses a whole archive for one that is malformed.

    Only ZIP64's is of use here. It is kept for an entry that needs it.
    """
    blanked: bytearray | None = None
    at = end - _directory_bytes(data, end)
    while 0 <= at <= end - _CENTRAL_FIELDS.size and data.startswith(_CENTRAL, at):
        packed, size, name_bytes, extra_bytes, comment_bytes, offset = _CENTRAL_FIELDS.unpack_from(data, at)
        extra_at = at + _CENTRAL_FIELDS.size + name_bytes
        at = extra_at + extra_bytes + comment_bytes
        if extra_bytes and at <= end:
            blanked = blanked or bytearray(data)
            needed = _IN_EXTRA_FIELD in (packed, size, offset)
            kept = _zip64_field(data[extra_at : extra_at + extra_bytes]) if needed else b""
            blanked[extra_at : extra_at + extra_bytes] = kept.ljust(extra_bytes, b"\0")
    return blanked or data


def _zip64_field(extra: bytes) -> bytes:
    while len(extra) >= 4:
        tag, length = struct.unpack_from("<HH", extra)
        if tag == 1:
            return extra[: 4 + length]
        extra = extra[4 + length :]
    return b""


def _name(info: zipfile.ZipInfo) -> str:
    # Unix and the Mac write UTF-8 without saying so.
    if info.create_system in _UNIX_SYSTEMS and not info.flag_bits & _UTF8:
        return decode_name(info.orig_filename.encode("cp437"))
    return info.orig_filename


def _is_file(info: zipfile.ZipInfo) -> bool:
    if info.create_system in _UNIX_SYSTEMS and stat.S_IFMT(info.external_attr >> 16) in _NOT_FILES:
        return False
    is_label_or_folder = info.external_attr & _DOS_LABEL_OR_FOLDER or info.orig_filename.endswith(("/", "\\"))
    return bool(info.file_size or not is_label_or_folder)


def _read(data: bytes, info: zipfile.ZipInfo) -> bytes:
    at, method = info.header_offset, info.compress_type
    if not 0 <= at <= len(data) - _LOCAL_BYTES or not data.startswith(_LOCAL, at):
        raise Damage(min(max(at, 0), len(data)), "its header is not where the archive's directory says")
    if info.flag_bits & _ENCRYPTED:
        raise Damage(at, "it is encrypted; unpack it with its password first")
    if method not in (_STORED, _SHRUNK, _IMPLODED, _DEFLATED):
        called = f"method {method} ({_OTHER_METHODS.get(method, 'unknown')})"
        raise Damage(at, f"it is packed by {called}, and only stored, shrink, implode and deflate are read")
    header = LocalHeader.parse(data[at : at + _LOCAL_BYTES])
    start = at + _LOCAL_BYTES + header.name_bytes + header.extra_bytes
    # No packer makes a file four times as long, so a packed size that lies takes no memory either.
    end = start + min(info.compress_size, 4 * info.file_size + 2**16)
    try:
        content = _unpack(data[start:end], info) if info.file_size else b""
    except Damage as damage:
        raise Damage(start + damage.offset, damage.cause) from None
    if (crc := zlib.crc32(content)) != info.CRC:
        raise Damage(start, f"it is damaged: its CRC is {crc:08X}, and the archive says {info.CRC:08X}")
    return content


def _unpack(packed: bytes, info: zipfile.ZipInfo) -> bytes:
    """Unpack a member, but never to more than its stated size, which is what the limits were held against."""
    size, flags = info.file_size, info.flag_bits
    if info.compress_type == _STORED:
        return packed[:size]
    if info.compress_type == _SHRUNK:
        return pkzip.unshrink(packed, size)
    if info.compress_type == _IMPLODED:
        big_window, literal_tree = bool(flags & _BIG_WINDOW), bool(flags & _LITERAL_TREE)
        return pkzip.explode(packed, size, big_window=big_window, literal_tree=literal_tree)
    # Not by zipfile, which refuses a member whose two headers spell its name differently.
    try:
        return zlib.decompressobj(-zlib.MAX_WBITS).decompress(packed, size)
    except zlib.error:
        raise Damage(0, "its packed data is damaged: it cannot be inflated") from None
