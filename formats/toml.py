"""TOML that people typed, with faults named by line."""

import re
import tomllib
from typing import Any, TypeVar

import msgspec

from formats import text
from formats.errors import BadFile

T = TypeVar("T")


def table(data: bytes, name: str) -> dict[str, Any]:
    source = text.decode(data, name)
    try:
        return tomllib.loads(source)
    except (ValueError, RecursionError) as error:
        where = re.search(r" \(at (line \d+)?.*\)$", str(error))
        place = where[1] if where and where[1] else f"line {len(source.rstrip().splitlines())}"
        cause = str(error).removesuffix(where[0] if where else "")
        cause += "".join(f" in {text.quoted(line.text)}" for line in text.lines(data, name) if line.place == place)
        raise BadFile(name, place, f"this is not TOML: {cause}") from None


def parse(data: bytes, name: str, kind: type[T]) -> T:
    """As a msgspec structure, whose types and limits it must keep to."""
    try:
        return msgspec.convert(table(data, name), kind)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        keys = re.findall(r"\.(\w+)", path)
        cause = cause.replace("Object contains unknown field", "there is no setting").replace(
            "Object missing", "it lacks the"
        )
        place = _place(data, name, keys + re.findall(r"no setting `(.*)`", cause))
        raise BadFile(name, place, f"{'.'.join(keys)}: {cause}".removeprefix(": ")) from None


def _place(data: bytes, name: str, keys: list[str]) -> str:
    """The line of the innermost key, found by looking for each from the line of the one before."""
    lines, at = text.lines(data, name), 0
    for key in keys:
        sets = re.compile(rf"(?<![\w-]){re.escape(key)}[\"']?\s*[=\].]")
        at = next((n for n in range(at, len(lines)) if sets.search(lines[n].text.partition("#")[0])), at)
    return lines[at].place if lines else "line 1"
