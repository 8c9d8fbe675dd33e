import shutil

import pytest

from games.stratsys import port
from games.stratsys.rules import play
from retro.recording.file import Recording
from retro.ui import widgets
from retro.verify.check import verify
from tests.retro.conftest import repaint
from tests.support import cli

STEPS = 'key Enter\nclick 53 227\nkey Up\nkey Enter\nshot {shot}\nkey v\nkey Enter\nkey s\nclick "Yes"\n'


def actions(rec):
    return [deed.line for moment in Recording(rec).moments() for deed in moment.log if hasattr(deed, "line")]


@pytest.fixture
def scripted(tmp_path, home):
    """Of the user's own scenario, which is then gone, as is all that the run wrote."""
    mine, script = shutil.copytree(port.PORT.data, tmp_path / "mine"), tmp_path / "kept" / "game.txt"
    script.parent.mkdir()
    script.write_text(STEPS.format(shot=mine / "shot.png"))
    rec = script.with_suffix(".rec")
    played = cli(
        "play", "stratsys", mine / "OCEAN1.SCN", "--seed", 1, "--headless", "--script", script, "--record", rec
    )
    assert played.status == 0, played.err
    shutil.rmtree(mine)
    shutil.rmtree(home)
    return rec


def move_the_buttons(monkeypatch):
    row = widgets.button_row
    monkeypatch.setattr(
        widgets, "button_row", lambda *a, **k: [b._replace(rect=b.rect.moved(0, 40)) for b in row(*a, **k)]
    )


def test_new_art_is_accepted_and_listed(rec, data):
    before = actions(rec)
    repaint(data)
    outcome = cli("verify", "--update", rec)
    assert outcome.status == 0
    assert f"renewed {rec}: made anew from its input, for picture only: frame 0" in outcome.out
    assert (verify(rec).ok, actions(rec)) == (True, before)


def test_what_verifies_is_not_touched(scripted):
    stamp = scripted.stat().st_ino
    assert cli("verify", "--update", scripted).out.startswith("ok ")
    assert (scripted.stat().st_ino, len(list(scripted.parent.iterdir()))) == (stamp, 2)


def test_a_change_of_the_rules_needs_force(rec, monkeypatch):
    before = rec.read_bytes()
    monkeypatch.setattr(play, "SLOWEST_STEP", 5)
    refused = cli("verify", "--update", rec)
    assert (refused.status, rec.read_bytes()) == (1, before)
    assert "not renewed, since the rules changed" in refused.out
    assert cli("verify", "--update", "--force", rec).status == 0
    assert verify(rec).ok


def test_a_moved_button_strands_no_recording_that_has_its_script(scripted, tmp_path, monkeypatch):
    before = actions(scripted)
    move_the_buttons(monkeypatch)
    assert verify(scripted).kind == "screens"
    outcome = cli("verify", "--update", scripted)
    assert (outcome.status, "made anew by its script game.txt" in outcome.out) == (0, True)
    assert (verify(scripted).ok, actions(scripted)) == (True, before)
    assert not (tmp_path / "mine").exists()
    assert not (tmp_path / "home" / "stratsys").exists()


def test_without_its_script_it_is_left_alone(scripted, monkeypatch):
    scripted.with_suffix(".txt").unlink()
    before = scripted.read_bytes()
    move_the_buttons(monkeypatch)
    outcome = cli("verify", "--update", scripted)
    assert (outcome.status, scripted.read_bytes()) == (1, before)
    assert "now plays another game from action 2 on" in outcome.out
    assert list(scripted.parent.iterdir()) == [scripted]


@pytest.mark.parametrize(("more", "words"), [('expect "Nonsense"', "line 10"), ("key s\nkey y", "--force")])
def test_a_script_that_fails_or_plays_on_changes_nothing(scripted, more, words):
    before = scripted.read_bytes()
    with scripted.with_suffix(".txt").open("a") as script:
        script.write(more)
    outcome = cli("verify", "--update", scripted)
    assert (outcome.status, words in outcome.out, scripted.read_bytes()) == (1, True, before)
    assert cli("verify", "--update", "--force", scripted).status == (words != "--force")


@pytest.mark.parametrize("flags", [["--force"], ["--update", "--rules"]])
def test_flags_that_do_not_go_together(rec, flags):
    assert cli("verify", rec, *flags).status == 2
