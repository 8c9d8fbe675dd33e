"""Shows what happened: moves, flights and battles (BW-114, BW-122, BW-125, BW-130).

An action of which the viewer is told nothing costs no frame, no sound and no pixel.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from games.boardwarfare.art import look
from games.boardwarfare.art.geometry import HEX_HEIGHT
from games.boardwarfare.rules import combat, events, hexes
from games.boardwarfare.rules.figures import AIRCRAFT, VEHICLES, Kind
from games.boardwarfare.rules.state import Morale, Tally, Unit, View
from games.boardwarfare.screens.battle import words
from games.boardwarfare.screens.battle.commands import Commands, Look
from games.boardwarfare.screens.battle.display import Display, Marks
from games.boardwarfare.screens.battle.moving import JOB_NAMES
from games.boardwarfare.ui.context import Context, is_press
from retro.ui.controls import Hover

_FLASHES, _MESSAGE_BEATS, _BRISK_BEAT = 3, 12, 2
_STAGE_MARGIN = 3 * HEX_HEIGHT


def _report(unit: Unit) -> str:
    """The name of its sound."""
    return "artillery" if unit.kind == Kind.FIELD_ARTILLERY else "armor" if unit.kind in VEHICLES else "infantry"


def _fate(unit: Unit, left: int) -> str:
    loss = unit.strength - left
    return f"{words.name(unit)} " + ("is destroyed" if not left else f"loses {loss}" if loss else "is unhurt")


class Animator:
    def __init__(self, context: Context, display: Display, commands: Commands, least_beat: int = 0) -> None:
        self._context, self._display, self._commands = context, display, commands
        self._least_beat = least_beat
        self.own = False
        """Whether the action is the viewer's."""
        self.drawing = True
        self.hurried = False
        self._units: dict[int, Unit] = {}
        self._guns: list[Unit] = []
        self._fight: events.Battle | events.Bombarded | None = None
        self._outcome: list[events.Hurt | events.Moved] = []

    @property
    def _beat(self) -> int:
        return max(self._least_beat, self._context.preferences.beat)

    async def pause(self, beats: int) -> None:
        """Draw, and let the picture stand. Any key or click cuts that short."""
        if self.drawing and not self.hurried and self._beat:
            self._display.draw()
            await self._context.controls.pause(beats * self._beat, is_press)
        if not self.own:
            await self.heed()

    async def heed(self) -> None:
        """Read what was typed during the computer's turn."""
        while control := self._context.controls.poll():
            if isinstance(control, Hover):
                continue
            command = await self._commands.obey(control)
            if command == "Z":
                self.drawing = not self.drawing
                self._display.news = f"Drawing is {'on' if self.drawing else 'off'}."
            elif command in ("Space", "Esc"):
                self.hurried = True
            self._display.draw()

    async def play(self, happenings: Sequence[events.What], after: View) -> None:
        display = self._display
        if not happenings:
            return
        self._units, display.marks = display.view.by_hex(), Marks(display.marks.selected if self.own else None)
        if steps := [what for what in happenings if isinstance(what, events.Moved) and what.gait != "retreat"]:
            # What the move uncovers shows at once, and where a fight leaves its marks only after it.
            mover = steps[0].unit.team
            self._units = {u.hex: u for u in after.units if u.team != mover}
            self._units |= {u.hex: u for u in display.view.army(mover) if u.hex != steps[0].start}
            display.view = replace(display.view, seen=after.seen)
            self._sound("aircraft" if steps[0].gait == "fly" else "move")
        display.place(self._units)
        for what in happenings:
            if not isinstance(what, events.Hurt | events.Moved):
                await self._conclude()
            await self._show(what, bool(steps) and what is steps[-1])
        await self._conclude()
        display.marks = Marks()

    async def _show(self, what: events.What, last_step: bool) -> None:
        display = self._display
        match what:
            case events.Moved(unit, start, end, "retreat"):
                self._units.pop(unit.hex if start is None else start, None)
                self._stand(unit if end is not None else None)
                self._outcome.append(what)
            case events.Moved():
                await self._step(what, last_step)
            case events.Worked(hex_, job):
                display.news = f"Engineer's work done: {JOB_NAMES[job].lower()}."
                if not self.own:
                    display.reveal(hex_)
                    await self.pause(2)
            case events.Fired(unit, at):
                self._guns = [gun for gun in self._guns if gun.target == at] + [replace(unit, target=at)]
            case events.Battle(target):
                await self._strike(what, target.hex)
            case events.Bombarded(hex_):
                await self._strike(what, hex_)
            case events.Hurt():
                await self._hurt(what)
            case events.Flew(aircraft):
                await self._fly(aircraft)
            case events.Intercepted(by, aircraft, left):
                display.news = f"{words.name(by) if by else 'A hidden enemy'} fires. {_fate(aircraft, left)}."
                display.marks.lines = [(by.hex, aircraft.hex, look.YELLOW)] if by else []
                await self._flash(aircraft.hex, "flak")
                await self.pause(_MESSAGE_BEATS // 2)
                display.marks.lines = []
            case events.Landed(unit):
                display.marks.aloft = ()
                self._stand(unit)

    def _stand(self, unit: Unit | None) -> None:
        if unit:
            self._units[unit.hex] = unit
        self._display.place(self._units)

    def _sound(self, name: str) -> None:
        if self.drawing and not self.hurried:
            self._context.sounds.play(name)

    async def _step(self, step: events.Moved, last: bool) -> None:
        display, unit = self._display, step.unit
        route = [] if step.end is None else [step.end]
        if step.gait == "fly" and self.own and step.start is not None:
            route = hexes.line(step.start, unit.hex)[::-2][::-1]
        if not route:
            display.marks = Marks()
        for hex_ in route:
            display.marks.aloft = (replace(unit, hex=hex_),)
            display.marks.selected = replace(display.marks.selected or unit, hex=hex_)
            if last or self._beat > _BRISK_BEAT:
                display.reveal(hex_)
                await self.pause(1)

    async def _fly(self, aircraft: tuple[Unit, ...]) -> None:
        marks = self._display.marks
        for plane in aircraft:
            self._take_off(plane)
        if not marks.aloft:
            self._sound("aircraft")
        marks.aloft, marks.selected = aircraft, None
        self._display.reveal(aircraft[0].hex)
        await self.pause(1)

    def _take_off(self, plane: Unit) -> None:
        """No event names a flight's base: it is the neighbouring hex with such an aircraft, unless it was aloft."""
        if any(u.kind == plane.kind and hexes.distance(u.hex, plane.hex) == 1 for u in self._display.marks.aloft):
            return
        for hex_ in hexes.NEIGHBOURS[plane.hex]:
            parked = self._units.get(hex_)
            if parked is None or (parked.team, parked.kind) != (plane.team, plane.kind):
                continue
            if not self.own or parked.target is not None or parked.destination is not None:
                del self._units[hex_]
                self._stand(None)
                return

    async def _flash(self, hex_: int, sound: str) -> None:
        display = self._display
        display.reveal(hex_, _STAGE_MARGIN)
        self._sound(sound)
        for _ in range(_FLASHES if self._beat > _BRISK_BEAT else 1):
            for display.marks.flash in (hex_, None):
                await self.pause(1)

    async def _strike(self, fight: events.Battle | events.Bombarded, hex_: int) -> None:
        display, guns = self._display, [gun for gun in self._guns if gun.target == hex_]
        marks = display.marks = Marks(aloft=display.marks.aloft, lines=[(gun.hex, hex_, look.YELLOW) for gun in guns])
        marks.selected, marks.target = self._units.get(guns[0].hex) if guns else None, display.visible(hex_)
        self._fight, self._outcome, self._guns = fight, [], []
        if isinstance(fight, events.Battle):
            display.phase, marks.odds = "combat", combat.odds_text(fight.odds)
            display.news = f"{words.name(fight.target)} is attacked at {marks.odds}. The die shows {fight.die}."
            await self._flash(hex_, _report(max(guns, key=lambda gun: gun.strength)) if guns else "artillery")
        else:
            bombs = any(plane.kind in AIRCRAFT and plane.hex == hex_ for plane in marks.aloft)
            whom = words.name(marks.target) if marks.target else "A hex"
            display.news = f"{whom} is {'bombed' if bombs else 'shelled'}."
            await self._flash(hex_, "bomb" if bombs else "artillery")

    async def _hurt(self, hurt: events.Hurt) -> None:
        display, unit = self._display, hurt.unit
        left = [replace(unit, strength=hurt.left)] if hurt.left else []
        tallies = list(display.view.tallies)
        old = tallies[unit.team - 1]
        tallies[unit.team - 1] = Tally(old.units - (not left), old.strength - unit.strength + hurt.left, old.score)
        display.view = replace(display.view, tallies=tuple(tallies))
        if hurt.cause == "mines" and not self._fight:
            display.news, display.marks.aloft = f"Mines! {_fate(unit, hurt.left)}.", [unit]
            await self._flash(unit.hex, "mine")
            display.marks.aloft = left
            await self.pause(_MESSAGE_BEATS // 2)
            return
        self._units.pop(unit.hex, None)
        self._stand(left[0] if left else None)
        self._outcome.append(hurt)
        if not left or hurt.cause == "mines":
            self._sound("mine" if left else "destroyed")

    async def _conclude(self) -> None:
        """Tell how the battle or the bombardment that is on show has ended."""
        display, fight, outcome = self._display, self._fight, self._outcome
        self._fight, self._outcome = None, []
        if fight is None:
            return
        prompt, buttons, marks = display.prompt, display.buttons, display.marks
        fled = {what.start: what.unit.hex for what in outcome if isinstance(what, events.Moved)}
        marks.selected, marks.target = (
            unit and display.visible(fled.get(unit.hex, unit.hex)) for unit in (marks.selected, marks.target)
        )
        display.prompt = self._summary(fight, outcome)
        if self.own and isinstance(fight, events.Battle):
            display.news += " Press a key."
            display.offer(("Continue", "Space"))
            # A key that hurried the flashing must not take the outcome away unread.
            self._context.controls.flush()
            while isinstance(await self._commands.next(), Look):
                pass
            display.news = ""
        else:
            await self.pause(_MESSAGE_BEATS)
            display.news = f"{display.news} {display.prompt}"
        display.prompt, display.buttons, display.marks = prompt, buttons, Marks(aloft=marks.aloft)

    def _summary(self, fight: events.Battle | events.Bombarded, outcome: list[events.Hurt | events.Moved]) -> str:
        if isinstance(fight, events.Bombarded):
            harm = [what for what in outcome if isinstance(what, events.Hurt)]
            return f"{_fate(harm[0].unit, harm[0].left)}." if harm else "No damage is seen."
        parts = []
        for whom, defending in (("Defender", True), ("Attackers", False)):
            theirs = [what for what in outcome if (what.unit.team == fight.target.team) == defending]
            hurts = [what for what in theirs if isinstance(what, events.Hurt)]
            loss, dead = sum(h.unit.strength - h.left for h in hurts), sum(not h.left for h in hurts)
            fled = [what.unit.morale for what in theirs if isinstance(what, events.Moved)]
            notes = [f"Str. -{loss}" if loss else "no loss"]
            notes += ["destroyed" if defending else f"{dead} destroyed"] * bool(dead)
            notes += ["cut off"] * any(h.cause == "no retreat" for h in hurts) * defending
            notes += ["routed" if Morale.ROUTED in fled else "driven back"] * bool(fled)
            parts.append(f"{whom}: {', '.join(notes)}.")
        return " ".join(parts)
