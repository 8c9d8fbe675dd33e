"""Who may do what on a server: keys, Host and Origin, and what a request may name."""

import base64
import logging

import aiohttp
import pytest

from retro.runtime import catalogue
from retro.verify.compare import verify
from retro.web.server import closing
from retro.web.server.address import Address
from tests.retro.web.local_server import closing_of, confirm, local_server, run_async

PEOPLE = [{"player": "human"}] * 2


def host_routes(table):
    seat = f"table/{table}/seats/1/"
    gets = [("GET", path) for path in ("host/games", "host/tables", seat + "qr")]
    return [
        *gets,
        *(("POST", path) for path in ("host/tables", seat + "player", seat + "link")),
        ("DELETE", f"table/{table}/"),
    ]


@run_async
async def test_a_wrong_key_opens_nothing_and_wakes_no_table():
    async with local_server() as server:
        table, other = server.new_table("human,computer"), server.new_table()
        key = server.key(table, 1)
        assert len(base64.urlsafe_b64decode(key + "==")) == 16
        computers, others = server.key(table, 2), server.key(other, 1)
        for wrong in "", key[:-1], key + "A", "schlüssel", computers, others, server.host_key:
            assert await server.refusal(table, wrong) == closing.BAD_LINK
        assert await server.refusal("0" * 16, key) == closing.BAD_LINK
        assert not server.tables.awake


@pytest.mark.parametrize("seat", [0, 1])
@run_async
async def test_a_renewed_link_sends_its_browser_away_for_good(seat):
    async with local_server() as server:
        table = server.new_table()
        old, client = server.key(table, seat), await server.sit(table, seat)
        _, listed = await server.ask("POST", f"table/{table}/seats/{seat}/link")
        assert [listed["watch"], listed["seats"][0]["link"]][seat].endswith("#" + server.key(table, seat))
        assert await closing_of(client) == await server.refusal(table, old) == closing.BAD_LINK
        await server.sit(table, seat)


@run_async
async def test_only_the_hosts_key_opens_his_routes():
    async with local_server() as server:
        table = server.new_table()
        before = server.store.read(table)
        for key in "", before.key_of(0), before.key_of(1), server.host_key[:-1]:
            for method, path in host_routes(table):
                body = {"game": "stratsys", "seats": PEOPLE} if path == "host/tables" else {"player": "computer"}
                assert (await server.ask(method, path, key, json=body))[0] == 403, path
        assert (server.store.ids(), server.store.read(table)) == ([table], before)


@run_async
async def test_another_sites_page_and_another_name_are_refused():
    async with local_server() as server:
        table = server.new_table()
        for headers in {"Origin": "http://other.example"}, {"Origin": "null"}, {"Host": "other.example"}:
            assert (await server.ask("GET", "host/tables", headers=headers))[0] == 403
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await server.session.ws_connect(f"{server.address.base}table/{table}/socket", headers=headers)
        assert (await server.ask("GET", "host/tables", headers={"Origin": server.address.base[:-1]}))[0] == 200


@pytest.mark.parametrize(
    ("host", "origin", "is_accepted"),
    [
        ("localhost:80", "http://localhost", True),
        ("[::1]:80", None, True),
        ("games.example", "https://games.example", True),
        ("127.0.0.1:80", "https://games.example", True),
        ("127.0.0.1:80", "http://127.0.0.1:81", False),
        ("games.example", "https://games.example.net", False),
        ("games.example.net", None, False),
        ("", None, False),
    ],
)
def test_the_names_of_a_server_behind_a_proxy(host, origin, is_accepted):
    assert Address("127.0.0.1", 80, "https://games.example/play").accepts(host, origin) == is_accepted


@run_async
async def test_every_answer_has_the_strict_headers():
    async with local_server() as server:
        for path in "", "host/tables", "nothing", "page/..%2Fclient.py":
            async with server.session.get(server.address.base + path) as response:
                assert response.ok == (path == "")
                policy = response.headers["Content-Security-Policy"]
                assert policy.startswith("default-src 'none'")
                assert "unsafe" not in policy
                assert response.headers["Referrer-Policy"] == "no-referrer"
                assert response.headers["X-Content-Type-Options"] == "nosniff"


@run_async
async def test_no_key_is_logged(caplog, capfd):
    caplog.set_level(logging.DEBUG)
    async with local_server() as server:
        table = server.new_table()
        keys = [server.host_key, server.key(table, 1), server.key(table, 2)]
        await server.sit(table)
        await server.refusal("0" * 16, keys[2])
        for key in keys:
            await server.ask("GET", "host/tables", key)
        server.tables.awake[table].fail(ValueError("a fault"))
    logged = caplog.text + "".join([*capfd.readouterr(), *server.warnings])
    assert "a fault" in logged
    assert not [key for key in keys if key in logged]


@run_async
async def test_the_recording_is_given_only_after_the_end_and_verifies(tmp_path):
    async with local_server() as server:
        table, other = server.new_table(), server.new_table()
        path, client = f"table/{table}/recording", await server.sit(table)
        keys = server.host_key, server.key(table, 0), server.key(table, 2)
        assert [(await server.ask("GET", path, key))[0] for key in keys] == [409] * 3
        await confirm(client, "e")
        await client.until(lambda: client.table["finished"])
        assert (await server.ask("GET", path, server.key(other, 1)))[0] == 403
        for key in keys:
            (tmp_path / "game.rec").write_bytes((await server.ask("GET", path, key))[1])
            assert verify(tmp_path / "game.rec").ok


@run_async
async def test_a_request_can_name_no_bot_and_no_file_of_the_servers(tmp_path):
    bot, mark = tmp_path / "mybot.py", tmp_path / "loaded"
    bot.write_text(f"open({str(mark)!r}, 'w').close()")
    scenario = str(catalogue.port("stratsys").data / "OCEAN1.SCN")
    forms = [
        {"seats": [{"player": "human"}, {"player": f"bot:{bot}"}]},
        {"scenario": scenario},
        {"scenario": "../data/OCEAN1"},
        {"scenario": scenario, "files": {"A.SCN": ""}},
        {"scenario": "A.SCN/../../B.SCN", "files": {"A.SCN": ""}},
        {"files": {"../A.SCN": ""}},
        {"files": {str(mark): ""}},
    ]
    async with local_server() as server:
        table = server.new_table()
        for form in forms:
            assert (await server.ask("POST", "host/tables", json={"game": "stratsys", "seats": PEOPLE} | form))[
                0
            ] == 400
        assert (await server.ask("POST", f"table/{table}/seats/2/player", json={"player": f"bot:{bot}"}))[0] == 400
        assert (server.store.ids(), mark.exists()) == ([table], False)


@run_async
async def test_the_host_is_offered_no_option_that_a_table_cannot_use():
    async with local_server() as server:
        _, games = await server.ask("GET", "host/games")
    [options] = [game["options"] for game in games if game["name"] == "boardwarfare"]
    known = {option.name for option in catalogue.port("boardwarfare").options}
    assert known - {option["name"] for option in options} == {"guided", "nodemo", "passwords"}


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"game": "chess"}, "chess"),
        ({"game": "blobbos"}, "blobbos"),
        ({"seats": []}, "not 0"),
        ({"seats": PEOPLE * 5}, "10"),
        ({"options": {"colour": "red"}}, "colour"),
        ({"name": "x" * 41}, "at most 40 characters"),
        ({"name": 7}, "cannot be read"),
        ({"files": {"A.SCN": "AAAA"}}, "A.SCN"),
        ({"files": {"A" * 300: "AAAA"}}, "AAAA"),
    ],
)
@run_async
async def test_a_bad_request_for_a_table_is_told_why_and_leaves_nothing(form, message):
    async with local_server() as server:
        status, text = await server.ask("POST", "host/tables", json={"game": "stratsys", "seats": PEOPLE} | form)
        assert (status, server.store.ids()) == (400, [])
        assert message in text
