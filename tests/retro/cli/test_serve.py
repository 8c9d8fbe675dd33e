"""`retro serve` as a command: its bad command lines, and a real process that is killed."""

import json
import socket
import subprocess
from contextlib import contextmanager

import aiohttp
import pytest

from retro.web.client import Client
from tests.retro.web.local_server import move_ship, run_async
from tests.support import RETRO, cli


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("chess", "chess"),
        ("blobbos", "blobbos"),
        ("stratsys NOWHERE", "NOWHERE"),
        ("stratsys --players human,bot:mybot.py", "bot"),
        ("stratsys --players human", "not 1"),
        ("stratsys --option colour=red", "colour"),
        ("stratsys --seed x", "seed"),
        ("--seed 1", "name its game"),
        ("--port 70000", "70000"),
        ("--url games.example", "--url takes an address"),
    ],
)
def test_a_bad_command_line_gets_a_message_and_makes_no_table(arguments, message, home, monkeypatch):
    monkeypatch.setattr("retro.cli.serve._serve", lambda *arguments: pytest.fail("it would serve"))
    outcome = cli("serve", "--port", 0, *arguments.split())
    assert (outcome.status, outcome.out, list(home.glob("tables/*/game.rec"))) == (2, "", [])
    assert message in outcome.err


def test_a_port_that_is_taken_is_named_before_a_table_is_made(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        outcome = cli("serve", "stratsys", "--port", port)
    assert (outcome.status, list(home.glob("tables/*/game.rec"))) == (2, [])
    assert f"cannot listen on 127.0.0.1, port {port}" in outcome.err


def test_a_damaged_host_file_is_named_and_kept(home):
    (home / "tables").mkdir(parents=True)
    (home / "tables" / "host.json").write_text("{")
    outcome = cli("serve", "--port", 0)
    assert (outcome.status, "host.json" in outcome.err, (home / "tables" / "host.json").read_text()) == (2, True, "{")


@contextmanager
def killed_afterwards(*arguments):
    with subprocess.Popen([*RETRO, "serve", *arguments, "--port", "0", "--json"], stdout=subprocess.PIPE) as process:
        try:
            yield json.loads(process.stdout.readline())
        finally:
            process.kill()


@pytest.mark.long
@run_async
async def test_a_killed_server_has_every_link_and_all_that_was_shown():
    async with aiohttp.ClientSession() as session:
        with killed_afterwards("stratsys", "OCEAN1") as before:
            assert before["host"].startswith("http://127.0.0.1:")
            client = await Client.join(session, before["seats"][0])
            await client.until(lambda: client.text)
            await move_ship(client)
        with killed_afterwards() as after:
            (old_base, old_key), (base, key) = (links["host"].split("host/") for links in (before, after))
            assert key == old_key
            for link in *before["seats"], before["watch"]:
                client = await Client.join(session, link.replace(old_base, base))
                await client.until(lambda client=client: "MP 23" in client.text)
