"""Writes a replay as an animated GIF or as numbered PNGs, within limits that no recording can stretch."""

from pathlib import Path

from retro.recording.limits import limited
from retro.replay.playback import Playback
from retro.rules.options import BadUsage
from retro.runtime.images import GifWriter, PngWriter

MAX_MEGABYTES = 200
MAX_STEPS = 250_000
"""Frames in which the program runs. Those in which it only waits cost nothing."""


class ExportTooLong(Exception):
    """The playback's error when an export has stopped at one of its limits."""


def target_for(path: Path) -> GifWriter | PngWriter:
    """Return the writer that a file name's suffix asks for, or raise `BadUsage`."""
    suffix = path.suffix.lower()
    if suffix == ".gif":
        return GifWriter(path)
    if suffix == ".png":
        return PngWriter(path)
    raise BadUsage(f"{path}: --export writes a GIF or numbered PNGs, so the name must end in .gif or .png")


def export(playback: Playback, target: GifWriter | PngWriter) -> str:
    """Write a playback's pictures, and return the name of what was written, or "" if there was no picture.

    At a limit it stops, and keeps what there is.
    """
    name = playback.recording.name
    steps = 0
    with limited(name):
        while playback.replayer.runner.pc.frame >= 0:
            replayer = playback.replayer
            pc = replayer.runner.pc
            has_ended = bool(playback.ending)
            frames = 0 if has_ended else (replayer.upcoming or 0) - replayer.clock
            target.add(pc.adapter.scanout(), pc.adapter.palette(), frames / pc.rate)
            steps += 1
            if not has_ended and (limit := _limit_reached(target, steps)):
                message = f"{name}: the export stops at frame {playback.position.frame}, at its limit of {limit}"
                playback.stop(ExportTooLong(), message, "The export is at its limit.")
                break
            # After the last picture, this reports a cut or damage.
            playback.step()
            if has_ended:
                break
    return target.finish() if target.count else ""


def _limit_reached(target: GifWriter | PngWriter, steps: int) -> str:
    """Name the limit that has been reached, or return ""."""
    if target.count >= target.MAX_PICTURES:
        return f"{target.MAX_PICTURES:,} pictures"
    if target.size >= MAX_MEGABYTES * 10**6:
        return f"{MAX_MEGABYTES} MB"
    if steps >= MAX_STEPS:
        return f"{MAX_STEPS:,} busy frames"
    return ""
