"""The last two turns of a game, kept so that a player can watch his opponent's again."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from formats.errors import BadFile
from retro.rules.game import AnyGame, IllegalAction
from retro.rules.saves import LoggedTurn


class SeenAction(NamedTuple):
    """One action as a seat saw it, with his views before and after."""

    before: Any
    events: Sequence[Any]
    after: Any


class TurnLog:
    """Keeps the turn that is under way and the one before it, each as a save and the actions since."""

    def __init__(self, game: AnyGame, earlier: Sequence[LoggedTurn] = ()) -> None:
        self._game = game
        self._mover = game.to_move
        self.turns = [LoggedTurn(turn.start, list(turn.lines)) for turn in earlier] or [LoggedTurn(game.to_save(), [])]

    def add(self, line: str) -> None:
        """Log an action that the game has just taken."""
        self.turns[-1].lines.append(line)
        if self._game.to_move != self._mover and self._game.result is None:
            self._mover = self._game.to_move
            self.turns = [self.turns[-1], LoggedTurn(self._game.to_save(), [])]

    def take_back(self) -> None:
        """Drop the latest action, which was taken back."""
        self.turns[-1].lines.pop()

    def seen_by(self, seat: int) -> Iterator[SeenAction]:
        """Replay the latest turn that was not the seat's own. It ends early if today's rules no longer allow it."""
        try:
            for turn in reversed(self.turns):
                game = type(self._game).restore(turn.start, "")
                if game.to_move != seat and turn.lines:
                    before = game.view(seat)
                    for line in turn.lines:
                        events = game.seen_by(seat, game.apply(line))
                        after = game.view(seat)
                        yield SeenAction(before, events, after)
                        before = after
                    return
        except (BadFile, IllegalAction):
            return
