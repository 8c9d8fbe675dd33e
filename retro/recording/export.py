"""Writing a replay as a film or as numbered pictures, within limits that no recording can stretch."""

from pathlib import Path

from retro.recording.images import Film, Stills
from retro.recording.limits import limited
from retro.recording.playback import Playback
from retro.rules.options import BadUsage

MOST_MEGABYTES = 200
MOST_STEPS = 250_000
"""Frames in which the program runs. Those in which it only waits cost nothing."""


class TooLong(Exception):
    pass


def target_for(path: Path) -> Film | Stills:
    if path.suffix.lower() not in (".gif", ".png"):
        raise BadUsage(f"{path}: --export writes a GIF or numbered PNGs, so the name must end in .gif or .png")
    return Film(path) if path.suffix.lower() == ".gif" else Stills(path)


def export(playback: Playback, target: Film | Stills) -> str:
    """The name of what was written, or nothing if there was no picture. At a limit, what there is is kept."""
    name, steps = playback.recording.name, 0
    with limited(name):
        while (reel := playback.reel).run.pc.frame >= 0:
            pc, ended = reel.run.pc, playback.ending
            frames = 0 if ended else (reel.upcoming or 0) - reel.clock
            target.show(pc.adapter.scanout(), pc.adapter.palette(), frames / pc.rate)
            steps += 1
            if not ended and (limit := _limit_reached(target, steps)):
                words = f"{name}: the export stops at frame {playback.place.frame}, at its limit of {limit}"
                playback.stop(TooLong(), words, "The export is at its limit.")
                break
            playback.step()
            if ended:
                break
    return target.finish() if target.count else ""


def _limit_reached(target: Film | Stills, steps: int) -> str:
    if target.count >= target.most:
        return f"{target.most:,} pictures"
    if target.size >= MOST_MEGABYTES * 10**6:
        return f"{MOST_MEGABYTES} MB"
    return f"{MOST_STEPS:,} busy frames" if steps >= MOST_STEPS else ""
