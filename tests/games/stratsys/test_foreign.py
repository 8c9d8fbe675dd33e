"""Scenarios whose files are laid out in some other way than ours: reading them, and confirming the reading."""

import json
import random
import shutil
import warnings
import zipfile

import numpy as np
import pytest

import retro
from formats.pictures import degas
from games.stratsys import grounds
from games.stratsys.rules.state import IMPASSABLE, OPEN, ROUGH
from retro.app import opening
from retro.runtime.driver import Driver
from tests.games.stratsys import packages, scenarios
from tests.games.stratsys.packages import Form
from tests.games.stratsys.scenarios import press, shows
from tests.support import ROOT, cli

pytestmark = [pytest.mark.rule("SS-47"), pytest.mark.filterwarnings("ignore:.*our best guess")]

STANDINS = ROOT / "tests" / "games" / "stratsys" / "standins"
EXPECTED = json.loads((STANDINS / "expected.json").read_text())
TEN_OF_TEN = Form(10, 1, 10, header=2)
OCEAN = packages.SCENARIOS.index("OCEAN1.SCN")


def written(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return folder


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def lines(items):
    return "".join(f"{item}\r\n" for item in items).encode()


def art_of(file):
    return retro.new_game("stratsys", file, seed=1).view(1).art


def inspected(file):
    status, out, _ = cli("inspect", file, "--json")
    assert status == 0
    return json.loads(out)


def reading_of(package, folder):
    """Return "right", "turned" if rows and columns are swapped throughout, or "wrong"."""
    view = retro.new_game("stratsys", written(folder, package.files), seed=1).view(1)
    art, figures = view.art, view.figures[0]
    types = [
        (name, f.attack, f.defence, f.speed, f.range, f.rank) for name, f in zip(art.names[0], figures, strict=True)
    ]
    got = b"".join(art.background), b"".join(art.icons[0]), art.map
    pictures = package.ground, package.units[:6], package.squares.astype(np.uint8)
    if types == package.types and got == tuple(each.tobytes() for each in pictures):
        return "right"
    return "turned" if types == package.types and got == tuple(each.mT.tobytes() for each in pictures) else "wrong"


@pytest.mark.parametrize("name", EXPECTED)
def test_a_stand_in_is_read_as_expected_by_the_game_and_by_inspect(name):
    expected, archive = EXPECTED[name], STANDINS / name
    art, squares = art_of(archive), [[int(digit, 16) for digit in row] for row in expected["map"]]
    assert [icon.hex() for icon in art.background] == expected["LAND1.DAT"]
    assert [icon.hex() for icon in art.icons[0]] == expected["ARMY1.DAT"][:6]
    assert list(art.map) == [icon for row in squares for icon in row]
    for file in ("LAND1.DAT", "ARMY1.DAT"):
        assert inspected(archive / file)["icons"] == expected["icons"] | {"pixels": expected[file]}
    assert inspected(archive / "LAND1.MAP")["squares"] == squares
    assert inspected(archive / "ARMY1.UNT")["types"] == expected["types"]
    assert inspected(archive / "MAPTEMP.DAT")["squares"] == [[0] * 40] * 40


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_with_no_scenario_beside_it_is_read_rightly_or_turned(name, tmp_path):
    expected = EXPECTED[name]
    with zipfile.ZipFile(STANDINS / name) as archive:
        archive.extractall(tmp_path, ["LAND1.DAT", "ARMY1.DAT", "LAND1.MAP", "ARMY1.UNT"])
    side = expected["icons"]["width"]
    for file in ("LAND1.DAT", "ARMY1.DAT"):
        icons = [np.frombuffer(bytes.fromhex(icon), np.uint8).reshape(side, side) for icon in expected[file]]
        got = inspected(tmp_path / file)["icons"]["pixels"]
        assert got == expected[file] or sorted(got) == sorted(icon.T.tobytes().hex() for icon in icons)
    squares = np.array([[int(digit, 16) for digit in row] for row in expected["map"]])
    assert inspected(tmp_path / "LAND1.MAP")["squares"] in (squares.tolist(), squares.T.tolist())
    assert inspected(tmp_path / "ARMY1.UNT")["types"] == expected["types"]


@pytest.mark.rule("SS-49")
@pytest.mark.parametrize("name", [pytest.param(name, marks=pytest.mark.long) for name in EXPECTED])
def test_a_stand_in_plays_from_the_launcher_to_a_win(name, tmp_path, monkeypatch):
    shutil.copy(STANDINS / name, tmp_path)
    monkeypatch.chdir(tmp_path)
    steps = ['click "Open a file..."', f'click "{name}"', 'expect "read rightly?"', "key Enter", "key 1", "key Enter"]
    (tmp_path / "steps.txt").write_text("\n".join([*steps, 'expect "wins!"']))
    assert cli("--headless", "--script", "steps.txt").status == 0
    assert (tmp_path / name).read_bytes() == (STANDINS / name).read_bytes()


@pytest.mark.long
@pytest.mark.parametrize("first", [1000, 1100])
def test_95_in_100_layouts_of_the_real_sizes_are_read(first, tmp_path):
    results = [reading_of(packages.make(seed), tmp_path / str(seed)) for seed in range(first, first + 100)]
    print({result: results.count(result) for result in ("right", "turned", "wrong")})
    assert results.count("right") >= 95


@pytest.mark.long
def test_layouts_of_other_peoples_pictures_are_read(shared, tmp_path):
    sheets = [
        degas.parse((shared / "originals/degas" / name).read_bytes(), name) for name in ("CHATEAU.PI1", "BLOCS.PI1")
    ]
    tiles = np.concatenate(
        [each.pixels[:192].reshape(12, 16, 20, 16).swapaxes(1, 2).reshape(-1, 16, 16) for each in sheets]
    )
    tiles = [tile for tile in tiles if len(np.unique(tile)) > 2]

    def art(dice, count, side):
        return packages.resized(np.array(dice.sample(tiles, count)), side)

    results = [reading_of(packages.make(seed, art=art), tmp_path / str(seed)) for seed in range(50)]
    print({result: results.count(result) for result in ("right", "turned", "wrong")})
    # These pictures have no up or down that the map could confirm, so a turned reading counts.
    assert results.count("wrong") <= 5


@pytest.mark.long
@pytest.mark.parametrize(
    "form",
    [
        Form(16, 1, 7, header=1),
        Form(12, 3, 2, line=1, margin=2),
        Form(9, 6, 2, header=3, trailer=10),
        Form(11, 1, 8, before_each=2),
        Form(8, 6, 5, line=1),
    ],
    ids=str,
)
def test_icons_of_any_size_and_count_are_read_drawn_edited_and_saved(form, tmp_path):
    package = packages.make(OCEAN, form=form)
    assert reading_of(package, tmp_path / "war") == "right"
    pc = retro.boot("stratsys", tmp_path / "war", seed=1, players="human,human")
    press(pc, "Enter Enter")
    side = min(form.side, 10)
    left, top = 8 + 20 * (10 - side), 32 + 20 * (10 - side)
    corner = packages.resized(package.ground, side)[package.squares[0, 0]]
    assert (pc.frame()[top : top + side, left : left + side] == corner).all()
    pc.click(left + 4 * side + 1, top + 19 * side + 1)
    pc.expect("Carrier")

    editor = Driver(opening.open_editor("stratsys", [str(tmp_path / "war")]))
    press(editor, "Tab Tab Right Space i x Up Left Shift+Tab Space g Right + Left Space")
    editor.type("Flagship")
    press(editor, "Enter s Enter")
    game = retro.new_game("stratsys", "WAR", seed=1)
    package.squares[0, 1], package.ground[1, -1, -1] = 2, 15
    art = game.view(1).art
    assert (list(art.map), b"".join(art.background)) == (package.squares.ravel().tolist(), package.ground.tobytes())
    assert (art.names[0][:2], game.view(1).figures[0][0].attack) == (("Flagship", "Battleship"), 13)
    game.save(tmp_path / "A.SAV")
    assert retro.load_game(tmp_path / "A.SAV").view(1).art == art


TYPES = packages.make(OCEAN).types
NAMES = [kind[0] for kind in TYPES]


@pytest.mark.long
@pytest.mark.parametrize(
    ("items", "names"),
    [
        ([figure for kind in TYPES for figure in kind[1:]], [f"Type {n}" for n in range(1, 7)]),
        ([6, *(item for kind in TYPES for item in kind)], NAMES),
        (["The fleet", *(item for kind in TYPES for item in kind)], NAMES),
        ([item for n, kind in enumerate(TYPES) for item in (*kind, n + 10)], NAMES),
        ([*NAMES, *(kind[n] for n in range(1, 6) for kind in TYPES)], NAMES),
        ([kind[n] for kind in TYPES for n in (0, 5, 3, 4, 1, 2)], NAMES),
        ([f"{kind[3]} {kind[1]} {kind[2]} {kind[4]} {kind[5]} {kind[0]}" for kind in TYPES], NAMES),
        ([item for kind in TYPES for item in (f"88 {kind[0]}", *kind[1:])], [f"88 {name}" for name in NAMES]),
    ],
    ids=["no names", "count", "title", "sixth number", "by columns", "rank first", "speed first", "digits"],
)
def test_figures_are_found_however_they_are_listed(items, names, tmp_path):
    package = packages.make(OCEAN, form=TEN_OF_TEN)
    package.files["ARMY.UNT"] = lines(items)
    types = [(name, *kind[1:]) for name, kind in zip(names, TYPES, strict=True)]
    assert reading_of(package._replace(types=types), tmp_path) == "right"


@pytest.mark.long
@pytest.mark.rule("SS-43")
@pytest.mark.parametrize("place", ["before", "between", "after"])
def test_an_old_unit_file_has_its_figures_before_between_or_after_the_icons(place, tmp_path):
    package = packages.make(OCEAN + 10, form=TEN_OF_TEN)
    is_turned = package.files["ARMY.DAT"].split()[2:102] != [b"%d" % n for n in package.units[0].ravel()]
    icons = [(icon.T if is_turned else icon).ravel().tolist() for icon in package.units[:6]]
    parts = {"before": [*TYPES, *icons], "after": [*icons, *TYPES]}.get(place)
    parts = parts or [part for pair in zip(icons, TYPES, strict=True) for part in pair]
    package.files["ARMY.DAT"] = lines(item for part in parts for item in part)
    script = [line.strip() for line in package.files["WAR.SCN"].decode().splitlines()]
    package.files["WAR.SCN"] = lines([*script[:5], 3, "army.dat", *script[9:]])
    assert reading_of(package, tmp_path) == "right"


def test_a_foreign_file_may_stand_among_ours(tmp_path):
    package = packages.make(OCEAN, form=Form(12, 1, 7, header=2))
    scenarios.write(tmp_path, files={"UNITS.DAT": package.files["ARMY.DAT"]})
    art = art_of(tmp_path / "TEST.SCN")
    assert b"".join(art.icons[0]) == packages.resized(package.units[:6], 10).tobytes()
    assert (art.grounds, art.guessed) == (bytes([OPEN] * 8 + [ROUGH] * 4 + [IMPASSABLE] * 4), ())


ROWS = scenarios.grid(scenarios.unit_pixel).splitlines()


@pytest.mark.rule("SS-45")
@pytest.mark.parametrize("among_foreign", [False, True])
@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("UNITS.DAT", "\n".join(ROWS[:39]), "line 39: expected 1,600 numbers, found 1,560"),
        ("UNITS.DAT", "\n".join([*ROWS[:7], ROWS[7] + " 1 1", *ROWS[8:]]), "line 8: expected 1,600 numbers"),
        ("TEST.MAP", "\n".join([*ROWS[:7], ROWS[7] + " 1 1", *ROWS[8:]]), "line 8: expected 1,600 numbers"),
        ("TEST.MAP", "\n".join([*ROWS, ROWS[0]]), "line 41: expected 1,600 numbers, found 1,640"),
        ("TEST.UNT", scenarios.FIGURES.replace("15  5 2", "15 5 4"), "line 2: speed must be 1 to 3, not 4"),
        ("TEST.UNT", scenarios.FIGURES.replace("15  5 2", "15 5"), "line 2: expected five numbers"),
    ],
)
def test_a_slip_in_one_of_our_files_is_not_explained_away(name, content, message, among_foreign, tmp_path):
    files = {"GROUND.DAT": packages.make(OCEAN, form=TEN_OF_TEN).files["LAND.DAT"]} if among_foreign else {}
    path = scenarios.write(tmp_path, files=files | {name: content})
    for start in (retro.new_game, retro.boot):
        with pytest.raises(retro.BadFile, match=f"{name}, {message}"):
            start("stratsys", path)


@pytest.mark.rule("SS-45")
@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("LAND.DAT", bytes(range(256)) * 4, "land.dat, line 1: expected text, found binary data"),
        ("LAND.DAT", lines([1] * 37), "land.dat: it holds 37 numbers, which fit no layout of icons"),
        ("ARMY.DAT", lines(range(1002)), "army.dat: it holds 1,002 numbers, which fit no layout of icons"),
        ("LAND.MAP", lines([1] * 1234), "land.map: it holds 1,234 numbers, which fit no layout of a map"),
        ("ARMY.UNT", lines([1] * 17), "army.unt: it holds 17 numbers, which fit no layout of five figures"),
    ],
    ids=["binary", "few", "no colours", "map", "figures"],
)
def test_a_file_with_no_reading_is_named_with_what_was_found(name, content, message, tmp_path):
    folder = written(tmp_path / "war", packages.make(OCEAN, form=TEN_OF_TEN).files | {name: content})
    status, _, err = cli("play", "stratsys", folder, "--headless")
    assert (status, len(err.splitlines())) == (2, 1)
    assert f"{folder / message}" in err


@pytest.mark.rule("SS-45", "SS-49")
def test_a_doubtful_reading_is_shown_to_a_person_and_refused_without_one(tmp_path):
    noise = lines(random.Random(1).choices(range(16), k=1010))
    folder = written(tmp_path, packages.make(OCEAN, form=TEN_OF_TEN).files | {"LAND.DAT": noise})
    words = "land.dat: it holds 1,010 numbers, and no layout makes pictures of them"
    with pytest.raises(retro.BadFile, match=words):
        retro.new_game("stratsys", folder)
    pc = retro.boot("stratsys", folder)
    assert shows(pc, words)
    assert shows(pc, "read rightly?")


@pytest.mark.rule("SS-45")
def test_a_number_lost_after_the_layout_was_kept_is_reported(tmp_path):
    package = packages.make(OCEAN, form=TEN_OF_TEN)
    retro.boot("stratsys", written(tmp_path, package.files)).key("Enter")
    written(tmp_path, {"LAND.MAP": package.files["LAND.MAP"].replace(b"\r\n", b"\r\n1\r\n", 1)})
    with pytest.raises(retro.BadFile, match=r"land.map: WAR.TOML expects 1,60\d numbers, found 1,60\d"):
        retro.new_game("stratsys", tmp_path)


def two_scenarios():
    files = packages.make(OCEAN, form=TEN_OF_TEN).files
    other = packages.make(packages.SCENARIOS.index("CIVWAR1.SCN"), form=TEN_OF_TEN).files["LAND.DAT"]
    script = files["WAR.SCN"].replace(b"Made up", b"Second")
    return files | {"TWO.SCN": script, "THREE.SCN": script.replace(b"land.dat", b"wood.dat"), "WOOD.DAT": other}


@pytest.mark.long
@pytest.mark.rule("SS-48", "SS-49")
@pytest.mark.parametrize("store", [written, zipped])
def test_what_is_confirmed_once_holds_for_the_package_and_for_play_by_the_rules(store, tmp_path):
    place = store(tmp_path / "OLD.ZIP", two_scenarios())
    before = art_of(place / "WAR.SCN")
    pc = retro.boot("stratsys", place / "WAR.SCN")
    pc.expect("? marks our guess")
    pc.click("O?")
    pc.click("Turn map")
    pc.key("Enter")
    pc.expect("(a guess)")
    turned = np.frombuffer(before.map, np.uint8).reshape(40, 40).T.tobytes()
    with warnings.catch_warnings(action="error"):
        first, second, third = (art_of(place / name) for name in ("WAR.SCN", "TWO.SCN", "THREE.SCN"))
    [decided] = set(range(10)) - set(first.guessed)
    assert (first.map, first.grounds[decided]) == (turned, ROUGH)
    assert (second.map, second.grounds, second.guessed) == (turned, first.grounds, first.guessed)
    assert (third.map, third.guessed) == (turned, tuple(range(10)))
    retro.boot("stratsys", place / "TWO.SCN").expect("Looks wrong?")
    assert cli("match", "stratsys", place / "TWO.SCN", "--players", "random,random", "--games", 1).err == ""
    assert inspected(place / "LAND.MAP")["squares"][0] == list(turned[:40])


@pytest.mark.rule("SS-49")
def test_a_layout_is_not_taken_for_that_of_another_package_with_the_same_script(tmp_path):
    one, other = (packages.make(OCEAN, form=form).files for form in (TEN_OF_TEN, Form(8, 4, 4, header=2)))
    retro.boot("stratsys", zipped(tmp_path / "A.ZIP", one)).key("Enter")
    retro.boot("stratsys", zipped(tmp_path / "B.ZIP", other | {"WAR.SCN": one["WAR.SCN"]})).expect("16 icons of 8x8")


@pytest.mark.rule("SS-49")
def test_the_screen_turns_the_pictures_offers_other_readings_and_can_be_cancelled(tmp_path, home):
    archive = STANDINS / "STRATB.ZIP"
    before = art_of(archive)
    pc = retro.boot("stratsys", archive)
    pc.click("2: ")
    pc.expect("16 icons of 8x8, by rows", present=False)
    pc.click("1: ")
    press(pc, "f")
    pc.expect("cannot count from 1")
    press(pc, "o")
    pc.expect("5: ")
    press(pc, "Esc")
    assert not pc.running
    assert not list(home.rglob("*.TOML"))
    press(retro.boot("stratsys", archive), "t Enter")
    icon = np.frombuffer(before.icons[0][0], np.uint8).reshape(8, 8)
    assert art_of(archive).icons[0][0] == icon.T.tobytes()


@pytest.mark.rule("SS-49")
def test_keys_alone_change_ground_unit_icons_and_the_meaning_of_figures():
    archive = STANDINS / "STRATC.ZIP"
    before = retro.new_game("stratsys", archive).view(1)
    press(retro.boot("stratsys", archive), "Right Space Down Space Down Space Enter")
    after = retro.new_game("stratsys", archive).view(1)
    assert (before.art.grounds[0], after.art.grounds[0]) == (OPEN, ROUGH)
    assert after.art.icons[0][0] == before.art.icons[0][1]
    assert (after.figures[0][0].attack, after.figures[0][0].defence) == (8, 12)


@pytest.mark.rule("SS-49")
def test_with_nobody_to_ask_the_best_reading_plays_and_says_so_once(tmp_path, home):
    archive, seats = STANDINS / "STRATA.ZIP", ("--players", "random,random", "--option", "max_rounds=1")
    for command in (("match", "--games", 3), ("play", "--headless", "--record", tmp_path / "A.rec")):
        status, _, err = cli(command[0], "stratsys", archive, *seats, *command[1:])
        assert (status, err.count("our best guess")) == (0, 1)
    with pytest.warns(UserWarning, match="our best guess"):
        retro.new_game("stratsys", archive)
    assert not list(home.rglob("*.TOML"))
    assert cli("verify", tmp_path / "A.rec").status == 0


@pytest.mark.long
@pytest.mark.rule("SS-49")
def test_a_recording_of_the_screen_verifies(tmp_path):
    pc = retro.boot("stratsys", zipped(tmp_path / "OLD.ZIP", two_scenarios()), record=tmp_path / "A.rec")
    press(pc, "Enter Right Space Enter Enter Tab Right")
    pc.expect("MP")
    assert cli("verify", tmp_path / "A.rec").status == 0


@pytest.mark.rule("SS-48")
@pytest.mark.parametrize("scenario", packages.SCENARIOS)
def test_the_guess_at_the_ground_lets_every_unit_start_in_the_open_and_reach_the_others(scenario):
    state = packages.bundled(scenario)
    kinds = grounds.propose(state, {})
    starts = {unit.square for unit in state.units}
    assert {kinds[state.art.map[(y - 1) * 40 + x - 1]] for x, y in starts} == {OPEN}
    reached = [min(starts)]
    left = {(n % 40 + 1, n // 40 + 1) for n, icon in enumerate(state.art.map) if kinds[icon] != IMPASSABLE}
    for x, y in reached:
        near = left & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
        reached += near
        left -= near
    assert starts <= set(reached)


@pytest.mark.rule("SS-48")
@pytest.mark.parametrize(
    ("name", "icon", "kind"), [("STRATA", 1, IMPASSABLE), ("STRATC", 1, ROUGH), ("STRATC", 5, OPEN)]
)
def test_land_stops_a_fleet_woods_are_rough_and_a_road_is_open(name, icon, kind):
    assert art_of(STANDINS / f"{name}.ZIP").grounds[icon] == kind
