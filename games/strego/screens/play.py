"""The screens of a game in play, as the turn loop drives them."""

from collections.abc import Sequence

from games.strego import palette
from games.strego.rules.actions import Action
from games.strego.rules.board import Thing
from games.strego.rules.events import CityRazed, Event, Fought, Out, Placed, Promoted, Stepped, Struck, Taken, TurnBegan
from games.strego.rules.figures import Good
from games.strego.rules.state import View
from games.strego.screens import commands, notices, overview, sounds, words
from games.strego.screens.cursor import Cursor
from games.strego.screens.display import Display
from games.strego.screens.moving import Moving
from games.strego.screens.placing import Placing
from games.strego.screens.status import Status
from retro.rules.game import Result
from retro.rules.players import HUMAN
from retro.sdk.session import Session
from retro.ui.controls import is_back, is_hurry, way
from retro.ui.pace import Pace

_ACTIONS_A_FRAME = 4
_TURN_FRAMES, _UNWATCHED_TURN_FRAMES = 28, 8
_BLOW_FRAMES, _REPORT_FRAMES, _NOTICE_FRAMES, _RESULT_FRAMES = 20, 70, 105, 35


class _Person:
    """What is kept for a seat from turn to turn."""

    def __init__(self, display: Display) -> None:
        self.cursor = Cursor(display, display.view.palace)
        self.placing, self.moving = Placing(display, self.cursor), Moving(display, self.cursor)
        self.status: Status | None = None
        """None until his turn has opened."""
        self.tidings: dict[tuple[int, int], str] = {}
        """By tile and serial number. Blows all have number 0, so that only the last on a wall is kept."""


class Play:
    def __init__(self, session: Session, view: View) -> None:
        self._display = display = Display(session, view)
        self._people = {seat: _Person(display) for seat, player in enumerate(session.players, 1) if player == HUMAN}
        self._roving = Cursor(display, view.palace)
        """It shows what the computer does."""
        self._pace = Pace(session)
        self._actions = 0
        """The computer's, in this turn."""

    async def begin(self, view: View) -> None:
        self._display.view = view

    async def ask(self, view: View) -> Action:
        display, person = self._display, self._people[view.to_move]
        display.view = view
        if view.phase != "status":
            return await (person.placing if view.phase == "placement" else person.moving).ask()
        if person.status is None:
            if person.tidings:
                notices.tidings(display, [(tile, report) for (tile, _), report in person.tidings.items()])
                await self._leave_by_fire(view.to_move)
                person.tidings = {}
            await overview.show(display, "Your turn", view.to_move, view.round)
            person.status = Status(display, [*view.cities(view.to_move), person.cursor.tile][0])
        return await person.status.ask()

    async def refuse(self, reason: str) -> None:
        self._display.refuse(reason)

    async def watch(self, view: View) -> None:
        self._display.view = view
        if self._actions % (_ACTIONS_A_FRAME * (8 if self._pace.hurried else 1)) == 0:
            await self._show_progress(1)
        self._actions += 1

    async def show(self, events: Sequence[Event], view: View) -> None:
        display, before = self._display, self._display.view
        seat, person = before.to_move, self._people.get(before.to_move)
        handing_over = [event for event in events if isinstance(event, Out | Promoted | TurnBegan)]
        deeds = [event for event in events if event not in handing_over]
        if person:
            await self._show_own(person, deeds, view)
        else:
            await self._show_computers(deeds, view)
        display.view = view
        if any(isinstance(event, Struck) and event.thing in words.CASTLE and not event.left for event in deeds):
            notices.black_knight(display, seat)
            await self._leave_by_fire(seat)
        if person and handing_over:
            person.status = None
            if not view.players[seat - 1].out:
                await overview.show(display, "Turn ends", seat, before.round)
        elif handing_over:
            await self._show_progress(_TURN_FRAMES if self._watched else _UNWATCHED_TURN_FRAMES, before)
        for event in handing_over:
            await self._hand_over(event)

    async def finish(self, result: Result) -> None:
        display = self._display
        notices.standings(display, result.winners)
        display.message = ""
        display.plain_panel("", f"The game is over, in round {display.view.round}.", hint="Fire: the title screen")
        # One fire too many must not close it.
        await display.pc.sleep(_RESULT_FRAMES)
        display.controls.flush()
        await display.wait_for_fire()

    @property
    def _watched(self) -> bool:
        """Whether a person is still in the game."""
        return any(not self._display.view.players[seat - 1].out for seat in self._people)

    async def _hand_over(self, event: Out | Promoted | TurnBegan) -> None:
        if isinstance(event, TurnBegan):
            self._actions = 0
            self._pace.hurried &= event.seat not in self._people
            return
        if isinstance(event, Out):
            notices.downfall(self._display, event)
        else:
            notices.promotion(self._display, event)
        await self._leave_by_fire(event.seat)

    async def _leave_by_fire(self, seat: int) -> None:
        """With nobody there to push it, a message goes by itself."""
        display = self._display
        display.message = ""
        display.panel("", hint="Fire goes on", seat=seat)
        if self._watched or seat in self._people:
            await display.wait_for_fire()
        else:
            await self._pause(_NOTICE_FRAMES)

    async def _show_own(self, person: _Person, deeds: Sequence[Event], view: View) -> None:
        display, before = self._display, self._display.view
        if len(view.purchases) != len(before.purchases) and view.phase == "status" and view.to_move == before.to_move:
            display.pc.speaker.play(sounds.COIN)
        for event in deeds:
            if isinstance(event, Stepped):
                person.cursor.tile = event.to
            if display.message and before.phase == "movement":
                person.moving.draw()
                await display.controls.pause(_REPORT_FRAMES, lambda _: True)
            self._sound(event)
            if isinstance(event, Fought | Struck):
                await person.cursor.blast(_scene_of(event))
            display.message = words.report(event, before)
            if not isinstance(event, Stepped):
                display.view = view
            if isinstance(event, Placed) and view.to_move != before.to_move:
                # The turn ends with it, so this is his only look at it.
                person.cursor.draw()
                await display.controls.pause(_BLOW_FRAMES, lambda _: True)

    async def _show_computers(self, deeds: Sequence[Event], view: View) -> None:
        """From close by, only a new city, a conquest, and whatever touches a person."""
        display, before = self._display, self._display.view
        for event in deeds:
            if not isinstance(event, Placed | Fought | Taken | Struck | CityRazed):
                continue
            touched = [self._people[seat] for seat in _victims(event, before) if seat in self._people]
            report, tile = words.report(event, before), _scene_of(event)
            dented = isinstance(event, Struck) and event.left > 0
            for person in touched:
                person.tidings[tile, 0 if isinstance(event, Struck) else len(person.tidings) + 1] = report
            if not self._pace.hurried and (touched or _is_great(event)):
                self._roving.jump(tile)
                self._sound(event)
                display.message = report
                display.panel("Computer", hint="Fire hurries")
                if isinstance(event, Fought | Struck):
                    await self._roving.blast(tile)
                display.view = view
                self._roving.draw(pen=palette.SEAT_PENS[before.to_move])
                await self._pause(_BLOW_FRAMES if dented else _REPORT_FRAMES if touched else _REPORT_FRAMES // 2)
                display.message = ""

    async def _show_progress(self, frames: int, turn: View | None = None) -> None:
        display, turn = self._display, turn or self._display.view
        overview.draw(display)
        hint = "Fire hurries" if self._watched else "Fire hurries   ←→ save, load, quit"
        level = words.level(display.session.players[turn.to_move - 1])
        playing = f"The {level} computer is playing." if level else "The computer is playing."
        display.panel("Computer", "", playing, hint=hint, seat=turn.to_move, round_=turn.round)
        await self._pause(frames)

    async def _pause(self, frames: int) -> None:
        """In the computer's turn. Fire hurries it all until a person is to move."""
        display = self._display
        await self._pace.pause(frames)
        while control := display.controls.poll():
            if is_back(control) or (way(control)[0] and not self._watched):
                await commands.game_menu(display, may_resign=False)
                display.message = ""
            elif is_hurry(control):
                self._pace.hurried = self._watched or not self._pace.hurried

    def _sound(self, event: Event) -> None:
        tunes = {Placed: sounds.CLICK, Stepped: sounds.STEP, Taken: sounds.CAPTURE}
        founded = isinstance(event, Placed) and _is_great(event)
        crash = isinstance(event, Fought | Struck | CityRazed)
        self._display.pc.speaker.play(
            sounds.CAPTURE if founded else sounds.CRASH if crash else tunes.get(type(event), sounds.REFUSAL)
        )


def _is_great(event: Event) -> bool:
    """A city is founded or conquered."""
    return (isinstance(event, Placed) and event.good == Good.MAIN) or (
        isinstance(event, Taken) and event.thing == Thing.MAIN
    )


def _scene_of(event: Placed | Fought | Taken | Struck | CityRazed) -> int:
    return event.loser.tile if isinstance(event, Fought) else event.tile


def _victims(event: Event, before: View) -> tuple[int, ...]:
    match event:
        case Fought(winner, loser):
            return winner.owner, loser.owner
        case Taken(loser=seat) | CityRazed(loser=seat):
            return (seat,)
        case Struck(tile=tile):
            return (before.thing_at(tile)[1],)
    return ()
