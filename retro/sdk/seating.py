"""Choosing who plays each seat, as title screens and the launcher do."""

from collections.abc import Sequence

from retro.rules.players import COMPUTER, HUMAN, SeatKind, seat_kind
from retro.sdk.game_info import GameInfo


class Seating:
    """The players of a game that is being set up. Seats count from 1.

    A seat that goes back to the computer has the level that it had, also in `earlier`. One that never had any takes
    that of the first computer at the table.
    """

    def __init__(self, info: GameInfo, players: Sequence[str], earlier: Sequence[str] = ()) -> None:
        self._info = info
        self._players = list(players)
        self._levels: dict[int, str] = {}
        for seat, name in (*enumerate(earlier, 1), *enumerate(players, 1)):
            self._remember(seat, name)

    @property
    def players(self) -> tuple[str, ...]:
        """The label of each seat's player."""
        return tuple(self._players)

    def computer_for(self, seat: int) -> str:
        """Return the computer player that a seat gets when it is taken from a person."""
        if seat in self._levels:
            return self._levels[seat]
        return self._levels[min(self._levels)] if self._levels else self._info.default_opponent

    def choose(self, seat: int, name: str) -> None:
        """Give a seat to a player."""
        self._players[seat - 1] = name
        self._remember(seat, name)

    def toggle(self, seat: int) -> None:
        """Give a person's seat to the computer, and any other seat to a person."""
        self.choose(seat, self.computer_for(seat) if self._players[seat - 1] == HUMAN else HUMAN)

    def cycle(self, seat: int, step: int = 1) -> None:
        """Go on through a person and each computer level. The usual level is one step from a person."""
        names = [HUMAN, *sorted(self._info.computers, key=lambda name: name != COMPUTER)]
        now = self._players[seat - 1]
        self.choose(seat, names[(names.index(now) + step) % len(names)] if now in names else HUMAN)

    def resize(self, seats: int) -> None:
        """Take away the last seats, or add some for the computer. Raise `BadUsage` if so many cannot play."""
        self._info.check_seats(seats)
        del self._players[seats:]
        self._players += [self.computer_for(seat) for seat in range(len(self._players) + 1, seats + 1)]

    def _remember(self, seat: int, name: str) -> None:
        if seat_kind(name) is SeatKind.COMPUTER:
            self._levels[seat] = name
