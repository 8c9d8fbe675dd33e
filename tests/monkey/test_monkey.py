"""The monkey's short run, and proof that it notices each kind of fault."""

import itertools
from dataclasses import replace
from pathlib import Path

import pytest

from retro.app.launcher.file_browser import FileBrowser
from retro.runtime import catalogue
from retro.ui.controls import is_key
from tests.monkey import session
from tests.monkey.leads import LEADS
from tests.monkey.session import LAUNCHER, TARGETS, VIEWER, Fault, Session


@pytest.mark.long
@pytest.mark.parametrize("target", TARGETS)
def test_no_crash_no_hang_a_way_out_and_the_recording_verifies(tmp_path, target):
    counts = Session(target, 1, tmp_path).play(inputs := 300 if target == VIEWER else 800, longest=300)
    assert counts["inputs"] >= inputs
    if target == LAUNCHER:
        assert counts["started"]
    elif target == VIEWER:
        assert counts["runs"] >= 3
    else:
        assert counts["verified"] >= 3
        assert bool(counts["in the editor"]) == bool(catalogue.port(target).editor)


@pytest.mark.parametrize("lead", LEADS, ids=lambda lead: lead.goal)
def test_a_lead_reaches_its_screen(tmp_path, lead):
    with session.confined(tmp_path, 1):
        lead.follow(lead.start(tmp_path, 1), len(lead.steps)).expect(lead.goal)


def test_a_seed_gives_the_same_session_again(tmp_path):
    for folder in "ab":
        Session("strego", 2, tmp_path / folder).play(100, longest=50)
    assert (tmp_path / "a" / "last.rec").read_bytes() == (tmp_path / "b" / "last.rec").read_bytes()


def test_the_launcher_is_offered_no_folder_above_its_own(tmp_path):
    with session.confined(tmp_path, 1):
        browser = FileBrowser()
        assert [path for _, path in browser._other_folders()] == [tmp_path, tmp_path]
        browser._folder = Path.home()
        assert browser._other_folders() == []


async def crashes(session):
    await session.controls.next()
    raise ZeroDivisionError


async def never_waits(session):
    while True:
        await session.pc.sleep(100)


async def spins(session):
    await session.controls.next()
    while True:
        pass


async def never_ends(session):
    while True:
        await session.controls.next()


async def differs(session, runs=itertools.count()):  # noqa: B008
    session.pc.adapter.set_mode(0x13)
    session.pc.screen.text(0, 0, str(next(runs)), 15)
    while not is_key(await session.controls.next(), "Q"):
        pass


@pytest.mark.parametrize(
    ("program", "error", "words"),
    [
        (crashes, ZeroDivisionError, None),
        (never_waits, Fault, "hangs"),
        (spins, Fault, "hangs"),
        (never_ends, Fault, "no way out"),
        (differs, Fault, "does not verify"),
    ],
)
def test_it_notices_a_program_that(tmp_path, monkeypatch, program, error, words):
    faulty = replace(catalogue.port("blobbos"), program=program)
    monkeypatch.setattr(catalogue, "port", lambda name: faulty)
    if program is spins:
        monkeypatch.setattr(session, "MAX_SECONDS", 0.1)
    with pytest.raises(error, match=words):
        Session("blobbos", 1, tmp_path).play(50, longest=50)
