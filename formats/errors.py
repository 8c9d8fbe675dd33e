"""The errors and the warning that the readers of files raise."""

import warnings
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
    """The error for a name that no file has, which a caller may ignore if the file is optional."""


class CutShort(BadFile):
    """The error for a file that is sound as far as it goes, but whose end is missing."""


class Notice(UserWarning):
    """A warning for the user about a file that was read all the same. Its message names the file."""


@contextmanager
def without_notices() -> Iterator[None]:
    """Drop the notices of a block that only lists files, and does not use them."""
    with warnings.catch_warnings(action="ignore", category=Notice):
        yield


@contextmanager
def notices_unless_failed() -> Iterator[None]:
    """Give a block's notices only once it has succeeded, for an attempt to read a file that may be of another kind."""
    with warnings.catch_warnings(record=True, action="always", category=Notice) as notices:
        yield
    for notice in notices:
        warnings.warn(notice.message, stacklevel=1)


@contextmanager
def within(folder: PurePath) -> Iterator[None]:
    """Put a folder's or an archive's path before the file name of any `BadFile` that the block raises."""
    try:
        yield
    except BadFile as error:
        whole = folder / error.file.replace("\\", "/").lstrip("/")
        raise type(error)(str(whole), error.place, error.cause) from None
