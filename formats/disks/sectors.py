"""The data sectors of a CD, read from an image that stores them plain (ISO) or raw (BIN)."""

from collections.abc import Callable
from typing import NamedTuple

from formats.disks.volume import Damage

ReadAt = Callable[[int, int], bytes]
"""Gives the bytes of a file from an offset, up to a size; fewer at the file's end."""

SECTOR_BYTES = 2048
FIRST_DESCRIPTOR = 16
STANDARD_ID = b"CD001"
_SYNC = b"\0" + b"\xff" * 10 + b"\0"
_SUBMODE_AT, _FORM_2 = 18, 0x20


class SectorFormat(NamedTuple):
    """How many bytes a sector takes in the image, and where its 2,048 bytes of data begin."""

    stored_bytes: int
    data_at: int


PLAIN = SectorFormat(SECTOR_BYTES, 0)
# Mode 1 and mode 2 form 1; the same with subchannel data after each sector; mode 2 without sync and address.
_RAW = tuple(SectorFormat(*pair) for pair in ((2352, 16), (2352, 24), (2448, 16), (2448, 24), (2336, 8)))


class Track(NamedTuple):
    """The data track of an image, which begins at offset `start`. Positions count its data bytes alone."""

    read_at: ReadAt
    format: SectorFormat
    start: int

    def offset(self, position: int) -> int:
        """Give the offset in the image of a position on the track."""
        sector, rest = divmod(position, SECTOR_BYTES)
        return self.start + sector * self.format.stored_bytes + self.format.data_at + rest

    def read(self, position: int, size: int) -> bytes:
        """Read from the track: fewer bytes than `size` if the image ends first. Audio and video raise `Damage`."""
        if self.format == PLAIN:
            return self.read_at(self.start + position, size)
        step, data_at = self.format
        first, skipped = divmod(position, SECTOR_BYTES)
        count = -(-(skipped + size) // SECTOR_BYTES)
        offset = self.start + first * step
        stored = self.read_at(offset, count * step)
        pieces = []
        for at in range(0, len(stored) - data_at, step):
            if data_at >= 16 and not stored.startswith(_SYNC, at):
                raise Damage(offset + at, "this sector of the CD holds no data: it is audio, or damaged")
            if data_at == 24 and stored[at + _SUBMODE_AT] & _FORM_2:
                raise Damage(
                    offset + at, "this sector of the CD is of mode 2 form 2 (sound or video), which is not read"
                )
            pieces.append(stored[at + data_at : at + data_at + SECTOR_BYTES])
        return b"".join(pieces)[skipped : skipped + size]


def find_track(read_at: ReadAt, first_sector: int = 0) -> Track | None:
    """Find the sector format in which an ISO 9660 volume descriptor stands where it should, if any."""
    for format_ in (PLAIN, *_RAW):
        track = Track(read_at, format_, first_sector * format_.stored_bytes)
        start = read_at(track.offset(FIRST_DESCRIPTOR * SECTOR_BYTES), 1 + len(STANDARD_ID))
        if start[1:] == STANDARD_ID and start[0] in (0, 1, 2):
            return track
    return None
