from itertools import pairwise

import numpy as np
import pytest
from PIL import Image, ImageSequence

import retro
from games.stratsys.screens import panel
from retro.replay import export
from retro.runtime.images import PngWriter
from tests.retro.conftest import play_a_little
from tests.retro.replay.test_viewer import with_a_gap
from tests.support import cli


def pictures(path):
    with Image.open(path) as image:
        return [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(image)]


def test_a_gif_starts_and_ends_as_the_game_did(tmp_path):
    pc = retro.boot("stratsys", seed=1, record=tmp_path / "a.rec")
    first = pc.rgb()
    play_a_little(pc)
    pc.wait(10)
    assert cli("replay", tmp_path / "a.rec", "--export", tmp_path / "a.gif").status == 0
    frames = pictures(tmp_path / "a.gif")
    assert len(frames) > 10
    for shown, expected in ((frames[0], first), (frames[-1], pc.rgb())):
        rows, columns = np.nonzero((shown != expected).any(axis=2))
        # All that differs is the mouse cursor, in the middle of the screen.
        assert set(rows) <= set(range(240, 256))
        assert set(columns) <= set(range(320, 336))


def test_after_the_screens_changed_the_actions_are_shown_by_default(rec, tmp_path, monkeypatch):
    monkeypatch.setattr(panel, "YELLOW", 13)
    default = cli("replay", rec, "--export", tmp_path / "a.gif")
    assert (default.status, "no longer match" in default.err) == (0, True)
    assert cli("replay", rec, "--rules", "--export", tmp_path / "b.gif")[::2] == (0, "")
    a, b = pictures(tmp_path / "a.gif"), pictures(tmp_path / "b.gif")
    assert len(b) > 10
    assert np.array_equal(a[-1], b[-1])


def test_pngs_are_numbered_and_each_differs_from_the_last(tmp_path):
    pc = retro.boot("stratsys", seed=1, record=tmp_path / "a.rec")
    pc.key("Enter")
    pc.key("Tab")
    outcome = cli("replay", tmp_path / "a.rec", "--export", tmp_path / "out.png")
    paths = sorted(tmp_path.glob("*.png"))
    assert [path.name for path in paths] == [f"out{n + 1:04}.png" for n in range(len(paths))]
    assert outcome == (0, f"{paths[0]} to {paths[-1].name}\n", "")
    pngs = [pictures(path)[0] for path in paths]
    assert not any(np.array_equal(a, b) for a, b in pairwise(pngs))
    assert np.array_equal(pngs[-1][:240], pc.rgb()[:240])


@pytest.mark.parametrize(
    ("owner", "limit", "value", "words", "count"),
    [
        (PngWriter, "MAX_PICTURES", 3, "3 pictures", 3),
        (export, "MAX_MEGABYTES", 0, "0 MB", 1),
        (export, "MAX_STEPS", 1, "1 busy", 1),
    ],
)
def test_an_export_stops_at_its_limits(rec, tmp_path, monkeypatch, owner, limit, value, words, count):
    monkeypatch.setattr(owner, limit, value)
    outcome = cli("replay", rec, "--export", tmp_path / "a.png")
    assert (outcome.status, f"limit of {words}" in outcome.err) == (1, True)
    assert len(list(tmp_path.glob("*.png"))) == count


def test_a_gap_of_centuries_is_a_short_pause(tmp_path):
    assert cli("replay", with_a_gap(tmp_path / "a.rec"), "--export", tmp_path / "a.gif").status == 0
    with Image.open(tmp_path / "a.gif") as image:
        assert sum(frame.info["duration"] for frame in ImageSequence.Iterator(image)) < 10_000


def test_what_was_cut_short_is_exported_up_to_the_cut(rec, tmp_path):
    rec.write_bytes(rec.read_bytes()[:-5])
    outcome = cli("replay", rec, "--export", tmp_path / "a.gif")
    assert (outcome.status, outcome.err.count("cut short")) == (1, 1)
    assert len(pictures(tmp_path / "a.gif")) > 10


@pytest.mark.parametrize("flags", [(), ("--export", "a.avi")])
def test_without_a_display_it_can_only_be_exported(rec, flags):
    outcome = cli("replay", rec, *flags)
    assert outcome.status == 2
    assert "--export" in outcome.err
