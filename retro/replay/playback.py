"""A recording on show: exactly while it can be, and then by its actions. The viewer and exports both use it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from formats.errors import BadFile, CutShort
from retro.recording.file import Recording
from retro.replay.actions import ActionReplayer
from retro.replay.contents import Contents, Place
from retro.replay.exact import Aspect, Differs
from retro.replay.reel import ExactReplayer, Replayer

Tell = Callable[[str, str], None]
"""Is given news in full, and in a few words that are never the recording's own."""


class Playback:
    def __init__(self, recording: Recording, rules: bool, tell: Tell) -> None:
        self.recording = recording
        self.contents = Contents(recording)
        self.trouble: Exception | None = None
        """The last thing that ended it early."""
        self._tell = tell
        self._told: set[str] = set()
        self._stopped = ""
        self.reel: Replayer = self._exact()
        if rules and self.contents.turns:
            self.reel.run.pc.stop()
            self.by_actions_from(0)
        else:
            self.step()

    @property
    def by_actions(self) -> bool:
        return isinstance(self.reel, ActionReplayer)

    @property
    def place(self) -> Place:
        if not self.by_actions:
            return Place(self.reel.clock, self.reel.deeds)
        return self.contents.end if self.ending and not self._stopped else self.contents.after_deeds(self.reel.deeds)

    @property
    def ending(self) -> str:
        """Why it goes no further, or nothing if it does."""
        if self._stopped or self.reel.upcoming is not None:
            return self._stopped
        if fault := self.contents.fault:
            return f"The recording {'was cut short' if isinstance(fault, CutShort) else 'is damaged'} here."
        return "The replay has ended."

    def step(self, until: int | None = None) -> None:
        """On to the next frame in which anything happens, or only to `until` on the reel's clock."""
        upcoming = None if self._stopped else self.reel.upcoming
        if upcoming is not None and until is not None and until < upcoming:
            self.reel.clock = max(self.reel.clock, until)
        elif upcoming is not None:
            with self._guarded():
                self.reel.step()
        if (fault := self.contents.fault) and self.ending and not self._stopped:
            self.trouble = fault
            self._say(str(fault), self.ending)

    def rewind(self) -> None:
        """To where the reel began."""
        if isinstance(self.reel, ActionReplayer):
            self.by_actions_from(self.reel.origin)
        else:
            self.reel, self._stopped = self._exact(), ""
            self.step()

    def by_actions_from(self, deeds: int) -> None:
        with self._guarded(fall_back=False):
            self.reel = ActionReplayer(self.recording, max(deeds, self.contents.turns[0].place.deeds))
            self._stopped = ""

    def stop(self, trouble: Exception, words: str, brief: str) -> None:
        self.trouble, self._stopped = trouble, brief
        self._say(words, brief)

    def _exact(self) -> ExactReplayer:
        reel = ExactReplayer(self.recording)
        if not self.contents.turns:
            reel.replay.tolerate = self._tolerate
        return reel

    def _tolerate(self, aspect: Aspect) -> None:
        """With no actions to fall back on, the input is all that there is."""
        words = "the screens no longer match this release, so its input is shown through today's"
        self._say(f"{self.recording.name}: {words}", "The screens have changed: showing today's.")

    @contextmanager
    def _guarded(self, fall_back: bool = True) -> Iterator[None]:
        name = self.recording.name
        try:
            yield
        except Differs as difference:
            if fall_back and self.contents.turns and not self.by_actions:
                words = "The screens no longer match this release, so its actions are shown through today's (--rules)"
                self._say(f"{name}: {difference}. {words}", "The screens have changed: replaying the actions.")
                self.by_actions_from(self.reel.deeds)
            else:
                self.stop(difference, f"{name}: {difference}", "This release goes differently from here.")
        except BadFile as error:
            self.stop(error, str(error), "It cannot be shown from here; the console says why.")
        except MemoryError:
            raise
        except Exception as crash:
            words = f"{name}: frame {self.place.frame}: the game crashed ({type(crash).__name__}: {crash})"
            self.stop(crash, words, "The game crashed here; the console says how.")

    def _say(self, words: str, brief: str) -> None:
        if words not in self._told:
            self._told.add(words)
            self._tell(words, brief)
