"""Undo in recordings, through all that reads them. The rules are StratSys's, behind the simplest of screens."""

import dataclasses
import json
import random

import pytest

import retro
from games.stratsys import port
from games.stratsys.rules.game import StratSys
from retro.machine.keyboard import Key
from retro.recording.file import Recording, Writer
from retro.recording.schema import ActionUndone
from retro.rules.undo import Undo
from retro.runtime import resume
from retro.verify.diff import diff
from tests.games.seats import Seats
from tests.retro.replay.test_viewer import SpyViewer
from tests.support import cli


class Screens:
    """A digit picks a legal action, S skips, U undoes one action, and A all that can be."""

    colour = 15

    def __init__(self, session):
        self.session = session

    async def begin(self, view):
        await self.show([], view)

    async def ask(self, view):
        while not isinstance(key := await self.session.controls.next(), Key):
            pass
        if key.name in "UA":
            return Undo(len(self.session.undoable) if key.name == "A" else 1)
        return action_of(key.name, view)

    async def refuse(self, reason):
        self.session.pc.screen.text(0, 20, reason, 12)

    async def watch(self, view):
        pass

    async def show(self, events, view):
        pc = self.session.pc
        pc.screen.clear()
        pc.screen.text(0, 0, f"MP {view.mp}" + (" Undo" if self.session.can_undo else ""), self.colour)
        for unit in view.units:
            pc.screen.text(unit.x * 7, unit.y * 4 + 30, "o", unit.team)
        await pc.sleep(2)


def action_of(key, view):
    verbs = StratSys.legal_by_verb(view)
    actions = [*verbs["attack"], *verbs["move"]]
    return "skip" if key == "S" else actions[int(key) * 7 % len(actions)]


async def program(session):
    session.pc.adapter.set_mode(0x13)
    await session.play(session.first_game() or session.new_game(), Screens(session))


@pytest.fixture(autouse=True)
def simple_screens(monkeypatch):
    monkeypatch.setattr(port, "PORT", dataclasses.replace(port.PORT, program=program))


def record(path, keys, players="human,human"):
    """Play the keys, where `.` is a shot."""
    pc = retro.boot("stratsys", seed=1, players=players, record=path)
    for key in keys:
        pc.shot(path.with_suffix(".png")) if key == "." else pc.key(key)
    return path


class Model:
    """What the keys should lead to, found with no match: from a copy of the game after each action."""

    def __init__(self, keys):
        self.keys, self.lines, self.games = [], [], [retro.new_game("stratsys", seed=1)]
        self.ever = [self.games[0].state_hash()]
        """The state after each transition, undone or not."""
        final = 0
        for key in keys.replace(".", ""):
            if key in "UA":
                for _ in range(min(len(self.lines) - final, 1 if key == "U" else 99)):
                    del self.keys[-1], self.lines[-1], self.games[-1]
                    self.ever.append(self.games[-1].state_hash())
                continue
            game, mover = self.games[-1].copy(), self.games[-1].to_move
            line = str(action_of(key, game.view(mover)))
            game.apply(line)
            self.keys.append(key)
            self.lines.append(line)
            self.games.append(game)
            self.ever.append(game.state_hash())
            if game.to_move != mover or line.startswith("attack"):
                final = len(self.lines)
        self.hashes = [game.state_hash() for game in self.games]


def resumed(path, turn=None):
    return StratSys.restore(resume.game_in(Recording(path), pytest.fail, turn), "").state_hash()


def check_reading(path, model):
    count = len(model.lines)
    for flags in ([], ["--rules"]):
        verdict = cli("verify", path, *flags)
        assert (verdict.status, f" {count} action" in verdict.out) == (0, True), verdict
    assert cli("inspect", path, "--actions").out.splitlines() == model.lines
    facts = json.loads(cli("inspect", path, "--json").out)
    assert facts["action_count"] == sum(turn["actions"] for turn in facts["games"][0]["turns"]) == count
    assert (facts["games"][0]["over"], resumed(path)) == (False, model.hashes[-1])
    for round_ in range(1, model.games[-1].round + 1):
        assert resumed(path, round_) == next(game for game in model.games if game.round == round_).state_hash()
    difference = diff(Recording(path), Recording(record(path.with_name("straight.rec"), model.keys)))
    assert difference.actions == difference.fields == []


def check_exact_viewer(path, model, dice):
    viewer = SpyViewer(path)
    assert viewer.hashes[1:] == model.ever
    for frame in dice.choices(range(viewer.index.last_frame + 1), k=4):
        viewer.do(viewer.go_to, frame)
        viewer.do(viewer.step, dice.choice((-1, 1)))
        assert viewer.state == model.ever[viewer.position.transitions - 1]
    viewer.play_out()
    assert (viewer.state, viewer.messages, viewer.playback.by_actions) == (model.hashes[-1], [], False)


def check_viewer_by_actions(path, model, dice):
    viewer = SpyViewer(path, rules=True)
    for by, hashes in ((1, model.hashes[1:]), (-1, model.hashes[-2::-1])):
        for expected in hashes:
            viewer.do(viewer.skip, by)
            assert viewer.state == expected
    for frame in dice.choices(range(viewer.index.last_frame + 1), k=3):
        viewer.do(viewer.go_to, frame)
        while not viewer.playback.ending:
            assert viewer.state == model.ever[viewer.position.transitions - 1]
            assert viewer.state in model.hashes
            viewer.playback.step()
        assert (viewer.state, viewer.position, viewer.messages) == (model.hashes[-1], viewer.index.end, [])


def check_after_new_art(path, model, monkeypatch):
    assert cli("replay", path, "--export", path.with_name("exact.gif"))[::2] == (0, "")
    assert cli("replay", path, "--rules", "--export", path.with_name("actions.gif"))[::2] == (0, "")
    monkeypatch.setattr(Screens, "colour", 14)
    assert "picture only" in cli("verify", path).out
    assert cli("verify", "--update", path).status == cli("verify", path).status == 0
    assert SpyViewer(path).hashes[1:] == model.ever


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(1, 12))])
def test_random_actions_and_undos_through_all_that_reads_a_recording(tmp_path, monkeypatch, seed):
    dice = random.Random(seed)
    keys = "".join(dice.choices("0123456789UUUUA..SS", k=60 if seed else 15)) + ("" if seed % 2 else "12.UU3S4U")
    model, path = Model(keys), record(tmp_path / "game.rec", keys)
    assert len(model.ever) > len(model.hashes)
    check_reading(path, model)
    check_exact_viewer(path, model, dice)
    check_viewer_by_actions(path, model, dice)
    check_after_new_art(path, model, monkeypatch)


def test_a_game_against_the_computer_verifies_and_one_undone_altogether_resumes(tmp_path):
    assert cli("verify", record(tmp_path / "a.rec", "1U2SU3U", "human,random")).status == 0
    assert resumed(record(tmp_path / "b.rec", "1.2.A")) == Model("").hashes[0]


def test_verifying_names_an_undo_that_todays_rules_refuse(tmp_path, monkeypatch):
    path = record(tmp_path / "game.rec", "12U")
    monkeypatch.setattr(StratSys, "is_undoable", staticmethod(lambda view, action: False))
    for flags in ([], ["--rules"]):
        status, out, _ = cli("verify", path, *flags)
        assert (status, "the undo of action 2 by seat 1" in out, "it is refused" in out) == (1, True, True)
    assert resumed(path) == Model("1").hashes[-1]


@pytest.mark.parametrize(("keys", "seat"), [("", 1), ("1U", 1), ("1S", 1), ("1", 2)])
def test_an_undo_with_nothing_to_take_back_is_damage(tmp_path, keys, seat):
    old = Recording(record(tmp_path / "game.rec", keys))
    records = [each for each in old.records() if not each.end]
    records[-1].log = [*records[-1].log, ActionUndone(seat, "")]
    writer = Writer(tmp_path / "bad.rec", old.header, pytest.fail)
    for each in records:
        writer.add(each)
    writer.end(records[-1].frame)
    for command in (["verify", "--rules"], ["inspect", "--actions"], ["diff", old.path]):
        status, out, err = cli(*command, writer.path)
        assert (status, "an undo has no action to take back" in out + err) == (2, True)


def test_another_pc_sees_the_undo_and_is_not_offered_one():
    seats = Seats.new("stratsys")
    one, two = seats.pcs.values()
    start = two.frame().copy()
    one.key("1")
    seats.run()
    assert ("Undo" in one.text()[0], "Undo" in two.text()[0], (two.frame() == start).all()) == (True, False, False)
    one.key("U")
    seats.run()
    assert (one.frame() == start).all()
    assert (two.frame() == start).all()
