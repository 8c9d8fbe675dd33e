"""One browser at a table: it runs the browser's PC in real time, takes its input and sends its updates."""

import asyncio
from contextlib import suppress
from typing import Protocol

import msgspec
from aiohttp import WSMsgType, web

from retro.web.remote_page import PageMessage
from retro.web.server import closing, limits
from retro.web.server.background import BackgroundQueue
from retro.web.server.closing import Closing
from retro.web.server.screen import Screen

_ANIMATION_SECONDS = 1 / 30
"""The least time between two pictures that no input has asked for."""
_decode = msgspec.json.Decoder(PageMessage).decode


class Owner(Protocol):
    """What a connection needs of its table."""

    def describe(self, seat: int) -> str:
        """Return the message that tells a seat who is there, and who is to move."""

    def screen_has_run(self) -> None:
        """Note that a PC may have acted, or caught up with the game."""

    async def save_actions(self) -> None:
        """Wait until every action so far is on the disk."""

    def fail(self, error: Exception) -> None:
        """Stop the table."""


class Connection:
    """A socket and the screen that it shows."""

    def __init__(self, table: Owner, seat: int, screen: Screen, background: BackgroundQueue) -> None:
        self.seat, self.screen = seat, screen
        self._table, self._background = table, background
        self._loop = asyncio.get_running_loop()
        self._closing: asyncio.Future[Closing] = self._loop.create_future()
        self._has_news = asyncio.Event()
        self._timer: asyncio.TimerHandle | None = None
        self._frame_time = self._allowance_time = self._loop.time()
        """When the PC's latest frame was due, and when the allowance was last worked out."""
        self._allowance = float(limits.INPUT_BURST)

    async def serve(self, socket: web.WebSocketResponse) -> Closing:
        """Run until either side ends the connection, and return why."""
        tasks = asyncio.create_task(self._receive(socket)), asyncio.create_task(self._send(socket))
        self.wake()
        try:
            return await self._closing
        finally:
            self.close(closing.AGAIN)
            for task in tasks:
                task.cancel()

    def close(self, why: Closing) -> None:
        """End the connection. From now on it does not touch its screen."""
        if not self._closing.done():
            self._closing.set_result(why)
        if self._timer:
            self._timer.cancel()

    def wake(self) -> None:
        """Have the PC run soon, since something has happened at the table."""
        self._background.add(self._run)

    async def _receive(self, socket: web.WebSocketResponse) -> None:
        async for raw in socket:
            if self._closing.done():
                return
            try:
                message = _decode(raw.data) if raw.type == WSMsgType.TEXT else None
            except msgspec.DecodeError:
                message = None
            if message is None:
                self.close(closing.BAD_MESSAGE)
            elif not self._allows(1 + len(message.inputs)):
                self.close(closing.TOO_FAST)
            else:
                self._take(message)
        self.close(closing.AGAIN)

    def _allows(self, inputs: int) -> bool:
        now = self._loop.time()
        gained = (now - self._allowance_time) * limits.INPUTS_A_SECOND
        self._allowance, self._allowance_time = min(limits.INPUT_BURST, self._allowance + gained) - inputs, now
        return self._allowance >= 0 and self.screen.input_queue.waiting <= limits.QUEUED_INPUTS

    def _take(self, message: PageMessage) -> None:
        was_ready = self.screen.page.is_ready
        self.screen.page.receive(message)
        if message.inputs:
            self._run()
        elif not was_ready:
            self._has_news.set()

    def _run(self) -> None:
        """Run the PC up to the present, and set the time of its next run."""
        if self._closing.done():
            return
        screen, pc, now = self.screen, self.screen.pc, self._loop.time()
        first = pc.frame
        frames = int((now - self._frame_time) * pc.rate)
        if screen.input_queue.waiting and now >= self._frame_time:
            # Input does not wait for the frame's time, though the PC never gets more than one frame ahead.
            frames = max(1, frames)
        try:
            screen.run_to(first + frames)
        except Exception as error:
            self._table.fail(error)
            return
        self._frame_time = max(self._frame_time + (pc.frame - first) / pc.rate, now - 1 / pc.rate)
        self._has_news.set()
        self._set_timer(now)
        self._table.screen_has_run()
        if not pc.running:
            self.close(closing.LEFT)

    def _set_timer(self, now: float) -> None:
        pc = self.screen.pc
        if self._timer:
            self._timer.cancel()
        if self.screen.input_queue.waiting:
            self._timer = self._loop.call_at(self._frame_time, self._run)
        elif pc.due is not None:
            due = self._frame_time + (pc.due - pc.frame) / pc.rate
            self._timer = self._loop.call_at(max(due, now + _ANIMATION_SECONDS), self.wake)

    async def _send(self, socket: web.WebSocketResponse) -> None:
        described = ""
        while True:
            await self._has_news.wait()
            self._has_news.clear()
            if self._closing.done():
                return
            try:
                update, description = self.screen.update(), self._table.describe(self.seat)
                await self._table.save_actions()
            except Exception as error:
                self._table.fail(error)
                return
            # If the browser has gone, `_receive` learns of it.
            with suppress(ConnectionError):
                if description != described:
                    await socket.send_str(described := description)
                if update:
                    await socket.send_bytes(update)
