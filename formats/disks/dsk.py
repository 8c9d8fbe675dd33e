"""Amstrad CPC disks: the DSK image, plain or extended, and the CP/M directory that AMSDOS keeps on it."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from construct import Array, Byte, Bytes, Int16ul, Padding, Struct

from formats.disks.volume import Damage, Entry, Volume, damage_in, short_name

_PLAIN, _EXTENDED, _TRACK_SIGNATURE = b"MV - CPC", b"EXTENDED", b"Track-Info"
Header = Struct(
    "signature" / Bytes(34),
    "creator" / Bytes(14),
    "tracks" / Byte,
    "sides" / Byte,
    "track_bytes" / Int16ul,
    "track_pages" / Bytes(204),
)
SectorInfo = Struct(Padding(2), "id" / Byte, "n" / Byte, Padding(2), "length" / Int16ul)
TrackHeader = Struct(Padding(20), "n" / Byte, "sector_count" / Byte, Padding(2), "sectors" / Array(29, SectorInfo))
Extent = Struct("user" / Byte, "name" / Bytes(11), "number" / Byte, Padding(2), "records" / Byte, "blocks" / Bytes(16))

_PAGE_BYTES, _SECTOR_BYTES, _RECORD_BYTES = 256, 512, 128
_EXTENT_BYTES: int = Extent.sizeof()
_RECORDS_AN_EXTENT = 128
_SECTORS_A_BLOCK, _DIRECTORY_BLOCKS = 2, 2
_LAST_USER = 15
_UNTYPABLE = re.compile(rb"[\x00-\x20\x7f.,:;*?=<>\[\]|]")


class _Format(NamedTuple):
    first_id: int
    sectors: int
    reserved_tracks: int


# Data, system and IBM format. AMSDOS tells them apart by the top two bits of any ID on track 0.
_FORMATS = {0xC0: _Format(0xC1, 9, 0), 0x40: _Format(0x41, 9, 2), 0x00: _Format(0x01, 8, 1)}


def recognise(data: bytes) -> bool:
    """Tell whether the bytes start with the signature of a plain or an extended image."""
    if data.startswith(_EXTENDED):
        return data[8:12].upper() == b" CPC" or data.startswith(_TRACK_SIGNATURE, _PAGE_BYTES)
    return data.startswith(_PLAIN)


def resembles(data: bytes) -> bool:
    """Tell whether a file has the signature in another spelling, or that of its first track."""
    return data[:8].upper().startswith((b"MV - ", _EXTENDED)) or data.startswith(_TRACK_SIGNATURE, _PAGE_BYTES)


def parse(data: bytes, name: str) -> Volume:
    """Open a disk image, and list the files of user 0."""
    with damage_in(name):
        disk = _Disk(data)
        files: dict[tuple[int, bytes], list[tuple[int, Any]]] = {}
        for offset, extent in disk.directory():
            plain = bytes(byte & 0x7F for byte in extent.name)
            if extent.user <= _LAST_USER and plain.strip(b" \0"):
                files.setdefault((extent.user, plain), []).append((offset, extent))
    entries, notes = [], []
    if art := [key for key, extents in files.items() if _is_catalogue_art(key[1], extents)]:
        notes.append(
            f"Its directory draws a picture on CAT; {len(art)} of its entries are no files, and are not listed."
        )
    for (user, plain), extents in files.items():
        if (user, plain) in art:
            continue
        extents.sort(key=lambda pair: pair[1].number)
        file = short_name(plain[:8], plain[8:])
        size = sum(extent.records for _, extent in extents) * _RECORD_BYTES
        if user == 0:
            entries.append(Entry(file, size, extents[0][0], partial(disk.read, extents)))
        else:
            notes.append(f"{file!r} belongs to user {user}, and only user 0 is listed.")
    return Volume(name, entries, notes)


def _is_catalogue_art(name: bytes, extents: list[tuple[int, Any]]) -> bool:
    """Tell whether a directory entry is there only for what CAT prints of its name.

    Such a name holds control codes, or a dot or something else that cannot be typed. An entry that has data and only a
    code or two is a file all the same, since programs were hidden under such names.
    """
    has_data = any(extent.records and extent.blocks[0] >= _DIRECTORY_BLOCKS for _, extent in extents)
    letters = name[:8].rstrip(b" \0") + name[8:].rstrip(b" \0")
    control_codes = sum(byte < 0x20 for byte in letters)
    return control_codes > 2 or (not has_data and bool(_UNTYPABLE.search(letters)))


class _Disk:
    """The sectors of an image, found by their IDs."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._tracks = dict(_tracks(data))
        ids = list(self._tracks.get(0, (0, {}))[1])
        if not ids:
            raise Damage(_PAGE_BYTES, "track 0 is missing or has no sectors")
        if ids[0] & 0xC0 not in _FORMATS:
            raise Damage(_PAGE_BYTES, f"sector ${ids[0]:02X} on track 0 belongs to no format that AMSDOS knows")
        self._format = _FORMATS[ids[0] & 0xC0]

    def directory(self) -> Iterator[tuple[int, Any]]:
        """Yield each directory entry with its offset."""
        for number in range(_DIRECTORY_BLOCKS * _SECTORS_A_BLOCK):
            try:
                start = self._sector(number)
            except Damage as damage:
                raise Damage(damage.offset, f"there is no AMSDOS directory: {damage.cause}") from None
            for at in range(start, start + _SECTOR_BYTES, _EXTENT_BYTES):
                yield at, Extent.parse(self._data[at : at + _EXTENT_BYTES])

    def read(self, extents: list[tuple[int, Any]]) -> bytes:
        """Return the content of a file from its extents, which must be in order."""
        content = bytearray()
        for number, (offset, extent) in enumerate(extents):
            if extent.number != number:
                raise Damage(offset, f"the directory has its extent {extent.number} where {number} should follow")
            if extent.records > _RECORDS_AN_EXTENT:
                raise Damage(offset, f"an extent has {extent.records} records, and {_RECORDS_AN_EXTENT} is the most")
            for index, left in enumerate(range(extent.records * _RECORD_BYTES, 0, -_SECTOR_BYTES)):
                block = extent.blocks[index // _SECTORS_A_BLOCK]
                if block == 0:
                    raise Damage(offset, f"an extent has too few blocks for its {extent.records} records")
                start = self._sector(block * _SECTORS_A_BLOCK + index % _SECTORS_A_BLOCK)
                content += self._data[start : start + min(left, _SECTOR_BYTES)]
        return bytes(content)

    def _sector(self, number: int) -> int:
        """Return the offset of a sector, counted from the directory's first."""
        track, index = divmod(number, self._format.sectors)
        track += self._format.reserved_tracks
        wanted = self._format.first_id + index
        offset, sectors = self._tracks.get(track, (len(self._data), {}))
        if len(sectors.get(wanted, ())) < _SECTOR_BYTES:
            raise Damage(offset, f"sector ${wanted:02X} of track {track} is missing or cut short")
        return sectors[wanted].start


def _tracks(data: bytes) -> Iterator[tuple[int, tuple[int, dict[int, range]]]]:
    """Yield each track of side 0, which is all that AMSDOS sees.

    Each comes as its number, its offset, and where each sector ID lies.
    """
    extended = data[:8].upper() == _EXTENDED
    if not extended and data[:2].upper() != _PLAIN[:2]:
        raise Damage(0, 'this is no Amstrad disk image: it starts with neither "MV - CPC" nor "EXTENDED"')
    if len(data) < _PAGE_BYTES:
        raise Damage(len(data), "the disk image ends inside its header")
    header = Header.parse(data)
    if header.sides not in (1, 2):
        raise Damage(49, f"no floppy has {header.sides} sides")
    count = header.tracks * header.sides
    sizes = [pages * _PAGE_BYTES for pages in header.track_pages[:count]] if extended else [header.track_bytes] * count
    at = _PAGE_BYTES
    for index, size in enumerate(sizes):
        end = min(at + size, len(data))
        if index % header.sides == 0 and end - at >= _PAGE_BYTES and data.startswith(_TRACK_SIGNATURE, at):
            yield index // header.sides, (at, _sectors(data, at, end, extended))
        at += size


def _sectors(data: bytes, at: int, end: int, extended: bool) -> dict[int, range]:
    track = TrackHeader.parse(data[at : at + _PAGE_BYTES])
    infos = track.sectors[: track.sector_count]
    has_lengths = extended and any(info.length for info in infos)
    sectors: dict[int, range] = {}
    at += _PAGE_BYTES
    for info in infos:
        length = info.length if has_lengths else 128 << min(track.n or info.n, 8)
        sectors.setdefault(info.id, range(at, min(at + length, end)))
        at += length
    return sectors
