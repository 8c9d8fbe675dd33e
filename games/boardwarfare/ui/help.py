"""Help pages in Board Warfare's look, and the game's own page (BW-129)."""

from collections.abc import Sequence
from typing import NamedTuple

from games.boardwarfare.art import theme
from games.boardwarfare.rules.combat import DIE, odds_text
from games.boardwarfare.rules.missions import MAX_DAMAGE, MIN_DAMAGE
from games.boardwarfare.rules.stats import Stats
from games.boardwarfare.ui.context import Context
from games.boardwarfare.ui.parts import well
from retro.rules.options import has_aids
from retro.sdk.game_menu import listed_controls
from retro.ui.controls import is_key
from retro.ui.widgets import centre_text
from vga import Canvas, Rect

_PAGE, _FOOTER = Rect.sized(6, 6, 628, 446), Rect.sized(0, 456, 640, 22)
_TEXT_WIDTH, _LINE, _GAP = 608, 17, 5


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
_ORDERS = Section(
    "ORDERS",
    (
        ("A far click", "Go there, turn after turn (»). A new enemy halts it."),
        ("a, moving", "Group those near it, or all; a again takes in more"),
        ("a, attacking", "Assign all attacks or strikes, to be looked over"),
        ("s, z", "Skip for this turn; sleep (z) until an enemy comes"),
        ("c", "Cancel the selected units' orders"),
        ("f", "March now. Otherwise they march as you end the phase."),
    ),
)
_JOINED_CONTROLS = {"m, p": ("m", "The menu: speed, sound, quit")}
_MARKERS = Section("MARKERS", text="The bar is strength. a: it can fly. r: it retreated. R: it is routed.")


async def show_game_help(context: Context, figures: Stats | None = None) -> None:
    """Show the aim of the game, its phases, controls and orders, and with a game's figures its table of results."""
    sections = [_AIM, _TURN, _MARKERS, Section("MOUSE AND KEYS", listed_controls(context.session, _JOINED_CONTROLS))]
    if has_aids(context.session.launch.options):
        sections.append(_ORDERS)
    await show(context, [*sections, _results(figures)] if figures else sections)


def _results(figures: Stats) -> Section:
    """Return the table of combat's results (BW-75)."""

    def cell(attackers_loss: int, defenders_loss: int, advance: int, defenders_advance: int) -> str:
        retreats = ("A" if advance < 0 else "") + ("D" if defenders_advance < 0 and defenders_loss < 100 else "")
        return f"{attackers_loss:>3}/{defenders_loss:<3}{retreats:<2}"

    rows = [(odds_text(n), " ".join(cell(*roll) for roll in row)) for n, row in enumerate(figures.odds)]
    dice = " ".join(f"{die:>4}     " for die in range(1, DIE + 1))
    return Section(
        "RESULTS OF COMBAT",
        [("Odds, die", dice.rstrip()), *rows],
        "The % of strength lost by the attackers / by the defender. A: the attackers\n"
        "retreat. D: the defender does. A unit that cannot retreat is destroyed.\n"
        f"A bombardment does not use this table. It takes {MIN_DAMAGE} to {MAX_DAMAGE}% times its odds.",
    )


async def show(context: Context, sections: Sequence[Section]) -> None:
    """Show help, on as many pages as it needs. A key or a click turns the page, and Esc leaves."""
    screen, layout = context.screen, context.layout
    area = layout.place(_PAGE)
    pages = _pages(sections, area.height)
    for number, page in enumerate(pages, 1):
        screen.clear(theme.DARK_GREY)
        well(screen, area)
        _draw_page(screen, area, page)
        footer = "Press a key or click to go back."
        if number < len(pages):
            footer = f"Page {number} of {len(pages)}. Press a key or click for the next, or Esc to go back."
        centre_text(screen, layout.place(_FOOTER), footer, theme.WHITE)
        if is_key(await context.next_press_or_screenshot(), "Esc"):
            return


def _height(sections: Sequence[Section], line: int = _LINE) -> int:
    return sum(_GAP + line * (1 + len(section.table) + len(section.text.splitlines())) for section in sections)


def _pages(sections: Sequence[Section], height: int) -> list[list[Section]]:
    """Share the sections out among pages of a height, without splitting any."""
    pages: list[list[Section]] = [[]]
    for section in sections:
        if pages[-1] and _height([*pages[-1], section]) > height + _GAP:
            pages.append([])
        pages[-1].append(section)
    return pages


def _draw_page(screen: Canvas, area: Rect, sections: Sequence[Section]) -> None:
    """Draw sections in the middle of an area, with their lines as far apart as looks well and fits."""
    pitch = next((line for line in range(_LINE + 5, _LINE, -1) if _height(sections, line) < area.height), _LINE)
    left = area.left + (area.width - _TEXT_WIDTH) // 2
    indent = 8 * max((len(term) for section in sections for term, _ in section.table), default=0) + 12
    top = area.top + 2 + min(_LINE, max(0, area.height - _height(sections, pitch)) // 2)
    for section in sections:
        screen.text(left, top, section.heading, theme.YELLOW)
        top += pitch
        for term, meaning in section.table:
            screen.text(left, top, term, theme.LIGHT_BLUE)
            screen.text(left + indent, top, meaning, theme.WHITE)
            top += pitch
        for line in section.text.splitlines():
            screen.text(left, top, line, theme.WHITE)
            top += pitch
        top += _GAP
