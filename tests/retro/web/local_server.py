"""A server in the test's own process, on loopback, with clients in place of browsers."""

import asyncio
import socket
from contextlib import asynccontextmanager
from functools import wraps

import aiohttp
import pytest

from retro.machine.inputs import KeyUp, MouseButton, PointAt
from retro.recording.file import Recording
from retro.runtime import gestures, home
from retro.web.client import Client, Closed
from retro.web.server.address import Address
from retro.web.server.new_table import TableRequest, make_table
from retro.web.server.server import serving
from retro.web.server.store import Store

FIRST_MOVE, SECOND_MOVE = "move 6,17 east", "move 7,17 east"


def run_async(test):
    @wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(asyncio.wait_for(test(*arguments, **fixtures), 60))

    return run


async def eventually(holds):
    async with asyncio.timeout(20):
        while not holds():
            await asyncio.sleep(0.005)


class LocalServer:
    def __init__(self, tables, address, session, warnings):
        self.tables, self.address, self.session, self.warnings = tables, address, session, warnings
        self.store = tables.shared.store
        self.host_key = self.store.host_key()

    def new_table(self, players="human,human", game="stratsys", file="OCEAN1", **options):
        return make_table(self.store, TableRequest(game, file, players, options, seed=5)).id

    def key(self, table, seat):
        return self.store.read(table).key_of(seat)

    def actions(self, table):
        """The lines of the actions that stand on the disk."""
        return [action.line for _, action in Recording(self.store.recording(table)).actions()]

    async def connect(self, table, key):
        return await Client.join(self.session, self.address.table_link(table, key))

    async def sit(self, table, seat=1):
        client = await self.connect(table, self.key(table, seat))
        await client.until(lambda: client.text)
        return client

    async def refusal(self, table, key):
        """Why a key gets no place. It must have been sent nothing."""
        client = await self.connect(table, key)
        why = await closing_of(client)
        assert (client.updates, client.table) == (0, {})
        return why

    async def ask(self, method, path, key=None, headers=None, **body):
        """The status and the body of the answer to a request, by default the host's."""
        headers = {"Authorization": f"Bearer {self.host_key if key is None else key}"} | (headers or {})
        async with self.session.request(method, self.address.base + path, headers=headers, **body) as response:
            if response.content_type == "application/json":
                return response.status, await response.json()
            return response.status, await (
                response.text() if response.content_type == "text/plain" else response.read()
            )


class _InlineWorker:
    async def run(self, job):
        return job()


@asynccontextmanager
async def local_server(real_workers=False):
    """Without `real_workers` their jobs run in this process, which saves starting one."""
    warnings = []
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = Address(*listener.getsockname())
        async with (
            serving(listener, address, Store(home.tables()), 2, warnings.append) as tables,
            aiohttp.ClientSession() as session,
        ):
            if not real_workers:
                tables.shared.workers.next = _InlineWorker
            yield LocalServer(tables, address, session, warnings)


async def closing_of(client):
    with pytest.raises(Closed) as closed:
        await client.until(lambda: False)
    return closed.value.code, closed.value.reason


def key_inputs(name):
    (down,) = gestures.chord(name)
    return [down, KeyUp(down.code)]


async def give(client, inputs):
    await client.send(inputs)
    await client.until(lambda: client.handled == client.sent)


async def press(client, name):
    await give(client, key_inputs(name))


async def select_ship(client, x=63):
    """Select a ship of OCEAN1's first team, which Right then moves."""
    await give(client, [PointAt(x, 197), MouseButton(0, True), MouseButton(0, False)])


async def move_ship(client):
    await select_ship(client)
    await press(client, "Right")
    await client.until(lambda: "MP 23" in client.text)


async def confirm(client, key):
    """Skip StratSys's turn with S, or resign with E."""
    await press(client, key)
    await client.until(lambda: "Yes" in client.fields["text"])
    await client.send(key_inputs("y"))
