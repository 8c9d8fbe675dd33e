"""A cache for arguments that never change, but take longer to hash than is saved."""

from collections.abc import Callable
from operator import is_
from typing import TypeVar, TypeVarTuple

_Given = TypeVarTuple("_Given")
_Found = TypeVar("_Found")


def remember_last(work: Callable[[*_Given], _Found]) -> Callable[[*_Given], _Found]:
    """The last answer stands while the arguments are the very same objects."""
    last: tuple[tuple[*_Given], _Found] | None = None

    def answer(*given: *_Given) -> _Found:
        nonlocal last
        known = last
        if known is None or not all(map(is_, given, known[0])):
            last = known = given, work(*given)
        return known[1]

    return answer
