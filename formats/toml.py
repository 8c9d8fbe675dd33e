"""Reads TOML that people typed, and names the line of each fault."""

import difflib
import re
import tomllib
from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from formats import text
from formats.errors import BadFile

T = TypeVar("T")
_Keys = tuple[str, ...]

_HINTS = (
    (r"=\s*\d+[, ']\d{3}\b", "write a number without commas or spaces"),
    (r"=\s*\d+\s*%", "leave out the % sign"),
    (r"=\s*0\d", "leave out the leading zero"),
    (r"\xa0", "it holds a no-break space; type a plain one"),
)


def table(data: bytes, name: str) -> dict[str, Any]:
    """Read a TOML file as a dictionary."""
    source = text.decode(data, name)
    try:
        return tomllib.loads(source)
    except (ValueError, RecursionError) as error:
        where = re.search(r" \(at (line \d+)?.*\)$", str(error))
        place = where[1] if where and where[1] else _last_line(source)
        cause = str(error).removesuffix(where[0]) if where else "a value is too long"
        cause = cause.replace("Cannot overwrite a value", "this is set twice")
        for line in text.lines(data, name):
            if line.place == place:
                cause += f" in {text.quoted(line.text)}"
                cause += "".join(
                    f"; {hint}" for mistake, hint in _HINTS if re.search(mistake, line.text.partition("#")[0])
                )
        raise BadFile(name, place, f"this is not TOML: {cause}") from None


def parse(data: bytes, name: str, kind: type[T]) -> T:
    """Read a TOML file as a msgspec structure of tables, whole numbers with both their limits, and literals.

    A number's `description`, if it has one, is what the user is told when he leaves those limits.
    """
    given = table(data, name)
    if fault := next(_faults(given, inspect.type_info(kind), ()), None):
        keys, cause = fault
        raise BadFile(name, _place(text.decode(data, name), keys), cause)
    return msgspec.convert(given, kind)


def _faults(value: object, kind: inspect.Type, keys: _Keys) -> Iterator[tuple[_Keys, str]]:
    path = ".".join(keys)
    match kind:
        case inspect.Metadata(type=inner, extra_json_schema={"description": reason}):
            yield from ((keys, f"{path} {reason}") for _ in _faults(value, inner, keys))
        case inspect.StructType(fields=fields) if isinstance(value, dict):
            yield from _table_faults(value, {field.encode_name: field for field in fields}, keys)
        case inspect.StructType(fields=fields):
            example = f"{{ {fields[0].encode_name} = ... }}"
            yield keys, f"{path} must be a table of settings, like {example}, not {_shown(value)}"
        case inspect.IntType(ge=int(least), le=int(most)):
            if type(value) is not int or not least <= value <= most:
                yield keys, f"{path} must be a whole number from {least} to {most}, not {_shown(value)}"
        case inspect.LiteralType(values=values):
            if not any(type(value) is type(one) and value == one for one in values):
                yield keys, f"{path} must be {' or '.join(map(_shown, values))}, not {_shown(value)}"
        case _:
            raise TypeError(f"{path} is of a type that is not read from TOML")


def _table_faults(given: dict[str, Any], fields: dict[str, inspect.Field], keys: _Keys) -> Iterator[tuple[_Keys, str]]:
    whole = ".".join(keys) or "the file"
    lacking = [key for key, field in fields.items() if field.required and key not in given]
    for key, value in given.items():
        if key in fields:
            yield from _faults(value, fields[key].type, (*keys, key))
        else:
            close = difflib.get_close_matches(key.lower(), [other for other in fields if other not in given], 1)
            advice = f'did you mean "{close[0]}"?' if close else f"its settings are {', '.join(fields)}"
            yield (*keys, key), f"{whole} has no setting {text.quoted(key)}; {advice}"
    if lacking:
        yield keys, f"{whole} lacks {', '.join(lacking)}"


def _shown(value: object) -> str:
    match value:
        case str():
            return f"the text {text.quoted(' '.join(value.split()))}"
        case dict() | list():
            return "a table" if isinstance(value, dict) else "a list"
        case float():
            return "a number with a decimal point or an exponent"
        case int() if value.bit_length() > 64:
            return "a number of that length"
    return str(value).lower()


def _last_line(source: str) -> str:
    return "line " + str(source.rstrip().count("\n") + 1)


def _place(source: str, keys: _Keys) -> str:
    """Name the first line that sets the innermost key. One name can stand in many tables, so a search will not do."""
    lines = source.split("\n")
    for number, line in enumerate(lines, 1):
        if keys and keys[-1] in line.partition("#")[0]:
            try:
                so_far = tomllib.loads("\n".join(lines[:number]))
                for key in keys:
                    so_far = so_far[key]
            except (KeyError, TypeError):
                continue
            except tomllib.TOMLDecodeError:
                pass  # Its value runs on over further lines.
            return f"line {number}"
    return _place(source, keys[:-1]) if keys else _last_line(source)
