"""The last two turns of a game, kept so that a player can watch the other's again."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from formats.errors import BadFile
from retro.rules.game import AnyGame, IllegalAction
from retro.rules.saves import LoggedTurn


class SeenAction(NamedTuple):
    """One action as a seat saw it, with his views on either side."""

    before: Any
    events: Sequence[Any]
    after: Any


class TurnLog:
    def __init__(self, game: AnyGame, stretches: Sequence[LoggedTurn] = ()) -> None:
        self._game = game
        self._mover = game.to_move
        self.stretches = [LoggedTurn(old.start, list(old.lines)) for old in stretches] or [
            LoggedTurn(game.to_save(), [])
        ]

    def note(self, line: str) -> None:
        """Call after each action."""
        self.stretches[-1].lines.append(line)
        if self._game.to_move != self._mover and self._game.result is None:
            self._mover = self._game.to_move
            self.stretches = [self.stretches[-1], LoggedTurn(self._game.to_save(), [])]

    def seen_by(self, seat: int) -> Iterator[SeenAction]:
        """The latest turn that was not his own. It ends early if today's rules no longer allow it."""
        try:
            for stretch in reversed(self.stretches):
                game = type(self._game).restore(stretch.start, "")
                if game.to_move != seat and stretch.lines:
                    before = game.view(seat)
                    for line in stretch.lines:
                        events = game.seen_by(seat, game.apply(line))
                        yield SeenAction(before, events, before := game.view(seat))
                    return
        except (BadFile, IllegalAction):
            return
