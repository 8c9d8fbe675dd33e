"""The routes of those who have a link to a table: its socket, and its recording."""

import asyncio

import msgspec
from aiohttp import WSMsgType, web

from formats.errors import BadFile, MissingFile
from formats.files import read_file
from retro.web.server import closing, limits
from retro.web.server.closing import Closing, Refused
from retro.web.server.store import is_same_key
from retro.web.server.tables import Tables

_HEARTBEAT_SECONDS = 20
_CLOSE_SECONDS = 2


class _Greeting(msgspec.Struct):
    key: str


def key_of(request: web.Request) -> str:
    """Return the key that a request carries."""
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


class PlayRoutes:
    """Lets browsers in to their tables."""

    def __init__(self, tables: Tables, host_key: str) -> None:
        self._tables, self._host_key = tables, host_key
        self._sockets = 0
        self._without_key: list[asyncio.Timeout] = []
        """The deadline of each socket that has yet to send its key, the oldest first."""

    async def socket(self, request: web.Request) -> web.WebSocketResponse:
        """Serve a page's WebSocket until it closes."""
        if self._sockets >= limits.SOCKETS:
            raise web.HTTPServiceUnavailable(text="The server is full.")
        socket = web.WebSocketResponse(
            timeout=_CLOSE_SECONDS, heartbeat=_HEARTBEAT_SECONDS, compress=False, max_msg_size=limits.MESSAGE_BYTES
        )
        self._sockets += 1
        try:
            await socket.prepare(request)
            try:
                why = await self._serve(request.match_info["table"], await self._key(socket), socket)
            except Refused as refusal:
                why = refusal.closing
            await socket.close(code=why.code, message=why.reason.encode(), drain=False)
        finally:
            self._sockets -= 1
        return socket

    async def _key(self, socket: web.WebSocketResponse) -> str:
        try:
            async with asyncio.timeout(limits.KEY_SECONDS) as deadline:
                self._without_key.append(deadline)
                if len(self._without_key) > limits.SOCKETS_WITHOUT_KEY:
                    oldest = self._without_key.pop(0)
                    if not oldest.expired():
                        oldest.reschedule(0)
                first = await socket.receive()
            return msgspec.json.decode(first.data if first.type == WSMsgType.TEXT else "", type=_Greeting).key
        except TimeoutError:
            raise Refused(closing.BUSY) from None
        except msgspec.DecodeError:
            raise Refused(closing.BAD_MESSAGE) from None
        finally:
            if deadline in self._without_key:
                self._without_key.remove(deadline)

    async def _serve(self, table_id: str, key: str, socket: web.WebSocketResponse) -> Closing:
        try:
            # A wrong key must not wake the table.
            if self._tables.record(table_id).seat_of(key) is None:
                return closing.BAD_LINK
            table = await self._tables.wake(table_id)
        except MissingFile:
            return closing.BAD_LINK
        except BadFile:
            return closing.FAULT
        return await table.serve(key, socket)

    async def recording(self, request: web.Request) -> web.Response:
        """Give the recording of a finished game. It holds the seed and all secrets, so never before the end."""
        table_id, key = request.match_info["table"], key_of(request)
        refusal = web.HTTPForbidden(text=closing.BAD_LINK.reason)
        try:
            record = self._tables.record(table_id)
            if record.seat_of(key) is None and not is_same_key(key, self._host_key):
                raise refusal
            if record.progress.winners is None:
                raise web.HTTPConflict(text="The recording can be had once the game is over.")
            if table := self._tables.awake.get(table_id):
                await table.save()
            data = await asyncio.to_thread(read_file, self._tables.shared.store.recording(table_id))
        except BadFile:
            # Its message has the server's paths.
            raise refusal from None
        disposition = f'attachment; filename="{record.game}-{table_id}.rec"'
        return web.Response(body=data, headers={"Content-Disposition": disposition})
