"""A cache for arguments that never change, but take longer to hash than is saved."""

from collections.abc import Callable
from operator import is_
from typing import TypeVar, TypeVarTuple

_Args = TypeVarTuple("_Args")
_Result = TypeVar("_Result")


def remember_last(function: Callable[[*_Args], _Result]) -> Callable[[*_Args], _Result]:
    """Wrap a function so that it returns its last result while the arguments are the very same objects."""
    last: tuple[tuple[*_Args], _Result] | None = None

    def wrapper(*args: *_Args) -> _Result:
        nonlocal last
        known = last
        if known is None or not all(map(is_, args, known[0])):
            known = args, function(*args)
            last = known
        return known[1]

    return wrapper
