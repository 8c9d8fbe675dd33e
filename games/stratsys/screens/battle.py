"""The screen of a game in play, as the turn loop drives it."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from games.stratsys.rules.actions import Action, Event, Fired, Moved, TurnBegan
from games.stratsys.rules.state import DIE, LEADER, Square, View
from games.stratsys.screens import effects, panel, sounds
from games.stratsys.screens.board import Board
from games.stratsys.screens.look import GREY, TEAM_COLOURS, YELLOW, Look
from games.stratsys.screens.menu import Menu
from games.stratsys.screens.orders import Orders
from games.stratsys.screens.panel import Panel
from retro.machine.keyboard import Key
from retro.rules.game import Result
from retro.rules.players import HUMAN
from retro.sdk.session import Session
from retro.ui import widgets
from retro.ui.controls import Hover, is_hurry
from retro.ui.pace import Pace
from retro.ui.widgets import Button, fit

_STEP_FRAMES, _PICK_FRAMES, _RESULT_FRAMES = 5, 14, 60
_AFTERWARDS = (("New game", "N"), ("Quit", "Q"), ("See map", "S"))


class Battle:
    def __init__(self, session: Session, view: View, look: Look, resumed: bool) -> None:
        self.session = session
        self.pc = session.pc
        self.board = Board(self.pc.screen, look)
        self.panel = Panel(self.pc.screen, look, session.players)
        self.menu = Menu(session, look, self.panel)
        self.orders = Orders(session, self.board, self.panel, self.menu)
        self._view = view
        self._resumed = resumed
        self._pace = Pace(session)
        self._last_to_act: Square | None = None
        self._old_wrecks = 0

    async def begin(self, view: View) -> None:
        self.panel.draw_background()
        self.board.draw(view.units)
        self.panel.draw_status(view)
        self.panel.log(f"The battle goes on from round {view.round}." if self._resumed else "The battle begins.")

    async def ask(self, view: View) -> Action:
        return await self.orders.ask(view)

    async def refuse(self, reason: str) -> None:
        self.orders.refuse(reason)

    async def watch(self, view: View) -> None:
        buttons = self._draw_watching(view)
        while control := self.session.controls.poll():
            button = widgets.chosen(buttons, control)
            if button is None and is_hurry(control):
                self._pace.hurried = True
            elif key := button.key if button else control.name if isinstance(control, Key) else "":
                await self.menu.handle(key, view)
                buttons = self._draw_watching(view)

    async def show(self, events: Sequence[Event], view: View) -> None:
        for event in events:
            match event:
                case Moved():
                    await self._show_move(event, view)
                case Fired():
                    await self._show_attack(event, view)
                case TurnBegan():
                    await self._show_turn(event, view)
        self._view = view

    async def finish(self, result: Result) -> bool:
        """Tell the result. True if the player wants another game."""
        view, players = self._view, self.session.players
        if result.winners:
            [team] = result.winners
            title, text = f"Team {team} wins!", f"Team {3 - team} has no leader left."
        else:
            title = "A draw"
            text = "The last round has been played." if view.winners is None else "Neither team has a leader."
        lost = HUMAN in players and not any(players[team - 1] == HUMAN for team in result.winners)
        self.pc.speaker.play(sounds.DEFEAT if lost or not result.winners else sounds.VICTORY)
        self.board.draw(view.units)
        if marked := self.board.wrecks or view.units:
            self.panel.draw_magnifier(marked[-1].square)
        self.panel.draw_square_info(view, None)
        self.panel.instruct(f"{title}\n{text}")
        self.panel.draw_commands([], can_skip=False, can_quit=False)
        # Enter and Space fire and hurry. One too many of them must not answer the pop-up.
        await self.pc.sleep(_RESULT_FRAMES)
        self.session.controls.flush()
        while (key := _AFTERWARDS[await self.menu.popups.choose(title, text, _AFTERWARDS)][1]) == "S":
            self.panel.instruct(f"{title}\n{text}\n\nClick or press any key.")
            await self._look_round(view)
            self.panel.instruct(f"{title}\n{text}")
        return key == "N"

    async def _look_round(self, view: View) -> None:
        while isinstance(control := await self.session.controls.next(), Hover):
            if square := self.board.square_at(*control):
                self.panel.draw_magnifier(square)
            self.panel.draw_square_info(view, square)

    def _is_persons_turn(self, team: int) -> bool:
        return self.session.players[team - 1] == HUMAN

    def _draw_watching(self, view: View) -> list[Button]:
        buttons = panel.command_buttons(self.menu.commands)
        self.panel.instruct(f"Team {view.to_move} is moving.\n\nClick or press Space to hurry it.")
        self.panel.draw_square_info(view, None)
        self.panel.draw_commands(buttons, can_skip=False, can_quit=True)
        return buttons

    async def _point_out(self, event: Moved | Fired) -> None:
        """Show which unit acts, and give the eye time to find it if the player did not pick it himself."""
        self.board.draw(self._view.units, event.unit)
        self.panel.draw_unit(self._view, event.unit)
        if event.unit.square != self._last_to_act and not self._is_persons_turn(event.unit.team):
            await self._pace.pause(_PICK_FRAMES)

    async def _show_move(self, move: Moved, view: View) -> None:
        persons = self._is_persons_turn(move.unit.team)
        if not persons:
            await self._point_out(move)
        self.orders.selected = self._last_to_act = move.to
        self.pc.speaker.play(sounds.STEP)
        if not persons:
            self.board.draw(view.units, view.unit_at(*move.to))
            self.panel.draw_status(view)
            await self._pace.pause(_STEP_FRAMES)

    async def _show_attack(self, attack: Fired, view: View) -> None:
        screen, unit, target = self.pc.screen, attack.unit, attack.target
        await self._point_out(attack)
        self._last_to_act = unit.square
        self.pc.speaker.play(sounds.SHOT)
        start, end = (self.board.grid.rect_of(each.square).centre for each in (unit, target))
        await self._pace.animate(effects.shot(screen, start, end))
        names = [fit(view.name_of(each), 15) for each in (unit, target)]
        odds, outcome = attack.chance * 100 // DIE, "destroys" if attack.hit else "misses"
        self.panel.log(f"{names[0]} {outcome} {names[1]} ({odds}%).", TEAM_COLOURS[unit.team] if attack.hit else GREY)
        self.pc.speaker.play(sounds.HIT if attack.hit else sounds.MISS)
        if attack.hit:
            self.board.wrecks.append(target)
        self.board.draw(view.units, unit)
        self.panel.draw_unit(self._view, replace(unit, attacks=unit.attacks + 1))
        self.panel.draw_status(view)
        await self._pace.animate((effects.explosion if attack.hit else effects.near_miss)(screen, end))

    async def _show_turn(self, turn: TurnBegan, view: View) -> None:
        self.orders = Orders(self.session, self.board, self.panel, self.menu)
        self._pace.hurried, self._last_to_act = False, None
        del self.board.wrecks[: self._old_wrecks]
        self._old_wrecks = len(self.board.wrecks)
        if lost := Counter(view.name_of(wreck) for wreck in self.board.wrecks):
            # The log is short, so what mattered in the turn is said once more.
            names = ", ".join(name if count == 1 else f"{name} x{count}" for name, count in lost.items())
            self.panel.log(f"Team {turn.team} lost: {names}.", YELLOW)
        self.board.draw(view.units)
        self.panel.draw_status(view)
        self.panel.instruct(f"Team {turn.team} has {turn.mp} MP.")
        self.panel.draw_magnifier(view.ranked(turn.team, LEADER)[0].square)
        self.pc.speaker.play(sounds.TURN)
        await self._pace.animate(effects.banner(self.pc.screen, f"Team {turn.team}'s turn", TEAM_COLOURS[turn.team]))
        if self._is_persons_turn(turn.team):
            # Keys meant for the last turn, a held cursor key above all, must not act in this one.
            self.session.controls.flush()
