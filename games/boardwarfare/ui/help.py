"""The help page (BW-129)."""

from games.boardwarfare.art import look
from games.boardwarfare.ui.context import Context, well
from retro.ui.widgets import centre_text
from vga import Rect

_PAGE = """\
#THE AIM
Wipe out the enemy, or lead on points after the last turn. Each turn a city
hex scores 10 for its owner, and the stronger army earns a bonus.
#A TURN
1 Movement|Click a unit, then a hex. Dots show its reach.
2 Air, artillery|Click an aircraft or a gun, then a target or a new base.
3 Targeting|Give each unit that is offered an enemy to attack.
4 Combat|All who chose one enemy fight as one. Seek 3:1 or more.
5 Movement|Spend what is left of each unit's movement points (MP).
#MOUSE AND KEYS
Left click, Enter|Pick a unit, a destination or a target
Right click, arrow|Facts on a hex; the odds while targeting
Edge, wheel|Scroll; a click on the small map goes there
x|End the phase; while targeting, go to the next unit
n, Space|The next unit that can act (these have a yellow spot)
g|Walk, with a unit that would fly
e|An Engineer's works; while targeting, end the round
c|Cancel a unit's order
v|The whole map
r|Watch the enemy's last turn again
m, p|The menu, to save or restore; the screen as a BMP file
z|Stop or start drawing the computer's turn
#MARKERS
The bar is strength. a: it can fly. r: it retreated. R: it is routed."""


async def show(context: Context, page: str = _PAGE) -> None:
    """A line of `page` is a heading after #, or keys and their meaning on either side of a bar, or plain text."""
    screen, rows = context.screen, [line.rpartition("|") for line in page.splitlines()]
    screen.clear(look.DARK_GREY)
    well(screen, Rect.sized(6, 6, 628, 446))
    top, indent = 3, 8 * max(len(keys) for keys, _, _ in rows) + 12
    for keys, bar, text in rows:
        top += 5 * text.startswith("#")
        screen.text(16, top, keys, look.LIGHT_BLUE)
        screen.text(16 + indent * bool(bar), top, text.lstrip("#"), look.YELLOW if text.startswith("#") else look.WHITE)
        top += 17
    centre_text(screen, Rect.sized(0, 456, 640, 22), "Press a key or click to go back.", look.WHITE)
    await context.any_key()
