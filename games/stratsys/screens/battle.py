"""The battle screen: it shows a game's events, and hands a person's turn to `Orders`."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial

from msgspec.structs import replace

from games.stratsys.rules.actions import Action, Event, Fired, Moved, TurnBegan
from games.stratsys.rules.state import DIE, LEADER, TEAMS, Square, Unit, View, enemy_of
from games.stratsys.screens import advice, effects, sounds
from games.stratsys.screens.board import Board
from games.stratsys.screens.look import GREY, YELLOW, Look
from games.stratsys.screens.menu import Menu
from games.stratsys.screens.orders import CYCLE_KEYS, Orders, cycled
from games.stratsys.screens.panel import Panel
from retro.machine.keyboard import Key
from retro.rules.game import ONLOOKER, Result
from retro.rules.undo import Undo, Undone
from retro.sdk.ending import Ending
from retro.sdk.session import Session
from retro.ui import widgets
from retro.ui.controls import Click, Control, Hover, is_back, is_hurry
from retro.ui.pace import Pace
from retro.ui.widgets import Button, fit

_STEP_FRAMES = 5
_PICK_FRAMES = 14
_RESULT_FRAMES = 60


class _Afterwards(Enum):
    """A choice once the game is over. Its value is its label and its key."""

    NEW_GAME = "New game", "N"
    QUIT = "Quit", "Q"
    SEE_MAP = "See map", "S"


class Battle:
    """The screens of one game, as `Session.play` calls them."""

    def __init__(self, session: Session, view: View, look: Look, resumed: bool) -> None:
        self.session = session
        self.pc = session.pc
        self.board = Board(self.pc.screen, look)
        self.panel = Panel(self.pc.screen, look, session.players)
        self.menu = Menu(session, self.board, self.panel)
        self.orders = Orders(session, self.board, self.panel, self.menu)
        self._colours = look.team_colours
        self._buttons: list[Button] = []
        self._view = view
        self._resumed = resumed
        self._pace = Pace(session)
        self._last_to_act: Square | None = None
        self._old_wrecks = 0
        """How many of the board's wrecks are from before this turn."""
        self._inspected: Square | None = None
        """The square of the unit that the player is looking at while another person moves."""

    async def begin(self, view: View) -> None:
        """Draw the whole screen."""
        self.panel.draw_background()
        if leaders := view.ranked(view.to_move, LEADER):
            self.board.bring_into_view(leaders[0].square)
        self.board.draw(view)
        self.panel.draw_status(view)
        self.panel.log(f"The battle goes on from round {view.round}." if self._resumed else "The battle begins.")
        # Whoever comes back to a PC of his own reads what he has missed, also while the other team moves.
        reader = min(self.session.people, default=ONLOOKER) if self.session.is_joined else view.to_move
        self.panel.open_report(self.session.log(reader).report)

    async def ask(self, view: View) -> Action | Undo:
        """Return the next action of the person at this PC."""
        return await self.orders.ask(view)

    async def refuse(self, reason: str) -> None:
        """Beep, and say why the last action was illegal."""
        self.orders.refuse(reason)

    async def watch(self, view: View) -> None:
        """Say that the computer is moving, and handle the input that has come meanwhile."""
        self._draw_watching(view)
        await self._pace.poll_input(partial(self._handle_while_watching, view))

    async def wait(self, view: View, is_over: Callable[[], bool]) -> None:
        """Let the player look at the map and the units, and use the menu, while somebody at another PC moves."""
        self._draw_waiting(view)
        while control := await self.session.controls.until(is_over):
            if not isinstance(control, Hover):
                await self._handle_while_waiting(view, control)
            self._draw_waiting(view)

    async def show(self, events: Sequence[Event | Undone], view: View) -> None:
        """Animate the events of one action. `view` is how things stand after it."""
        for event in events:
            match event:
                case Moved():
                    await self._show_move(event, view)
                case Fired():
                    await self._show_attack(event, view)
                case Undone(events=[Moved() as move]):
                    self._show_undo(move, view)
                case TurnBegan():
                    await self._show_turn(event, view)
        self._view = view

    async def finish(self, result: Result) -> bool:
        """Show the result, and return True if the player wants another game."""
        view, people = self._view, self.session.people
        title, text = _result_text(result, view)
        has_lost = bool(people) and not any(team in people for team in result.winners)
        self.pc.speaker.play(sounds.DEFEAT if has_lost or not result.winners else sounds.VICTORY)
        self._draw_result(title, text)
        # Enter and Space fire and hurry. One too many of them must not answer the pop-up.
        await self.pc.sleep(_RESULT_FRAMES)
        self.session.controls.guard()
        choices = list(_Afterwards)
        if self.session.is_joined:
            choices.remove(_Afterwards.NEW_GAME)
        names = {team: f"Team {team}" for team in TEAMS}
        ending = Ending(self.session, self.menu.popups, self._new_screens, partial(self._redraw, title, text), names)
        while True:
            choice = choices[await ending.ask(title, text, [each.value for each in choices])]
            if choice is not _Afterwards.SEE_MAP:
                return choice is _Afterwards.NEW_GAME
            self.panel.instruct(f"{title}\n{text}\n\nClick or press any key.")
            await self._look_round(view)
            self.panel.instruct(f"{title}\n{text}")

    def _new_screens(self) -> "Battle":
        view = self.session.view(ONLOOKER)
        return Battle(self.session, view, self.board.look, resumed=view.round > 1)

    def _redraw(self, title: str, text: str) -> None:
        self.panel.draw_background()
        self._draw_result(title, text)

    def _draw_result(self, title: str, text: str) -> None:
        view = self._view
        self.board.draw(view)
        self.panel.draw_status(view)
        if notable := self.board.wrecks or view.units:
            self.panel.draw_surroundings(self.board.grid, notable[-1].square)
        self.panel.draw_square_info(view, None)
        self.panel.instruct(f"{title}\n{text}")
        self.panel.draw_commands([])

    async def _look_round(self, view: View) -> None:
        """Let the magnifier follow the mouse until there is a click or a key."""
        while isinstance(control := await self.session.controls.next(), Hover):
            if square := self.board.square_at(*control):
                self.panel.draw_surroundings(self.board.grid, square)
            self.panel.draw_square_info(view, square)

    async def _handle_menu(self, view: View, control: Control) -> bool:
        """Pass a button, or a key that is not one for hurrying, to the menu. Return False for any other input."""
        if self.menu.scroll(control, self._inspected_unit(view) is not None):
            return True
        if button := widgets.chosen(self._buttons, control):
            await self.menu.handle(button.key, view)
        elif isinstance(control, Key) and not is_hurry(control):
            await self.menu.handle(control.name, view)
        else:
            return False
        return True

    async def _handle_while_watching(self, view: View, control: Control) -> bool:
        is_handled = await self._handle_menu(view, control)
        if is_handled:
            self.board.draw(view)
            self._draw_watching(view)
        return is_handled

    async def _handle_while_waiting(self, view: View, control: Control) -> None:
        clicked = self.board.square_at(control.x, control.y) if isinstance(control, Click) else None
        if is_back(control):
            self._inspected = None
        elif self.panel.shows_report and self.panel.report.takes(control):
            if place := self.panel.report.handle(control):
                self._inspected = self._last_to_act = place[0], place[1]
                self.board.bring_into_view(self._inspected)
            self.panel.draw_report()
        elif clicked:
            self._inspected = clicked
        elif isinstance(control, Key) and control.name in CYCLE_KEYS:
            unit = cycled(list(view.units), self._inspected_unit(view), CYCLE_KEYS[control.name])
            self._inspected = unit.square if unit else None
            if unit:
                self.board.bring_into_view(unit.square)
        else:
            await self._handle_menu(view, control)

    def _inspected_unit(self, view: View) -> Unit | None:
        return view.unit_at(*self._inspected) if self._inspected else None

    def _draw_waiting(self, view: View) -> None:
        unit = self._inspected_unit(view)
        pointed = self.board.square_at(*self.pc.mouse.pixel)
        self.board.draw(view, unit.square if unit else None)
        if unit:
            self.board.draw_reach(view, unit)
            self.board.draw_range(view, unit, None)
            self.panel.draw_unit(view, unit)
        else:
            self.panel.draw_surroundings(
                self.board.grid, pointed or self._last_to_act or view.team(view.to_move)[0].square
            )
        self.panel.instruct(f"Waiting for team {view.to_move}.\n\nClick a unit or press Tab to look at it.")
        self.panel.draw_square_info(view, pointed)
        self._buttons = self.menu.draw()

    def _draw_watching(self, view: View) -> None:
        stop = " Esc or Quit stops watching." if self.session.is_watching else ""
        self.panel.instruct(f"Team {view.to_move} is moving.\n\nClick or press Space to hurry it.{stop}")
        self.panel.draw_square_info(view, None)
        self._buttons = self.menu.draw()

    async def _point_out(self, event: Moved | Fired) -> None:
        """Show which unit acts, and give the eye time to find it if it was not picked at this PC."""
        self.board.bring_into_view(event.unit.square)
        if isinstance(event, Fired) and not self.board.grid.shows(event.target.square):
            self.board.centre_on(((event.unit.x + event.target.x) // 2, (event.unit.y + event.target.y) // 2))
        self.board.draw(self._view, event.unit.square)
        self.panel.draw_unit(self._view, event.unit)
        if event.unit.square != self._last_to_act and event.unit.team not in self.session.people:
            await self._pace.pause(_PICK_FRAMES)

    async def _show_move(self, move: Moved, view: View) -> None:
        is_own = move.unit.team in self.session.people
        if not is_own:
            await self._point_out(move)
        self.orders.selected = self._last_to_act = move.to
        self.board.bring_into_view(move.to)
        self.pc.speaker.play(sounds.STEP)
        if not is_own:
            self.board.draw(view, move.to)
            self.panel.draw_status(view)
            await self._pace.pause(_STEP_FRAMES)

    def _show_undo(self, move: Moved, view: View) -> None:
        self.orders.selected = self._last_to_act = move.unit.square
        self.board.bring_into_view(move.unit.square)
        self.pc.speaker.play(sounds.STEP)
        self.panel.draw_status(view)

    async def _show_attack(self, attack: Fired, view: View) -> None:
        screen = self.pc.screen
        unit, target = attack.unit, attack.target
        await self._point_out(attack)
        self._last_to_act = unit.square
        self.pc.speaker.play(sounds.SHOT)
        start, end = (self.board.grid.rect_of(each.square).centre for each in (unit, target))
        await self._pace.animate(effects.shot(screen, start, end))
        names = [fit(view.name_of(each), 15) for each in (unit, target)]
        odds = attack.chance * 100 // DIE
        outcome = "destroys" if attack.hit else "misses"
        self.panel.log(f"{names[0]} {outcome} {names[1]} ({odds}%).", self._colours[unit.team] if attack.hit else GREY)
        self.pc.speaker.play(sounds.HIT if attack.hit else sounds.MISS)
        if attack.hit:
            self.board.wrecks.append(target)
        self.board.draw(view, unit.square)
        self.panel.draw_unit(self._view, replace(unit, attacks=unit.attacks + 1))
        self.panel.draw_status(view)
        await self._pace.animate(effects.explosion(screen, end) if attack.hit else effects.near_miss(screen, end))

    async def _show_turn(self, turn: TurnBegan, view: View) -> None:
        await self._warn_of_threat(enemy_of(turn.team), view)
        self.orders = Orders(self.session, self.board, self.panel, self.menu)
        self._pace.hurried = False
        self._last_to_act = self._inspected = None
        del self.board.wrecks[: self._old_wrecks]
        self._old_wrecks = len(self.board.wrecks)
        leader = view.ranked(turn.team, LEADER)[0]
        if turn.team in self.session.people:
            self.board.bring_into_view(leader.square)
            self.panel.open_report(self.session.log(turn.team).report)
        self.board.draw(view)
        self.panel.draw_status(view)
        self.panel.instruct(f"Team {turn.team} has {turn.mp} MP.")
        self.panel.draw_surroundings(self.board.grid, leader.square)
        self.pc.speaker.play(sounds.TURN)
        await self._pace.animate(effects.banner(self.pc.screen, f"Team {turn.team}'s turn", self._colours[turn.team]))
        if turn.team in self.session.people:
            # Keys meant for the last turn, a held cursor key above all, must not act in this one.
            self.session.controls.guard()

    async def _warn_of_threat(self, team: int, view: View) -> None:
        """Say so if a person's turn has ended with a leader in an enemy's reach."""
        if team in self.session.people and (threat := advice.threat(view, team)):
            enemy, leader = threat
            self.board.draw(view, leader.square)
            self.board.draw_sight(enemy.square)
            self.panel.log(f"Team {team}'s leader is in reach of: {fit(view.name_of(enemy), 14)}.", YELLOW)
            await self._pace.animate(effects.banner(self.pc.screen, "Your leader is in the enemy's reach!", YELLOW))


def _result_text(result: Result, view: View) -> tuple[str, str]:
    """Return a heading for the result, and its reason."""
    if result.winners:
        [team] = result.winners
        loser = enemy_of(team)
        cause = "has resigned" if view.ranked(loser, LEADER) else "has no leader left"
        return f"Team {team} wins!", f"Team {loser} {cause}."
    if view.winners is None:
        return "A draw", "The last round has been played."
    return "A draw", "Neither team has a leader."
