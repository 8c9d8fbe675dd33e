"""Shows what happened: moves, flights and battles (BW-114, BW-122, BW-125, BW-130).

An action of which the viewer is told nothing costs no frame, no sound and no pixel.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from games.boardwarfare.art import theme
from games.boardwarfare.rules import combat, events, hexes
from games.boardwarfare.rules.state import Morale, Tally, Unit, View
from games.boardwarfare.rules.stats import AIRCRAFT, VEHICLES, Kind
from games.boardwarfare.screens.battle import words
from games.boardwarfare.screens.battle.commands import CommandReader, Look
from games.boardwarfare.screens.battle.display import Display
from games.boardwarfare.screens.battle.overlays import Overlays
from games.boardwarfare.ui.context import Context, is_press
from retro.ui.controls import Control, Hover
from retro.ui.pace import Pace

_FLASHES = 3
_MESSAGE_STEPS = 12
"""How long a message stays, in steps of an animation."""
_FAST_STEP_FRAMES = 2
"""With steps this short, a move shows only its last hex, and an explosion flashes once."""
_FIGHT_MARGIN = 3

_Fight = events.Battle | events.Bombarded
_Outcome = list[events.Hurt | events.Moved]


def animated(seen: Iterable[events.Event]) -> list[events.EventData]:
    """Return those events that have an animation."""
    return [event.what for event in seen if not isinstance(event.what, events.Announcement)]


class Animator:
    """Plays the events of an action on the display, at the speed that the player has chosen."""

    def __init__(self, context: Context, display: Display, commands: CommandReader, min_step_frames: int = 0) -> None:
        self._context = context
        self._display = display
        self._commands = commands
        self._min_step_frames = min_step_frames
        self.own_turn = False
        """Whether the action is the viewer's."""
        self.drawing = True
        """Whether anything is shown. The z key switches this."""
        self.pace = Pace(context.session)
        """While it is hurried, the animations are skipped altogether."""
        self._units: dict[int, Unit] = {}
        """The units as they stand at this point of the animation, by hex."""
        self._attackers: list[Unit] = []
        self._fight: _Fight | None = None
        self._outcome: _Outcome = []

    @property
    def _step_frames(self) -> int:
        return max(self._min_step_frames, self._context.step_frames)

    async def pause(self, steps: int) -> None:
        """Draw, and let the picture stand for so many steps. Any key or click cuts that short."""
        if self.drawing and not self.pace.hurried and self._step_frames:
            self._display.draw()
            await self._context.controls.pause(steps * self._step_frames, is_press)
        if not self.own_turn:
            await self.poll_input()

    async def poll_input(self) -> None:
        """Handle what was typed or clicked during another player's turn, without waiting."""
        await self.pace.poll_input(self._handle)

    async def _handle(self, control: Control) -> bool:
        """Handle a control during another player's turn. Return False if it asks to hurry."""
        if isinstance(control, Hover):
            return True
        command = await self._commands.handle(control)
        if command == "Z":
            self.drawing = not self.drawing
            self._display.message = f"Drawing is {'on' if self.drawing else 'off'}."
        self._display.draw()
        return command not in ("Space", "Esc")

    async def play(self, happened: Sequence[events.EventData], after: View) -> None:
        """Animate the events of one action, which lead from the display's view to `after`."""
        if not happened:
            return
        display = self._display
        self._units = display.view.by_hex()
        display.overlays = Overlays(display.overlays.selected if self.own_turn else None)
        moves = [what for what in happened if isinstance(what, events.Moved) and what.gait != "retreat"]
        if moves:
            # The enemies that a move uncovers show at once. What a fight does to the ground shows only after it.
            mover = moves[0].unit.team
            self._units = {u.hex: u for u in after.units if u.team != mover}
            self._units |= {u.hex: u for u in display.view.army(mover) if u.hex != moves[0].start}
            display.view = replace(display.view, seen=after.seen)
            self._play_sound("aircraft" if moves[0].gait == "fly" else "move")
        display.set_units(self._units)
        for what in happened:
            if not isinstance(what, events.Hurt | events.Moved):
                await self._finish_fight()
            await self._show(what, last_move=bool(moves) and what is moves[-1])
        await self._finish_fight()
        display.overlays = Overlays()

    async def _show(self, what: events.EventData, last_move: bool) -> None:
        display = self._display
        match what:
            case events.Moved(unit, start, end, "retreat"):
                self._remove_unit(unit.hex if start is None else start)
                if end is not None:
                    self._add_unit(unit)
                self._outcome.append(what)
            case events.Moved():
                await self._show_move(what, last_move)
            case events.Worked(hex_, job):
                display.message = f"Engineer's work done: {words.JOBS[job].lower()}."
                if not self.own_turn:
                    display.reveal(hex_)
                    await self.pause(2)
            case events.Fired(unit, at):
                self._attackers = [other for other in self._attackers if other.target == at]
                self._attackers.append(replace(unit, target=at))
            case events.Battle(target):
                await self._start_fight(what, target.hex)
            case events.Bombarded(hex_):
                await self._start_fight(what, hex_)
            case events.Hurt():
                await self._show_loss(what)
            case events.Flew(aircraft):
                await self._show_flight(aircraft)
            case events.Intercepted(by, aircraft, left):
                shooter = words.unit_name(by) if by else "A hidden enemy"
                display.message = f"{shooter} fires. {_loss_text(aircraft, left)}."
                display.overlays.lines = [(by.hex, aircraft.hex, theme.YELLOW)] if by else []
                await self._explode(aircraft.hex, "flak")
                await self.pause(_MESSAGE_STEPS // 2)
                display.overlays.lines = []
            case events.Landed(unit):
                display.overlays.moving = ()
                self._add_unit(unit)

    def _add_unit(self, unit: Unit) -> None:
        self._units[unit.hex] = unit
        self._display.set_units(self._units)

    def _remove_unit(self, hex_: int) -> None:
        self._units.pop(hex_, None)
        self._display.set_units(self._units)

    def _play_sound(self, name: str) -> None:
        if self.drawing and not self.pace.hurried:
            self._context.sounds.play(name)

    async def _show_move(self, move: events.Moved, last: bool) -> None:
        display, unit = self._display, move.unit
        route = [] if move.end is None else [move.end]
        if move.gait == "fly" and self.own_turn and move.start is not None:
            # Every second hex of the flight, ending with the last.
            route = hexes.line(move.start, unit.hex)[::-2][::-1]
        if not route:
            display.overlays = Overlays()
        for hex_ in route:
            display.overlays.moving = (replace(unit, hex=hex_),)
            display.overlays.selected = replace(display.overlays.selected or unit, hex=hex_)
            if last or self._step_frames > _FAST_STEP_FRAMES:
                display.reveal(hex_)
                await self.pause(1)

    async def _show_flight(self, aircraft: tuple[Unit, ...]) -> None:
        overlays = self._display.overlays
        for plane in aircraft:
            self._take_off(plane)
        if not overlays.moving:
            self._play_sound("aircraft")
        overlays.moving = aircraft
        overlays.selected = None
        self._display.reveal(aircraft[0].hex)
        await self.pause(1)

    def _take_off(self, plane: Unit) -> None:
        """Remove an aircraft from its base, unless it is in flight already.

        No event names the base, so it is taken to be the neighbouring hex with such an aircraft.
        """
        if any(u.kind == plane.kind and hexes.distance(u.hex, plane.hex) == 1 for u in self._display.overlays.moving):
            return
        for hex_ in hexes.NEIGHBOURS[plane.hex]:
            parked = self._units.get(hex_)
            if parked is None or (parked.team, parked.kind) != (plane.team, plane.kind):
                continue
            if not self.own_turn or parked.target is not None or parked.destination is not None:
                self._remove_unit(hex_)
                return

    async def _explode(self, hex_: int, sound: str) -> None:
        display = self._display
        display.reveal(hex_, _FIGHT_MARGIN)
        self._play_sound(sound)
        for _ in range(_FLASHES if self._step_frames > _FAST_STEP_FRAMES else 1):
            display.overlays.explosion = hex_
            await self.pause(1)
            display.overlays.explosion = None
            await self.pause(1)

    async def _start_fight(self, fight: _Fight, hex_: int) -> None:
        """Show who attacks a hex, and the explosion. The events that follow are collected as its outcome."""
        display = self._display
        attackers = [unit for unit in self._attackers if unit.target == hex_]
        overlays = display.overlays = Overlays(
            selected=self._units.get(attackers[0].hex) if attackers else None,
            target=display.visible_unit(hex_),
            lines=[(unit.hex, hex_, theme.YELLOW) for unit in attackers],
            moving=display.overlays.moving,
        )
        self._fight = fight
        self._outcome = []
        self._attackers = []
        if isinstance(fight, events.Battle):
            display.phase = "combat"
            overlays.odds = combat.odds_text(fight.odds)
            defender = words.unit_name(fight.target)
            display.message = f"{defender} is attacked at {overlays.odds}. The die shows {fight.die}."
            await self._explode(hex_, _attack_sound(attackers))
        else:
            bombs = any(plane.kind in AIRCRAFT and plane.hex == hex_ for plane in overlays.moving)
            defender = words.unit_name(overlays.target) if overlays.target else "A hex"
            display.message = f"{defender} is {'bombed' if bombs else 'shelled'}."
            await self._explode(hex_, "bomb" if bombs else "artillery")

    async def _show_loss(self, hurt: events.Hurt) -> None:
        display, unit = self._display, hurt.unit
        survivor = replace(unit, strength=hurt.left) if hurt.left else None
        display.view = replace(display.view, tallies=_tallies_after(display.view, hurt))
        if hurt.cause == "mines" and not self._fight:
            display.message = f"Mines! {_loss_text(unit, hurt.left)}."
            display.overlays.moving = [unit]
            await self._explode(unit.hex, "mine")
            display.overlays.moving = [survivor] if survivor else []
            await self.pause(_MESSAGE_STEPS // 2)
            return
        self._remove_unit(unit.hex)
        self._outcome.append(hurt)
        if survivor is None:
            self._play_sound("destroyed")
            return
        self._add_unit(survivor)
        if hurt.cause == "mines":
            self._play_sound("mine")

    async def _finish_fight(self) -> None:
        """Tell how the battle or bombardment that is on show has ended, if one is."""
        display, fight, outcome = self._display, self._fight, self._outcome
        self._fight = None
        self._outcome = []
        if fight is None:
            return
        prompt, buttons, overlays = display.prompt, display.buttons, display.overlays
        retreats = {what.start: what.unit.hex for what in outcome if isinstance(what, events.Moved)}

        def afterwards(unit: Unit | None) -> Unit | None:
            return display.visible_unit(retreats.get(unit.hex, unit.hex)) if unit else None

        overlays.selected = afterwards(overlays.selected)
        overlays.target = afterwards(overlays.target)
        display.prompt = _summary(fight, outcome)
        if self.own_turn and isinstance(fight, events.Battle):
            display.message += " Press a key."
            display.set_buttons(("Continue", "Space"))
            # A key that hurried the flashing must not take the outcome away unread.
            self._context.controls.guard()
            while isinstance(await self._commands.next(), Look):
                pass
            display.message = ""
        else:
            await self.pause(_MESSAGE_STEPS)
            display.message = f"{display.message} {display.prompt}"
        display.prompt = prompt
        display.buttons = buttons
        display.overlays = Overlays(moving=overlays.moving)


def _attack_sound(attackers: list[Unit]) -> str:
    """Return the name of the strongest attacker's sound. Attackers that are out of sight sound like artillery."""
    strongest = max(attackers, key=lambda unit: unit.strength, default=None)
    if strongest is None or strongest.kind == Kind.FIELD_ARTILLERY:
        return "artillery"
    return "armor" if strongest.kind in VEHICLES else "infantry"


def _tallies_after(view: View, hurt: events.Hurt) -> tuple[Tally, ...]:
    """Return both teams' tallies with a unit's loss taken off."""
    tallies = list(view.tallies)
    old = tallies[hurt.unit.team - 1]
    units = old.units if hurt.left else old.units - 1
    tallies[hurt.unit.team - 1] = Tally(units, old.strength - hurt.unit.strength + hurt.left, old.score)
    return tuple(tallies)


def _loss_text(unit: Unit, strength_left: int) -> str:
    name = words.unit_name(unit)
    if not strength_left:
        return f"{name} is destroyed"
    loss = unit.strength - strength_left
    return f"{name} loses {loss}" if loss else f"{name} is unhurt"


def _summary(fight: _Fight, outcome: _Outcome) -> str:
    """Return the line that tells what a battle or a bombardment has done."""
    if isinstance(fight, events.Bombarded):
        hurts = [what for what in outcome if isinstance(what, events.Hurt)]
        return f"{_loss_text(hurts[0].unit, hurts[0].left)}." if hurts else "No damage is seen."
    defender = _side_summary([what for what in outcome if what.unit.team == fight.target.team], defending=True)
    attackers = _side_summary([what for what in outcome if what.unit.team != fight.target.team], defending=False)
    return f"Defender: {defender}. Attackers: {attackers}."


def _side_summary(outcome: _Outcome, defending: bool) -> str:
    """Return what a battle has done to one side, such as "Str. -2, driven back"."""
    hurts = [what for what in outcome if isinstance(what, events.Hurt)]
    loss = sum(hurt.unit.strength - hurt.left for hurt in hurts)
    notes = [f"Str. -{loss}" if loss else "no loss"]
    if destroyed := sum(not hurt.left for hurt in hurts):
        notes.append("destroyed" if defending else f"{destroyed} destroyed")
    if defending and any(hurt.cause == "no retreat" for hurt in hurts):
        notes.append("cut off")
    if morales := [what.unit.morale for what in outcome if isinstance(what, events.Moved)]:
        notes.append("routed" if Morale.ROUTED in morales else "driven back")
    return ", ".join(notes)
