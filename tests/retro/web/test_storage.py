"""A table lasts: on the disk, across restarts and crashes, and out of memory."""

import asyncio
import errno
import gc
import os
import shutil
import threading
import weakref

import pytest

from retro.runtime import catalogue, home
from retro.verify.compare import verify
from retro.web.server import closing, limits
from retro.web.server.background import BackgroundQueue
from retro.web.server.stored_match import StoredMatch
from tests.retro.web.local_server import (
    FIRST_MOVE,
    SECOND_MOVE,
    closing_of,
    confirm,
    eventually,
    key_inputs,
    local_server,
    move_ship,
    press,
    run_async,
    select_ship,
)
from tests.support import ROOT


async def load(path, warn=pytest.fail):
    stored = StoredMatch(path, ("human", "human"), lambda: None)
    await stored.load(BackgroundQueue(), warn)
    return stored


async def play(path, *lines):
    stored = await load(path)
    for line in lines:
        stored.match.submit(stored.match.game.to_move, line)
        stored.flush()


@run_async
async def test_no_seat_is_shown_an_action_before_it_is_on_the_disk(monkeypatch):
    async with local_server() as server:
        table = server.new_table()
        mover, waiter = await server.sit(table), await server.sit(table, 2)
        await select_ship(mover)
        is_synced, fsync = threading.Event(), os.fsync
        monkeypatch.setattr(os, "fsync", lambda file: is_synced.wait(20) and fsync(file))
        await mover.send(key_inputs("Right"))
        shown = [asyncio.create_task(it.until(lambda it=it: "MP 23" in it.text)) for it in (mover, waiter)]
        screens = server.tables.awake[table]._screens.values()
        await eventually(lambda: all("MP 23" in [label.text for label in it.pc.labels()] for it in screens))
        early, _ = await asyncio.wait(shown, timeout=0.1)
        is_synced.set()
        await asyncio.gather(*shown)
        assert (early, server.actions(table)) == (set(), [FIRST_MOVE])


@pytest.mark.parametrize("call", ["os.fsync", "retro.recording.file.Writer._append"])
@run_async
async def test_a_full_disk_stops_the_table_and_it_goes_on_once_there_is_room(call, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    async with local_server() as server:
        table = server.new_table()
        client = await server.sit(table)
        await move_ship(client)
        with monkeypatch.context() as patch:
            patch.setattr(call, full)
            await client.send(key_inputs("Right"))
            assert await closing_of(client) == closing.FAULT
            await eventually(lambda: not server.tables.awake)
        assert "MP 23" in client.text
        (warning,) = server.warnings
        assert "game.rec" in warning
        await server.sit(table)
        assert server.actions(table)[0] == FIRST_MOVE


@run_async
async def test_a_full_disk_leaves_no_half_of_a_new_table_and_changes_no_link(monkeypatch):
    def full(file):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    async with local_server() as server:
        table = server.new_table()
        before = await server.ask("GET", "host/tables")
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            form = {"game": "stratsys", "seats": [{"player": "human"}] * 2}
            assert (await server.ask("POST", "host/tables", json=form))[0] == 400
            assert (await server.ask("POST", f"table/{table}/seats/1/link"))[0] == 400
            assert (await server.ask("POST", f"table/{table}/seats/2/player", json={"player": "computer"}))[0] == 400
        assert await server.ask("GET", "host/tables") == before
        await server.sit(table)


@pytest.mark.parametrize("every", [23, pytest.param(1, marks=pytest.mark.long)])
@run_async
async def test_a_recording_cut_at_any_byte_of_its_last_chunk_goes_on_from_the_action_before(every):
    async with local_server() as server:
        table = server.new_table()
        path = server.store.recording(table)
        await play(path, FIRST_MOVE)
        size = path.stat().st_size
        await play(path, SECOND_MOVE)
        whole = path.read_bytes()
        for cut in range(size, len(whole), every):
            path.write_bytes(whole[:cut])
            await play(path, "move 7,17 north", "resign")
            assert server.actions(table) == [FIRST_MOVE, "move 7,17 north", "resign"]
        assert verify(path).ok


@run_async
async def test_links_and_undo_outlast_a_restart():
    async with local_server() as server:
        table = server.new_table()
        await move_ship(await server.sit(table))
        host_key = server.host_key
    async with local_server() as server:
        client = await server.sit(table)
        assert (server.host_key, "MP 23" in client.text) == (host_key, True)
        await press(client, "u")
        await client.until(lambda: "MP 25" in client.text)
    async with local_server() as server:
        assert ("MP 25" in (await server.sit(table)).text, server.actions(table)) == (True, [])


@run_async
async def test_a_reload_comes_back_to_the_same_picture_and_replaces_the_older_tab():
    async with local_server() as server:
        table = server.new_table()
        older = await server.sit(table)
        await press(older, "F1")
        newer = await server.sit(table)
        assert await closing_of(older) == closing.REPLACED
        assert (newer.picture == older.picture).all()
        assert newer.text == older.text != (await server.sit(table, 2)).text


@run_async
async def test_a_table_with_nobody_at_it_leaves_memory(monkeypatch):
    async with local_server() as server:
        table = server.new_table()
        client = await server.sit(table)
        screen = server.tables.awake[table]._screens[1]
        held = [weakref.ref(it) for it in (server.tables.awake[table], screen.feed.match, screen.pc.adapter)]
        del screen
        monkeypatch.setattr(limits, "IDLE_SECONDS", 0)
        await client.socket.close()
        await eventually(lambda: not server.tables.awake)
        await asyncio.sleep(0.01)
        gc.collect()
        assert [it() for it in held] == [None] * 3


@run_async
async def test_a_seat_is_given_to_the_computer_and_back():
    async with local_server() as server:
        table = server.new_table()
        first, second = await server.sit(table), await server.sit(table, 2)
        await move_ship(first)
        path = f"table/{table}/seats/1/player"
        assert (await server.ask("POST", path, json={"player": "computer:easy"}))[1]["seats"][0]["link"] == ""
        assert (await closing_of(first), await closing_of(second)) == (closing.GIVEN_AWAY, closing.AGAIN)
        assert await server.refusal(table, server.key(table, 1)) == closing.BAD_LINK
        second = await server.sit(table, 2)
        await second.until(lambda: second.table["your_turn"])
        await server.ask("POST", path, json={"player": "human"})
        assert (await server.sit(table, 1)).table["status"] == "Round 1: Seat 2 is to move."
        await confirm(second := await server.sit(table, 2), "e")
        await second.until(lambda: second.table["finished"])
    assert (verify(server.store.recording(table)).ok, server.warnings) == (True, [])


@run_async
async def test_after_the_rules_have_changed_a_game_goes_on_from_its_last_stored_state(monkeypatch):
    rules = catalogue.port("stratsys").rules
    apply = rules.apply

    def with_a_dearer_step(game, action):
        events = apply(game, action)
        if str(action).startswith("move"):
            game.state.mp -= 1
        return events

    async with local_server() as server:
        table = server.new_table()
        await play(server.store.recording(table), FIRST_MOVE, "skip", "skip", SECOND_MOVE)
        monkeypatch.setattr(rules, "apply", with_a_dearer_step)
        client = await server.sit(table)
        assert client.table["status"] == "Round 2: Seat 1 is to move."
        assert "the rules have changed" in server.warnings[0]
    async with local_server() as server:
        assert ((await server.sit(table)).text, server.warnings) == (client.text, [])


@run_async
async def test_two_servers_on_one_home_hold_a_table_in_turn():
    async with local_server() as second:
        async with local_server() as first:
            table = first.new_table()
            await move_ship(await first.sit(table))
            assert await second.refusal(table, second.key(table, 2)) == closing.HELD_ELSEWHERE
            assert await second.ask("DELETE", f"table/{table}/") == (409, "Another server has this table.")
            assert (await second.ask("GET", "host/tables", first.host_key))[1]["total"] == 1
        assert "MP 23" in (await second.sit(table, 2)).text


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("table.json", b"{", b"\xff"),
        ("table.json", b'"version": 1', b'"version": 2'),
        ("table.json", b'"to_move": 1', b'"to_move": 3'),
        ("table.json", b'"stratsys"', b'"chess"'),
        ("game.rec", b"", b"x"),
    ],
)
@run_async
async def test_a_damaged_table_is_named_to_the_host_and_can_be_deleted(name, old, new):
    async with local_server() as server:
        table = server.new_table()
        key, path = server.key(table, 1), home.tables() / table / name
        path.write_bytes(damaged := path.read_bytes().replace(old, new, 1))
        assert await server.refusal(table, key) == closing.FAULT
        (listed,) = (await server.ask("GET", "host/tables"))[1]["tables"]
        assert name in str(listed) or "chess" in listed["error"]
        assert path.read_bytes() == damaged
        assert ((await server.ask("DELETE", f"table/{table}/"))[0], server.store.ids()) == (204, [])


@run_async
async def test_deleting_a_table_sends_its_browsers_away():
    async with local_server() as server:
        table = server.new_table()
        key, client = server.key(table, 1), await server.sit(table)
        await server.ask("DELETE", f"table/{table}/")
        assert (await closing_of(client), await server.refusal(table, key)) == (closing.DELETED, closing.BAD_LINK)
        assert (await server.ask("DELETE", f"table/{table}/"))[0] == 404


@run_async
async def test_the_sample_of_version_1_opens_whole():
    shutil.copytree(ROOT / "tests" / "samples" / "tables-1", home.tables())
    async with local_server() as server:
        (listed,) = (await server.ask("GET", "host/tables", "the-hosts-key-01234567"))[1]["tables"]
        assert (listed["name"], listed["status"]) == ("Sunday", "Round 1: Zoë is to move.")
        assert [seat["player"] for seat in listed["seats"]] == ["human", "computer:easy"]
        client = await server.connect(listed["id"], "the-first-seats-key-01")
        await client.until(lambda: "MP 23" in client.text)
