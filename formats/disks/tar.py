"""tar archives, packed with gzip or not. Offsets of members and their headers count in the unpacked archive."""

import io
import tarfile
import zlib
from collections.abc import Iterator
from functools import partial
from itertools import count

from formats.disks.volume import Damage, Entry, Volume, check_count, check_total, damage_in, refuse
from formats.text import decode_name

MAX_HEADER_BYTES = 2**16
_GZIP = b"\x1f\x8b\x08"
_GZIP_WINDOW = 16 + zlib.MAX_WBITS
# Deflate packs about 1,000 to 1 at best, so a step unpacks to a megabyte at most.
_STEP = 1024


def recognise(data: bytes) -> bool:
    """Tell whether the bytes start with a sound tar header, packed with gzip or not."""
    try:
        if data.startswith(_GZIP):
            data = zlib.decompressobj(_GZIP_WINDOW).decompress(data[:MAX_HEADER_BYTES], tarfile.BLOCKSIZE)
        tarfile.TarInfo.frombuf(data[: tarfile.BLOCKSIZE], "cp437", "strict")
    except (zlib.error, tarfile.TarError, ValueError):
        return False
    return True


def resembles(data: bytes) -> bool:
    """Tell whether it has the signature of gzip or of a tar header, as a damaged archive does."""
    return data.startswith(_GZIP) or data.startswith(b"ustar", 257)


def parse(data: bytes, name: str) -> Volume:
    """Open a tar archive, after unpacking its gzip layer if it has one."""
    with damage_in(name):
        if data.startswith(_GZIP):
            # gzip states no size that can be trusted, so measure first and keep nothing.
            size = 0
            for offset, piece in _gunzip(data):
                size += len(piece)
                check_total(size, offset)
            unpacked = io.BytesIO()
            unpacked.writelines(piece for _, piece in _gunzip(data))
            data = unpacked.getvalue()
        return Volume(name, _entries(data))


def _gunzip(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Yield the unpacked pieces, each with its offset. Several streams may follow each other, and padding the last."""
    at = 0
    while data.startswith(_GZIP, at):
        stream = zlib.decompressobj(_GZIP_WINDOW)
        while not stream.eof:
            packed = data[at : at + _STEP]
            if not packed:
                raise Damage(at, "this gzip archive was cut short")
            try:
                yield at, stream.decompress(packed)
            except zlib.error as error:
                raise Damage(at, f"this gzip archive is damaged ({str(error).rpartition(': ')[2]})") from None
            at += len(packed) - len(stream.unused_data)


class _Headers(io.BytesIO):
    """A file that refuses large reads, since tarfile reads an extended header whole, however large it claims to be."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is None or not 0 <= size <= MAX_HEADER_BYTES:
            raise Damage(self.tell(), f"a header is larger than the limit of {MAX_HEADER_BYTES // 1024} KB")
        return super().read(size)


def _entries(data: bytes) -> Iterator[Entry]:
    at = 0
    try:
        with tarfile.TarFile(fileobj=_Headers(data), encoding="utf-8") as archive:
            for number in count(1):
                info = archive.next()
                if info is None:
                    break
                check_count(number, at)
                if info.size < 0 or archive.offset <= at:
                    raise Damage(at, "this tar archive is damaged: a member's size is negative")
                if info.isreg():
                    yield _entry(data, info)
                at = archive.offset
                if at >= len(data):
                    return
    except (tarfile.TarError, ValueError, IndexError, OverflowError, RecursionError):
        pass
    else:
        # tarfile takes a damaged header for the end.
        if not data[at : at + tarfile.BLOCKSIZE].strip(b"\0\x1a"):
            return
    raise Damage(
        at, "this tar archive has a damaged header" if at else "this is no tar archive, or its start is damaged"
    )


def _entry(data: bytes, info: tarfile.TarInfo) -> Entry:
    name = decode_name(info.name.encode("utf-8", "surrogateescape"))
    start, end = info.offset_data, info.offset_data + info.size
    if info.issparse():
        return Entry(name, info.size, start, partial(refuse, start, "it is stored as a sparse file, which is not read"))
    if end > len(data):
        return Entry(name, info.size, start, partial(refuse, len(data), "the archive ends before this file does"))
    return Entry(name, info.size, start, lambda: data[start:end])
