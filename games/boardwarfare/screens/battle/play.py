"""The screens of a game in play, as `Session.play` calls them."""

from collections.abc import Callable, Sequence

from formats.boardwarfare import COLUMNS, HEXES
from formats.errors import BadFile
from games.boardwarfare.art import theme
from games.boardwarfare.mail_game import MailGame
from games.boardwarfare.rules import hexes, missions, purchase, score
from games.boardwarfare.rules.actions import Action, Done, PlayOn
from games.boardwarfare.rules.events import Event, Moved
from games.boardwarfare.rules.state import TEAM_NAMES, View, Weather
from games.boardwarfare.screens.battle import aids, ending, guide, moving, recap, strikes, targeting, words
from games.boardwarfare.screens.battle.animator import Animator, animated
from games.boardwarfare.screens.battle.commands import Look, Pick
from games.boardwarfare.screens.battle.display import Display
from games.boardwarfare.screens.battle.moving import MovementPhase
from games.boardwarfare.screens.battle.orders import GoTo, Orders
from games.boardwarfare.screens.battle.overlays import Overlays
from games.boardwarfare.screens.battle.phase import units_text
from games.boardwarfare.screens.battle.shop import Shop
from games.boardwarfare.screens.battle.strikes import StrikePhase
from games.boardwarfare.screens.battle.targeting import TargetingPhase
from games.boardwarfare.ui.context import Context
from retro.rules.game import ONLOOKER, Result
from retro.rules.undo import Undo, Undone
from retro.ui.widgets import centre_text

_PhaseScreen = Shop | MovementPhase | StrikePhase | TargetingPhase

_MAP_PHASES: dict[str, tuple[type[MovementPhase | StrikePhase | TargetingPhase], Callable[[View], list[int]]]] = {
    "movement": (MovementPhase, moving.ready_units),
    "air": (StrikePhase, strikes.ready_units),
    "targeting": (TargetingPhase, targeting.ready_units),
    "advance": (MovementPhase, moving.ready_units),
}
"""Each phase's screen, and the function that finds the units which can act in it."""
_HEADLINES = {
    "air": strikes.HEADLINE,
    "targeting": targeting.HEADLINE,
    "advance": "Phase 5: units may spend the MP that they have left.",
}
_PROGRESS = {"purchase": 2, "movement": 4, "air": 6, "targeting": 8, "advance": 10}
_BAR_LENGTH = 10
_MIN_SHARE_IN_WINDOW = 0.25
"""With less of the army in the window, a turn begins by centring on the army."""

_JOINED_MARCH_FRAMES = 4


class TurnIsForMail(Exception):
    """Raised in a game by mail when the other player is to move."""


class BattleScreens:
    """Board Warfare's `Screens`: asks people for their actions, and shows everybody's."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._session = context.session
        self._display = Display(context, context.session.view(ONLOOKER))
        self._commands = aids.AidsCommandReader(context, self._display)
        self._animator = Animator(context, self._display, self._commands)
        self._phase: tuple[int, int, str] | None = None
        """The round, the team and the phase that are on show."""
        self._phase_screen: _PhaseScreen | None = None
        self._orders = {team: Orders() for team in TEAM_NAMES}
        self._going_at: dict[int, dict[int, GoTo]] = {}
        """The standing orders as they were when so many actions could be taken back, for undo to restore."""
        self._seat_at_screen = 0
        self._cursor = 0
        """The cursor's hex, kept while the display has no cursor."""
        self._actions_in_phase = 0
        self._shows_waiting = False
        self._autosave_failed = False

    async def begin(self, view: View) -> None:
        """Centre on the player's army. In a game by mail, also find out whom the next save is for."""
        mail = self._context.mail
        if mail:
            await self._begin_by_mail(mail)
        else:
            self._display.view = view
            self._centre_on_army(view)
        if self._session.is_joined:
            # Whoever comes back reads what he has missed, in any phase and whoever is to move.
            self._commands.open_report(view)

    async def ask(self, view: View) -> Action | Undo:
        """Return a person's next action, or his wish to undo."""
        try:
            return await self._ask(view)
        except aids.Chosen as chosen:
            return chosen.choice
        finally:
            self._display.offers_aids = False

    async def _ask(self, view: View) -> Action:
        """Return a person's next action. A phase in which he can do nothing ends by itself."""
        display, animator, mail = self._display, self._animator, self._context.mail
        if mail and view.seat != mail.seat:
            raise TurnIsForMail
        animator.own_turn = True
        animator.drawing = True
        animator.pace.hurried = False
        self._orders[view.seat].update(view)
        self._going_at[len(self._session.undoable)] = dict(self._orders[view.seat].going)
        if self._enter_phase(view):
            if len(self._session.people) > 1 and view.seat != self._seat_at_screen:
                await self._hand_over(view)
                await recap.offer(self._context, display, view.seat)
            await self._open_phase(view)
            self._phase_screen = self._begin_phase(view)
        display.offers_aids = True
        if view.phase == "verdict":
            return await self._ask_to_play_on(view)
        if self._phase_screen is None:
            return Done()
        display.cursor = self._cursor
        try:
            return await self._phase_screen.ask(view)
        finally:
            self._cursor = display.cursor or 0
            display.cursor = None

    async def refuse(self, reason: str) -> None:
        """Show why an action is illegal, with a sound."""
        self._display.message = reason
        self._context.sounds.play("refusal")

    async def watch(self, view: View) -> None:
        """Show how far the computer's turn has got, and read the keys."""
        display, animator = self._display, self._animator
        animator.own_turn = False
        if display.team != view.to_move:
            animator.pace.hurried = False
        is_new_phase = self._enter_phase(view)
        self._actions_in_phase = 0 if is_new_phase else self._actions_in_phase + 1
        progress = _progress_bar(view)
        # With hidden units, the count would tell of orders that the viewer does not see.
        if view.settings.sight == "off" and view.phase != "purchase":
            progress += f" {self._actions_in_phase}"
        display.prompt = f"{TEAM_NAMES[view.to_move]} is playing {progress}  Space hurries, z stops the drawing."
        if not is_new_phase:
            return
        self._show_whose_turn(view)
        if not animator.drawing:
            display.headline = "Drawing is off until you press z, or a person's turn comes."
        display.set_buttons(("Hurry", "Space"), ("Drawing (z)", "Z"))
        if animator.drawing or view.phase == "movement":
            display.draw()
        await self._session.pc.sleep(1)
        await animator.poll_input()

    async def wait(self, view: View, is_over: Callable[[], bool]) -> None:
        """Let the player look round the map while somebody at another PC is to move."""
        display = self._display
        self._animator.pace.hurried = False
        is_new_phase = self._enter_phase(view)
        if is_new_phase:
            self._show_whose_turn(view)
        # An action with nothing to animate must leave the facts that the player is reading.
        if is_new_phase or not self._shows_waiting:
            self._shows_waiting = True
            display.prompt = f"Waiting for {TEAM_NAMES[view.to_move]} {_progress_bar(view)}  Click a hex for its facts."
            display.set_buttons()
        while (command := await self._commands.next_until(is_over)) is not None:
            if isinstance(command, Pick | Look):
                display.message, display.prompt = words.hex_facts(view, command.hex, None)
                display.overlays.target = display.visible_unit(command.hex)

    async def show(self, events: Sequence[Event | Undone], view: View) -> None:
        """Animate what an action did, as far as the viewer saw it."""
        display, animator = self._display, self._animator
        before = display.view
        self._context.unsaved = True
        if mail := self._context.mail:
            await self._autosave(mail, view)
        if any(isinstance(event, Undone) for event in events):
            self._show_undo(view)
            return
        happened = animated(event for event in events if isinstance(event, Event))
        if self._session.is_joined and before.to_move not in self._session.people:
            animator.own_turn = False
            if happened:
                self._stop_waiting(before)
        own_phase_ends = animator.own_turn and view.phase != before.phase
        if own_phase_ends:
            display.prompt = ""
            display.set_buttons()
        if animator.own_turn and self._is_quiet_march(happened):
            await self._show_at_once(view)
            return
        await animator.play(happened, view)
        if own_phase_ends and happened:
            # A key that cut a message short is not meant for the next phase.
            self._context.controls.flush()
        display.view = view
        route = [what.end for what in happened if isinstance(what, Moved) and what.end is not None]
        if animator.own_turn and isinstance(self._phase_screen, MovementPhase) and route:
            self._cursor = route[-1]
            if not self._phase_screen.is_marching:
                self._phase_screen.selected = route[-1]
        if not before.army(view.seat) and view.army(view.seat):
            self._centre_on_army(view)

    async def finish(self, result: Result) -> None:
        """Show the end screen."""
        await ending.show(self._context, self._display.view, result, lambda: BattleScreens(self._context))

    def _is_quiet_march(self, happened: Sequence[object]) -> bool:
        """Return whether nothing has happened but one step of several units' standing orders."""
        is_marching = isinstance(self._phase_screen, MovementPhase) and self._phase_screen.is_marching
        return is_marching and all(isinstance(what, Moved) for what in happened)

    async def _show_at_once(self, view: View) -> None:
        """Show a view for a frame, and leave the window where it is: an army takes hundreds of steps a turn."""
        self._display.view = view
        self._display.overlays = Overlays()
        if self._context.step_frames:
            # A server has many PCs to draw, and does not send every frame.
            if not self._session.is_joined or self._session.pc.frame % _JOINED_MARCH_FRAMES == 0:
                self._display.draw()
            await self._session.pc.sleep(1)

    async def _begin_by_mail(self, mail: MailGame) -> None:
        # The session's first view is that of the seat to move, who may be the opponent.
        view: View = self._session.view(mail.seat)
        received_the_end = self._context.session.result is not None and mail.received
        mail.for_opponent = not received_the_end and self._is_for_opponent(mail, view)
        if not (mail.unlocking or received_the_end):
            await self._autosave(mail, view)
        self._display.view = view
        self._centre_on_army(view)
        if received_the_end:
            await recap.offer(self._context, self._display, mail.seat)

    def _is_for_opponent(self, mail: MailGame, view: View) -> bool:
        """Return whether the opponent must get the game next: to move, or to see its end."""
        return view.to_move != mail.seat or self._context.session.result is not None

    async def _autosave(self, mail: MailGame, view: View) -> None:
        """Save a game by mail before an outcome is shown, so that switching off takes nothing back."""
        mail.for_opponent = self._is_for_opponent(mail, view)
        try:
            mail.autosave(self._session.snapshot())
        except BadFile as error:
            if not self._autosave_failed:
                self._autosave_failed = True
                await self._context.popups.tell("No autosave", f"{error}.\n\nYou can play on, and save in a slot.")

    def _enter_phase(self, view: View) -> bool:
        """Put a view on the display, and return whether it begins a phase."""
        previous = self._phase
        self._phase = view.round, view.to_move, view.phase
        self._display.view = view
        self._display.team = view.to_move
        self._display.phase = view.phase
        return self._phase != previous

    async def _open_phase(self, view: View) -> None:
        """Keep earlier input from a person's new phase, and open his report if he may just have taken over."""
        self._context.controls.guard()
        if view.phase in ("purchase", "movement", "verdict"):
            self._commands.open_report(view)
        if view.settings.is_guided and view.phase == "purchase" and view.round == 1:
            self._display.draw()
            await self._context.popups.tell("Your first battle", guide.WELCOME, 48)

    def _show_undo(self, view: View) -> None:
        """Show the game as it stands again, with the cursor on a unit that has got its place or its orders back."""
        display = self._display
        restored = [unit.hex for unit in view.army(view.seat) if unit not in display.view.units]
        display.view, display.overlays = view, Overlays()
        if view.seat != view.to_move:
            return
        orders = self._orders[view.seat]
        orders.update(view)
        # A PC that has joined in the middle of a phase knows of no orders from before that.
        orders.going = dict(self._going_at.get(len(self._session.undoable), {}))
        if view.phase == "targeting":
            self._phase_screen = self._begin_phase(view)
        elif restored and isinstance(self._phase_screen, MovementPhase):
            self._cursor = restored[0]
            self._phase_screen.select(restored[0])
        display.message = "Taken back."

    def _show_whose_turn(self, view: View) -> None:
        self._display.overlays = Overlays()
        self._display.message = ""
        self._display.headline = f"Turn {view.round}: {TEAM_NAMES[view.to_move]}'s turn."

    def _stop_waiting(self, view: View) -> None:
        """Make the display ready to animate an action that was taken at another PC."""
        self._shows_waiting = False
        self._enter_phase(view)
        self._show_whose_turn(view)
        self._display.prompt = f"{TEAM_NAMES[view.to_move]} is playing {_progress_bar(view)}  Space hurries."
        self._display.set_buttons(("Hurry", "Space"))

    def _begin_phase(self, view: View) -> _PhaseScreen | None:
        """Return the screen that asks for a phase's actions, or None if there is nothing to do in it."""
        display = self._display
        if view.phase == "purchase":
            can_buy = any(not purchase.why_not_buy(view, kind) for kind in purchase.for_sale(view))
            return Shop(self._context, display, self._commands) if can_buy or view.basket else None
        if view.phase not in _MAP_PHASES:
            return None
        screen_type, ready_units = _MAP_PHASES[view.phase]
        ready = ready_units(view)
        if not ready:
            return None
        orders = self._orders[view.seat]
        screen = screen_type(self._context, display, self._commands, orders)
        all_have_orders = all(orders.has_orders(hex_) for hex_ in ready)
        if view.phase == "air" and all_have_orders and not missions.targets(view):
            return None
        if view.phase == "advance" and all_have_orders and isinstance(screen, MovementPhase):
            screen.end()
            return screen
        display.message = ""
        if view.phase != "movement" and orders.unmoved:
            display.message = f"{units_text(orders.unmoved)} did not move in phase 1. Phase 5 is another chance."
            orders.unmoved = 0
        display.headline = _HEADLINES.get(view.phase) or _opening_headline(view)
        in_window = sum(display.in_window(hex_) for hex_ in ready)
        if view.phase == "movement" and in_window < _MIN_SHARE_IN_WINDOW * len(ready):
            # The enemy's turn has dragged the window away.
            self._centre_on_army(view)
        if not any(display.in_window(hex_) for hex_ in ready):
            self._cursor = min(ready, key=lambda hex_: hexes.distance(hex_, self._cursor))
            display.reveal(self._cursor)
        return screen

    def _centre_on_army(self, view: View) -> None:
        """Move the cursor and the window to the unit in the middle of the viewer's army."""
        army = [unit.hex for unit in view.army(view.seat) or view.units] or [(HEXES + COLUMNS) // 2]
        self._cursor = min(army, key=lambda hex_: sum(hexes.distance(hex_, other) for other in army))
        self._display.centre_on(*self._display.geometry.centre(self._cursor))

    async def _hand_over(self, view: View) -> None:
        """Pass the screen to the other person. Nothing of the last one's stays, not even where he looked (BW-60)."""
        self._seat_at_screen = view.seat
        self._display.overlays = Overlays()
        self._display.message = ""
        self._centre_on_army(view)
        if view.settings.sight == "off" or self._context.mail:
            return
        screen = self._context.screen
        screen.clear(theme.BLACK)
        plate = screen.rect.centred(400, 64)
        title = f"{TEAM_NAMES[view.seat]}'s turn"
        screen.bar(plate, theme.DARK_TEAM_COLOURS[view.seat])
        screen.rectangle(plate, theme.TEAM_COLOURS[view.seat])
        screen.text(plate.centre[0] - 12 * len(title), plate.top + 8, title, theme.WHITE, scale=3)
        centre_text(screen, plate.moved(0, 58), "Press a key when the other player looks away.", theme.WHITE)
        self._context.controls.guard()
        await self._context.next_press()

    async def _ask_to_play_on(self, view: View) -> Action:
        display = self._display
        blue, red = (tally.score for tally in view.tallies)
        verdict = words.verdict(score.leaders((blue, red)))
        display.overlays = Overlays()
        display.message = f"Turn {view.round} was the last. {verdict}, {blue} to {red}."
        display.prompt = "Play on, until one army is wiped out? You are asked only once."
        return PlayOn() if await self._commands.yes_or_no("Yes, play on", "No, end it") else Done()


def _progress_bar(view: View) -> str:
    """Return a bar of how far a turn has got. It goes by phases, so that nobody can count unseen orders."""
    done = _PROGRESS.get(view.phase, _BAR_LENGTH)
    return "█" * done + "░" * (_BAR_LENGTH - done)


def _opening_headline(view: View) -> str:
    """Return the headline of a turn's first phase."""
    name = TEAM_NAMES[view.seat]
    if view.round == 1 and view.seat == 1:
        return f"{name}'s first turn: you have half your MP, and nobody attacks yet."
    if view.round == 1:
        return f"{name}'s first turn: nobody attacks yet."
    headline = f"Turn {view.round}: {name} moves."
    if view.weather != Weather.FAIR:
        headline += f" Weather: {words.weather_name(view)}."
    if view.seat not in view.cities:
        headline += " Take cities to score."
    return headline
