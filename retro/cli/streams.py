"""Standard output and standard error that keep a failure to write, so that it interrupts no saving or recording."""

import io
import os
from typing import Any, TextIO


class GuardedBuffer(io.BufferedIOBase):
    """Passes bytes on to a standard stream's buffer. After the first error it keeps that, and drops the rest."""

    def __init__(self, buffer: Any) -> None:
        self._buffer = buffer
        self.error: OSError | None = None

    def write(self, data: Any) -> int:
        """Write bytes, or drop them."""
        try:
            self._buffer.write(data)
        except OSError as error:
            self._give_up(error)
        return len(data)

    def flush(self) -> None:
        """Write what is buffered, or drop it."""
        try:
            self._buffer.flush()
        except OSError as error:
            self._give_up(error)

    def writable(self) -> bool:
        """Return true."""
        return True

    def fileno(self) -> int:
        """Return the stream's file descriptor."""
        return int(self._buffer.fileno())

    def isatty(self) -> bool:
        """Tell whether the stream is a terminal."""
        return bool(self._buffer.isatty())

    def _give_up(self, error: OSError) -> None:
        self.error = self.error or error
        # Else Python fails again when it flushes the stream at exit.
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123 - it is a device
            os.dup2(nowhere.fileno(), self.fileno())


def guarded(stream: TextIO) -> TextIO:
    """Return a stream to use in place of a standard one, on which no write raises an error."""
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    return io.TextIOWrapper(
        GuardedBuffer(stream.buffer),  # type: ignore[type-var]
        stream.encoding,
        # Names and screens may hold characters that a Windows console's code page lacks.
        errors="backslashreplace",
        line_buffering=stream.line_buffering,
        write_through=stream.write_through,
    )


def write_error(stream: TextIO) -> OSError | None:
    """Flush a guarded stream, and return its first error if it had any."""
    buffer = getattr(stream, "buffer", None)
    if not isinstance(buffer, GuardedBuffer):
        return None
    stream.flush()
    return buffer.error
