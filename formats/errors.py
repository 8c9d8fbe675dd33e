"""The one error that every reader raises."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import Any


class BadFile(Exception):
    """A file that cannot be read, understood or written. `place` is a line or an offset, or empty."""

    def __init__(self, file: str, place: str, cause: str) -> None:
        super().__init__(f"{file}, {place}: {cause}" if place else f"{file}: {cause}")
        self.file = file
        self.place = place
        self.cause = cause

    def __reduce__(self) -> tuple[Any, ...]:
        # It must survive the way back from a worker process.
        return type(self), (self.file, self.place, self.cause)


class MissingFile(BadFile):
    """There is no file of that name, which is no fault where the file is optional."""


class CutShort(BadFile):
    """The file is sound as far as it goes, but its end is missing."""


@contextmanager
def within(folder: PurePath) -> Iterator[None]:
    """For code that knows files by their names inside a folder or an archive: errors get the whole path."""
    try:
        yield
    except BadFile as error:
        whole = folder / error.file.replace("\\", "/").lstrip("/")
        raise type(error)(str(whole), error.place, error.cause) from None
