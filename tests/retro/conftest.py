import dataclasses
import shutil

import pytest

import retro
from games.stratsys import port


def play_a_little(pc):
    """Move a ship, save, and end the turn, so that the computer takes its own."""
    for key in ("Enter", "Tab", "Up", "Enter", "Esc", "v", "Enter", "s", "y"):
        pc.key(key)


@pytest.fixture
def rec(tmp_path):
    """A short recording of StratSys, a person against the computer."""
    play_a_little(retro.boot("stratsys", seed=1, record=tmp_path / "game.rec"))
    return tmp_path / "game.rec"


@pytest.fixture
def data(tmp_path, monkeypatch):
    """The installed release's data, as a copy that a test may change."""
    copy = shutil.copytree(port.PORT.data, tmp_path / "data")
    monkeypatch.setattr(port, "PORT", dataclasses.replace(port.PORT, data=copy))
    return copy


def repaint(data):
    """Change one pixel of the first team's first icon."""
    numbers = (data / "SHIPS.DAT").read_text().split()
    numbers[5 * 40 + 5] = "13"
    (data / "SHIPS.DAT").write_text(" ".join(numbers))
