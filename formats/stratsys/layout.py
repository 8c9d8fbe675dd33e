"""NAME.TOML beside NAME.SCN, which corrects our guesses about the map, icon and unit files (SS-44)."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from formats import text, toml
from formats.errors import BadFile

Icon = Annotated[int, Meta(ge=0, le=15)]
FIGURES = ("attack", "defence", "speed", "range", "rank")


class Layout(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    version: Literal[1] = 1
    order: Literal["rows", "columns"] = "rows"
    icons: Literal["grid", "sequence"] = "grid"
    skip: Annotated[int, Meta(ge=0, le=100_000)] = 0
    rough: tuple[Icon, ...] = (8, 9, 10, 11)
    impassable: tuple[Icon, ...] = (12, 13, 14, 15)
    unit_icons: Annotated[tuple[Icon, ...], Meta(min_length=6, max_length=6)] = (0, 1, 2, 3, 4, 5)
    figures: tuple[str, ...] = FIGURES


_EXPECTED = {
    "version": "1, the only version that this release reads",
    "order": '"rows" or "columns"',
    "icons": '"grid" or "sequence"',
    "skip": "a whole number from 0 to 100000",
    "rough": "a list of icons from 0 to 15",
    "impassable": "a list of icons from 0 to 15 that are not also rough",
    "unit_icons": "a list of six icons from 0 to 15",
    "figures": f"a list of the names {', '.join(FIGURES)}, each once",
}


def file_of(scenario: str) -> str:
    return (scenario.rpartition(".")[0] or scenario) + ".TOML"


def parse(data: bytes, name: str) -> Layout:
    table = toml.table(data, name)

    def wrong(key: str) -> BadFile:
        line = next((line for line in text.lines(data, name) if line.text.lstrip("\"'[").startswith(key)), None)
        if key in _EXPECTED:
            cause = f"{key} must be {_EXPECTED[key]}"
        else:
            cause = f"there is no setting {text.quoted(key)}; there are {', '.join(_EXPECTED)}"
        return BadFile(name, line.place if line else "", cause)

    for key, value in table.items():
        try:
            msgspec.convert({key: value}, Layout)
        except msgspec.ValidationError:
            raise wrong(key) from None
    layout = msgspec.convert(table, Layout)
    if sorted(layout.figures) != sorted(FIGURES):
        raise wrong("figures")
    if {"rough", "impassable"} <= table.keys() and set(layout.rough) & set(layout.impassable):
        raise wrong("impassable")
    # A list that was given takes its icons out of the other one's default.
    yielding, winning = ("impassable", layout.rough) if "rough" in table else ("rough", layout.impassable)
    kept = tuple(icon for icon in getattr(layout, yielding) if icon not in winning)
    return msgspec.structs.replace(layout, **{yielding: kept})
