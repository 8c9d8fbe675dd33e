"""Writing a replay as a film or as numbered pictures, within limits that no recording can stretch."""

from pathlib import Path

from retro.recording.limits import limited
from retro.replay.playback import Playback
from retro.rules.options import BadUsage
from retro.runtime.images import GifWriter, PngWriter

MAX_MEGABYTES = 200
MAX_STEPS = 250_000
"""Frames in which the program runs. Those in which it only waits cost nothing."""


class TooLong(Exception):
    pass


def target_for(path: Path) -> GifWriter | PngWriter:
    if path.suffix.lower() not in (".gif", ".png"):
        raise BadUsage(f"{path}: --export writes a GIF or numbered PNGs, so the name must end in .gif or .png")
    return GifWriter(path) if path.suffix.lower() == ".gif" else PngWriter(path)


def export(playback: Playback, target: GifWriter | PngWriter) -> str:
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


def _limit_reached(target: GifWriter | PngWriter, steps: int) -> str:
    if target.count >= target.most:
        return f"{target.most:,} pictures"
    if target.size >= MAX_MEGABYTES * 10**6:
        return f"{MAX_MEGABYTES} MB"
    return f"{MAX_STEPS:,} busy frames" if steps >= MAX_STEPS else ""
