import pytest

import retro


def play_a_little(pc):
    """A step, a save, and the computer's answer."""
    for key in ("Enter", "Tab", "Up", "Enter", "Esc", "v", "Enter", "s", "y"):
        pc.key(key)


@pytest.fixture
def rec(tmp_path):
    play_a_little(retro.boot("stratsys", seed=1, record=tmp_path / "game.rec"))
    return tmp_path / "game.rec"
