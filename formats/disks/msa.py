"""Magic Shadow Archiver: an Atari ST floppy with each track packed by runs."""

from construct import Byte, Const, Int16ub, Struct

from formats.disks import fat12
from formats.disks.volume import Damage, Volume, damage_in

MAGIC = b"\x0e\x0f"
_RUN_BYTE = b"\xe5"
Header = Struct(
    Const(MAGIC), "sectors" / Int16ub, "last_side" / Int16ub, "first_track" / Int16ub, "last_track" / Int16ub
)
TrackLength = Int16ub
Run = Struct(Const(_RUN_BYTE), "value" / Byte, "length" / Int16ub)
_HEADER_BYTES: int = Header.sizeof()
_LENGTH_BYTES: int = TrackLength.sizeof()
_RUN_BYTES: int = Run.sizeof()


def recognise(data: bytes) -> bool:
    """Tell whether the bytes start with the header of a possible floppy."""
    try:
        _check_header(data)
    except Damage:
        return False
    return True


def resembles(data: bytes) -> bool:
    """Tell whether it has the signature, whatever the rest of the header says."""
    return data.startswith(MAGIC)


def parse(data: bytes, name: str) -> Volume:
    """Open an MSA image."""
    with damage_in(name):
        _check_header(data)
        return fat12.read_image(_Tracks(data), name)


def _check_header(data: bytes) -> None:
    if not data.startswith(MAGIC):
        raise Damage(0, "this is no MSA image: it does not start with $0E0F")
    if len(data) < _HEADER_BYTES:
        raise Damage(len(data), "the MSA image ends inside its header")
    header = Header.parse(data)
    if not 1 <= header.sectors <= 64:
        raise Damage(2, f"no floppy has {header.sectors} sectors a track")
    if header.last_side > 1:
        raise Damage(4, f"no floppy has {header.last_side + 1} sides")
    if not header.first_track <= header.last_track < 100:
        raise Damage(6, f"no floppy has tracks {header.first_track} to {header.last_track}")


class _Tracks:
    """The `fat12.Image` of an MSA file.

    A track is unpacked when it is first read, so a bad one spoils only the files that lie on it.
    """

    def __init__(self, data: bytes) -> None:
        header = Header.parse(data)
        self._data = data
        self._sides: int = header.last_side + 1
        self._track_bytes: int = header.sectors * fat12.SECTOR_BYTES
        self._packed: dict[int, range] = {}
        self._unpacked: dict[int, bytes] = {}
        self.size: int = (header.last_track + 1) * self._sides * self._track_bytes
        at = _HEADER_BYTES
        for index in range(header.first_track * self._sides, (header.last_track + 1) * self._sides):
            start = at + _LENGTH_BYTES
            if start > len(data):
                break
            at = start + TrackLength.parse(data[at:start])
            self._packed[index] = range(start, at)

    def read(self, start: int, size: int) -> bytes:
        first, skip = divmod(start, self._track_bytes)
        last = (start + size - 1) // self._track_bytes
        return b"".join(self._track(index) for index in range(first, last + 1))[skip : skip + size]

    def offset(self, start: int) -> int:
        """Return the offset of the byte itself in a stored track, and of the track's start in a packed one."""
        index, within = divmod(start, self._track_bytes)
        span = self._packed[index]
        return span.start + (within if len(span) == self._track_bytes else 0)

    def _track(self, index: int) -> bytes:
        if index not in self._unpacked:
            track = f"track {index // self._sides}, side {index % self._sides}"
            span = self._packed.get(index)
            if span is None or span.stop > len(self._data):
                raise Damage(len(self._data), f"the MSA image ends without {track}")
            content = self._data[span.start : span.stop]
            if len(content) != self._track_bytes:
                content = _unpack(content, self._track_bytes)
            if len(content) < self._track_bytes:
                raise Damage(span.start, f"{track} unpacks to {len(content)} bytes, not {self._track_bytes}")
            self._unpacked[index] = content
        return self._unpacked[index]


def _unpack(packed: bytes, size: int) -> bytes:
    track = bytearray()
    at = 0
    while len(track) < size and (run_at := packed.find(_RUN_BYTE, at)) >= 0:
        track += packed[at:run_at]
        at = run_at + _RUN_BYTES
        if at <= len(packed):
            run = Run.parse(packed[run_at:at])
            track += bytes([run.value]) * run.length
    return bytes((track + packed[at:])[:size])
