"""`retro replay`: shows a recording in the window, or exports its pictures."""

from pathlib import Path

from formats.errors import BadFile, CutShort
from retro.app.app import App
from retro.cli.common import BAD_INPUT, FAILED, FINE, warn
from retro.cli.play import open_window, run_app
from retro.recording.file import Recording
from retro.replay.playback import Playback
from retro.runtime.catalogue import port_of
from retro.window.base import finish
from retro.window.replay_window import watch


def replay(path: Path, rules: bool, export: Path | None) -> int:
    """Show a recording, and then any game that the user plays on from it. Return the exit status."""
    recording = Recording(path)
    if export:
        return export_to(recording, rules, export)
    advice = "use --export to write a film, or retro verify to check the recording"
    with open_window(port_of(recording).title, advice) as window:
        playback = Playback(recording, rules, window.warn)
        live = finish(watch(window, playback))
        return run_app(App(window), live) if live else _status(playback)


def export_to(recording: Recording, rules: bool, path: Path) -> int:
    """Write a recording as a GIF or as numbered pictures, and return the exit status."""
    # Imported late, since Pillow is slow to load.
    from retro.replay.export import export, target_for

    target = target_for(path)
    playback = Playback(recording, rules, lambda words, brief: warn(words))
    if written := export(playback, target):
        print(written)
    elif playback.error is None:
        raise BadFile(recording.name, "", "there is nothing in it to show")
    return _status(playback)


def _status(playback: Playback) -> int:
    if playback.error is None:
        return FINE
    damaged = isinstance(playback.error, BadFile) and not isinstance(playback.error, CutShort)
    return BAD_INPUT if damaged else FAILED
