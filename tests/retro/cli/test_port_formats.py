"""A third party's game that brings a file format of its own."""

import json
from pathlib import Path

import pytest

from formats.errors import BadFile
from formats.identify import Format
from retro.app import opening
from retro.runtime import catalogue
from retro.sdk.inspection import Description, FileFormat
from retro.sdk.port import Port
from tests.retro.cli.archives import zipped
from tests.support import ROOT, cli


def parse_maze(data, name):
    if not data.endswith(b"\n"):
        raise BadFile(name, "line 2", "the maze has no end")
    return data.split()[1:]


def describe_maze(rows):
    return Description({"rows": len(rows)}, [f"{len(rows)} rows"])


async def program(session):
    await session.pc.halt()


MAZE = Format("maze", "Maze level", (".maz",), lambda data: data.startswith(b"MAZE"), parse_maze)


@pytest.fixture
def install(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("LEVEL").write_bytes(b"MAZE\n###\n#.#\n")

    def install(formats=lambda: [FileFormat(MAZE, describe_maze)]):
        maze = Port("Maze", "Somebody", None, program, program_name="maze", formats=formats)
        names, port = catalogue.names(), catalogue.port
        monkeypatch.setattr(catalogue, "names", lambda: [*names, "maze"])
        monkeypatch.setattr(catalogue, "port", lambda name: maze if name == "maze" else port(name))

    return install


def facts(*arguments):
    return json.loads(cli("inspect", *arguments, "--json").out)


def test_it_is_recognised_and_described_once_its_game_is_installed(install):
    assert facts("LEVEL") == {"format": "unknown"}
    install()
    assert facts("LEVEL") == {"format": "maze", "rows": 2}
    assert cli("inspect", "LEVEL").out == "LEVEL: Maze level\n  2 rows\n"


def test_it_is_listed_forced_found_damaged_and_opened_in_its_game(install):
    install()
    Path("A.ZIP").write_bytes(zipped({"ONE": Path("LEVEL").read_bytes(), "BARE": b"x ###\n", "CUT": b"MAZE\n#"}))
    assert facts("A.ZIP")["kinds"]["ONE"] == {"use": "game", "format": "maze", "remark": "Maze level"}
    assert facts("A.ZIP/BARE", "--as", "maze") == {"format": "maze", "rows": 1}
    assert "CUT, line 2: the maze has no end" in cli("inspect", "A.ZIP/CUT").err
    assert opening.open_file(Path("LEVEL")).runner.port.name == "maze"


def test_a_game_whose_formats_are_broken_is_named_once_and_spoils_no_other(install):
    install(lambda: 1 / 0)
    outcome = cli("inspect", ROOT / "tests" / "samples" / "strego-1.SGM")
    assert (outcome.status, "Palace at" in outcome.out) == (0, True)
    assert outcome.err.count("retro: The formats of the game maze cannot be loaded") == 1
