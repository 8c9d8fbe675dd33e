"""A server's limits, and that one browser or one game cannot harm another table."""

import asyncio
import json
import multiprocessing
from random import Random

import aiohttp
import numpy as np
import pytest

from retro.machine.inputs import PointAt
from retro.runtime import catalogue
from retro.web.client import Client, Closed
from retro.web.remote_page import MAX_UPDATES_UNDER_WAY
from retro.web.server import closing, limits
from tests.retro.web.local_server import (
    FIRST_MOVE,
    closing_of,
    confirm,
    eventually,
    give,
    key_inputs,
    local_server,
    move_ship,
    run_async,
    select_ship,
)

FORM = {"game": "stratsys", "seats": [{"player": "human"}] * 2}


@run_async
async def test_a_message_that_is_too_long_or_wrong_closes_its_socket():
    wrong = ["", "[]", '{"inputs": [[3, 40000, 0]]}', '{"inputs": [[7]]}', json.dumps({"inputs": [[2, 1]] * 101})]
    async with local_server() as server:
        table = server.new_table()
        for message in wrong:
            client = await server.sit(table)
            await client.socket.send_str(message)
            assert await closing_of(client) == closing.BAD_MESSAGE
        client = await server.sit(table)
        await client.socket.send_str("{}" + " " * limits.MESSAGE_BYTES)
        assert (await closing_of(client))[0] == aiohttp.WSCloseCode.MESSAGE_TOO_BIG


@pytest.mark.parametrize(("inputs", "messages"), [([PointAt(1, 1)] * 100, 30), (key_inputs("F9") * 50, 12)])
@run_async
async def test_too_much_input_closes_the_socket(inputs, messages):
    """Moves pass the rate. Fewer keys pass the queue's length, since each press takes frames."""
    async with local_server() as server:
        client = await server.sit(server.new_table())
        client.acknowledges = False
        for _ in range(messages):
            await client.send(inputs)
        assert await closing_of(client) == closing.TOO_FAST


@run_async
async def test_the_limits_on_onlookers_tables_and_sockets(monkeypatch):
    for name, limit in {"ONLOOKERS": 1, "AWAKE_TABLES": 1, "TABLES": 2, "UPLOAD_BYTES": 300}.items():
        monkeypatch.setattr(limits, name, limit)
    async with local_server() as server:
        table, other = server.new_table(), server.new_table()
        assert await server.ask("POST", "host/tables", json=FORM) == (
            400,
            "a server holds at most 2 tables; delete some",
        )
        for letters in 404, 4000:
            status, text = await server.ask("POST", "host/tables", json=FORM | {"files": {"A": "A" * letters}})
            assert (status, "MB in all" in text) == (400, True)
        onlooker = await server.sit(table, 0)
        assert await server.refusal(table, server.key(table, 0)) == closing.TOO_MANY_ONLOOKERS
        assert await server.refusal(other, server.key(other, 1)) == closing.BUSY
        monkeypatch.setattr(limits, "SOCKETS", 1)
        with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
            await server.sit(table)
        await give(onlooker, [PointAt(1, 1)])


@run_async
async def test_sockets_without_a_key_give_way_and_time_out(monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS_WITHOUT_KEY", 1)
    async with local_server() as server:
        table = server.new_table()
        url = f"{server.address.base}table/{table}/socket"
        silent = Client(await server.session.ws_connect(url))
        await server.sit(table)
        await asyncio.wait_for(closing_of(silent), limits.KEY_SECONDS / 2)
        monkeypatch.setattr(limits, "KEY_SECONDS", 0.01)
        assert await closing_of(Client(await server.session.ws_connect(url))) == closing.BUSY


@run_async
async def test_an_absent_seats_pc_is_dropped_once_it_is_far_behind(monkeypatch):
    async with local_server() as server:
        table = server.new_table()
        first, second = await server.sit(table, 1), await server.sit(table, 2)
        await second.socket.close()
        await first.until(lambda: not first.table["seats"][1]["present"])
        monkeypatch.setattr(limits, "FEED_ENTRIES", 0)
        await move_ship(first)
        assert list(server.tables.awake[table]._screens) == [1]
        assert "MP 23" in (await server.sit(table, 2)).text


@run_async
async def test_a_slow_browser_gets_the_latest_picture_and_no_queue():
    async with local_server() as server:
        table = server.new_table()
        slow = await server.sit(table)
        screen, before = server.tables.awake[table]._screens[1], slow.updates
        slow.acknowledges = False
        for x in range(20, 220, 20):
            await slow.send([PointAt(x, 100)])
            await eventually(lambda x=x: screen.pc.mouse.pixel == (x, 100))
        await slow.until(lambda: slow.updates == before + MAX_UPDATES_UNDER_WAY)
        with pytest.raises(TimeoutError):
            await slow.until(lambda: slow.updates > before + MAX_UPDATES_UNDER_WAY, 0.05)
        await slow.acknowledge()
        await slow.receive()
        assert (slow.handled, slow.fields["pointer"]) == (10, [200, 100])
        assert np.array_equal(slow.picture, screen.pc.adapter.picture())


def any_input(random):
    def small():
        return random.choice([random.randrange(640), random.randrange(-0x8000, 0x8000)])

    code = random.randrange(1, 0x180)
    return random.choice(
        [
            [1, code, random.choice([None, "\0", "é", "😀", "", "y"])],
            [2, code],
            [3, small(), small()],
            [4, random.randrange(2), random.random() < 0.5],
            [5, small(), small()],
            [6, random.randrange(2), small(), small(), random.randrange(4)],
        ]
    )


def garbage(random):
    """Mostly well-formed input that no person would give; else that with some bytes changed."""
    message = {"inputs": [any_input(random) for _ in range(8)], "shown": random.choice([-1, 0, 2**70])}
    data = bytearray(json.dumps(message).encode())
    if random.random() < 0.3:
        data[random.randrange(len(data))] = random.randrange(256)
    return bytes(data), aiohttp.WSMsgType.BINARY if random.random() < 0.05 else aiohttp.WSMsgType.TEXT


LONG_GARBAGE = [
    pytest.param(game, 150, marks=pytest.mark.long) for game in ("stratsys", "wargame", "strego", "boardwarfare")
]


@pytest.mark.parametrize(("game", "sockets"), [("stratsys", 5), *LONG_GARBAGE])
@run_async
async def test_seeded_garbage_harms_no_table(game, sockets, caplog):
    random = Random(sockets)
    async with local_server() as server:
        table, other = server.new_table(game=game, file=None), server.new_table()
        bystander = await server.sit(other)
        for _ in range(sockets):
            client = await server.connect(table, server.key(table, random.randrange(3)))
            try:
                await client.until(lambda client=client: client.updates)
                for _ in range(4):
                    await client.socket.send_frame(*garbage(random))
                    client.sent += 1
                await client.send([PointAt(1, 1)])
                await client.acknowledge()
                await client.until(lambda client=client: client.handled == client.sent)
            except (Closed, ConnectionError):
                pass
            await client.socket.close()
        await move_ship(bystander)
        assert server.actions(other) == [FIRST_MOVE]
    assert (server.warnings, caplog.text) == ([], "")


@run_async
async def test_a_fault_in_a_game_stops_only_its_table(monkeypatch):
    async with local_server() as server:
        table, other = server.new_table(), server.new_table()
        mover, waiter, bystander = await server.sit(table), await server.sit(table, 2), await server.sit(other)
        await select_ship(mover)
        with monkeypatch.context() as patch:
            patch.setattr(catalogue.port("stratsys").rules, "apply", lambda game, action: 1 // 0)
            await mover.send(key_inputs("Right"))
            assert await closing_of(mover) == await closing_of(waiter) == closing.FAULT
        await move_ship(bystander)
        statuses = {it["id"]: it["status"] for it in (await server.ask("GET", "host/tables"))[1]["tables"]}
        assert ["ZeroDivisionError" in statuses[it] for it in (table, other)] == [True, False]
        await move_ship(await server.sit(table))


@pytest.mark.long
@run_async
async def test_a_worker_that_dies_is_replaced_and_one_that_keeps_dying_stops_only_its_table():
    async with local_server(real_workers=True) as server:
        table, other = server.new_table("human,computer:easy"), server.new_table()
        client, bystander = await server.sit(table), await server.sit(other)
        older = set(multiprocessing.active_children())

        def kill_workers():
            workers = set(multiprocessing.active_children()) - older
            for worker in workers:
                worker.kill()
            return workers

        await confirm(client, "s")
        await eventually(kill_workers)
        await client.until(lambda: client.table["status"].startswith("Round 2"))
        await client.socket.close()
        await server.tables.awake[table].close(closing.AGAIN)

        table = server.new_table("computer:easy,human")
        kill_workers()
        client = await server.connect(table, server.key(table, 2))
        await eventually(lambda: (kill_workers(), table in server.tables.faults)[1])
        assert await closing_of(client) == closing.FAULT
        await move_ship(bystander)
