"""The screens of a game in play, as the turn loop drives them."""

from collections.abc import Sequence

from formats.boardwarfare import COLUMNS, HEXES
from formats.errors import BadFile
from games.boardwarfare.art import look
from games.boardwarfare.art.geometry import centre
from games.boardwarfare.rules import hexes, purchase, score
from games.boardwarfare.rules.actions import Action, Done, PlayOn
from games.boardwarfare.rules.events import Event, Moved
from games.boardwarfare.rules.state import TEAM_NAMES, View, Weather
from games.boardwarfare.screens.battle import ending, moving, recap, strikes, targeting, words
from games.boardwarfare.screens.battle.animator import Animator
from games.boardwarfare.screens.battle.display import Display, Marks
from games.boardwarfare.screens.battle.moving import Moving
from games.boardwarfare.screens.battle.shop import Shop
from games.boardwarfare.screens.battle.strikes import Strikes
from games.boardwarfare.screens.battle.targeting import Targeting
from games.boardwarfare.ui.context import Context
from retro.rules.game import Result
from retro.rules.players import HUMAN
from retro.ui.widgets import centre_text
from vga import Rect

_HEADLINES = {
    "air": "Phase 2: artillery and aircraft strike.",
    "targeting": "Phase 3: choose whom each unit attacks.",
    "advance": "Phase 5: units may spend the MP that they have left.",
}
_PROGRESS = {"purchase": 2, "movement": 4, "air": 6, "targeting": 8, "advance": 10}
_BAR = 10
_ARMY_IN_SIGHT = 4
"""With fewer than one unit in so many in the window, a turn begins in the middle of the army."""


def _opening(view: View) -> str:
    name = TEAM_NAMES[view.seat]
    if view.round == 1:
        return f"{name}'s first turn: {'you have half your MP, and ' * (view.seat == 1)}nobody attacks yet."
    weather = f" Weather: {words.weather_name(view)}." * (view.weather != Weather.FAIR)
    return f"Turn {view.round}: {name} moves.{weather}" + " Take cities to score." * (view.seat not in view.cities)


class HandOver(Exception):
    """In a game by mail, the other player is to move."""


class Play:
    def __init__(self, context: Context, view: View) -> None:
        self._context = context
        self._people = [seat for seat, player in enumerate(context.session.players, 1) if player == HUMAN]
        self._display = display = Display(context, view)
        self._commands = recap.CommandsWithRecap(context, display)
        self._animator = Animator(context, display, self._commands)
        self._stage: tuple[int, int, str] | None = None
        self._asker: Shop | Moving | Strikes | Targeting | None = None
        self._at_screen = 0
        self._cursor = 0
        self._orders = 0
        self._warned = False

    async def begin(self, view: View) -> None:
        post, game = self._context.post, self._context.game
        if post and game:
            # The view is that of the seat to move, who may be the one far away.
            view = game.view(post.seat)
            received_the_end = game.result is not None and post.received
            post.over_to_you = not received_the_end and (game.result is not None or view.to_move != post.seat)
            if not (post.unlocking or received_the_end):
                await self._autosave()
        self._display.view = view
        self._go_home(view)
        if post and game and game.result is not None and not post.over_to_you:
            await recap.offer(self._context, self._display, post.seat)

    async def ask(self, view: View) -> Action:
        display, animator = self._display, self._animator
        if self._context.post and view.seat != self._context.post.seat:
            raise HandOver
        animator.own, animator.drawing, animator.hurried = True, True, False
        if self._enter(view):
            if len(self._people) > 1 and view.seat != self._at_screen:
                await self._hand_over(view)
                await recap.offer(self._context, display, view.seat)
            self._asker = self._begin_phase(view)
        if view.phase == "verdict":
            return await self._verdict(view)
        if self._asker is None:
            return Done()
        display.cursor = self._cursor
        try:
            return await self._asker.ask(view)
        finally:
            self._cursor, display.cursor = display.cursor or 0, None

    async def refuse(self, reason: str) -> None:
        self._display.news = reason
        self._context.sounds.play("refusal")

    async def watch(self, view: View) -> None:
        """Progress goes by phases, so that nobody can count the orders that he does not see."""
        display, animator = self._display, self._animator
        animator.own, team = False, display.team
        fresh = self._enter(view)
        animator.hurried &= team == view.to_move
        self._orders = 0 if fresh else self._orders + 1
        done = _PROGRESS.get(view.phase, _BAR)
        count = f" {self._orders}" * (view.settings.sight == "off" and view.phase != "purchase")
        bar = "█" * done + "░" * (_BAR - done)
        display.prompt = f"{TEAM_NAMES[view.to_move]} is playing {bar}{count}  Space hurries, z stops the drawing."
        if fresh:
            display.marks = Marks()
            display.news, display.headline = "", f"Turn {view.round}: {TEAM_NAMES[view.to_move]}'s turn."
            if not animator.drawing:
                display.headline = "Drawing is off until you press z, or a person's turn comes."
            display.offer(("Hurry", "Space"), ("Drawing (z)", "Z"))
            if animator.drawing or view.phase == "movement":
                display.draw()
            await self._context.session.pc.sleep(1)
            await animator.heed()

    async def show(self, events: Sequence[Event], view: View) -> None:
        display, before = self._display, self._display.view
        self._context.unsaved = True
        await self._autosave()
        happenings = recap.happenings(events)
        phase_ends = self._animator.own and view.phase != before.phase
        if phase_ends:
            display.prompt = ""
            display.offer()
        await self._animator.play(happenings, view)
        if phase_ends and happenings:
            # A key that cut a message short is not meant for the next phase.
            self._context.controls.flush()
        display.view = view
        steps = [what.end for what in happenings if isinstance(what, Moved) and what.end is not None]
        if self._animator.own and isinstance(self._asker, Moving) and steps:
            self._asker.selected = self._cursor = steps[-1]
        if not before.army(view.seat) and view.army(view.seat):
            self._go_home(view)

    async def finish(self, result: Result) -> None:
        await ending.show(self._context, self._display.view, result)

    async def _autosave(self) -> None:
        """Before the outcome is shown, so that pulling the plug takes nothing back."""
        post, game = self._context.post, self._context.game
        if post and game:
            post.over_to_you = game.to_move != post.seat or game.result is not None
            try:
                post.autosave(self._context.session.snapshot())
            except BadFile as error:
                if not self._warned:
                    self._warned = True
                    await self._context.popups.tell("No autosave", f"{error}.\n\nYou can play on, and save in a slot.")

    def _enter(self, view: View) -> bool:
        """True if a phase begins."""
        stage, self._stage = self._stage, (view.round, view.to_move, view.phase)
        self._display.view, self._display.team, self._display.phase = view, view.to_move, view.phase
        return stage != self._stage

    def _begin_phase(self, view: View) -> Shop | Moving | Strikes | Targeting | None:
        """Who asks for its actions; nobody if there is nothing to do in it."""
        display = self._display
        parts = self._context, display, self._commands
        if view.phase == "purchase":
            can_buy = any(not purchase.why_not_buy(view, kind) for kind in purchase.for_sale(view))
            return Shop(*parts) if can_buy or view.basket else None
        if view.phase == "verdict":
            return None
        asker: Moving | Strikes | Targeting
        if view.phase == "air":
            able, asker = strikes.ready(view), Strikes(*parts)
        elif view.phase == "targeting":
            able, asker = targeting.ready(view), Targeting(*parts)
        else:
            able, asker = moving.ready(view), Moving(*parts)
        if not able:
            return None
        display.news, display.headline = "", _HEADLINES.get(view.phase) or _opening(view)
        shown = sum(map(display.in_window, able))
        if view.phase == "movement" and shown * _ARMY_IN_SIGHT < len(able):
            # The enemy's turn has dragged the window away.
            self._go_home(view)
        if not any(map(display.in_window, able)):
            self._cursor = min(able, key=lambda hex_: hexes.distance(hex_, self._cursor))
            display.reveal(self._cursor)
        return asker

    def _go_home(self, view: View) -> None:
        """To the unit in the middle of his army."""
        army = [unit.hex for unit in view.army(view.seat) or view.units] or [(HEXES + COLUMNS) // 2]
        self._cursor = min(army, key=lambda hex_: sum(hexes.distance(hex_, other) for other in army))
        self._display.centre_on(*centre(self._cursor))

    async def _hand_over(self, view: View) -> None:
        """Nothing of the last player's stays, not even where he was looking (BW-60)."""
        screen, self._at_screen = self._context.screen, view.seat
        self._display.marks, self._display.news = Marks(), ""
        self._go_home(view)
        if view.settings.sight != "off" and not self._context.post:
            screen.clear(look.BLACK)
            plate, title = screen.rect.centred(400, 64), f"{TEAM_NAMES[view.seat]}'s turn"
            screen.bar(plate, look.DARK_TEAM_COLOURS[view.seat])
            screen.rectangle(plate, look.TEAM_COLOURS[view.seat])
            screen.text(plate.centre[0] - 12 * len(title), plate.top + 8, title, look.WHITE, scale=3)
            centre_text(
                screen, Rect.sized(0, 290, 640, 16), "Press a key when the other player looks away.", look.WHITE
            )
            self._context.controls.flush()
            await self._context.any_key()

    async def _verdict(self, view: View) -> Action:
        display, (blue, red) = self._display, (tally.score for tally in view.tallies)
        display.marks = Marks()
        display.news = f"Turn {view.round} was the last. {ending.verdict(score.leaders((blue, red)))}, {blue} to {red}."
        display.prompt = "Play on, until one army is wiped out? You are asked only once."
        display.offer(("Yes, play on", "Y"), ("No, end it", "N"))
        while (command := await self._commands.next()) not in ("Y", "N"):
            pass
        return PlayOn() if command == "Y" else Done()
