"""A failure explains itself: its kind, its place, the fields and the pictures."""

import io
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import msgspec
import numpy as np
import pytest
from PIL import Image

import retro
from games.stratsys.rules import play
from games.stratsys.screens import sounds
from retro.cli import verify as verify_command
from retro.recording.file import Recording, Writer
from retro.recording.schema import ActionTaken
from retro.verify.compare import verify
from tests.retro.conftest import repaint
from tests.support import cli


def pixels(png):
    return np.array(Image.open(io.BytesIO(png)))


def test_new_art_is_shown_as_expected_actual_and_difference(rec, data):
    stored = next(record for record in Recording(rec).records() if record.picture)
    repaint(data)
    verdict = verify(rec)
    assert (verdict.ok, verdict.kind, verdict.frame, verdict.state_changes) == (False, "picture only", 0, ())
    expected, actual, difference = (pixels(verdict.pictures[name]) for name in ("expected", "actual", "difference"))
    palette = np.frombuffer(stored.picture.palette, np.uint8).reshape(-1, 3)
    assert np.array_equal(expected.reshape(-1, 3), palette[np.frombuffer(stored.picture.pixels, np.uint8)])
    changed = (expected != actual).any(axis=2)
    assert np.array_equal(changed, (difference == (255, 0, 255)).all(axis=2))
    assert f"frame {stored.frame}: {changed.sum()} pixel" in verdict.notes[-1]
    assert np.array_equal(pixels(verdict.pictures["frame"]), retro.boot("stratsys", seed=1).rgb())


def test_a_sound_that_changes_later_is_not_hidden_by_new_art(rec, data, monkeypatch):
    repaint(data)
    monkeypatch.setattr(sounds, "STEP", [(999, 1)])
    verdict = verify(rec)
    assert verdict.kind == "picture, and sound or lights"
    assert verdict.notes[:2] == ["the picture first differs at frame 0", "the sound first differs at frame 3"]


@pytest.mark.parametrize("rules_only", [False, True])
def test_a_changed_rule_shows_the_fields(tmp_path, monkeypatch, rules_only):
    pc = retro.boot("stratsys", seed=1, record=tmp_path / "a.rec")
    pc.key("Enter")
    pc.click(53, 227)
    pc.key("Up")
    pc.shot(tmp_path / "a.png")
    left = pc._live.runner.game.state.mp
    monkeypatch.setattr(play, "SLOWEST_STEP", play.SLOWEST_STEP - 1)
    verdict = verify(tmp_path / "a.rec", rules_only)
    assert (verdict.kind, verdict.state_changes) == ("rules", [("mp", str(left), str(left + 1))])
    assert 'action 1, "move 5,20 north" by seat 1 (frame 3)' in verdict.message


def rewrite(rec, change):
    records = [change(record) for record in Recording(rec).records()]
    writer = Writer(rec, Recording(rec).header, pytest.fail)
    for record in records[:-1]:
        writer.add(record)
    writer.end(records[-1].frame)


def test_input_that_leads_elsewhere_is_the_screens_fault(rec):
    rewrite(rec, lambda record: msgspec.structs.replace(record, inputs=[]) if record.frame == 3 else record)
    verdict = verify(rec)
    assert (verdict.kind, verdict.frame) == ("screens", 3)
    assert 'the input leads to no action, where it led to "move 5,20 north"' in " ".join(verdict.notes)


def test_the_pictures_are_written_and_the_place_is_named(rec, data, home):
    repaint(data)
    out = cli("verify", rec).out
    [folder] = (home / "differences").iterdir()
    assert sorted(file.stem for file in folder.iterdir()) == ["actual", "difference", "expected", "frame"]
    assert str(folder) in out


class ParsedHtml(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_reports_stand_alone_and_a_recordings_text_stays_text(rec, data, tmp_path, monkeypatch):
    monkeypatch.setattr(verify_command, "in_parallel", map)
    folder, evil = tmp_path / "all", "<script>alert(1)</script>]]>&\x1b[2J\0"
    folder.mkdir()
    for name in ("art.rec", "evil & co.rec"):
        (folder / name).write_bytes(rec.read_bytes())
    (folder / "bad.rec").write_bytes(b"nonsense of some length")

    def spoil(record):
        entries = [msgspec.structs.replace(d, line=evil) if isinstance(d, ActionTaken) else d for d in record.log]
        return msgspec.structs.replace(record, log=entries)

    rewrite(folder / "evil & co.rec", spoil)
    repaint(data)
    outcome = cli("verify", folder, "--report", tmp_path / "report", "--junit", tmp_path / "junit.xml")
    assert (outcome.status, "\x1b" in outcome.out) == (2, False)
    page = ParsedHtml((tmp_path / "report" / "index.html").read_text("utf-8"))
    assert ("script" in page.tags, "<script>alert(1)</script>" in page.text) == (False, True)
    assert sum(link.startswith("data:image/png") for link in page.links) == 8
    assert all(re.match("data:|#", link) for link in page.links)
    suite = ElementTree.parse(tmp_path / "junit.xml").find("testsuite")
    assert [suite.get(count) for count in ("tests", "failures", "errors")] == ["3", "2", "1"]
    assert [case[0].get("type") for case in suite] == ["picture only", "bad file", "rules"]
    assert "<script>alert(1)</script>]]>&" in suite[2][0].text


def test_a_terminal_gets_a_progress_bar(rec, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(verify_command, "in_parallel", map)
    monkeypatch.setattr("sys.stderr", terminal := Terminal())
    rec.with_name("twin.rec").write_bytes(rec.read_bytes())
    assert verify_command.verify_all([rec.parent], rules=True) == 0
    assert re.search(r"1/2.*2/2", terminal.getvalue(), re.DOTALL)
