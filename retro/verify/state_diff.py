"""Lists the fields in which two stored states differ. It reads them as plain data, so it needs no rules."""

from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Any

import msgspec

from retro.verify.verdict import MAX_STATE_CHANGES, StateChange

_MAX_VALUE_LENGTH = 60
_ABSENT = object()


def diff_states(expected: bytes, actual: bytes) -> list[StateChange]:
    """Compare two states in MessagePack, without their art. A state that cannot be read gives no changes."""
    try:
        return list(islice(_changes("", _plain(expected), _plain(actual)), MAX_STATE_CHANGES + 1))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return []


def _plain(state: bytes) -> Any:
    plain = msgspec.msgpack.decode(state)
    if isinstance(plain, dict):
        plain.pop("art", None)
    return plain


def _changes(path: str, expected: Any, actual: Any) -> Iterator[StateChange]:
    """Yield the innermost values that differ between two pieces of plain data."""
    if expected == actual:
        return
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key in expected | actual:
            yield from _changes(f"{path}.{key}".lstrip("."), expected.get(key, _ABSENT), actual.get(key, _ABSENT))
    elif isinstance(expected, list | bytes) and type(expected) is type(actual):
        for n, (was, now) in enumerate(zip_longest(expected, actual, fillvalue=_ABSENT)):
            yield from _changes(f"{path}[{n}]", was, now)
    else:
        yield StateChange(path or "the state", _shortened(expected), _shortened(actual))


def _shortened(value: object) -> str | None:
    if value is _ABSENT:
        return None
    text = repr(value)
    return text if len(text) <= _MAX_VALUE_LENGTH else text[: _MAX_VALUE_LENGTH - 3] + "..."
