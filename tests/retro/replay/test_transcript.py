"""A recording goes to a script, which is played and recorded again."""

import random
import shlex
from pathlib import Path

import pytest

import retro
from formats.errors import BadFile
from retro.machine import keys
from retro.machine.inputs import KeyDown, KeyUp, MouseButton, MoveStick, PointAt, TurnWheel
from retro.recording.file import Recording
from retro.recording.schema import GameStarted, Snapshot
from retro.rules.options import named_values
from retro.runtime import catalogue
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun
from retro.runtime.script import Script
from tests.support import ROOT, cli

KEPT = sorted((ROOT / "tests" / "recordings").glob("*.rec"))
QUICK = ("mapmaker", "boardwarfare-editor")


def essentials(path):
    """Return a recording without its snapshots. What a key such as Enter typed is left out: no layout changes that."""

    def plain(event):
        fixed = isinstance(event, KeyDown) and event.code not in keys.CHARACTERS | keys.KEYPAD
        return KeyDown(event.code) if fixed and event.typed in ("", " ") else event

    def transitions(record):
        # Setup and save may have gained fields and art since a kept recording was made.
        done = [entry for entry in record.log if not isinstance(entry, Snapshot)]
        return [entry.state_hash if isinstance(entry, GameStarted) else entry for entry in done]

    every = ((m.frame, [*map(plain, m.inputs)], m.output, transitions(m), m.end) for m in Recording(path).records())
    return [each for each in every if any(each[1:])]


def printed(rec):
    outcome = cli("inspect", rec, "--script")
    assert outcome.status == 0, outcome.err
    return outcome.out


def steps(script):
    return [line for line in script.splitlines() if line and not line.startswith("#")]


def played(script, folder, name="again"):
    """Record a script, started by the command in its first line, from the machine's first frame."""
    (path := folder / f"{name}.txt").write_text(script, "utf-8")
    _, _, game, file, *flags = shlex.split(script.splitlines()[0].removeprefix("# "))
    live = LiveRun.launch(game, file, int(flags[1]), flags[3], named_values(flags[5::2]))
    live.record_to(rec := folder / f"{name}.rec")
    Script(path).run(Driver(live, settle=False))
    return rec


@pytest.mark.parametrize(
    "rec", [pytest.param(rec, id=rec.stem, marks=[] if rec.stem in QUICK else pytest.mark.long) for rec in KEPT]
)
def test_a_kept_recording_comes_back_as_plain_as_its_script(rec, tmp_path, monkeypatch):
    script, written = printed(rec), rec.with_suffix(".txt").read_text("utf-8")
    (tmp_path / "again.txt").write_text(script, "utf-8")
    command = shlex.split(script.splitlines()[0])[2:]
    monkeypatch.chdir(ROOT / "games" / "wargame" / "data" / "pictures" if rec.stem == "mapmaker" else tmp_path)
    outcome = cli(*command, "--script", tmp_path / "again.txt", "--headless", "--record", tmp_path / "again.rec")
    assert outcome.status == 0, outcome.err
    assert essentials(tmp_path / "again.rec") == essentials(rec)
    assert len(steps(script)) <= len(steps(written))
    assert not [step for step in steps(script) if step.startswith("+")]


def random_gesture(dice, pc):
    """Return one thing that a person does, as frames to let pass and the input of the last of them."""
    screen, labels = pc.screen.rect, [label for label in pc.screen.labels() if "uit" not in label.text]
    x, y = dice.randrange(-3, screen.width + 3), dice.randrange(-3, screen.height + 3)
    if labels and dice.random() < 0.5:
        x, y = dice.choice(labels).rect.centre
    named = [KeyDown(keys.CODES[name], "") for name in ("Enter", "Enter", "Up", "Down", "Left", "Tab", "Shift")]
    foreign = [KeyDown(dice.choice([*keys.CHARACTERS, *keys.KEYPAD, 0x56, 0x11C]), c) for c in "xdnzé\"\\#'Ж\u2028"]
    first, second = (dice.choice(dice.choice([named, foreign])) for _ in "ab")
    button, stick = int(dice.random() < 0.2), dice.randrange(2)
    path = [(dice.randint(1, 2), [PointAt(x + 3 * n, y - n)]) for n in (3, 2, 1, 0)]
    press, let_go = ([PointAt(x, y), MouseButton(button, down)] for down in (True, False))
    return dice.choice(
        [
            [*path, (2, press), (5, let_go)],
            [(1, press), *path, (1, let_go)],
            [(9, [first]), (dice.choice([1, 4, 70]), [KeyUp(first.code)])],
            [(3, [first]), (2, [second]), (1, [KeyUp(first.code), *press]), (2, [KeyUp(second.code), *let_go])],
            [(1, [first, KeyUp(first.code)]), (1, [second, KeyUp(second.code)])],
            [(4, [TurnWheel(dice.randint(-2, 2), dice.randint(-2, 2))])],
            [
                (2, [MoveStick(stick, dice.choice([-100, 0, 63]), dice.choice([0, 100, -71]), dice.randrange(4))]),
                (dice.choice([1, 20]), [MoveStick(stick, 0, 0, 0)]),
            ],
            [(dice.randrange(90), [])],
        ]
    )


def record_random_input(game, seed, players, gestures, rec):
    """Record random gestures, from a save half the time, since chance seldom finds its way through the menus."""
    dice, file = random.Random(seed), None
    if not catalogue.port(game).game:
        players = None
    elif seed % 2:
        retro.new_game(game, seed=seed).save(file := "START.SAV")
    live = LiveRun.launch(game, file, seed, players)
    live.record_to(rec)
    for _ in range(gestures):
        for frames, inputs in random_gesture(dice, live.pc):
            live.advance(frames, inputs)
    live.seal()


@pytest.mark.parametrize("game", catalogue.names())
@pytest.mark.parametrize(
    ("seed", "players", "gestures"),
    [
        (1, "random,human", 15),
        *(pytest.param(n, "human,computer", 150, marks=pytest.mark.long) for n in range(2, 6)),
        *(pytest.param(n, "computer,human", 150, marks=pytest.mark.long) for n in range(6, 8)),
        pytest.param(8, "computer,computer", 40, marks=pytest.mark.long),
    ],
)
def test_a_persons_input_comes_back_on_the_same_frames(game, seed, players, gestures, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    record_random_input(game, seed, players, gestures, rec := tmp_path / "random.rec")
    monkeypatch.setenv("RETRO_HOME", str(tmp_path / "another"))
    script = printed(rec)
    assert ("It needs the saved game" in script) == bool(seed % 2 and catalogue.port(game).game)
    assert essentials(played(script, tmp_path)) == essentials(rec)
    assert any(step.startswith("+") for step in steps(script))


def test_where_the_game_cannot_be_replayed_timed_steps_play_the_same(rec, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(catalogue, "_entry_points", dict)
        script = printed(rec)
    assert all(step.startswith("+") for step in steps(script))
    monkeypatch.setenv("RETRO_HOME", str(tmp_path / "another"))
    assert essentials(played(script, tmp_path)) == essentials(rec)


START = "# retro play stratsys OCEAN1.SCN --seed 1 --players human,computer\n"


def test_every_kind_of_step_is_printed_as_it_was_written(tmp_path):
    written = [
        *('type "a\\"é#"', "key Ctrl+F9", "key scan:4C", "wait 70", "joy left", "hold joy up", "wait 3"),
        *("release joy up", "stick B -40 7 2", "scroll down", "wheel 2 -3", "point 3 4", "rclick 1 1"),
        *('hold y as "z"', "release y", "hold q as U+000A", "+5 release q", "+0 point -1 900", "+0 hold click"),
        *("release click", "wait 9"),
    ]
    assert steps(printed(played(START + "\n".join(written), tmp_path))) == written


def test_a_timed_step_counts_from_the_step_before(tmp_path):
    rec = played(START + "+3 hold a\n+0 point 1 2\n+10 release a\n+4 stop", tmp_path)
    records = list(Recording(rec).records())
    assert [(m.frame, m.inputs) for m in records if m.inputs] == [(3, [KeyDown(30), PointAt(1, 2)]), (13, [KeyUp(30)])]
    assert records[-1].frame == 17


@pytest.mark.parametrize(
    "bad",
    ["+0 key a", "+2 wait 3", "+2 joy up", "stop", "+1 stop\nkey a", "stick C 0 0 0", "stick A 0 0 4", "key scan:180"],
)
def test_a_wrong_step_is_refused_before_anything_runs(bad, tmp_path):
    (path := Path(tmp_path, "bad.txt")).write_text(f"key a\n{bad}")
    with pytest.raises(BadFile, match=r"line [23]"):
        Script(path)
