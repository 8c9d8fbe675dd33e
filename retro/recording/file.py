"""Writes and reads a recording's file: a chunk for the header, and then chunks of frame records."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, BinaryIO, TypeVar

import msgspec
import numpy as np

from formats import container
from formats.container import RECORDING, Chunk
from formats.disks import mount
from formats.errors import BadFile, CutShort
from formats.files import locate, os_errors, read_file, require_file, retry, write_file
from retro.recording.schema import ActionTaken, FrameRecord, Header, LogEntry, Picture, Transition, transitions_in
from retro.recording.standing import Standing

T = TypeVar("T")

_MAX_UNWRITTEN_FRAMES = 120
_MAX_RECORDS_IN_A_CHUNK = 1000
_TAIL_BYTES = 64
_BLOCK_BYTES = 2**16
_encode = msgspec.msgpack.Encoder().encode
_HEADER = msgspec.msgpack.Decoder(Header)
_RECORDS: "msgspec.msgpack.Decoder[list[FrameRecord]]" = msgspec.msgpack.Decoder(
    Annotated[list[FrameRecord], msgspec.Meta(max_length=_MAX_RECORDS_IN_A_CHUNK)]
)


def _xor(picture: Picture, before: Picture | None) -> Picture:
    """Return a picture XORed with the one before it, which packs far smaller. Done again, it comes back."""
    if before is None or len(before.pixels) != len(picture.pixels):
        return picture
    pixels = np.frombuffer(picture.pixels, np.uint8) ^ np.frombuffer(before.pixels, np.uint8)
    return msgspec.structs.replace(picture, pixels=pixels.tobytes())


class Writer:
    """Writes a recording as it is made, each action at once. A failure is reported to `warn` once, and ends it.

    The file is first touched when there is something to write, and is not held open in between. An older one
    is replaced only by a whole first frame.
    """

    def __init__(self, path: Path, header: Header, warn: Callable[[str], None]) -> None:
        self.path = path
        self.failure: BadFile | None = None
        self._warn = warn
        self._start = container.signature(RECORDING) + container.chunk(_encode(header))
        self._size = 0
        """The bytes written so far, without the end mark."""
        self._tail = b""
        """The last of those bytes, by which the file is known to be still ours."""
        self._end_mark = b""
        self._unwritten: list[FrameRecord] = []
        self._last_picture: Picture | None = None

    @classmethod
    def continuing(cls, recording: "Recording") -> "Writer":
        """Return a writer that adds to a recording without pictures or end mark, in place of any chunk cut short."""
        data = read_file(recording.path)
        writer = cls(recording.path, recording.header, warn=lambda message: None)
        writer._size = container.whole_chunks_size(data)
        writer._tail, writer._end_mark = data[: writer._size][-_TAIL_BYTES:], data[writer._size :]
        return writer

    @property
    def failed(self) -> bool:
        """Whether a write has failed, so that nothing more is recorded."""
        return self.failure is not None

    @property
    def begun(self) -> bool:
        """Whether anything has been written."""
        return self._size > 0

    @property
    def lacks_end(self) -> bool:
        """Whether the file, as it is now, would count as cut short."""
        return self.begun and not (self._end_mark or self.failed)

    def add(self, record: FrameRecord) -> None:
        """Add a frame's record. One with only input and output may wait to be written with later ones."""
        if picture := record.picture:
            record = msgspec.structs.replace(record, picture=_xor(picture, self._last_picture))
            self._last_picture = picture
        self._unwritten.append(record)
        is_overdue = record.frame - self._unwritten[0].frame >= _MAX_UNWRITTEN_FRAMES
        if record.log or record.disk or record.picture or not self.begun or is_overdue:
            self._flush(end_mark=b"")

    def add_alone(self, record: FrameRecord) -> int:
        """Add a record with a picture as a chunk of its own, and return the bytes that it took."""
        if self._unwritten:
            self._flush(end_mark=b"")
        before = self._size
        self.add(record)
        return self._size - before

    def end(self, frame: int, picture: Picture | None = None, state: bytes | None = None) -> None:
        """Make the file complete. Should more follow after all, it takes the place of the end mark."""
        mark = FrameRecord(frame, picture=picture and _xor(picture, self._last_picture), end=True, state=state)
        self._flush(end_mark=container.chunk(_encode([mark])))

    def _flush(self, end_mark: bytes) -> None:
        records = self._unwritten
        self._unwritten = []
        if self.failed:
            return
        encoded = _encode(records)
        data = b"" if self.begun else self._start
        if records:
            data += container.chunk(encoded)
        try:
            if len(encoded) > container.MAX_CHUNK_BYTES:
                raise BadFile(str(self.path), "", "the game read more at once than a recording can hold")
            self._write(data + end_mark)
        except BadFile as error:
            self.failure = error
            self._warn(str(error))
            return
        self._size += len(data)
        self._tail = (self._tail + data)[-_TAIL_BYTES:]
        self._end_mark = end_mark

    def _write(self, data: bytes) -> None:
        with os_errors(str(self.path), "written"):
            if self.path.is_char_device():
                self.path.write_bytes(data)
            elif self.begun:
                self._append(data)
            else:
                write_file(Path(os.path.realpath(self.path)), data, str(self.path))

    def _append(self, data: bytes) -> None:
        expected = self._tail + self._end_mark
        with retry(lambda: self.path.open("r+b")) as file:
            file.seek(self._size - len(self._tail))
            if file.read(len(expected) + 1) != expected:
                raise BadFile(str(self.path), "", "something else has written to it meanwhile, and it is left so")
            if self._end_mark:
                file.truncate(self._size)
            file.seek(self._size)
            file.write(data)


class Recording:
    """A recording's file, to be read. Only the header is read at first, and the rest a chunk at a time.

    One that lies in an archive or a disk image is held in memory.
    """

    def __init__(self, path: Path) -> None:
        self.path = locate(path)
        self.name = str(path)
        inside = mount.enter(self.path)
        self._data = inside.read() if inside else None
        self._size = require_file(self.path, self.name) if self._data is None else len(self._data)
        first = next(self._chunks(), None)
        if first is None:
            raise self._cut_short()
        self.header = self._decode(_HEADER, first)

    def records(self) -> Iterator[FrameRecord]:
        """Yield every frame's record, in order.

        Raise `CutShort` after the last whole chunk if the end mark is missing, and `BadFile` at damage.
        """
        chunks = self._chunks()
        next(chunks)
        last = FrameRecord(0)
        last_picture = None
        standing = Standing()
        for chunk in chunks:
            for record in self._decode(_RECORDS, chunk):
                if last.end or record.frame < last.frame:
                    raise container.damaged(self.name, chunk.place, RECORDING, "its frames are out of order")
                for entry in record.log:
                    if not standing.can_follow(entry):
                        raise container.damaged(self.name, chunk.place, RECORDING, "an undo has no action to take back")
                    standing.add(entry)
                if record.picture:
                    record.picture = last_picture = _xor(record.picture, last_picture)
                last = record
                yield record
        if not last.end:
            raise self._cut_short()

    def log(self) -> Iterator[LogEntry]:
        """Yield the log entries of every frame, in order. It raises what `records` does."""
        for record in self.records():
            yield from record.log

    def intact_log(self) -> Iterator[LogEntry]:
        """Yield the log entries up to any cut or damage, for a caller who learns of that from the index."""
        with suppress(BadFile):
            yield from self.log()

    def actions(self) -> Iterator[tuple[int, ActionTaken]]:
        """Yield each action that stands with its frame, up to the cut if there is one."""
        with suppress(CutShort):
            yield from ((frame, entry) for frame, entry in self.standing() if isinstance(entry, ActionTaken))

    def standing(self) -> Iterator[tuple[int, Transition]]:
        """Yield each start of a game, and each action that stands, with its frame. It raises what `records` does."""
        transitions = ((record.frame, entry) for record in self.records() for entry in transitions_in(record.log))
        return Standing(self.intact_log()).among(transitions)

    def _chunks(self) -> Iterator[Chunk]:
        with os_errors(self.name, "read"), self._open() as file:
            yield from container.chunks(file, self.name, RECORDING)

    def _open(self) -> BinaryIO:
        if self._data is not None:
            return io.BytesIO(self._data)
        return io.BufferedReader(_ReopeningReader(self.path), _BLOCK_BYTES)

    def _decode(self, decoder: "msgspec.msgpack.Decoder[T]", chunk: Chunk) -> T:
        try:
            return decoder.decode(chunk.data)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise container.damaged(self.name, chunk.place, RECORDING, str(error)) from None

    def _cut_short(self) -> BadFile:
        return container.cut_short(self.name, f"offset {self._size}", RECORDING)


class _ReopeningReader(io.RawIOBase):
    """Reads a file that it holds open only during each read, since Windows cannot replace or delete an open one."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._offset = 0
        self._inode = path.stat().st_ino

    def readable(self) -> bool:
        """Say that it can be read."""
        return True

    def tell(self) -> int:
        """Return the offset of the next read."""
        return self._offset

    def readinto(self, buffer: Any) -> int:
        """Fill a buffer from the file, and return the number of bytes read."""
        with self._path.open("rb", buffering=0) as file:
            if os.fstat(file.fileno()).st_ino != self._inode:
                raise OSError("it was replaced meanwhile")
            file.seek(self._offset)
            count = file.readinto(buffer)
        self._offset += count
        return count
