"""docs/views.md against the code: every field of every view, with its type."""

import re
from enum import IntEnum
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import pytest

from formats import boardwarfare, strego
from games.strego.rules.board import Thing
from retro.runtime import catalogue
from tests.support import ROOT

PAGE = (ROOT / "docs" / "views.md").read_text("utf-8")
SECTIONS = {part.partition("\n")[0].lower().replace(" ", ""): part for part in PAGE.split("\n## ")}
IN_BYTES = {"stratsys": [], "wargame": [], "strego": [strego.Terrain, Thing], "boardwarfare": [boardwarfare.Terrain]}
DESCRIBED_ELSEWHERE = {("strego", "Figures")}


def tables(section):
    """Each record's fields, with their types and remarks."""
    found = {}
    for name, rows in re.findall(r"^\| (\w+) \| type \| \|\n.*\n((?:\|.*\n)+)", section, re.MULTILINE):
        cells = [re.split(r"(?<!\\)\|", row)[1:4] for row in rows.splitlines()]
        found[name] = {
            field: (kind.strip(" `").replace("\\", ""), remark)
            for fields, kind, remark in cells
            for field in re.findall(r"`(\w+)`", fields)
        }
    return found


def written(kind, met):
    """A type as the page writes it. The records and enumerations in it are added to `met`."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return "str"
    if origin in (Union, UnionType):
        return " | ".join(written(part, met) for part in parts)
    if origin:
        return f"{origin.__name__}[{', '.join(written(part, met) for part in parts)}]"
    if kind in (..., NoneType):
        return "..." if kind is ... else "None"
    if kind.__module__ != "builtins" and kind not in met:
        met.append(kind)
    return "int" if issubclass(kind, IntEnum) else kind.__name__


@pytest.mark.parametrize("game", IN_BYTES)
def test_the_page_has_every_field_with_its_type_and_values(game):
    documented, words = tables(SECTIONS[game]), " ".join(SECTIONS[game].split())
    met = [catalogue.port(game).rules.view_type, *IN_BYTES[game]]
    for record in met:
        if issubclass(record, IntEnum):
            values = [f"{value.value} {value.name.lower().replace('_', ' ')}" for value in record]
            assert [value for value in values if not re.search(rf"\b{value}\b", words)] == []
        elif (game, record.__name__) not in DESCRIBED_ELSEWHERE:
            hints = {field: kind for field, kind in get_type_hints(record).items() if field != "art"}
            table = documented.pop(record.__name__)
            assert {f: row[0] for f, row in table.items()} == {f: written(kind, met) for f, kind in hints.items()}
            for field, kind in hints.items():
                if get_origin(kind) is Literal:
                    assert set(re.findall(r"`(\w+)`", table[field][1])) == set(get_args(kind))
    assert documented == {}
