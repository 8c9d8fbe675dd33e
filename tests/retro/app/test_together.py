"""The launcher's "Play together", with a mocked browser. Nothing here listens beyond loopback."""

import socket
import sys
import webbrowser
from urllib.parse import urlsplit

import pytest

from retro.app.launcher.launcher import Launcher
from retro.app.launcher.together import NotStarted
from retro.app.server_process import ServerProcess
from retro.cli import launcher as command
from retro.runtime.driver import Driver
from retro.window.settings import SettingsFile
from tests.retro.app.support import run

KEY = "k" * 22
STAND_IN = f"""
import json, sys, time
print(json.dumps({{"host": f"http://{{sys.argv[-1]}}:8000/host/#{KEY}"}}), flush=True)
time.sleep(60)
"""
"""Prints a link with the address that it was given, and listens nowhere."""


def python(code):
    return ServerProcess([sys.executable, "-I", "-S", "-c", code])


@pytest.fixture(autouse=True)
def opened(monkeypatch):
    links = []
    monkeypatch.setattr(webbrowser, "open", lambda link: links.append(link) or True)
    return links


@pytest.fixture
def server():
    server = python(STAND_IN)
    yield server
    server.stop()


def launcher(server):
    return Driver(Launcher(SettingsFile(print), server).boot())


def test_by_mouse_it_starts_shows_the_link_opens_it_again_and_stops(server, opened):
    pc, link = launcher(server), f"http://127.0.0.1:8000/host/#{KEY}"
    pc.click("Play together")
    pc.click("This computer only")
    pc.expect(link)
    pc.click("Open the page again")
    assert opened == [link, link]
    pc.click("Go on serving")
    pc.expect("serving")
    pc.click("Play together")
    pc.click("Stop serving")
    pc.expect("serving", present=False)
    assert (server.link, len(opened)) == ("", 2)


@pytest.mark.parametrize(("device", "moves"), [("key", "Up Down Enter"), ("joy", "up down fire")])
def test_by_keys_or_pad_it_serves_the_network(server, opened, device, moves):
    pc = launcher(server)
    up, down, fire = moves.split()
    for move in [up] * 5 + [fire, down, fire]:
        getattr(pc, device)(move)
    pc.expect("Serving this network")
    assert opened == [f"http://0.0.0.0:8000/host/#{KEY}"]


def test_without_a_browser_it_says_to_type_the_link(server, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", lambda link: False)
    pc = launcher(server)
    pc.click("Play together")
    pc.click("This computer only")
    pc.expect("No browser opened")
    pc.expect(KEY)


def test_a_failure_to_start_is_told_with_its_cause(opened):
    pc = launcher(python("raise SystemExit('retro: port 8000 is in use; see --port')"))
    pc.click("Play together")
    pc.click("This computer only")
    pc.expect("The server could not start.")
    pc.expect("port 8000 is in use")
    pc.expect("--port", present=False)
    assert opened == []


def test_a_server_that_never_answers_is_ended(monkeypatch):
    monkeypatch.setattr("retro.app.server_process._START_SECONDS", 0.05)
    with pytest.raises(NotStarted, match="did not answer"):
        python("import time; time.sleep(60)").start(on_network=False)


def test_a_launcher_without_a_server_does_not_offer_it():
    launcher(None).expect("Play together", present=False)


@pytest.mark.long
def test_the_real_server_listens_while_the_launcher_runs_and_no_longer(monkeypatch):
    addresses = []

    def connect(link):
        parts = urlsplit(link)
        addresses.append((parts.hostname, parts.port))
        socket.create_connection(addresses[0], timeout=5).close()
        return True

    monkeypatch.setattr(webbrowser, "open", connect)
    serve = [sys.executable, "-P", "-m", "retro", "serve", "--json", "--port", "0"]
    monkeypatch.setattr(command, "ServerProcess", lambda: ServerProcess(serve))
    run('click "Play together"\nclick "This computer only"\nexpect "/host/#"\nkey Esc\nclick "Quit"')
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(addresses[0], timeout=5)
