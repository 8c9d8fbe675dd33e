"""Plays a recording's input at the window's pace. The site's benchmark runs this file in the browser's worker."""

import asyncio
import json
import time
from pathlib import Path

from retro.app.app import recorded
from retro.recording.file import Recording
from retro.runtime.catalogue import port_of
from retro.runtime.live import LiveRun
from retro.web.site.window import BrowserWindow


async def take_over(window: BrowserWindow) -> None:
    """Stop the launcher at its next sleep, for good, so that the window is free."""
    has_stopped = asyncio.Event()

    async def sleep_for_ever(moment: float) -> None:
        del window.sleep_until
        has_stopped.set()
        await asyncio.Future()

    window.sleep_until = sleep_for_ever  # type: ignore[method-assign]
    await has_stopped.wait()


async def play(window: BrowserWindow, path: str, start: int, end: int) -> str:
    """Hurry to frame `start`, and then play to `end` as `window.play` would. Return what was measured, as JSON."""
    recording = Recording(Path(path))
    inputs = {record.frame: record.inputs for record in recording.records() if record.inputs}
    live = LiveRun(port_of(recording), recording.header.launch, None)
    with recorded(live, None):
        for frame in range(1, start + 1):
            live.advance(1, inputs.get(frame, ()))
        await window.pace(live.runner, start + 1)
        # The window catches up after a delay, which would count as speed here.
        window._frame_ends = began = time.monotonic()
        updates_before = window._page._updates
        for frame in range(start + 1, end + 1):
            live.advance(1, inputs.get(frame, ()))
            await window.pace(live.runner, frame + 1)
        seconds = time.monotonic() - began
    updates = window._page._updates - updates_before
    return json.dumps({"seconds": seconds, "updates": updates, "picture": str(live.runner.output.picture)})
