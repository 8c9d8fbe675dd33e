"""Recordings on disk: a chunk for the header, and then chunks of moments."""

import io
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
import numpy as np

from formats import container
from formats.container import RECORDING, Chunk
from formats.errors import BadFile
from formats.files import os_errors, require_file, retry, write_file
from retro.recording.schema import FrameRecord, Header, Picture

T = TypeVar("T")

_MAX_UNWRITTEN_FRAMES = 120
_TAIL_BYTES, _BLOCK_BYTES = 64, 2**16
_encode = msgspec.msgpack.Encoder().encode
_HEADER = msgspec.msgpack.Decoder(Header)
_MOMENTS: "msgspec.msgpack.Decoder[list[FrameRecord]]" = msgspec.msgpack.Decoder(
    Annotated[list[FrameRecord], msgspec.Meta(max_length=1000)]
)


def _difference(picture: Picture, before: Picture | None) -> Picture:
    """A picture is stored XORed with the one before it, which packs far smaller. Done again, it comes back."""
    if before is None or len(before.pixels) != len(picture.pixels):
        return picture
    pixels = np.frombuffer(picture.pixels, np.uint8) ^ np.frombuffer(before.pixels, np.uint8)
    return msgspec.structs.replace(picture, pixels=pixels.tobytes())


class Writer:
    """Each action is written at once. A failure is reported to `warn` once, and ends the recording.

    The file is first touched when there is something to write, and is not held open in between. An older one
    is replaced only by a whole first frame.
    """

    def __init__(self, path: Path, header: Header, warn: Callable[[str], None]) -> None:
        self.path = path
        self.failure: BadFile | None = None
        self._warn = warn
        self._start = container.signature(RECORDING) + container.chunk(_encode(header))
        self._size = 0
        self._end_mark = self._tail = b""
        self._unwritten: list[FrameRecord] = []
        self._picture: Picture | None = None

    @property
    def failed(self) -> bool:
        return self.failure is not None

    @property
    def begun(self) -> bool:
        return bool(self._size)

    def add(self, moment: FrameRecord) -> None:
        if picture := moment.picture:
            moment = msgspec.structs.replace(moment, picture=_difference(picture, self._picture))
            self._picture = picture
        self._unwritten.append(moment)
        long_ago = moment.frame - self._unwritten[0].frame >= _MAX_UNWRITTEN_FRAMES
        if moment.log or moment.disk or moment.picture or not self._size or long_ago:
            self._write(b"")

    def end(self, frame: int) -> None:
        """Make the file complete. Should more follow after all, it takes the place of the end mark."""
        self._write(container.chunk(_encode([FrameRecord(frame, end=True)])))

    def _write(self, end_mark: bytes) -> None:
        moments, self._unwritten = self._unwritten, []
        if self.failed:
            return
        encoded = _encode(moments)
        data = (b"" if self._size else self._start) + (container.chunk(encoded) if moments else b"")
        try:
            if len(encoded) > container.MAX_CHUNK_BYTES:
                raise BadFile(str(self.path), "", "the game read more at once than a recording can hold")
            with os_errors(str(self.path), "written"):
                if self.path.is_char_device():
                    self.path.write_bytes(data + end_mark)
                elif self._size:
                    self._append(data + end_mark)
                else:
                    write_file(Path(os.path.realpath(self.path)), data + end_mark, str(self.path))
        except BadFile as error:
            self.failure = error
            self._warn(str(error))
            return
        self._size += len(data)
        self._tail, self._end_mark = (self._tail + data)[-_TAIL_BYTES:], end_mark

    def _append(self, data: bytes) -> None:
        with retry(lambda: self.path.open("r+b")) as file:
            file.seek(self._size - len(self._tail))
            if file.read(len(ours := self._tail + self._end_mark) + 1) != ours:
                raise BadFile(str(self.path), "", "something else has written to it meanwhile, and it is left so")
            if self._end_mark:
                file.truncate(self._size)
            file.seek(self._size)
            file.write(data)


class _Unheld(io.RawIOBase):
    """A file that is open only during each read, since Windows can neither replace nor delete an open one."""

    def __init__(self, path: Path) -> None:
        self._path, self._at, self._inode = path, 0, path.stat().st_ino

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._at

    def readinto(self, buffer: Any) -> int:
        with self._path.open("rb", buffering=0) as file:
            if os.fstat(file.fileno()).st_ino != self._inode:
                raise OSError("it was replaced meanwhile")
            file.seek(self._at)
            self._at += (count := file.readinto(buffer))
        return count


class Recording:
    """Only the header is read at first. `moments` reads on a chunk at a time, so length costs no memory."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = str(path)
        self._size = require_file(path, self.name)
        self.header = header_of(self._chunks(), self.name, self._size)

    def moments(self) -> Iterator[FrameRecord]:
        """Raises `CutShort` after the last whole chunk if the end mark is missing, and `BadFile` at damage."""
        chunks = self._chunks()
        next(chunks)
        last, picture = FrameRecord(0), None
        for chunk in chunks:
            for moment in _decode(_MOMENTS, chunk, self.name):
                if last.end or moment.frame < last.frame:
                    raise container.damaged(self.name, chunk.place, RECORDING, "its frames are out of order")
                if moment.picture:
                    moment.picture = picture = _difference(moment.picture, picture)
                yield (last := moment)
        if not last.end:
            raise container.cut_short(self.name, f"offset {self._size}", RECORDING)

    def _chunks(self) -> Iterator[Chunk]:
        with os_errors(self.name, "read"), io.BufferedReader(_Unheld(self.path), _BLOCK_BYTES) as file:
            yield from container.chunks(file, self.name, RECORDING)


def header_of(chunks: Iterator[Chunk], name: str, size: int) -> Header:
    if (chunk := next(chunks, None)) is None:
        raise container.cut_short(name, f"offset {size}", RECORDING)
    return _decode(_HEADER, chunk, name)


def _decode(decoder: "msgspec.msgpack.Decoder[T]", chunk: Chunk, name: str) -> T:
    try:
        return decoder.decode(chunk.data)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise container.damaged(name, chunk.place, RECORDING, str(error)) from None
