"""docs/porting.md, the example that it builds, and what it promises."""

import re
import runpy
import shutil
import sys
import venv
from types import SimpleNamespace

import msgspec
import pytest

import retro
from retro import dos, porting
from retro.porting import Dice, Popups, Port, SimpleGame, Style, is_key, load_game, play_games, save_game
from retro.rules.game import Setup
from retro.runtime import catalogue
from tests.support import ROOT, bare_pc
from tests.test_packaging import run
from vga.bgi import Graphics

EXAMPLE = ROOT / "examples" / "fourinarow"
GUIDE = (ROOT / "docs" / "porting.md").read_text("utf-8")
FILES = dict(re.findall(r"^`(\S+)`:\n\n```\w+\n(.*?)```", GUIDE, re.DOTALL | re.MULTILINE))
RULES = runpy.run_path(str(EXAMPLE / "fourinarow" / "rules.py"))


def test_the_guide_shows_the_examples_files_and_no_other_code():
    sources = [EXAMPLE / "pyproject.toml", *EXAMPLE.glob("[ft]*/*.py"), *EXAMPLE.glob("tests/*.txt")]
    assert {
        path.relative_to(EXAMPLE).as_posix(): path.read_text("utf-8") for path in sources if path.stem != "__init__"
    } == FILES
    assert len(re.findall(r"```(?!sh)\w", GUIDE)) == len(FILES)


def test_the_example_imports_only_what_is_public():
    source = "".join(text for name, text in FILES.items() if name.endswith((".py", ".toml")))
    imported = set(re.findall(r"^(?:from|import) (\S+)", source, re.MULTILINE))
    assert imported == {"collections.abc", "msgspec", "retro", "retro.porting", "fourinarow.rules"}


@pytest.mark.long
@pytest.mark.parametrize("example", [ROOT / "examples" / "artillery"], indirect=True, ids=["artillery"])
def test_the_artillery_duel_imports_only_what_is_public_and_passes_its_tests(example):
    source = "".join(path.read_text("utf-8") for path in example.glob("artillery/*.py"))
    ours = set(re.findall(r"^from ((?:retro|vga|mouse|formats)\S*) import", source, re.MULTILINE))
    assert ours == {"retro.dos", "retro.porting", "vga"}
    assert "3 passed" in run(sys.executable, "-m", "pytest", "tests", cwd=example)


def test_every_call_in_the_table_of_dos_calls_is_there():
    table = GUIDE.partition("### Calls")[2].partition("###")[0]
    calls = re.findall(r"\b(crt|basic|graph|dice)\.(\w+)", table)
    pc = bare_pc()
    session = SimpleNamespace(pc=pc, launch=SimpleNamespace(seed=1))
    objects = {"crt": [dos.Crt(session)], "basic": [dos.Basic(session)], "graph": [Graphics(pc.adapter)]}
    objects["dice"] = [dos.PascalRandom(), dos.CRandom(), dos.BasicRandom()]
    assert len(calls) > 50
    assert [call for call in calls if not any(hasattr(owner, call[1]) for owner in objects[call[0]])] == []


def test_the_guide_lists_every_public_name():
    table = GUIDE.partition("## What is promised")[2].partition("###")[0]
    first_column = " ".join(re.findall(r"^\|([^|]*)", table, re.MULTILINE))
    assert sorted(re.findall(r"`(\w+)`", first_column)) == sorted(porting.__all__)


def dropped(columns):
    game = RULES["FourInARow"].new(Setup("", True, 1, 2), None)
    for column in columns:
        game.apply(f"drop {column}")
    return game


@pytest.mark.parametrize(
    ("columns", "winners"),
    [
        ("1122334", (1,)),
        ("12123272", (2,)),
        ("12233434474", (1,)),
        ("76655454414", (1,)),
        ("121212212121343434434343565656656565777777", ()),
    ],
    ids=["across", "up", "rising", "falling", "full"],
)
def test_four_in_a_row_ends(columns, winners):
    assert dropped(columns[:-1]).result is None
    assert dropped(columns).result.winners == winners


@pytest.mark.parametrize(("columns", "best"), [("17171", "drop 1"), ("171717", "drop 1")], ids=["blocks", "wins"])
def test_its_computer(columns, best):
    assert RULES["Computer"](Dice(1)).choose(dropped(columns).view(1), None) == best


class Race(msgspec.Struct):
    seats: int
    dice: Dice
    rolls: list[int] = []
    to_move: int = 1
    round: int = 1
    winners: tuple[int, ...] | None = None


class Rolling(SimpleGame):
    """It uses what the example does not: a scenario, dice, several seat counts, Save and Load."""

    name, seat_counts, state_type = "rolling", range(1, 4), Race

    @classmethod
    def first_state(cls, setup, files):
        return Race(setup.seats, Dice.seeded(setup.seed, "rules"), list(files.read(setup.file)))

    @staticmethod
    def legal(view):
        return ["roll one"]

    def carry_out(self, action):
        self.state.rolls.append(self.state.dice.roll(6))
        return []


class RollingScreens:
    def __init__(self, session):
        self.session, self.popups = session, Popups(session, Style())

    async def begin(self, view):
        self.session.pc.screen.clear()
        self.session.pc.screen.text(0, 0, f"{len(view.rolls)} rolls", 15)

    async def ask(self, view):
        while not is_key(control := await self.session.controls.next(), "R"):
            if is_key(control, "S"):
                await save_game(self.session, self.popups, "RACE")
            if is_key(control, "L"):
                await load_game(self.session, self.popups)
        return "roll one"

    async def show(self, events, view):
        await self.begin(view)


@pytest.fixture
def rolling(tmp_path, monkeypatch):
    async def play(session, loaded, unattended):
        await session.play(loaded or session.new_game(), RollingScreens(session))

    async def program(session):
        session.pc.adapter.set_mode(0x12)
        await play_games(session, play)

    (tmp_path / "TWO.DAT").write_bytes(b"\1\2")
    port = Port("Rolling", "us", Rolling, program, data=tmp_path, default_file="TWO.DAT")
    monkeypatch.setattr(catalogue, "port", lambda name: port)


def test_a_simple_game_hides_its_dice_and_shares_nothing(rolling):
    game = retro.new_game("rolling", seed=1, seats=3)
    view, copy = game.view(1), game.copy()
    with pytest.raises(retro.IllegalAction, match="roll two"):
        game.apply("roll two")
    game.apply(" Roll  ONE ")
    assert (game.seats, view.dice, view.rolls, copy.state.rolls) == (3, None, [1, 2], [1, 2])
    copy.apply(copy.end_of_phase())
    assert copy.state_hash() == game.state_hash()


def test_a_simple_game_is_saved_and_loaded(rolling, retro_boot):
    pc = retro_boot("rolling")
    for key in "r", "s", "Enter", "Esc", "r":
        pc.key(key)
    pc.expect("4 rolls")
    pc.key("l")
    pc.key("Enter")
    pc.expect("3 rolls")


def test_a_game_without_scenarios_refuses_one():
    with pytest.raises(retro.BadFile, match="has no scenarios"):
        RULES["FourInARow"].new(Setup("MAP.DAT", False, 1, 2), None)


@pytest.mark.long
def test_the_example_installs_plays_and_passes_its_tests(tmp_path):
    venv.create(tmp_path / "env", with_pip=True)
    scripts = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    run(scripts / "pip", "install", "--no-compile", ROOT, EXAMPLE, "pytest", cwd=tmp_path)
    # Only the tests are here, so the game that they find is the installed one.
    shutil.copytree(EXAMPLE / "tests", tmp_path / "tests", ignore=shutil.ignore_patterns("__pycache__"))
    assert "2 passed" in run(scripts / "pytest", "tests", cwd=tmp_path)
    (tmp_path / "tests" / "game.rec").unlink()
    for command in re.findall(r"^retro (.*)", GUIDE, re.MULTILINE):
        run(scripts / "retro", *command.split(), cwd=tmp_path)
    unattended = "play fourinarow --players computer,random --seed 1 --headless --record tests/computer.rec"
    run(scripts / "retro", *unattended.split(), cwd=tmp_path)
    assert "3 passed" in run(scripts / "pytest", "tests", cwd=tmp_path)
