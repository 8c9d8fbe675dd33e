"""Keeps each seat's log and report, made only from the events and views that the seat may know.

A game takes part by giving its `Port` a `reporter`:

    def report(events: Sequence[Event], view: View, seat: int) -> Iterator[ReportLine]:
        for event in events:
            if isinstance(event, Fired) and event.hit and event.target.team == seat:
                name = view.name_of(event.target)
                yield ReportLine(LineKind.LOST, f"{name} destroyed", event.target.square, losses=(name,))

Its screens then read `session.log(seat).report` and `session.log(seat).lines`.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from retro.rules.game import AnyGame
from retro.rules.report_line import ReportLine, SeatLog
from retro.rules.saves import Save

Reporter = Callable[[Sequence[Any], Any, int], Iterable[ReportLine]]
"""Words one action for one seat. It gets the events that the seat saw, the seat's view after them, and the seat.

It is called for the seat's own actions too: those lines go into its log and its tally, but not into its report.
"""


class Reports:
    """The logs of one game. A computer's seat has one too, for its losses and for a person who takes it over."""

    def __init__(self, game: AnyGame, reporter: Reporter) -> None:
        self._game = game
        self._reporter = reporter
        saved = game.origin.logs if game.origin else ()
        self._logs = saved if len(saved) == game.seats else (SeatLog(first_round=game.round),) * game.seats
        self._earlier: list[tuple[SeatLog, ...]] = []
        """The logs as they were before each action of this turn."""

    def log(self, seat: int) -> SeatLog:
        """Return a seat's log."""
        return self._logs[seat - 1]

    def losses(self) -> dict[int, Counter[str]]:
        """Count what each seat has lost, by name."""
        return {
            seat: Counter(name for line in log.lines for name in line.losses) for seat, log in enumerate(self._logs, 1)
        }

    def add(self, mover: int, round_: int, events: Sequence[Any], ended_turn: bool) -> None:
        """Log an action that the game has just taken, with all its events."""
        self._earlier.append(self._logs)
        logs = []
        for seat, log in enumerate(self._logs, 1):
            lines = log.lines + self._lines(seat, round_, events)
            if seat != mover:
                logs.append(replace(log, lines=lines, report_end=len(lines)))
            elif ended_turn:
                logs.append(replace(log, lines=lines, report_start=len(lines), report_end=len(lines)))
            else:
                logs.append(replace(log, lines=lines))
        self._logs = tuple(logs)
        if ended_turn:
            self._earlier.clear()

    def take_back(self) -> None:
        """Forget the last action, which must not have ended a turn."""
        self._logs = self._earlier.pop()

    def added_to(self, save: Save) -> Save:
        """Return a save of the game with the logs in it, and with what a rematch needs."""
        return replace(save, logs=self._logs, setup=self._game.first_setup)

    def _lines(self, seat: int, round_: int, events: Sequence[Any]) -> tuple[ReportLine, ...]:
        seen = self._game.seen_by(seat, events)
        if not seen:
            return ()
        return tuple(replace(line, round=round_) for line in self._reporter(seen, self._game.view(seat), seat))
