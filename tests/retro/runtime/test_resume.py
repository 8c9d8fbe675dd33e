import pytest

import retro
from retro.recording.file import Recording
from retro.runtime.live import LiveRun
from retro.verify.compare import verify


def last_hash(path):
    return [action.state_hash for _, action in Recording(path).actions()][-1]


@pytest.fixture
def mid_turn(tmp_path):
    pc = retro.boot("stratsys", seed=1, players="human,human", record=tmp_path / "a.rec")
    for key in ("Enter", "s", "y", "s", "y", "Tab", "Up", "Up"):
        pc.key(key)
    return tmp_path / "a.rec"


def test_it_goes_on_in_mid_turn_with_the_same_players_in_a_new_recording(mid_turn, tmp_path):
    live = LiveRun.launch("stratsys", mid_turn)
    assert (live.runner.game.state_hash(), live.runner.launch.players) == (last_hash(mid_turn), ("human", "human"))
    retro.boot("stratsys", mid_turn, record=tmp_path / "b.rec").key("Tab")
    mid_turn.unlink()
    assert verify(tmp_path / "b.rec").ok


def test_a_recording_that_was_cut_goes_on_and_says_so(mid_turn, capsys):
    expected = last_hash(mid_turn)
    mid_turn.write_bytes(mid_turn.read_bytes()[:-5])
    assert LiveRun.launch("stratsys", mid_turn).runner.game.state_hash() == expected
    assert "cut short" in capsys.readouterr().err


def test_going_back_to_a_round(mid_turn):
    game = LiveRun.launch("stratsys", mid_turn, turn=2).runner.game
    assert (game.round, game.to_move, game.to_dict()["mp"]) == (2, 1, 25)
    with pytest.raises(retro.BadFile, match="rounds 1 to 2, not 3"):
        LiveRun.launch("stratsys", mid_turn, turn=3)


def test_a_recording_of_the_title_alone(tmp_path):
    retro.boot("stratsys", record=tmp_path / "a.rec")
    with pytest.raises(retro.BadFile, match="no game had begun"):
        retro.boot("stratsys", tmp_path / "a.rec")
