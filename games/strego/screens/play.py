"""The screens of a game in play, as the turn loop drives them."""

from collections.abc import Callable, Sequence

from games.strego import palette
from games.strego.rules.actions import Action
from games.strego.rules.board import Thing
from games.strego.rules.events import CityRazed, Event, Fought, Out, Placed, Promoted, Stepped, Struck, Taken, TurnBegan
from games.strego.rules.figures import Good
from games.strego.rules.state import View
from games.strego.screens import commands, ending, notices, overview, sounds, words
from games.strego.screens.cursor import SCROLL_BUTTONS, Cursor
from games.strego.screens.display import PANEL, Display, is_fire
from games.strego.screens.moving import Moving
from games.strego.screens.opening import Opening, report_box, tile_of
from games.strego.screens.orders import StandingOrders
from games.strego.screens.placing import Placing
from games.strego.screens.status import Status
from games.strego.screens.undo import Orders, UndoWanted
from retro.machine.speaker import Note
from retro.rules.game import ONLOOKER, Result
from retro.rules.players import SeatKind, level_of, seat_kind
from retro.rules.undo import Undo, Undone
from retro.sdk.session import Session
from retro.ui.controls import Click, Control, Hover, Quit, is_back, way
from retro.ui.pace import Pace
from retro.ui.report import ReportBox

_ACTIONS_A_FRAME = 4
_TURN_FRAMES, _UNWATCHED_TURN_FRAMES = 28, 8
_BLOW_FRAMES, _REPORT_FRAMES, _NOTICE_FRAMES = 20, 70, 105


class _Person:
    """The screens and the cursor that a person's seat keeps from turn to turn."""

    def __init__(self, display: Display, seat: int) -> None:
        self.cursor = Cursor(display, display.view.palace)
        self.orders = StandingOrders(display, self.cursor)
        self.placing = Placing(display, self.cursor, seat, self.orders)
        self.moving = Moving(display, self.cursor, seat, self.orders)
        self.status: Status | None = None
        """The status menu of this turn, or None until the turn has opened."""


class Play:
    """Strego's `Screens`: asks the people at this PC for their actions, and shows what each action did."""

    def __init__(self, session: Session, view: View) -> None:
        self._display = display = Display(session, view)
        self._people = {seat: _Person(display, seat) for seat in session.people}
        self._others_cursor = Cursor(display, view.palace)
        """The cursor that shows what the computer does, or a person at another PC."""
        self._pace = Pace(session)
        self._orders = Orders(session)
        self._actions = 0
        """How many actions the computer has taken in this turn."""
        self._missed: ReportBox | None = None
        """The report of a person who has come back in another's turn, until his first command."""

    async def begin(self, view: View) -> None:
        """Take the view with which the game starts or resumes."""
        display = self._display
        display.view = view
        seat = min(self._people, default=ONLOOKER)
        if display.session.is_joined and seat != view.to_move and display.session.log(seat).report:
            self._missed = report_box(display, seat)

    async def ask(self, view: View) -> Action | Undo:
        """Return a person's next action, or his wish to take the last order back."""
        self._display.is_asking = True
        self._missed = None
        try:
            action = await self._ask_action(view)
        except UndoWanted:
            return self._orders.undo()
        finally:
            self._display.is_asking = False
        self._orders.note(self._display.inputs)
        return action

    async def _ask_action(self, view: View) -> Action:
        """Return a person's next action. A turn opens with the overview and the report."""
        display, person = self._display, self._people[view.to_move]
        display.view = view
        self._stop_passing_at_input()
        if view.phase == "placement":
            return await person.placing.ask()
        if view.phase == "movement":
            return await person.moving.ask()
        if person.status is None:
            stopped = person.orders.begin_turn()
            if not person.orders.passing:
                await Opening(display, view.to_move).run()
                display.message = stopped
            cities = view.cities(view.to_move)
            person.status = Status(display, cities[0] if cities else person.cursor.tile, person.orders)
        return await person.status.ask()

    async def refuse(self, reason: str) -> None:
        """Beep, and show why the last action was not allowed."""
        self._display.refuse(reason)

    async def watch(self, view: View) -> None:
        """Show the overview before an action of the computer's, and give it a frame every few actions."""
        self._display.view = view
        if self._actions % (_ACTIONS_A_FRAME * (8 if self._pace.hurried else 1)) == 0:
            await self._show_progress(1)
        self._actions += 1

    async def wait(self, view: View, is_over: Callable[[], bool]) -> None:
        """Let the person at this PC look round the map while a player elsewhere is to move."""
        display = self._display
        display.view = view
        seat = min(self._people, default=ONLOOKER)
        cursor = self._people[seat].cursor if self._people else self._others_cursor
        while control := await cursor.wait_until(lambda: self._draw_waiting(cursor, seat), is_over):
            if not isinstance(control, Hover) and seat in self._people:
                self._people[seat].orders.passing = None
            if self._missed and self._missed.takes(control):
                if place := self._missed.handle(control):
                    cursor.jump(tile_of(place))
                continue
            if not isinstance(control, Hover):
                self._missed = None
            if way(control) != (0, 0):
                cursor.move(*way(control))
            elif is_fire(control) or is_back(control):
                await commands.handle_key(display, cursor, seat, await commands.map_menu(display, seat, {}))
            else:
                await commands.handle_key(display, cursor, seat, commands.key_of(control))

    async def show(self, events: Sequence[Event | Undone], view: View) -> None:
        """Show the events of one action, and then those of the change of turn that followed it."""
        display, before = self._display, self._display.view
        seat, person = before.to_move, self._people.get(before.to_move)
        if events and isinstance(events[0], Undone):
            self._show_undone(person, events[0], view)
            return
        turn_events = [event for event in events if isinstance(event, Out | Promoted | TurnBegan)]
        action_events = [event for event in events if not isinstance(event, Out | Promoted | TurnBegan | Undone)]
        if person:
            await self._show_own(person, action_events, view)
        else:
            await self._show_others(action_events, view)
        display.view = view
        if any(isinstance(event, Struck) and event.thing in words.CASTLE and not event.left for event in action_events):
            notices.castle_fallen(display, seat)
            await self._wait_on_message(seat)
        if person and turn_events:
            person.status = None
            if person.orders.passing:
                overview.draw(display)
                display.panel("Passing", hint="Fire stops", seat=seat, round_=before.round)
                await display.controls.pause(_UNWATCHED_TURN_FRAMES)
            elif not view.players[seat - 1].out:
                await overview.show(display, "Turn ends", seat, before.round)
        elif turn_events and not display.session.is_joined:
            await self._show_progress(_TURN_FRAMES if self._watched else _UNWATCHED_TURN_FRAMES, before)
        for event in turn_events:
            await self._show_turn_event(event)

    async def finish(self, result: Result) -> None:
        """Show the last screen until the player leaves it. A rematch raises `Loaded`."""
        session = self._display.session
        await ending.show(self._display, result.winners, lambda: Play(session, session.view(ONLOOKER)))

    @property
    def _watched(self) -> bool:
        """Whether a person at this PC is still in the game."""
        return any(not self._display.view.players[seat - 1].out for seat in self._people)

    def _stop_passing_at_input(self) -> None:
        """End every "Pass until" at this PC if a key, a click or a push has come, which does nothing else."""
        passers = [person.orders for person in self._people.values() if person.orders.passing]
        while passers and (control := self._display.controls.take()) is not None:
            if not isinstance(control, Hover):
                for orders in passers:
                    orders.passing = None

    def _draw_waiting(self, cursor: Cursor, seat: int) -> None:
        view = self._display.view
        cursor.draw()
        self._display.panel(
            "Waiting" if self._people else "To move",
            f"{words.titled_name(view, view.to_move)} is to move." if self._people else "You are looking on.",
            "" if self._missed else f"{words.coordinates(cursor.tile)} {words.under_cursor(view, cursor.tile)}",
            hint="Stick: look round   Fire: menu",
            seat=seat,
            buttons={"Menu": "Esc", "Map": "M"} | SCROLL_BUTTONS,
        )
        if self._missed:
            self._missed.draw()

    def _show_undone(self, person: _Person | None, undone: Undone, view: View) -> None:
        """Show how things stand after an action is taken back, with the cursor where that action began."""
        self._display.view = view
        if person:
            self._display.message = "Taken back."
            person.orders.follow_undo()
            match undone.events:
                case [Placed(tile=tile), *_]:
                    person.cursor.jump(tile)
                case [Stepped(unit=unit) | Struck(unit=unit), *_]:
                    person.cursor.jump(unit.tile)

    async def _show_turn_event(self, event: Out | Promoted | TurnBegan) -> None:
        if isinstance(event, TurnBegan):
            self._actions = 0
            if event.seat in self._people:
                self._pace.hurried = False
            return
        if isinstance(event, Out):
            notices.player_out(self._display, event)
        else:
            notices.promotion(self._display, event)
        await self._wait_on_message(event.seat)

    async def _wait_on_message(self, seat: int) -> None:
        """Wait for fire on a message screen. With no person left in the game, the message goes by itself."""
        display = self._display
        display.message = ""
        display.panel("", hint="Fire goes on", seat=seat)
        if self._watched or seat in self._people:
            await display.wait_for_fire()
        else:
            await self._pause(_NOTICE_FRAMES)

    async def _show_own(self, person: _Person, action_events: Sequence[Event], view: View) -> None:
        """Show the events of a person's action at his own cursor."""
        display, before = self._display, self._display.view
        if len(view.purchases) != len(before.purchases) and view.phase == "status" and view.to_move == before.to_move:
            display.pc.speaker.play(sounds.COIN)
        for event in action_events:
            if isinstance(event, Stepped):
                person.cursor.tile = event.to
            if display.message and before.phase == "movement":
                person.moving.draw()
                await display.controls.pause(_REPORT_FRAMES, lambda _: True)
            self._sound(event)
            if isinstance(event, Fought | Struck):
                await person.cursor.blast(_tile_of(event))
            display.message = words.report(event, before)
            if not isinstance(event, Stepped):
                display.view = view
            if isinstance(event, Placed) and view.to_move != before.to_move:
                # The turn ends with it, so this is his only look at it.
                person.cursor.draw()
                await display.controls.pause(_BLOW_FRAMES, lambda _: True)

    async def _show_others(self, action_events: Sequence[Event], view: View) -> None:
        """Show the events of the computer, or of a person at another PC.

        Only a new city, a conquest, and whatever affects a person here are shown from close by.
        """
        display, before = self._display, self._display.view
        for event in action_events:
            if not isinstance(event, Placed | Fought | Taken | Struck | CityRazed):
                continue
            affected = [self._people[seat] for seat in _victims(event) if seat in self._people]
            report, tile = words.report(event, before), _tile_of(event)
            for person in affected:
                person.orders.was_attacked = True
            if not self._pace.hurried and (affected or _gains_city(event)):
                self._others_cursor.jump(tile)
                self._sound(event)
                display.message = report
                is_person = seat_kind(display.session.players[before.to_move - 1]) is SeatKind.PERSON
                display.panel("" if is_person else "Computer", hint="Fire hurries")
                if isinstance(event, Fought | Struck):
                    await self._others_cursor.blast(tile)
                display.view = view
                self._others_cursor.draw(pen=palette.SEAT_PENS[before.to_move])
                await self._pause(_frames_to_show(event, affects_person=bool(affected)))
                display.message = ""

    async def _show_progress(self, frames: int, turn: View | None = None) -> None:
        """Show the overview for some frames, and say that the computer is playing."""
        display, turn = self._display, turn or self._display.view
        overview.draw(display)
        hint = "Fire hurries" if self._watched else "Fire hurries   ←→ save, load, quit"
        if any(person.orders.passing for person in self._people.values()):
            hint = "Fire stops your passing"
        level = level_of(display.session.players[turn.to_move - 1])
        playing = f"The {level} computer is playing." if level else "The computer is playing."
        heading = "Computer"
        if display.session.is_watching:
            heading, playing, hint = "Replay", "", "Fire hurries   ←→ or Esc stops"
        display.panel(heading, "", playing, hint=hint, seat=turn.to_move, round_=turn.round)
        await self._pause(frames)

    async def _pause(self, frames: int) -> None:
        """Wait for some frames in another's turn. Fire hurries everything until a person here is to move."""
        await self._pace.pause(frames)
        self._stop_passing_at_input()
        # With nobody left to move, nothing would end the hurry, so fire turns it off again.
        await self._pace.poll_input(self._open_game_menu, lasting=self._watched or not self._pace.hurried)

    async def _open_game_menu(self, control: Control) -> bool:
        """Open the game menu if an input asks for it, and return whether it did."""
        on_panel = isinstance(control, Click) and PANEL.holds(control.x, control.y)
        if (way(control)[0] or on_panel) and self._display.session.is_watching:
            raise Quit
        if is_back(control) or ((way(control)[0] or on_panel) and not self._watched):
            await commands.game_menu(self._display, may_resign=False)
            self._display.message = ""
            return True
        return False

    def _sound(self, event: Event) -> None:
        self._display.pc.speaker.play(_tune(event))


def _tune(event: Event) -> list[Note]:
    match event:
        case Placed(good=Good.MAIN) | Taken():
            return sounds.CAPTURE
        case Placed():
            return sounds.CLICK
        case Stepped():
            return sounds.STEP
        case Fought() | Struck() | CityRazed():
            return sounds.CRASH
    return sounds.REFUSAL


def _frames_to_show(event: Event, *, affects_person: bool) -> int:
    """Return for how long an event of the computer's stays on the screen."""
    if isinstance(event, Struck) and event.left > 0:
        return _BLOW_FRAMES
    return _REPORT_FRAMES if affects_person else _REPORT_FRAMES // 2


def _gains_city(event: Event) -> bool:
    """Return whether an event founds or conquers a city."""
    return (isinstance(event, Placed) and event.good == Good.MAIN) or (
        isinstance(event, Taken) and event.thing == Thing.MAIN
    )


def _tile_of(event: Placed | Fought | Taken | Struck | CityRazed) -> int:
    return event.loser.tile if isinstance(event, Fought) else event.tile


def _victims(event: Event) -> tuple[int, ...]:
    """Return the seats whose units or buildings an event affects."""
    match event:
        case Fought(winner, loser):
            return winner.owner, loser.owner
        case Taken(loser=seat) | CityRazed(loser=seat) | Struck(owner=seat):
            return (seat,)
    return ()
