"""The lessons of the guided first battle (BW-173). Each follows from the view, so none is missed or lost in a save."""

from formats.boardwarfare import Terrain
from games.boardwarfare.art import theme
from games.boardwarfare.rules.state import View
from games.boardwarfare.ui.context import Context
from retro.rules.options import has_aids
from retro.ui import widgets
from vga import Rect

WELCOME = (
    "You are Blue. In six turns you will buy an army, move it, take a city and attack.\n\n"
    "Step 1 of 5: buy. Choose Suggest an army, change it with + and - if you like, and choose Done. "
    "Your units are then placed for you."
)
_MOVE = "Step 2 of 5: move. Click a unit with a yellow spot, then a hex of the town, Newport. Undo takes a move back."
_HOLD = "Step 3 of 5: take the city. It is yours if the turn ends with only your units in it. End the phases (x)."
_MARCH = (
    "Step 4 of 5: close in. Newport is yours until Red enters it. Choose Group all (a), then a hex near an enemy, "
    "and end the phase (x). Units that do not arrive go on next turn."
)
_STRIKE = "Guns fire first, and nobody fires back. Click a gun and then an enemy, and end the phase (x)."
_ATTACK = (
    "Step 5 of 5: attack. Click a ringed enemy, or let Assign all (a) choose targets. "
    "Seek 3:1 or more. Answer No to start the combat."
)
_AFTER_COMBAT = "Units may now spend the MP that they have left. Ending this phase (x) lets Red play."
_WITHOUT_AIDS = {
    _MARCH: "Step 4 of 5: close in. Bring several units beside one enemy, and end the phase (x).",
    _ATTACK: "Step 5 of 5: attack. Click a ringed enemy for each unit. Seek 3:1 or more. Answer No to start combat.",
}
_MARGIN = 6


def lesson(view: View) -> str:
    """Return what the player is to do next, or "" outside the guided battle."""
    if not view.settings.is_guided or view.seat != view.to_move:
        return ""
    army = view.army(view.seat)
    if view.phase == "air":
        return _STRIKE
    if view.phase == "targeting":
        return _ATTACK
    if view.phase not in ("movement", "advance"):
        return ""
    if view.seat not in view.cities:
        return _HOLD if any(view.terrain[unit.hex] == Terrain.CITY for unit in army) else _MOVE
    return _AFTER_COMBAT if view.phase == "advance" else _MARCH


class Guide:
    """Draws the lesson on a plate at the top of the map."""

    def __init__(self, context: Context) -> None:
        self._screen = context.screen
        self._has_aids = has_aids(context.session.launch.options)
        self._area = context.layout.map.inset(8)

    def covers(self, view: View, x: int, y: int) -> bool:
        """Return whether a pixel is on the plate."""
        lines = self._lines(view)
        return bool(lines) and self._plate(lines).holds(x, y)

    def draw(self, view: View) -> None:
        """Draw the lesson, if there is one."""
        if lines := self._lines(view):
            plate = self._plate(lines)
            self._screen.bar(plate, theme.DARK_BLUE)
            self._screen.rectangle(plate, theme.YELLOW)
            for n, line in enumerate(lines):
                self._screen.text(plate.left + _MARGIN, plate.top + _MARGIN + 16 * n, line, theme.WHITE)

    def _lines(self, view: View) -> list[str]:
        text = lesson(view)
        if not self._has_aids:
            text = _WITHOUT_AIDS.get(text, text)
        return widgets.wrap(text, (self._area.width - 2 * _MARGIN) // 8) if text else []

    def _plate(self, lines: list[str]) -> Rect:
        return Rect.sized(self._area.left, self._area.top, self._area.width, 16 * len(lines) + 2 * _MARGIN)
