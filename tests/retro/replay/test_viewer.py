"""The viewer's controls, with no window."""

import numpy as np
import pytest

import retro
from games.stratsys.screens import panel
from retro.recording.file import Recording
from retro.recording.schema import Snapshot
from retro.replay.playback import Playback
from retro.replay.viewer import CannotPlayOn, Viewer
from retro.rules.game import IllegalAction
from retro.runtime import catalogue
from retro.runtime.live import LiveRun
from retro.runtime.runner import Runner
from tests.support import ROOT

BOTH = pytest.mark.parametrize("rules", [False, True])
RECORDINGS = ROOT / "tests" / "recordings"


class SpyViewer(Viewer):
    """A viewer that keeps its messages, and knows the recorded state after each transition."""

    def __init__(self, path, rules=False):
        self.messages = []
        super().__init__(Playback(Recording(path), rules, lambda words, brief: self.messages.append(words)))
        entries = Recording(path).intact_log()
        self.hashes = [None] + [entry.state_hash for entry in entries if not isinstance(entry, Snapshot)]

    def do(self, control, *arguments):
        control(*arguments)
        while self.seeking:
            self.tick(lambda: True)

    def play_out(self):
        self.paused = False
        self.change_speed(9)
        while self.playing:
            self.tick(lambda: True)

    @property
    def state(self):
        return self.playback.replayer.runner.game.state_hash()

    @property
    def picture(self):
        return self.playback.replayer.runner.pc.adapter.picture().copy()


def with_a_gap(path):
    """Record a title screen whose end mark comes centuries later."""
    live = LiveRun.launch("stratsys", seed=1)
    live.record_to(path)
    live.settle()
    live.writer.end(2**40)
    return path


@BOTH
def test_it_plays_to_an_end_that_stays_and_then_again(rec, rules):
    viewer = SpyViewer(rec, rules)
    first = viewer.picture
    viewer.play_out()
    assert (viewer.playback.ending, viewer.messages) == ("The replay has ended.", [])
    assert (viewer.position, viewer.state) == (viewer.index.end, viewer.hashes[-1])
    viewer.do(viewer.toggle_pause)
    assert viewer.playing
    assert np.array_equal(viewer.picture, first)


@pytest.mark.parametrize(("change", "frames"), [(-9, 2), (0, 8), (2, 32)])
def test_speed_and_pause(rec, change, frames):
    viewer = SpyViewer(rec)
    viewer.change_speed(change)
    for _ in range(2):
        for _ in range(8):
            viewer.tick(lambda: True)
        assert viewer.position.frame == frames
        viewer.toggle_pause()


@BOTH
def test_frames_back_are_the_frames_forward(rec, rules):
    viewer = SpyViewer(rec, rules)
    viewer.do(viewer.turn, 1)
    seen = []
    for _ in range(6):
        seen.append((viewer.playback.replayer.clock, viewer.picture.tobytes()))
        viewer.do(viewer.step, 1)
    assert len({picture for _, picture in seen}) > 1
    for expected in reversed(seen):
        viewer.do(viewer.step, -1)
        assert (viewer.playback.replayer.clock, viewer.picture.tobytes()) == expected


@BOTH
def test_turns_forward_and_back_reach_the_recorded_states(rec, rules):
    viewer = SpyViewer(rec, rules)
    viewer.paused, turns = True, viewer.index.turns
    assert [turn.round for turn in turns] == [1, 1, 2]
    for by, turn in [*((1, turn) for turn in turns[1 if rules else 0 :]), (-1, turns[1]), (-1, turns[0])]:
        viewer.do(viewer.turn, by)
        assert viewer.position.frame == turn.start.frame or viewer.position == viewer.index.end
        assert viewer.state == viewer.hashes[viewer.position.transitions]


@BOTH
def test_playing_on_keeps_state_players_and_round_limit(rec, rules):
    viewer = SpyViewer(rec, rules)
    viewer.do(viewer.turn, 1)
    live = viewer.play_on()
    assert (
        live.runner.port.rules.restore(live.runner.launch.save, "").state_hash()
        == viewer.hashes[viewer.position.transitions]
    )
    assert (live.runner.launch.players, live.runner.game.max_rounds) == (("human", "computer"), None)


def test_there_is_no_playing_on_from_the_title(rec):
    with pytest.raises(CannotPlayOn, match="No game has begun"):
        SpyViewer(rec).play_on()


def test_a_seek_that_meets_new_screens_arrives_by_actions(rec, monkeypatch):
    monkeypatch.setattr(panel, "YELLOW", 13)
    viewer = SpyViewer(rec)
    goal = viewer.index.turns[1].start
    viewer.do(viewer.go_to, goal.frame)
    assert (viewer.playback.by_actions, viewer.position.frame) == (True, goal.frame)
    assert ["no longer match" in words for words in viewer.messages] == [True]


def inject_fault(monkeypatch, after, how):
    real = Runner.action_taken

    def acted(run, logged):
        real(run, logged)
        if run.game.state_hash() == after:
            how(run)

    monkeypatch.setattr(Runner, "action_taken", acted)


def test_a_late_difference_falls_back_where_it_was(rec, monkeypatch):
    viewer = SpyViewer(rec)
    inject_fault(monkeypatch, viewer.hashes[6], lambda run: run.pc.speaker.beep())
    while not viewer.playback.by_actions:
        viewer.tick(lambda: False)
    assert (viewer.position.transitions, viewer.state) == (5, viewer.hashes[5])


@BOTH
def test_a_crash_is_reported_and_one_can_go_back(rec, monkeypatch, rules):
    viewer = SpyViewer(rec, rules)
    inject_fault(monkeypatch, viewer.hashes[6], lambda run: 1 // 0)
    viewer.play_out()
    assert ["crashed (ZeroDivisionError" in words for words in viewer.messages] == [True]
    viewer.do(viewer.turn, -1)
    assert (viewer.playback.ending, viewer.position.transitions < 6) == ("", True)


def test_it_stops_at_an_action_that_todays_rules_refuse(rec, monkeypatch):
    def refuse(game, action):
        raise IllegalAction("No.")

    monkeypatch.setattr(catalogue.port("stratsys").rules, "apply", refuse)
    viewer = SpyViewer(rec, rules=True)
    viewer.play_out()
    assert (viewer.position.transitions, "refuse an action: No." in viewer.messages[0]) == (1, True)


@BOTH
def test_what_was_cut_short_plays_up_to_the_cut(rec, rules):
    rec.write_bytes(rec.read_bytes()[:-200])
    viewer = SpyViewer(rec, rules)
    viewer.play_out()
    assert (viewer.playback.ending, viewer.state) == ("The recording was cut short here.", viewer.hashes[-1])
    assert len(viewer.messages) == 1


def test_a_gap_of_centuries_is_jumped(tmp_path):
    viewer = SpyViewer(with_a_gap(tmp_path / "a.rec"))
    viewer.do(viewer.go_to, 2**39)
    viewer.do(viewer.step, -1)
    assert viewer.playback.position.frame == 2**39 - 1


def test_a_seek_works_in_slices_and_can_be_given_up(rec):
    viewer = SpyViewer(rec)
    viewer.go_to(10**6)
    viewer.tick(lambda: False)
    assert viewer.position == viewer.index.end
    viewer.give_up()
    assert 0 < viewer.position.frame < viewer.index.last_frame


@BOTH
def test_an_editor_has_no_turns_and_no_playing_on(rules):
    viewer = SpyViewer(RECORDINGS / "mapmaker.rec", rules)
    viewer.turn(1)
    assert (viewer.index.turns, viewer.seeking) == ([], False)
    viewer.play_out()
    assert viewer.playback.ending == "The replay has ended."
    with pytest.raises(CannotPlayOn, match="no game"):
        viewer.play_on()


def test_with_no_game_in_it_new_screens_are_given_the_input(tmp_path, monkeypatch):
    retro.boot("stratsys", seed=1, record=tmp_path / "a.rec").wait(5)
    monkeypatch.setattr("retro.runtime.runner.picture_hash", lambda adapter: 1)
    viewer = SpyViewer(tmp_path / "a.rec")
    viewer.play_out()
    assert (viewer.position, len(viewer.messages), viewer.playback.error) == (viewer.index.end, 1, None)


@pytest.mark.long
@pytest.mark.parametrize("path", sorted(RECORDINGS.glob("*.rec")), ids=lambda path: path.stem)
def test_every_game_plays_by_actions_and_opens_at_every_turn(path):
    viewer = SpyViewer(path, rules=True)
    viewer.play_out()
    assert (viewer.playback.error, viewer.playback.replayer.transitions) == (None, viewer.index.end.transitions)
    for turn in viewer.index.turns:
        viewer.do(viewer.go_to, turn.start.frame)
        assert viewer.state == viewer.hashes[viewer.position.transitions]
