"""Help pages in Board Warfare's look, and the game's own page (BW-129)."""

from collections.abc import Sequence
from typing import NamedTuple

from games.boardwarfare.art import theme
from games.boardwarfare.ui.context import Context
from games.boardwarfare.ui.parts import well
from retro.ui.widgets import centre_text
from vga import Rect

_LEFT, _LINE = 16, 17


class Section(NamedTuple):
    """A part of a help page: a heading, a table of terms and their meanings, and then plain lines."""

    heading: str
    table: Sequence[tuple[str, str]] = ()
    text: str = ""


_AIM = Section(
    "THE AIM",
    text="Wipe out the enemy, or lead on points after the last turn. Each turn a city\n"
    "hex scores 10 for its owner, and the stronger army earns a bonus.",
)
_TURN = Section(
    "A TURN",
    (
        ("1 Movement", "Click a unit, then a hex. Dots show its reach."),
        ("2 Air, artillery", "Click an aircraft or a gun, then a target or a new base."),
        ("3 Targeting", "Give each unit that is offered an enemy to attack."),
        ("4 Combat", "All who chose one enemy fight as one. Seek 3:1 or more."),
        ("5 Movement", "Spend what is left of each unit's movement points (MP)."),
    ),
)
_MARKERS = Section("MARKERS", text="The bar is strength. a: it can fly. r: it retreated. R: it is routed.")


async def show_game_help(context: Context) -> None:
    """Show the aim of the game, its phases and its controls."""
    await show(context, [_AIM, _TURN, Section("MOUSE AND KEYS", context.session.port.controls), _MARKERS])


async def show(context: Context, sections: Sequence[Section]) -> None:
    """Show a page of help until a key or a click."""
    screen = context.screen
    screen.clear(theme.DARK_GREY)
    well(screen, Rect.sized(6, 6, 628, 446))
    indent = 8 * max(len(term) for section in sections for term, _ in section.table) + 12
    top = 3
    for section in sections:
        screen.text(_LEFT, top + 5, section.heading, theme.YELLOW)
        top += 5 + _LINE
        for term, meaning in section.table:
            screen.text(_LEFT, top, term, theme.LIGHT_BLUE)
            screen.text(_LEFT + indent, top, meaning, theme.WHITE)
            top += _LINE
        for line in section.text.splitlines():
            screen.text(_LEFT, top, line, theme.WHITE)
            top += _LINE
    centre_text(screen, Rect.sized(0, 456, 640, 22), "Press a key or click to go back.", theme.WHITE)
    await context.next_press()
