"""`retro resume`: goes on with the game in a recording."""

from pathlib import Path

from retro.app import opening
from retro.app.app import App
from retro.cli.play import open_window, run_app
from retro.rules.options import BadUsage
from retro.runtime import home


def resume(rec: Path | None, turn: int | None) -> int:
    """Go on with a recorded game, or with the last one, from its end or from round `turn`. Return the exit status."""
    live = opening.resume_recording(rec, turn) if rec else opening.last_game(turn)
    if live is None:
        raise BadUsage(f"there is no game to go on with in {home.recordings()}")
    advice = f'to go on by a script, use: retro play {live.runner.port.name} "{rec or "REC"}" --headless'
    return run_app(App(open_window(live.runner.port.title, advice)), live)
