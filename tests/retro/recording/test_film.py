import numpy as np
import pytest
from PIL import Image, ImageSequence

import retro
from games.stratsys.screens import look
from tests.retro.recording.conftest import play_a_little
from tests.support import cli


def pictures(path):
    with Image.open(path) as film:
        return [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(film)]


def test_a_film_starts_and_ends_as_the_game_did(tmp_path):
    pc = retro.boot("stratsys", seed=1, record=tmp_path / "a.rec")
    first = pc.rgb()
    play_a_little(pc)
    pc.wait(10)
    assert cli("replay", tmp_path / "a.rec", "--export", tmp_path / "a.gif").status == 0
    film = pictures(tmp_path / "a.gif")
    assert len(film) > 10
    for shown, expected in ((film[0], first), (film[-1], pc.rgb())):
        rows, columns = np.nonzero((shown != expected).any(axis=2))
        # All that differs is the mouse cursor, in the middle of the screen.
        assert set(rows) <= set(range(240, 256))
        assert set(columns) <= set(range(320, 336))


def test_after_the_screens_changed_only_the_actions_can_be_shown(rec, tmp_path, monkeypatch):
    monkeypatch.setitem(look.TEAM_COLOURS, 1, 13)
    exact = cli("replay", rec, "--export", tmp_path / "a.gif")
    assert exact.status == 1
    assert "--rules" in exact.err
    assert cli("replay", rec, "--rules", "--export", tmp_path / "a.gif").status == 0
    assert len(pictures(tmp_path / "a.gif")) > 10


@pytest.mark.parametrize("flags", [(), ("--export", "film.avi")])
def test_without_a_display_it_can_only_be_a_gif(rec, flags):
    outcome = cli("replay", rec, *flags)
    assert outcome.status == 2
    assert "--export" in outcome.err
