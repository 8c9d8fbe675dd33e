"""Plays a recording back for the viewer and for export: exactly while that works, and then by its actions."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from formats.errors import BadFile
from retro.recording.file import Recording
from retro.recording.index import Position, RecordingIndex
from retro.recording.limits import limited
from retro.replay.actions import ActionReplayer
from retro.replay.exact import Aspect, ExactReplayer, ReplayMismatch
from retro.runtime.catalogue import port_of

Replayer = ExactReplayer | ActionReplayer
"""Either kind of replay. Both have `run`, `clock`, `transitions`, `upcoming`, `step` and `save`."""

Notify = Callable[[str, str], None]
"""Is given a message in full, and in a few words that never quote the recording."""


class Playback:
    """A recording being shown. It falls back from the exact replay to the one by actions, and reports what stops it.

    With `by_actions`, it begins by actions if the recording holds a game. One of actions only always does.
    """

    def __init__(self, recording: Recording, by_actions: bool, notify: Notify) -> None:
        self.recording = recording
        rules = port_of(recording).game
        with limited(recording.name):
            self.index = RecordingIndex(recording, rules, allow_damage=True)
        self.error: Exception | None = None
        """The last thing that ended it early."""
        self._notify = notify
        self._notified: set[str] = set()
        self._stop_reason = ""
        self.replayer: Replayer = self._exact_replayer()
        if (by_actions or recording.header.actions_only) and self.index.turns:
            self.replayer.runner.pc.stop()
            self.by_actions_from(0)
        else:
            self.step()

    @property
    def by_actions(self) -> bool:
        """Whether it now replays the actions, and not the input."""
        return isinstance(self.replayer, ActionReplayer)

    @property
    def position(self) -> Position:
        """The point of the recording that is on show."""
        if not self.by_actions:
            return Position(self.replayer.clock, self.replayer.transitions)
        if self.ending and not self._stop_reason:
            return self.index.end
        return self.index.after_transitions(self.replayer.transitions)

    @property
    def ending(self) -> str:
        """A sentence on why it goes no further, or "" if it does."""
        if self._stop_reason or self.replayer.upcoming is not None:
            return self._stop_reason
        if self.index.is_cut_short:
            return "The recording was cut short here."
        if self.index.error:
            return "The recording is damaged here."
        return "The replay has ended."

    def step(self, until: int | None = None) -> None:
        """Go on to the next frame in which anything happens, but not past `until` on the replayer's clock."""
        upcoming = None if self._stop_reason else self.replayer.upcoming
        if upcoming is not None and until is not None and until < upcoming:
            self.replayer.clock = max(self.replayer.clock, until)
        elif upcoming is not None:
            with self._handling_errors(may_fall_back=not self.by_actions):
                self.replayer.step()
        if self.index.error and self.ending and not self._stop_reason:
            self.error = self.index.error
            self._notify_once(str(self.error), self.ending)

    def rewind(self) -> None:
        """Go back to where the replayer began."""
        if isinstance(self.replayer, ActionReplayer):
            self.by_actions_from(self.replayer.first_transitions)
        else:
            self.replayer = self._exact_replayer()
            self._stop_reason = ""
            self.step()

    def by_actions_from(self, transitions: int) -> None:
        """Go on by actions from after so many transitions, or from the first game's start if that is later."""
        with self._handling_errors(may_fall_back=False):
            transitions = max(transitions, self.index.turns[0].start.transitions)
            self.replayer = ActionReplayer(self.recording, self.index.standing, transitions)
            self._stop_reason = ""

    def stop(self, error: Exception, message: str, brief: str) -> None:
        """End the replay early, and tell the user why."""
        self.error = error
        self._stop_reason = brief
        self._notify_once(message, brief)

    def stop_at_bad_file(self, error: BadFile) -> None:
        """End the replay at something that cannot be read, or at a limit of time or memory."""
        self.stop(error, str(error), "It cannot be shown from here; the console says why.")

    def _exact_replayer(self) -> ExactReplayer:
        # With no actions to fall back on, the input is all that there is, whatever it now shows.
        return ExactReplayer(self.recording, on_difference=None if self.index.turns else self._note_changed_screens)

    def _note_changed_screens(self, aspect: Aspect) -> None:
        message = "the screens no longer match this release, so its input is shown through today's"
        self._notify_once(f"{self.recording.name}: {message}", "The screens have changed: showing today's.")

    @contextmanager
    def _handling_errors(self, may_fall_back: bool) -> Iterator[None]:
        """Turn what the body raises into a stop, or after a mismatch into a replay by actions."""
        name = self.recording.name
        try:
            yield
        except ReplayMismatch as mismatch:
            if may_fall_back and self.index.turns:
                message = "The screens no longer match this release, so its actions are shown through today's (--rules)"
                self._notify_once(f"{name}: {mismatch}. {message}", "The screens have changed: replaying the actions.")
                self.by_actions_from(self.replayer.transitions)
            else:
                self.stop(mismatch, f"{name}: {mismatch}", "This release goes differently from here.")
        except BadFile as error:
            self.stop_at_bad_file(error)
        except MemoryError:
            raise
        except Exception as crash:
            message = f"{name}: frame {self.position.frame}: the game crashed ({type(crash).__name__}: {crash})"
            self.stop(crash, message, "The game crashed here; the console says how.")

    def _notify_once(self, message: str, brief: str) -> None:
        if message not in self._notified:
            self._notified.add(message)
            self._notify(message, brief)
