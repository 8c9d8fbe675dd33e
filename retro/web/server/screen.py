"""The PC of one seat or onlooker. It has no clock, so that whoever runs it decides when."""

from collections.abc import Mapping

from retro.machine.input_queue import InputQueue
from retro.machine.speaker import Tone
from retro.rules.game import ONLOOKER
from retro.rules.match import Match
from retro.rules.options import Value
from retro.runtime.live import LiveRun
from retro.web.remote_page import OutputReader, RemotePage

_MAX_FRAMES_AT_ONCE = 3
"""Those in which something happens. A server that is behind lets animations run slower."""


class Screen:
    """A PC that has joined a match, and the page that shows it. Only what this PC draws ever leaves the server."""

    def __init__(self, match: Match, seat: int, options: Mapping[str, Value]) -> None:
        live = LiveRun.joining(match, [] if seat == ONLOOKER else [seat], options)
        if live.crash:
            raise live.crash
        self._runner = live.runner
        self.pc = live.pc
        assert live.runner.session.feed is not None
        self.feed = live.runner.session.feed
        self.input_queue = InputQueue()
        self.page = RemotePage(self.input_queue)
        self._output = OutputReader(live.runner)
        self._hear()

    def change_page(self) -> None:
        """Begin with a page that has nothing yet, in place of the last one."""
        self.page.release_all()
        self.page = RemotePage(self.input_queue)
        if divisor := self.pc.speaker.divisor:
            self.page.play([Tone(divisor)], self.pc.frame / self.pc.rate)

    def run_to(self, frame: int) -> None:
        """Run as far as a frame, or less far if much happens on the way. The last frame gets any input."""
        pc = self.pc
        for _ in range(_MAX_FRAMES_AT_ONCE - 1):
            if pc.due is None or pc.due >= frame:
                break
            self._runner.step(pc.due)
            self._hear()
        if pc.running and frame > pc.frame:
            self._runner.step(frame if pc.due is None else min(frame, pc.due), self.input_queue.next_frame())
            self._hear()

    def update(self) -> bytes | None:
        """Return the page's next update, or None if it needs none or cannot take one yet."""
        return self.page.update(self._output.read()) if self.page.is_ready else None

    def close(self) -> None:
        """Stop the PC, and take it off the match."""
        self.feed.match.close_feed(self.feed)
        self.pc.stop()

    def _hear(self) -> None:
        self.page.play(self.pc.speaker.commands, self.pc.frame / self.pc.rate)
