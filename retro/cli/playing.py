"""`retro play`, `retro resume` and bare `retro`."""

import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from formats.errors import BadFile, MissingFile
from retro import catalogue, home
from retro.cli import replaying
from retro.cli.common import FAILED, FINE, Crashed, named_values, warn
from retro.recording import archive
from retro.recording.driver import Driver, NotOnScreen
from retro.recording.file import Recording
from retro.recording.limits import limited
from retro.recording.live import Live
from retro.recording.resume import holds_a_game
from retro.recording.script import Script
from retro.rules.options import BadUsage

if TYPE_CHECKING:
    from retro.host.window import Window

_FIRST_GAME = "stratsys"


def start() -> int:
    from retro.host.monitor import NoDisplay

    live = Live.launch(_FIRST_GAME)
    try:
        window = replaying.open_window(live.run.port)
    except NoDisplay as error:
        print(f"Nothing can be played here: {error}. Here is a recorded game in its place.")
        return replaying.demonstrate(live.run.port)
    return in_window(live, window)


def play(
    game: str, file: str | None, seed: int | None, players: str | None, options: Sequence[str], **running: Any
) -> int:
    return run(Live.launch(game, file, seed, players, named_values(options)), **running)


def run(live: Live, record: Path | None, script: Path | None, headless: bool, screenshot: Path | None) -> int:
    steps = Script(script) if script else None
    try:
        if headless:
            with _recorded(live, record):
                driver = Driver(live, settle=not steps)
                if steps:
                    steps.run(driver)
        else:
            advice = "use --headless to play by a script, or to let the computer play"
            in_window(live, replaying.open_window(live.run.port, advice), record, steps)
        status = FINE
    except NotOnScreen as failure:
        warn(str(failure))
        status = FAILED
    if screenshot:
        from retro.recording.images import save_png

        save_png(screenshot, live.pc.adapter.picture(), live.pc.adapter.palette())
    return status


def resume(rec: Path | None, turn: int | None) -> int:
    live = _going_on(rec, turn) if rec else last_game(turn)
    if live is None:
        raise BadUsage(f"there is no game to go on with in {home.recordings()}")
    advice = f'to go on by a script, use: retro play {live.run.port.name} "{rec or "REC"}" --headless'
    return in_window(live, replaying.open_window(live.run.port, advice))


def last_game(turn: int | None = None) -> Live | None:
    for kept in archive.latest_first():
        try:
            if kept.path is None:
                print("The last game went by mail, and so was not recorded. It goes on from the menu's Autosaves.")
                return Live.launch(catalogue.port_of_file(kept.game, str(home.recordings())).name)
            with limited(str(kept.path)):
                found = holds_a_game(Recording(kept.path))
        except BadFile as error:
            warn(f"{error}. Passing it over.")
        else:
            if found:
                print(f"Going on from {kept.path}")
                return _going_on(kept.path, turn)
    return None


def _going_on(rec: Path, turn: int | None) -> Live:
    recording = Recording(rec)
    return Live.launch(catalogue.port_of_file(recording.header.launch.game, recording.name).name, rec, turn=turn)


@contextmanager
def _recorded(live: Live, path: Path | None) -> Iterator[None]:
    name = live.run.port.name
    live.record_to(path or archive.fresh_path(name))
    live.on_private = lambda: archive.note_elsewhere(name, None)
    if live.run.private or (path and live.run.launch.editing is None):
        archive.note_elsewhere(name, None if live.run.private else path)
    try:
        if live.crash:
            raise live.crash
        yield
    except Exception as error:
        if error is not live.crash or isinstance(error, BadFile):
            raise
        traceback.print_exception(error)
        recorded = live.writer and not live.writer.failed and not live.run.private and live.writer.path
        advice = f' This recording reproduces it: retro verify "{recorded}"' if recorded else ""
        raise Crashed(f"{live.run.port.title} has crashed.{advice}") from None
    finally:
        live.seal()
        game = live.run.game
        if game and game.result:
            print(f"Round {game.round}: {game.result}.")
        if live.writer and not live.writer.failed:
            print(f"Recorded in {live.writer.path}" + ", as far as the game by mail" * live.run.private)


@contextmanager
def _kept(live: Live) -> Iterator[None]:
    try:
        yield
    finally:
        for words in live.keep():
            print(words)


def in_window(live: Live, window: "Window", record: Path | None = None, steps: Script | None = None) -> int:
    from retro.host.window import Closed

    with window:
        playing: Live | None = live
        while playing:
            current, playing = playing, None
            current.warn = window.warn
            with _recorded(current, record), _kept(current), suppress(Closed, KeyboardInterrupt):
                if steps:
                    current.run.before_frame = window.pace
                    steps.run(Driver(current, settle=False))
                while not playing and (dropped := window.play(current)):
                    playing = _open_dropped(dropped, current, window)
            record = steps = None
    return FINE


def _open_dropped(path: Path, current: Live, window: "Window") -> Live | None:
    """In the game that it belongs to. If none can open it, the user is told why, and the current game goes on."""
    from retro.cli.inspecting import summary

    games = sorted(catalogue.names(), key=lambda name: name != current.run.port.name)
    # A game's complaint about a file with its own suffix says more than another's about a stranger.
    games.sort(key=lambda name: catalogue.port(name).suffix.upper() != path.suffix.upper())
    errors: list[BadFile] = []
    for game in games:
        try:
            return Live.launch(game, path)
        except BadFile as refusal:
            errors.append(refusal)
    error = next((error for error in errors if not isinstance(error, MissingFile)), errors[0])
    stranger = error.file == str(path) and path.suffix.upper() != catalogue.port(games[0]).suffix.upper()
    if stranger and path.suffix.upper() not in (".SAV", ".REC"):
        what = summary(path)
        window.warn(f"{path}: {what}. No game here plays it; retro inspect says more.", f"Not playable: {what}")
    else:
        window.warn(str(error), f"{Path(error.file).name}: {error.cause}")
    return None
