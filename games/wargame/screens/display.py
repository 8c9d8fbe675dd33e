"""Everything on the screen of a game in play, and what is selected on it."""

from games.wargame import look
from games.wargame.rules.state import Unit
from games.wargame.rules.view import View
from games.wargame.screens import art, layout, overview, panel, sounds
from games.wargame.screens.chart import Chart
from games.wargame.screens.messages import MessageBox
from retro.machine.pc import PC
from retro.ui.widgets import wrap
from vga import FONT_8X8, Canvas


class Display:
    def __init__(self, pc: PC, view: View) -> None:
        self.pc = pc
        self.view = view
        self.messages = MessageBox(pc.screen, layout.MESSAGE)
        self.chart = Chart(pc.screen, view.art)
        self.active = view.to_move
        self.private = False
        """Whether a person is at his turn. If not, nothing secret is drawn, nor where he last looked (WG-48)."""
        self.zone: int | None = None
        self.slot: int | None = None
        self.can_save = False
        self.hint = ""
        self.warning = ""
        """It stands in place of the hint until the next click."""

    @property
    def unit(self) -> Unit | None:
        return None if self.zone is None or self.slot is None else self.view.zones[self.zone].units[self.slot - 1]

    @property
    def heading(self) -> str:
        view = self.view
        return "Zone Distributor" if view.phase in ("capital", "claim") else f"Turn {view.round} of {view.turns}"

    def select(self, zone: int | None) -> None:
        self.zone, self.slot = zone, None
        if zone is not None:
            self.chart.centre(zone)

    def warn(self, reason: str) -> None:
        self.warning, self.slot = reason, None
        self.pc.speaker.play(sounds.REFUSAL)

    def draw(self, can_end: bool = False) -> None:
        screen, view = self.pc.screen, self.view
        screen.clear(look.GREY)
        self.messages.draw()
        if self.private:
            self.chart.draw(view, self.zone, self.unit)
        else:
            overview.by_owner(screen, view, self.heading, self.zone)
        panel.draw_public(screen, view, self.active, self.can_save, can_end or self.private)
        panel.draw_zone(screen, view, self.zone if self.private else None, self.slot)
        panel.draw_money(screen, view.credits if self.private and view.phase == "recruitment" else None)
        self.write(self.warning or self.hint, bool(self.warning))

    def write(self, text: str, warning: bool = False) -> None:
        """In the two lines under the main display."""
        self.pc.screen.stamp(layout.HINT.inset(-1), _hint, text, warning)


def _hint(screen: Canvas, text: str, warning: bool) -> None:
    box = layout.HINT
    art.well(screen, box, look.RED if warning else look.NAVY)
    for n, line in enumerate(wrap(text, box.width // FONT_8X8.width - 1)[:2]):
        screen.text(box.left + 4, box.top + 1 + 9 * n, line, look.WHITE, FONT_8X8)
