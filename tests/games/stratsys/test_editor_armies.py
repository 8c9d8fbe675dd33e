"""The editor's own units for each team, its warnings, and sharing."""

import shutil
import zipfile
from pathlib import Path

import pytest

import retro
from formats.disks import mount
from formats.files import Folder
from formats.stratsys.scenario import Code
from games.stratsys import foreign
from games.stratsys.draft import Draft
from games.stratsys.editor import checks, own_units
from games.stratsys.port import PORT
from retro.app import opening
from retro.runtime.driver import Driver
from tests.games.stratsys import scenarios
from tests.games.stratsys.scenarios import ARCHER, KING, ROCK, SCOUT, WALL, WOODS, press
from tests.support import cli

pytestmark = pytest.mark.rule("SS-28")

APART = ["The armies cannot meet: no unit can ever attack an enemy."]
NOT_BESIDE = [
    "Team 1 cannot win: no attacker can get beside the leader at 40,40.",
    "Team 2 cannot win: no attacker can get beside the leader at 1,1.",
]


def wall(width, icon=ROCK):
    return {(x, y): icon for x in range(20, 20 + width) for y in range(1, 41)}


def edit(*files):
    return Driver(opening.open_editor("stratsys", [str(file) for file in files]))


def state(file):
    return retro.new_game("stratsys", file, seed=1).state


@pytest.mark.rule("SS-6", "SS-9", "SS-10", "SS-36")
@pytest.mark.parametrize(
    ("ground", "one", "expected"),
    [
        (wall(9, WOODS), [], []),
        (wall(1), [], APART),
        (wall(1) | {(20, 7): WOODS}, [], []),
        # An archer's range is 5, but the only enemy is a leader.
        (wall(4), [(ARCHER, 2, 2)], APART),
        # No step is diagonal, but an attack may be.
        ({(n, 41 - n): ROCK for n in range(1, 41)}, [], []),
        # One who starts on the wall may step off to either side.
        (wall(1), [(ARCHER, 20, 5)], NOT_BESIDE[1:]),
        (wall(3), [(ARCHER, 30, 5)], NOT_BESIDE[1:]),
        (wall(3), [(WALL, 30, 5)], NOT_BESIDE),
        (wall(3), [(ARCHER, 30, 5), (KING, 31, 5)], NOT_BESIDE[1:]),
        (
            wall(3),
            [(SCOUT, 30, 5)],
            ["Team 1 cannot win: no unit that reaches the leader at 40,40 can hit it.", NOT_BESIDE[1]],
        ),
    ],
)
def test_warnings_follow_the_rules(tmp_path, ground, one, expected):
    assert checks.out_of_reach(scenarios.new_game(tmp_path, one, ground=ground).state) == expected


@pytest.mark.rule("SS-9")
@pytest.mark.parametrize(("width", "expected"), [(4, NOT_BESIDE), (5, APART)])
def test_soldiers_meet_by_fire_as_far_as_their_range(tmp_path, width, expected):
    game = scenarios.new_game(tmp_path, [(ARCHER, 2, 2)], [(SCOUT, 39, 39)], ground=wall(width))
    assert checks.out_of_reach(game.state) == expected


def test_the_warning_shows_until_there_is_a_way_through(tmp_path):
    file = scenarios.write(tmp_path, ground=wall(1))
    outcome = cli("edit", "stratsys", str(file), "--output", str(tmp_path / "A.ZIP"))
    assert APART[0] in outcome.out + outcome.err
    pc = edit(file)
    pc.expect(APART[0])
    pc.key("t")
    pc.expect("Test it all the same?")
    pc.click("No")
    pc.click(203, 41)
    pc.expect("cannot", present=False)


@pytest.mark.rule("SS-33", "SS-37")
@pytest.mark.parametrize(
    "codes",
    [
        f"7\n5\n2\n7\n12\n1\n9\n{scenarios.UNITS}",
        "7\n5\n2\n3\nOLD.DAT\n",
        "8\nGROUND.DAT\n18\nUNITS.DAT\n15\nunits.dat\n16\nTEST.UNT\n10\nTEST.UNT\n",
    ],
)
def test_own_units_start_as_they_were(tmp_path, codes):
    old = scenarios.grid(scenarios.unit_pixel) + scenarios.FIGURES
    scenarios.write(tmp_path, codes=codes, files={"OLD.DAT": old})
    check_separating(Draft.open(Folder(tmp_path), "TEST.SCN"))


def check_separating(draft):
    separate = own_units.separated(draft)
    assert separate.load() == draft.load()
    assert not own_units.shares_icons(separate)
    assert not own_units.shares_figures(separate)
    assert set(separate.without_settings().files) == {draft.script.upper(), *map(str.upper, separate.parts)}
    return separate


@pytest.mark.long
@pytest.mark.parametrize("file", sorted(path.name for path in PORT.data.glob("*.SCN")))
def test_every_bundled_scenario_can_be_won_and_given_own_units(file):
    draft = Draft.open(Folder(PORT.data), file)
    assert checks.out_of_reach(draft.load()) == []
    check_separating(draft)


@pytest.mark.long
@pytest.mark.parametrize("package", sorted((Path(__file__).parent / "standins").glob("*.ZIP")), ids=lambda p: p.name)
def test_own_units_keep_another_layout(package):
    script = next(name for name in zipfile.ZipFile(package).namelist() if name.upper().endswith(".SCN"))
    draft = Draft.open(mount.mount_file(package), script)
    check_separating(draft.with_layout(foreign.guess(draft).readings[0]))


@pytest.mark.parametrize("by_mouse", [True, False])
def test_a_team_is_changed_alone_and_the_zip_plays_elsewhere(by_mouse, home, tmp_path, capsys, monkeypatch):
    pc = edit()
    if by_mouse:
        steps = ["Units", "Both teams", (13, 41), "Own units", "Icons", "Other set", "Other set", (460, 150), (13, 41)]
        for step in [*steps, "Figures", "Other team", (108, 94), "Cancel", "More", "Share", "OK"]:
            pc.click(*[step] if isinstance(step, str) else step)
    else:
        press(pc, "u b Space w i o o Tab Space g o Right + e Enter")
    pc.expect("retro play stratsys NEW.ZIP")
    assert str(home / "stratsys" / "NEW.ZIP") in capsys.readouterr().err
    sent = shutil.move(home / "stratsys" / "NEW.ZIP", tmp_path / "X.ZIP")
    monkeypatch.setenv("RETRO_HOME", str(tmp_path / "friend"))
    made = state(sent)
    assert [team[0].attack for team in made.figures] == [12, 13]
    assert [team[0][0] != 0 for team in made.art.icons] == [False, True]
    steps = Draft.open(mount.mount_file(Path(sent)), "NEW.SCN").scenario.steps
    assert {step.code for step in steps if step.file} == {Code.MAP, Code.BACKGROUND, 14, 15, 16, 17}


def test_undo_takes_own_units_back_while_team_2_is_on_show():
    pc = edit()
    press(pc, "i w o o")
    pc.expect("Team 2, icon 0")
    pc.key("z")
    pc.expect("Units, icon 0")


def test_a_zip_has_the_layout_and_the_briefing_under_its_own_name(home):
    pc = edit("OCEAN1")
    press(pc, "k e")
    pc.type("SEA")
    pc.key("Enter")
    with zipfile.ZipFile(home / "stratsys" / "SEA.ZIP") as archive:
        assert [name for name in archive.namelist() if "SEA" in name] == ["SEA.SCN", "SEA.TOML", "SEA.TXT"]
    assert state("SEA.ZIP").art.grounds[0] != state("OCEAN1").art.grounds[0]
