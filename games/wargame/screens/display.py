"""The screen of a game in play."""

from games.wargame import look
from games.wargame.rules.state import CLAIMING_PHASES, Kind
from games.wargame.rules.view import View
from games.wargame.screens import aids, art, layout, map_view, panel, report, sounds
from games.wargame.screens.map_view import MapView
from games.wargame.screens.panel import MessageBox
from retro.rules.options import has_aids
from retro.sdk.session import Session
from retro.ui.report import ReportBox


class Display:
    """What the screen shows, and what is selected on it. Screens change its members and then call `draw`."""

    def __init__(self, session: Session, view: View) -> None:
        self.pc = pc = session.pc
        self.is_watching = session.is_watching
        self.is_joined = session.is_joined
        self.is_onlooker = session.is_joined and not (session.people or session.is_watching)
        self.has_aids = has_aids(session.launch.options)
        """Whether the controls go beyond the manual's."""
        self.view = view
        self.messages = MessageBox(pc.screen, layout.MESSAGE)
        self.map_view = MapView(pc.screen, view.art)
        self.report = ReportBox(pc.screen, layout.HINT, look.STYLE, report.COLOURS)
        self.shows_report = False
        """Whether the report takes the hint's place, as it does until a turn's first order."""
        self.active = view.to_move
        """The seat whose go is being shown."""
        self.private = False
        """Whether one person's secrets may show. If not, not even where he last looked is drawn (WG-48)."""
        self.zone: int | None = None
        """The selected zone."""
        self.slots: tuple[int, ...] = ()
        """The selected troop buttons, from 1. Only All selects several."""
        self.all_is_on = False
        self.aim: int | None = None
        """The destination that the keys have chosen for the selected units."""
        self.last_bought: Kind | None = None
        """The type that was last bought in this recruitment."""
        self.can_save = False
        self.hint = ""
        self.warning = ""
        """Shown in place of the hint until the next click."""

    @property
    def is_sending(self) -> bool:
        """Whether units are selected to be moved."""
        return bool(self.slots) and self.view.phase == "movement"

    @property
    def destinations(self) -> list[int]:
        """The zones that the selected units can go to."""
        return aids.destinations(self.view, self.zone, self.slots) if self.is_sending and self.zone is not None else []

    @property
    def takes_orders(self) -> bool:
        """Whether the person whose secrets show is to move, and not waiting for another."""
        return self.private and self.view.to_move == self.view.seat

    @property
    def heading(self) -> str:
        """The line above the overview of the map."""
        view = self.view
        return "Zone Distributor" if view.phase in CLAIMING_PHASES else f"Turn {view.round} of {view.turns}"

    def select(self, zone: int | None) -> None:
        """Select a zone, or none, and scroll to it."""
        self.zone = zone
        self.pick()
        if zone is not None:
            self.map_view.centre(zone)

    def pick(self, *slots: int, all_is_on: bool = False) -> None:
        """Select these troop buttons, and no others."""
        self.slots, self.all_is_on, self.aim = slots, all_is_on, None

    def warn(self, reason: str) -> None:
        """Beep, deselect the unit, and show a reason under the map from the next `draw` on."""
        self.warning = reason
        self.pick()
        self.pc.speaker.play(sounds.REFUSAL)

    def draw(self, can_end: bool = False) -> None:
        """Draw the whole screen. With `can_end`, Done is lit even outside a person's turn."""
        screen, view = self.pc.screen, self.view
        screen.clear(look.GREY)
        self.messages.draw()
        if self.private:
            self.map_view.draw(view, self.zone, self.slots if self.is_sending else (), self.aim)
        else:
            map_view.draw_by_owner(screen, view, self.heading, self.zone)
        panel.draw_public(screen, view, self.active, can_end or self.takes_orders, not self.is_watching)
        if not self.is_joined:
            panel.button(screen, layout.SAVE, "Save", self.can_save)
        panel.button(screen, layout.LOG, "Log", self.private and not self.is_onlooker)
        panel.draw_zone(screen, view, self.zone if self.private else None, self.slots)
        if self.has_aids:
            panel.draw_aids(screen, self.private, self.takes_orders, self.all_is_on, self.map_view.is_whole)
        panel.draw_money(screen, view.credits if self.takes_orders and view.phase == "recruitment" else None)
        self.draw_hint()

    @property
    def is_report_open(self) -> bool:
        """Whether the report is what stands under the map now."""
        return self.shows_report and self.private and not (self.warning or self.slots)

    def draw_hint(self) -> None:
        """Draw the warning, the report or the hint under the main display."""
        if self.is_report_open:
            art.well(self.pc.screen, layout.HINT)
            self.report.draw()
        else:
            self.write_hint(self.warning or self.hint, bool(self.warning))

    def write_hint(self, text: str, warning: bool = False) -> None:
        """Write a text under the main display, until the next `draw`."""
        panel.draw_hint(self.pc.screen, text, warning)
