"""The launcher's list of a game's recordings, and what can be done with one."""

import string
from collections.abc import Callable
from datetime import datetime
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath

from formats.errors import BadFile
from formats.files import is_file
from formats.libraries import has_pillow
from formats.names import name_key
from formats.text import tidy
from retro.app import opening
from retro.app.launcher.commands import Command, Next, run_menu
from retro.app.launcher.screen import Row, Screen
from retro.app.sittings import History, Run, Sitting
from retro.recording.file import Recording
from retro.rules.lazy import Lazy
from retro.rules.options import Value
from retro.rules.players import level_of
from retro.runtime import auto_recordings, home
from retro.ui.widgets import fit

_AT_ONCE = 100
_MAX_NAME = 16
_NAME_LETTERS = string.ascii_uppercase + string.digits + "-_ "
_KEPT = "-kept"
_COLUMNS = {"When": -_MAX_NAME, "Scenario": -9, "Players": -18, "Round": -6, "Result": -12, "Length": 7}
"""Each one's width, which is negative if it is set flush left."""


def scenario_of(history: History, sitting: Sitting) -> str:
    """Return the name of a sitting's scenario, or "" if the recording that began its game is gone."""
    return tidy(name_key(PurePosixPath(history.up_to(sitting)[0].scenario or "").stem))


class RecordingsMenu:
    """The dialogues for one game's recordings. `options` are those with which a game goes on."""

    def __init__(self, history: History, options: dict[str, Value]) -> None:
        self._history = history
        self._options = options

    async def choose(self, screen: Screen) -> Next:
        """List the recordings until the user starts something or goes back."""
        shown, selected = _AT_ONCE, 0
        while True:
            self._history.refresh()
            # Each one that is listed must be opened, so thousands come a part at a time.
            runs = list(islice((run for run in self._history.runs if run.recording), shown + 1))
            if not runs:
                await screen.tell("Recordings", "There are none.")
                return None
            heading = _table_line(*_COLUMNS)
            rows = Lazy(len(runs), partial(self._row, runs[:shown]))
            index = await screen.pick_from_table("Recordings", heading, rows, selected)
            if index is None:
                return None
            selected = index
            if index == shown:
                shown *= 2
            elif chosen := await self._use(screen, runs[index]):
                return chosen

    async def use_file(self, screen: Screen, path: Path) -> Next:
        """Ask what to do with a recording that may lie anywhere, and do it."""
        self._history.refresh(path)
        return await self._use(screen, next(run for run in self._history.runs if run.path == path))

    def _row(self, runs: list[Run], index: int) -> Row:
        """Return a row of the table. It reads the whole recording, so only the rows on the screen are made."""
        if index == len(runs):
            return Row("Older ones...")
        run = runs[index]
        if not run.sittings:
            return Row(_table_line(_name(run), _subject(run), "", "", "", _length(run.seconds)))
        sitting = run.sittings[-1]
        scenario = scenario_of(self._history, sitting) or "a save"
        players = ", ".join(level_of(player) or player for player in sitting.players)
        round_, length = str(sitting.outcome.round or ""), _length(run.seconds)
        return Row(_table_line(_name(run), scenario, players, round_, self._result(sitting), length))

    def _result(self, sitting: Sitting) -> str:
        result = sitting.outcome.result
        if result is None:
            # Every row asks, so only the nearest recordings are searched.
            if self._history.after(sitting, searched=10):
                return "continued"
            return "unfinished" if sitting.outcome.known else "not known"
        if len(result.winners) == 1:
            return f"player {result.winners[0]} won"
        return f"{'+'.join(map(str, result.winners))} won" if result.winners else "a draw"

    async def _use(self, screen: Screen, run: Run) -> Next:
        path, recording = run.path, Recording(run.path)
        last = run.sittings[-1] if run.sittings else None
        why_not = "" if last else "it holds no game"
        if last and last.outcome.result:
            why_not = "the game is over"

        async def play_on(screen: Screen) -> Next:
            return opening.resume_recording(path, options=self._options)

        is_automatic, is_own_file = auto_recordings.is_automatic(path), is_file(path)
        keep = Row("Keep for good", "or it is deleted in time" if is_automatic else "it is kept", is_automatic)
        gif = Row("Write it as a GIF", "" if has_pillow() else "it needs the desktop", has_pillow())
        commands = [
            *self._watch_commands(recording, last),
            Command(Row("Play on from its end", why_not, not why_not), play_on),
            Command(Row("Verify", "does it still go the same way?"), partial(_report, _verify, recording)),
            Command(gif, partial(_report, _write_gif, recording)),
            Command(keep, partial(_keep, path)),
            Command(Row("Rename...", "which also keeps it" * is_automatic, is_own_file), partial(_rename, path)),
            Command(Row("Delete...", enabled=is_own_file), partial(_delete, run)),
        ]
        players = ", ".join(f"{seat}: {name}" for seat, name in enumerate(last.players, 1)) if last else ""
        try:
            return await run_menu(screen, tidy(path.name), commands, players and f"Player {players}")
        except BadFile as error:
            await screen.tell(tidy(path.name), f"{error}.")
            return None

    def _watch_commands(self, recording: Recording, last: Sitting | None) -> list[Command]:
        whole = [*self._history.up_to(last), *self._history.after(last)] if last else []
        runs = len({sitting.run for sitting in whole})

        async def watch(screen: Screen) -> Next:
            return recording

        async def watch_whole(screen: Screen) -> Next:
            return whole

        if runs < 2:
            return [Command(Row("Watch"), watch)]
        return [
            Command(Row("Watch", f"the whole game, of {runs} sittings"), watch_whole),
            Command(Row("Watch this sitting alone"), watch),
        ]


def _table_line(*cells: str) -> str:
    padded = []
    for cell, width in zip(cells, _COLUMNS.values(), strict=True):
        padded.append(fit(cell, -width).ljust(-width) if width < 0 else fit(cell, width).rjust(width))
    return " ".join(padded)


def _name(run: Run) -> str:
    """Return the name that the user gave a recording, or else when it was made."""
    when = datetime.fromtimestamp(run.time / 1e9)
    if auto_recordings.is_automatic(run.path):
        return f"{when:%Y-%m-%d %H:%M}"
    if auto_recordings.is_automatic(run.path.with_name(run.path.name.replace(f"{_KEPT}.", "."))):
        return f"{when:%Y-%m-%d}, kept"
    return tidy(run.path.stem)


def _subject(run: Run) -> str:
    """Say in a word what a run without a game was of."""
    assert run.recording
    launch = run.recording.header.launch
    return "editor" if launch.editing is not None else tidy(PurePosixPath(launch.file).stem)


def _length(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"


async def _keep(path: Path, screen: Screen) -> None:
    await screen.tell("Kept", str(auto_recordings.rename(path, path.stem + _KEPT)))


async def _rename(path: Path, screen: Screen) -> None:
    offer = path.stem if len(path.stem) <= _MAX_NAME else ""
    name = await screen.ask_text("Rename", "The recording's new name:", offer, _MAX_NAME, _NAME_LETTERS)
    if name and name.strip():
        auto_recordings.rename(path, name.strip())


async def _delete(run: Run, screen: Screen) -> None:
    warning = f"{_name(run)}: this recording cannot be brought back. Saved games stay."
    if await screen.pick("Delete it?", [Row("No, keep it"), Row("Yes, delete it")], note=warning) == 1:
        auto_recordings.delete(run.path)


async def _report(work: Callable[[Recording], str], recording: Recording, screen: Screen) -> None:
    with screen.busy("The recording is being replayed."):
        await screen.pc.sleep(2)
        message = work(recording)
    await screen.tell(recording.path.name, message)


def _verify(recording: Recording) -> str:
    """Verify a recording, and return the verdict in words."""
    # Imported late, since the launcher's first picture would wait for it.
    from retro.verify.compare import verify

    verdict = verify(recording.path)
    return "\n".join([verdict.message, *verdict.details])


def _write_gif(recording: Recording) -> str:
    """Export a recording among the screenshots, and return what came of it in words."""
    # Imported late, since the launcher's first picture would wait for them.
    from retro.replay.export import export, target_for
    from retro.replay.playback import Playback

    messages: list[str] = []
    target = target_for(home.screenshots() / f"{recording.path.stem}.gif")
    written = export(Playback(recording, False, lambda words, brief: messages.append(words)), target)
    return "\n".join([*messages, f"It is in {written}" if written else "There is nothing in it to show."])
