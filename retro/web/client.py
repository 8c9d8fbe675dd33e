"""A client of a table's socket that does what the page does, for the load benchmark and for tests."""

import asyncio
import json
import zlib
from collections.abc import Callable, Sequence
from typing import Any

import aiohttp
import msgspec
import numpy as np
from yarl import URL

from retro.machine.inputs import Input
from vga import Pixels


class Closed(Exception):
    """The server has closed the socket."""

    def __init__(self, code: int | None, reason: str) -> None:
        super().__init__(f"closed with {code}: {reason}")
        self.code = code
        self.reason = reason


class Client:
    """One connection to a table. It keeps the picture and the latest value of every field that it is sent."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.socket = socket
        self.table: dict[str, Any] = {}
        """The latest description of the table."""
        self.fields: dict[str, Any] = {}
        self.picture: Pixels = np.zeros((0, 0), np.uint8)
        self.updates = 0
        self.bytes_received = 0
        self.sent = 0
        """How many messages with inputs it has sent."""
        self.acknowledges = True

    @classmethod
    async def join(cls, session: aiohttp.ClientSession, link: str) -> "Client":
        """Open the socket of a seat's or the onlookers' link, and give its key."""
        url = URL(link)
        socket = await session.ws_connect(url.join(URL("socket")), origin=str(url.origin()))
        await socket.send_json({"key": url.fragment})
        return cls(socket)

    @property
    def text(self) -> str:
        """The strings on the screen, with spaces between them."""
        return " ".join(self.fields.get("text", ()))

    @property
    def handled(self) -> int:
        """How many of its messages with inputs have been answered."""
        return int(self.fields.get("handled", 0))

    async def send(self, inputs: Sequence[Input]) -> None:
        """Send inputs in one message."""
        self.sent += 1
        await self.socket.send_str(msgspec.json.encode({"inputs": inputs}).decode())

    async def acknowledge(self) -> None:
        """Tell the server that every update so far has been shown."""
        await self.socket.send_json({"shown": self.updates})

    async def receive(self) -> None:
        """Take in the next message, or raise `Closed`."""
        message = await self.socket.receive()
        if message.type is aiohttp.WSMsgType.TEXT:
            self.table = json.loads(message.data)
        elif message.type is aiohttp.WSMsgType.BINARY:
            self._apply(message.data)
            if self.acknowledges and not self.socket.closed:
                await self.acknowledge()
        else:
            raise Closed(self.socket.close_code, message.extra or "")

    async def until(self, holds: Callable[[], object], seconds: float = 20) -> None:
        """Receive until something holds, or raise `TimeoutError`."""
        async with asyncio.timeout(seconds):
            while not holds():
                await self.receive()

    def _apply(self, update: bytes) -> None:
        end = 4 + int.from_bytes(update[:4], "little")
        header = json.loads(update[4:end])
        if "size" in header:
            self.picture = np.zeros(header["size"][::-1], np.uint8)
        if "rect" in header:
            x, y, width, height = header["rect"]
            changes = np.frombuffer(zlib.decompress(update[end:]), np.uint8, width * height)
            self.picture[y : y + height, x : x + width] ^= changes.reshape(height, width)
        self.fields |= header
        self.updates += 1
        self.bytes_received += len(update)
