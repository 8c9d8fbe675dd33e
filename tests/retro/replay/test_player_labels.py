"""A recording names its players by labels, which need not be installed where it is used."""

import dataclasses
import importlib
import json
import tempfile
from contextlib import chdir, contextmanager
from pathlib import Path

import pytest

import retro
from retro.recording.file import Recording
from retro.replay.playback import Playback
from retro.replay.viewer import Viewer
from retro.rules.players import RandomPlayer
from retro.runtime import catalogue
from retro.runtime.live import LiveRun
from retro.verify.compare import verify
from tests.retro.conftest import play_a_little, repaint
from tests.retro.runtime.bots import AT_RANDOM
from tests.support import cli

BOT = "bot:my.py"
RETIRED = "computer:retired"
LABELS = (BOT, RETIRED)


@contextmanager
def installed(game, label, make_player=None):
    """Give a game one more computer player for a while, who by default plays at random, or a bot who does."""
    if label == BOT:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            Path("my.py").write_text(AT_RANDOM)
            yield
        return
    module = importlib.import_module(f"games.{game}.port")
    port = module.PORT
    make_player = make_player or (lambda dice: RandomPlayer(port.rules.legal_by_verb, dice))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, "PORT", dataclasses.replace(port, computers={**port.computers, label: make_player}))
        yield
    assert label not in catalogue.port(game).player_names


def record_against(label, path):
    with installed("stratsys", label):
        play_a_little(retro.boot("stratsys", seed=1, players=["human", label], record=path))
    assert any(not action.by_person for _, action in Recording(path).actions())
    return path


@pytest.fixture(params=LABELS)
def label(request):
    return request.param


def test_it_verifies_and_is_inspected(label, tmp_path):
    rec = record_against(label, tmp_path / "a.rec")
    assert (verify(rec).ok, verify(rec, rules_only=True).ok) == (True, True)
    assert json.loads(cli("inspect", rec, "--json").out)["players"] == ["human", label]
    assert "Result: none; it stops in round 2" in cli("inspect", rec).out
    # Plain steps show that it was replayed alongside.
    assert "key Tab" in cli("inspect", rec, "--script").out.splitlines()


@pytest.mark.parametrize("flags", [(), ("--rules",)])
def test_it_is_exported(flags, tmp_path):
    rec = record_against(BOT, tmp_path / "a.rec")
    assert cli("replay", rec, *flags, "--export", tmp_path / "a.gif") == (0, f"{tmp_path / 'a.gif'}\n", "")


def test_it_resumes_with_the_default_opponent(tmp_path):
    rec = record_against(RETIRED, tmp_path / "a.rec")
    viewer = Viewer(Playback(Recording(rec), False, pytest.fail))
    viewer.go_to(viewer.index.last_frame)
    viewer.tick(lambda: True)
    for live in (LiveRun.launch("stratsys", rec), LiveRun.launch("stratsys", rec, turn=1), viewer.play_on()):
        assert live.runner.session.players == ("human", "computer")


def test_it_is_updated_with_its_recorded_actions(data, tmp_path):
    rec = record_against(BOT, tmp_path / "a.rec")
    before = [action for _, action in Recording(rec).actions()]
    repaint(data)
    assert cli("verify", "--update", rec).out.startswith("updated")
    assert [action for _, action in Recording(rec).actions()] == before
    assert (verify(rec).ok, Recording(rec).header.launch.players) == (True, ("human", BOT))


def test_where_its_actions_run_out_a_forced_update_lets_the_default_opponent_think(tmp_path):
    rec = record_against(BOT, tmp_path / "a.rec")
    rec.with_suffix(".txt").write_text("key Enter\n" + "key s\nkey y\n" * 2)
    assert cli("verify", "--update", rec).status == 1
    assert cli("verify", "--update", "--force", rec).status == 0
    assert verify(rec).ok
    assert LiveRun.launch("stratsys", rec, players="human,computer").runner.game.round == 3


def test_its_crash_is_not_reported_as_one_of_ours(tmp_path):
    class Crashing:
        def choose(self, view, breathe):
            raise ZeroDivisionError

    with installed("stratsys", RETIRED, lambda dice: Crashing()), pytest.raises(ZeroDivisionError):
        play_a_little(retro.boot("stratsys", seed=1, players=["human", RETIRED], record=tmp_path / "a.rec"))
    verdict = verify(tmp_path / "a.rec")
    assert verdict.kind == "screens"
    assert "none was recorded here" in " ".join(verdict.notes)


@pytest.mark.parametrize("game", [name for name in catalogue.names() if catalogue.port(name).game])
def test_every_game_verifies_and_resumes_without_its_players(game, tmp_path):
    rec = tmp_path / "a.rec"
    with installed(game, RETIRED):
        live = LiveRun.launch(game, seed=1, players=[RETIRED, RETIRED])
        live.record_to(rec)
        while not any(Recording(rec).actions()):
            assert live.pc.frame < 2000
            live.advance(10)
        live.seal()
    assert verify(rec).ok
    assert LiveRun.launch(game, rec).runner.launch.players == ("computer", "computer")
