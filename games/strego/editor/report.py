"""The pop-up that shows each condition of SG-12."""

from formats.strego import Map
from games.strego import palette
from games.strego.editor.checks import Condition, survey
from retro.ui.popups import Popups

_COLUMNS = 35


async def check(popups: Popups, map_: Map) -> Condition | None:
    """The fault that the user wants to be taken to, if any."""
    conditions, style = survey(map_), popups.style
    failed = [condition for condition in conditions if not condition.met]
    placed = next((condition for condition in failed if condition.place), None)
    choices = [("Go there", "G"), ("Close", "C")] if placed else [("OK", "O")]
    lines = [(f"{'':16}{'has':>5}{'needs':>6}", palette.CYAN)]
    for condition in conditions:
        verdict = "ok" if condition.met else "{},{}".format(*condition.place) if condition.place else "too few"
        line = f"{condition.name:17}{condition.found:4}{condition.limit:6} {verdict}"
        lines.append((line, palette.WHITE if condition.met else palette.YELLOW))
    title = "Not fit for play" if failed else "Fit for play"
    with popups.window(title, _COLUMNS * style.font.width, len(lines) * style.line, choices) as (room, buttons):
        for n, (line, colour) in enumerate(lines):
            popups.screen.text(room.left, room.top + n * style.line, line, colour, style.font)
        return placed if await popups.button(buttons) == 0 else None
