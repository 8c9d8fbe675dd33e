"""The replay by actions: a recording's games are played again through today's screens, without its input."""

from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from retro.recording.checkpoint import checkpoint_after
from retro.recording.disk import RecordedDisk
from retro.recording.file import Recording
from retro.recording.player import OutOfActions, RecordedPlayer
from retro.recording.schema import ActionTaken, GameStarted, Snapshot
from retro.recording.standing import Standing
from retro.replay.exact import ReplayMismatch
from retro.rules.game import AnyGame, IllegalAction
from retro.rules.options import MAX_ROUNDS
from retro.rules.players import RECORDED
from retro.rules.saves import Save
from retro.runtime.catalogue import port_of
from retro.runtime.runner import Runner
from retro.sdk.game_info import Launch

_MAX_PREVIEW_STEPS = 2000


class ActionReplayer:
    """Shows each game of a recording by its actions alone, so it survives new art and screens.

    It opens on the state after so many `transitions`, which must include the start of a game. Each game runs on a PC
    of its own. Screens may take actions in the very frame that draws them, so a game's first picture is a preview:
    that of a run which is given no action. Only the actions that are `standing` are shown, and none that was undone.
    """

    def __init__(self, recording: Recording, standing: Standing, transitions: int) -> None:
        transitions = standing.latest(transitions)
        self._standing = standing
        self._recording = recording
        self._port = port_of(recording)
        checkpoint, rest = checkpoint_after(recording.intact_log(), transitions)
        if checkpoint is None:
            raise ReplayMismatch("no game has begun here")
        # An action that today's rules refuse is put back, and reported when play comes to it.
        game, unapplied, _ = checkpoint.rebuild(self._port.rules, recording.name)
        later = standing.among((entry for entry in rest if not isinstance(entry, Snapshot)), after=transitions)
        self._remaining = chain(unapplied, later)
        self.transitions = transitions
        for _ in unapplied:
            self.transitions = standing.before(self.transitions)
        self.first_transitions = self.transitions
        """The transitions that were done when it opened."""
        self.clock = 0
        """The frame on show, counted from where it opened."""
        self._open(checkpoint.start, game)

    @property
    def upcoming(self) -> int | None:
        """The clock at the next step, or None at the end."""
        pc = self.runner.pc
        if self._is_preview:
            return self._last_step + 1
        if not self._game_ended:
            return self._last_step + (pc.due or 0) - pc.frame
        # The end of one game shows for a second before the next.
        return self._last_step + pc.rate if self._next_game else None

    def step(self) -> None:
        """Go on to the upcoming frame, or raise `ReplayMismatch`."""
        self.clock = self._last_step = self.upcoming or 0
        if self._is_preview:
            self._leave_preview()
        elif not self._game_ended:
            self._run_frame()
        elif self._next_game:
            for _ in range(self._skipped_actions + 1):
                self._count_transition()
            self._open(self._next_game, self._port.rules.restore(self._next_game.save, self._recording.name))
        if self._game_ended and not self._is_preview and self._next_game is None:
            self._skip_to_next_game()

    def save(self) -> Save | None:
        """Return the game on show as a save, with the players and the round limit that were recorded."""
        save = self.runner.save()
        if save is None:
            return None
        return replace(save, players=self._start.save.players, max_rounds=self._start.save.max_rounds)

    def _open(self, start: GameStarted, game: AnyGame) -> None:
        """Show the preview of a game, which stands at or after that start."""
        recorded, port = self._recording.header.launch, self._port
        save = replace(game.to_save(), max_rounds=game.max_rounds or MAX_ROUNDS)
        players = (RECORDED,) * game.seats
        self._launch = Launch(port.name, port.default_file, True, recorded.seed, players, recorded.options, save)
        self._start = start
        self._last_step = self.clock
        self._next_game: GameStarted | None = None
        self._skipped_actions = 0
        """Those before the next game that today's game ended too soon to ask for."""
        self._is_preview = True
        self._boot(RecordedPlayer())
        for _ in range(_MAX_PREVIEW_STEPS):
            if self._game_ended:
                break
            self._run_frame()

    def _leave_preview(self) -> None:
        """Run the game again as far as the preview got, this time with its actions."""
        frame = self.runner.pc.frame
        self._is_preview = False
        self._boot(RecordedPlayer(self._lines_of_game()))
        while not self._game_ended and self.runner.pc.frame < frame:
            self._run_frame()

    def _boot(self, player: RecordedPlayer) -> None:
        self.runner = Runner(self._port, self._launch, RecordedDisk(in_order=False), player, snapshots=False)
        self._game_ended = False

    def _run_frame(self) -> None:
        pc = self.runner.pc
        try:
            self.runner.step(pc.due or 0)
            self._game_ended = pc.waiting or pc.due is None
        except OutOfActions:
            self._game_ended = True
        except IllegalAction as refusal:
            self.transitions = self._standing.before(self.transitions)
            raise ReplayMismatch(f"today's rules refuse an action: {refusal}") from None

    def _lines_of_game(self) -> Iterator[str]:
        """Yield the lines of the game's remaining actions, counting each as it is taken."""
        for entry in self._remaining:
            if isinstance(entry, GameStarted):
                self._next_game = entry
                return
            assert isinstance(entry, ActionTaken)
            self._count_transition()
            yield entry.line

    def _count_transition(self) -> None:
        self.transitions = self._standing.after(self.transitions)

    def _skip_to_next_game(self) -> None:
        for entry in self._remaining:
            if isinstance(entry, GameStarted):
                self._next_game = entry
                return
            self._skipped_actions += 1
