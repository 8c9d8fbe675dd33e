"""A game in play: who sits at it, whose turn it is, and what each screen is to be shown."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from retro.rules.bots import BotFailed, BotPlayer
from retro.rules.game import ONLOOKER, AnyGame, IllegalAction, Result
from retro.rules.options import UNATTENDED_ROUNDS
from retro.rules.players import AnyPlayer, Breathe, do_nothing
from retro.rules.reports import Reporter, Reports
from retro.rules.saves import Save
from retro.rules.turn_log import TurnLog
from retro.rules.undo import Undone, UndoStack

MAX_ACTIONS_IN_A_PHASE = 1000
"""After so many, the phase of any player but a person is ended for him."""


class LoggedAction(NamedTuple):
    """An action that was taken. `ended_turn` also holds if it ended the game."""

    seat: int
    action: Any
    ended_turn: bool


class FeedEntry(NamedTuple):
    """What one action did, and how things stand after it, as far as one seat may know."""

    events: Sequence[Any]
    view: Any


class Feed:
    """One screen's connection to a match: the entries that it has yet to show.

    The screen belongs to the people of `seats`: one of them, several who share it, or none for an onlooker.
    With `only_news` it gets no entry for another's action that it does not notice, so that it cannot give away when
    or how often that happens.
    """

    def __init__(self, match: "Match", seats: tuple[int, ...], only_news: bool = False) -> None:
        self.match = match
        self.seats = seats
        self.entries: deque[FeedEntry] = deque()
        self.on_entry: Callable[[], None] = do_nothing
        self._only_news = only_news
        self._last_view = self.view() if only_news else None

    def add(self, mover: int, entry: FeedEntry, is_seen: bool) -> None:
        """Add the entry for an action, or for taking one back. It `is_seen` if the screen may know of any event."""
        if self._only_news:
            if not is_seen and mover not in self.seats and entry.view == self._last_view:
                return
            self._last_view = entry.view
        self.entries.append(entry)
        self.on_entry()

    def viewer(self, mover: int) -> int:
        """Return the seat whose view the screen shows while `mover` moves.

        People who share a screen see only an onlooker's view while somebody else moves, so none sees another's secrets.
        """
        if mover in self.seats:
            return mover
        return self.seats[0] if len(self.seats) == 1 else ONLOOKER

    def view(self) -> Any:
        """Return what the screen may show now."""
        game = self.match.game
        return game.view(self.viewer(game.to_move))


class Match:
    """Holds the only copy of a game, takes each seat's actions in turn, and tells every screen what followed.

    Each of `players` answers for a seat, or is None for a person, whose screen submits his actions. `names` are the
    labels that saves carry. `on_action` is called after each action, and `on_undo` after one is taken back, before
    any screen hears of it. `on_forfeit` gets the seat and the cause when a bot forfeits. A replay does not
    `limit_phases`, since it holds the action with which a phase was ended.
    """

    def __init__(
        self,
        game: AnyGame,
        players: Sequence[AnyPlayer | None],
        names: tuple[str, ...] = (),
        *,
        keep_turns: bool = False,
        reporter: Reporter | None = None,
        limit_phases: bool = True,
        on_action: Callable[[LoggedAction], None] | None = None,
        on_undo: Callable[[LoggedAction], None] | None = None,
        on_forfeit: Callable[[int, str], None] | None = None,
    ) -> None:
        self.game = game
        self.players = list(players)
        self.names = names
        self.people = tuple(seat for seat, player in enumerate(players, 1) if player is None)
        if not self.people and game.max_rounds is None:
            game.max_rounds = game.round - 1 + UNATTENDED_ROUNDS
        self.log: list[LoggedAction] = []
        """The actions that stand."""
        self.turn_log = TurnLog(game, game.origin.trail if game.origin else ()) if keep_turns else None
        """The last two turns, for a game that can show them again."""
        self.reports = Reports(game, reporter) if reporter and self.people else None
        """Each seat's report and log, if a person plays a game that has them."""
        self.first_position = game.copy() if reporter else None
        """The game as this match began, for watching it again."""
        self.forfeits: dict[int, str] = {}
        """The cause for each seat whose bot has forfeited."""
        self._on_forfeit = on_forfeit
        self._on_action = on_action
        self._on_undo = on_undo
        self._undo_stack = UndoStack(game)
        self._limit_phases = limit_phases
        self._feeds: list[Feed] = []
        self._phase: tuple[int, int, str] | None = None
        self._actions_in_phase = 0

    def set_player(self, seat: int, player: AnyPlayer | None) -> None:
        """Give a seat that has no screen to another player, or with None to a person."""
        self.players[seat - 1] = player
        self.people = tuple(seat for seat, player in enumerate(self.players, 1) if player is None)

    def open_feed(self, seats: Sequence[int] = (), *, only_news: bool = False) -> Feed:
        """Connect a screen for the people of those seats, or with none for an onlooker."""
        if strangers := [seat for seat in seats if seat not in self.people]:
            raise ValueError(f"seat {strangers[0]} is not a person's")
        feed = Feed(self, tuple(seats), only_news)
        self._feeds.append(feed)
        return feed

    def close_feed(self, feed: Feed) -> None:
        """Disconnect a screen."""
        self._feeds.remove(feed)

    def submit(self, seat: int, action: Any) -> None:
        """Take a seat's action, or its line. Raise `IllegalAction`, and change nothing, if it is not allowed now."""
        game = self.game
        if seat != game.to_move and game.result is None:
            raise IllegalAction("It is not your turn.")
        if isinstance(action, str):
            action = game.parse(action)
        round_before = game.round
        events = self._undo_stack.apply(action, seat in self.people)
        logged = LoggedAction(seat, action, (game.to_move, game.round, game.result) != (seat, round_before, None))
        self.log.append(logged)
        if self.turn_log:
            self.turn_log.add(str(action))
        if self.reports:
            self.reports.add(seat, round_before, events, logged.ended_turn)
        if self._on_action:
            self._on_action(logged)
        for feed in self._feeds:
            viewer = feed.viewer(seat)
            seen = game.seen_by(viewer, events)
            feed.add(seat, FeedEntry(seen, game.view(viewer)), bool(seen))

    def undoable(self, seat: int) -> list[Any]:
        """List the actions that a seat can take back now, the latest last."""
        return self._undo_stack.actions if seat == self.game.to_move else []

    def undo(self, seat: int, count: int = 1) -> None:
        """Take back a seat's last `count` actions. Raise `IllegalAction`, and change nothing, if not all can be.

        For each action, every feed gets an `Undone` event and the view that then stands.
        """
        if not 1 <= count <= len(self.undoable(seat)):
            raise IllegalAction(
                "There is nothing to take back." if count == 1 else f"{count} actions cannot be taken back."
            )
        game = self.game
        for _ in range(count):
            seen = [game.seen_by(feed.viewer(seat), self._undo_stack.last_events) for feed in self._feeds]
            self._undo_stack.undo()
            logged = self.log.pop()
            if self.turn_log:
                self.turn_log.take_back()
            if self.reports:
                self.reports.take_back()
            if self._on_undo:
                self._on_undo(logged)
            for feed, events in zip(self._feeds, seen, strict=True):
                feed.add(seat, FeedEntry([Undone(seat, events)], feed.view()), bool(events))

    def make_final(self) -> None:
        """Let none of the actions so far be taken back."""
        self._undo_stack.clear()

    @property
    def awaits_person(self) -> bool:
        """Whether the seat to move is a person's."""
        return self.game.to_move in self.people

    def choose(self, breathe: Breathe = do_nothing) -> Any:
        """Ask the player of the seat to move, who must not be a person, for his action."""
        game = self.game
        phase = (game.round, game.to_move, game.phase)
        if phase != self._phase:
            self._phase, self._actions_in_phase = phase, 0
        self._actions_in_phase += 1
        if self._limit_phases and self._actions_in_phase > MAX_ACTIONS_IN_A_PHASE:
            return game.end_of_phase()
        player = self.players[game.to_move - 1]
        assert player is not None
        return player.choose(game.view(game.to_move), breathe)

    def step(self, breathe: Breathe = do_nothing) -> None:
        """Let the player of the seat to move, who must not be a person, take one action. A bot that fails forfeits."""
        seat = self.game.to_move
        if not isinstance(self.players[seat - 1], BotPlayer):
            self.submit(seat, self.choose(breathe))
            return
        if seat not in self.forfeits:
            try:
                action = self.choose(breathe)
                self.submit(seat, action)
                return
            except BotFailed as failure:
                self.forfeits[seat] = str(failure)
            except IllegalAction as refusal:
                self.forfeits[seat] = f'its action "{action}" is illegal: {refusal}'
            if self._on_forfeit:
                self._on_forfeit(seat, self.forfeits[seat])
        self._give_up(seat)

    def _give_up(self, seat: int) -> None:
        """Resign for a seat, or end its phase where the rules do not allow that."""
        try:
            self.submit(seat, "resign")
        except IllegalAction:
            self.submit(seat, self.game.end_of_phase())

    def play_out(self) -> Result:
        """Play a match without people to its end."""
        while (result := self.game.result) is None:
            self.step()
        return result

    def to_save(self) -> Save:
        """Return the game as a save, with who plays it and any turns and reports that are kept."""
        save = self.game.to_save(self.names)
        if self.reports:
            save = self.reports.added_to(save)
        return replace(save, trail=tuple(self.turn_log.turns)) if self.turn_log else save
