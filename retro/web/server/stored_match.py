"""A table's match together with its recording: loading it from there, and writing each action to there."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from formats.errors import BadFile, CutShort
from retro.recording.actions_only import ActionWriter
from retro.recording.file import Recording, Writer
from retro.recording.player import RecordedPlayer
from retro.recording.schema import ActionTaken, ActionUndone, GameStarted, transitions_in
from retro.rules.game import IllegalAction
from retro.rules.match import LoggedAction, Match
from retro.rules.players import HUMAN
from retro.rules.saves import Save
from retro.runtime import catalogue, resume
from retro.runtime.live import Warn
from retro.web.server.background import BackgroundQueue

_AT_ONCE = 8
"""The records that are read, or the actions that are applied, in one piece of background work."""


class StoredMatch:
    """A match that lives in a recording. `on_change` is called after each action and undo."""

    match: Match
    _writer: ActionWriter | None = None

    def __init__(self, path: Path, players: tuple[str, ...], on_change: Callable[[], None]) -> None:
        self._recording = Recording(path)
        self._port = catalogue.port_of(self._recording)
        self._players, self._on_change = players, on_change
        self.seed = self._recording.header.launch.seed
        self._is_whole = False
        """Whether the recording has its end mark."""

    async def load(self, background: BackgroundQueue, warn: Warn) -> None:
        """Play the recorded actions again, which also brings back each seat's report and what can be undone.

        If today's rules lead elsewhere, the game goes on from its last stored state, and `warn` is told.
        """
        start, entries, last_frame = await self._read(background)
        writer = ActionWriter(Writer.continuing(self._recording), last_frame + 1)
        if await self._replay(start, entries, background):
            self._seat_players()
        else:
            warn(f"{self._recording.name}: the rules have changed; the game goes on from its last stored state")
            self.match = self._new_match(resume.game_in(self._recording, warn))
            self._seat_players()
            if not self._is_whole:
                writer.game_started(self.match)
        self._writer = writer

    def flush(self) -> None:
        """Write the actions so far, and the end mark once the game is over."""
        assert self._writer is not None
        self._writer.flush()
        if self.match.game.result and not self._is_whole:
            self._writer.end()
            self._is_whole = True

    async def _read(self, background: BackgroundQueue) -> tuple[GameStarted, list[ActionTaken | ActionUndone], int]:
        """Return the last start of a game, what followed it, and the last frame."""
        start, frame = None, 0
        entries: list[ActionTaken | ActionUndone] = []
        # A game that is under way has no end mark, and a crash may have cut its last write short.
        with suppress(CutShort):
            for number, record in enumerate(self._recording.records(), 1):
                frame, self._is_whole = record.frame, record.end
                for entry in transitions_in(record.log):
                    if isinstance(entry, GameStarted):
                        start, entries = entry, []
                    else:
                        entries.append(entry)
                if number % _AT_ONCE == 0:
                    await background.wait()
        if start is None:
            raise BadFile(self._recording.name, "", "this recording is damaged: no game has begun")
        return start, entries, frame

    async def _replay(
        self, start: GameStarted, entries: list[ActionTaken | ActionUndone], background: BackgroundQueue
    ) -> bool:
        """Make the match from its start, and return whether that led to the recorded state."""
        self.match = match = self._new_match(start.save)
        try:
            for number, entry in enumerate(entries, 1):
                if isinstance(entry, ActionUndone):
                    match.undo(entry.seat)
                else:
                    if entry.by_person != (entry.seat in match.people):
                        match.set_player(entry.seat, None if entry.by_person else RecordedPlayer())
                    match.submit(entry.seat, entry.line)
                if number % _AT_ONCE == 0:
                    await background.wait()
        except IllegalAction:
            return False
        return not entries or match.game.state_hash() == entries[-1].state_hash

    def _new_match(self, save: Save) -> Match:
        port = self._port
        game = port.rules.restore(save, self._recording.name)
        if game.seats != len(self._players):
            raise BadFile(self._recording.name, "", f"this game has {game.seats} seats, not {len(self._players)}")
        return Match(
            game,
            [None] * game.seats,
            self._players,
            keep_turns=port.keeps_turns,
            reporter=port.reporter,
            on_action=self._action_taken,
            on_undo=self._action_undone,
        )

    def _seat_players(self) -> None:
        # A computer player runs in a worker, and here only its lines are submitted.
        for seat, label in enumerate(self._players, 1):
            self.match.set_player(seat, None if label == HUMAN else RecordedPlayer())

    def _action_taken(self, logged: LoggedAction) -> None:
        if self._writer:
            self._writer.action_taken(self.match, logged)
            self._on_change()

    def _action_undone(self, logged: LoggedAction) -> None:
        if self._writer:
            self._writer.action_undone(self.match, logged)
            self._on_change()
