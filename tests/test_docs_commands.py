"""Every command and example in the docs is run here, or names the test or CI step that runs it."""

import itertools
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import click
import msgspec
import numpy as np
import pygame
import pytest
from PIL import Image

import retro
from formats import mail
from formats.picture import Picture
from formats.pictures import neo
from retro.cli import main
from retro.runtime import catalogue
from tests.formats.disks.make import floppy
from tests.retro.cli.archives import scenario, zipped
from tests.support import ROOT, cli
from tests.test_docs import PAGES

TEXTS = {page.relative_to(ROOT).as_posix(): page.read_text("utf-8") for page in PAGES}
FENCE = re.compile(r"^ *```(\w*)\n(.*?)```", re.DOTALL | re.MULTILINE)
TOOLS = r"(\w+=\S+ )*((\.venv/bin/)?(retro|pytest)( |$)|(make|python3?|pipx?|uvx?|mypy|ruff|taskset|nice|git) |\.ci/)"
BLOCKS = [(page, kind, body) for page, text in TEXTS.items() for kind, body in FENCE.findall(text)]
INLINE = [(page, code) for page, text in TEXTS.items() for code in re.findall(r"`([^`]+)`", FENCE.sub("", text))]
SYNOPSIS = next(body for page, _, body in BLOCKS if page == "docs/commands.md")
LISTINGS = [
    (page, body)
    for page, kind, body in BLOCKS
    if kind == "sh" or (not kind and body != SYNOPSIS and re.match(TOOLS, body))
]
FOUND = [(page, line) for page, body in LISTINGS for line in body.replace("\\\n", " ").splitlines()]
FOUND += [(page, code) for page, code in INLINE if re.match(TOOLS, code)]
COMMANDS = {" ".join(line.partition("#")[0].split()): page for page, line in FOUND if line.partition("#")[0].strip()}

INSTALLING = "tests/test_packaging.py::test_it_runs_once_installed"
PORTING = "tests/test_porting.py::test_the_example_installs_plays_and_passes_its_tests"
HERE = "tests/test_docs_commands.py::"
ELSEWHERE = {
    r"make (lint|test|test-ce|test-long|test-versions)": ".ci/run::{command}",
    r"\.ci/run": ".ci/run::make test",
    r"mypy --strict": "Makefile::/mypy",
    r"make (play|recordings)": HERE + "test_a_make_target_runs_its_command",
    r"(retro|make) serve.*": "tests/retro/web/test_docs_together.py::test_a_command_serves",
    r"(retro|make) site.*": "tests/retro/web/test_site_build.py::test_the_site_has_what_the_browser_needs",
    r"python -m http\.server.*": 'retro/bench/site.py::"http.server"',
    r"make league|python -m tests\.league .*": "tests/league/test_runner.py::test_the_table",
    r"make load|python -m retro\.bench\.serving.*": "tests/retro/bench/test_serving.py::test_the_clicks_really_play",
    r"python -m retro\.bench\.site": "tests/retro/bench/test_site.py::test_it_measures_size_start_and_every_game",
    r"make monkey|python -m tests\.monkey.*": "tests/monkey/test_monkey.py::test_no_crash_no_hang",
    # Each has pip install the checkout, and starts its entry point. The tools themselves are not run.
    r"pipx run --spec \. retro|pipx install \.|uvx --from \. retro": INSTALLING,
    r'python3 -m venv \.venv|\. \.venv/bin/activate|pip install ("\$RETRO" pytest|--editable \.)|pytest': PORTING,
    r"mkdir fourinarow tests|touch fourinarow/__init__\.py|retro \w+ fourinarow --.*": PORTING,
    r"retro play fourinarow": HERE + "test_the_example_opens_in_the_window",
    r"pytest --retro-update": "tests/retro/entry/test_pytest_plugin.py::--retro-update",
    r"echo .* \.gitattributes|git config diff\..*": "tests/retro/verify/test_diff.py::test_the_recipe_makes_git_diff",
    r"retro bench( --json)?": "tests/retro/bench/test_bench.py::test_it_measures_everything",
    r"python -m retro\.bench\.verifying .*": "tests/retro/bench/test_person.py::test_he_plays_the_same_each_time",
    r"python -m games\.(strego\.tileset|boardwarfare\.art\.rebuild)": HERE + "test_a_generator_runs",
    r"python -m tests\.formats\.guess\.make.*": "tests/formats/guess/test_ranking.py::test_nine_in_ten_maps",
    # Measuring needs DOSBox. The tests run the same cases against what it measured.
    r"python -m tests\.games\.strego.*": "tests/games/strego/computer/test_pace.py::test_the_winner_idles",
    r"python -m tests\.vga\.dosbox\.cases": "tests/vga/test_vectors.py::dosbox",
}
OURS = [line for line in COMMANDS if not any(re.fullmatch(pattern, line) for pattern in ELSEWHERE)]
VALUES = {"N": "1", "SEED": "1", "GAME": "stratsys", "REC": "game.rec", "LEVEL": "computer:easy"}
VALUES |= {"A": "computer", "B": "random", "PLAYERS": "computer,random"}


def block(page, start):
    (body,) = [body for name, _, body in BLOCKS if name == f"docs/{page}.md" and re.match(start, body, re.DOTALL)]
    return body


EXAMPLES = {
    "scenario": ("games/stratsys", "Duel at Sea"),
    "script": ("commands", "key x"),
    "settings": ("window", "{"),
    "verdicts": ("recordings", "ok "),
    "names": ("games/boardwarfare", "version = 1"),
    "weather": ("games/boardwarfare-figures", "version 1.*temperate"),
    "units": ("games/boardwarfare-figures", "version 1.*armor"),
    "complaint": ("games/boardwarfare-figures", "WEATHER.DAT"),
}


def example(name):
    return block(*EXAMPLES[name])


def data(game):
    return catalogue.port(game).data


def succeed(*arguments):
    outcome = cli(*arguments)
    assert outcome.status == 0, f"retro {' '.join(map(str, arguments))}\n{outcome.out}{outcome.err}"
    return outcome


@pytest.fixture(scope="module")
def furniture(tmp_path_factory):
    """The files that the docs name, and the home of someone who has played."""
    folder = tmp_path_factory.mktemp("docs")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("RETRO_HOME", str(folder / "home"))
        Path("NAME.txt").write_text("key Enter\nclick 53 227\nkey Up\nkey Enter\nshot moved.png\n")
        succeed("play", "stratsys", "--seed", 1, "--headless", "--script", "NAME.txt", "--record", "game.rec")
        succeed("play", "stratsys", "--headless", "--script", "NAME.txt")
        retro.new_game("boardwarfare", seed=1).save("savegame.03")
    world = np.zeros((400, 640), np.uint8)
    for left, top in itertools.product((120, 220, 420, 520), (30, 130, 230)):
        world[top : top + 101, left : left + 101] = 1
        world[top + 2 : top + 99, left + 2 : left + 99] = 2
    palette = np.array([(0, 0, 255), (0, 0, 0), (0, 255, 0)], np.uint8)
    Image.fromarray(palette[world]).save(folder / "WORLD.PNG")
    quarters = [quarter for half in np.vsplit(world, 2) for quarter in np.hsplit(half, 2)]
    files = {f"{name}.NEO": neo.build(Picture(part, palette)) for name, part in zip("ABCD", quarters, strict=True)}
    turn = ROOT / "tests/samples/boardwarfare-mail-1.01"
    match = mail.parse(turn.read_bytes(), "").envelope.match
    copies = {
        "GAME.rec": folder / "game.rec",
        "OLD.rec": folder / "game.rec",
        "NEW.rec": folder / "game.rec",
        "GAME.DAT": data("blobbos") / "GAME.DAT",
        "MINE.TOML": data("strego") / "FIGURES.TOML",
        "savegame.01": turn,
        f"home/boardwarfare/mail/{match}.DAT": turn.with_name("boardwarfare-ledger-1.DAT"),
        "home/blobbos/WORLD1.DAT": data("blobbos") / "GAME.DAT",
        "home/boardwarfare/USER.BWM": data("boardwarfare") / "VALLEY.BWM",
        "home/wargame/RESCUE1.WGM": data("wargame") / "ISLES.WGM",
    }
    for place, name in itertools.product(("", "home/stratsys/"), re.findall(r"\w+\.[A-Z]{3}", example("scenario"))):
        copies[place + name] = data("stratsys") / name
    files |= {name: path.read_bytes() for name, path in copies.items()}
    files |= {
        "MYGAME.SCN": example("scenario").encode(),
        "home/stratsys/MINE.SCN": example("scenario").encode(),
        "mybot.py": block("bots", "import random").encode(),
        "STRATSYS.ZIP": zipped(scenario()),
        "OLD.ZIP": zipped(scenario("WAR/", "SEA.SCN")),
        "PICS.ST": floppy(),
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True, parents=True)
        (folder / name).write_bytes(content)
    return folder


@pytest.fixture
def desk(furniture, tmp_path, monkeypatch):
    """In that folder, with a window that is closed after a few frames."""
    monkeypatch.chdir(shutil.copytree(furniture, tmp_path, dirs_exist_ok=True))
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    looks = itertools.count()
    monkeypatch.setattr(pygame.event, "get", lambda: [pygame.event.Event(pygame.QUIT)] * (next(looks) >= 3))


def filled(line, page):
    """The arguments, with placeholders filled in, what a bare mention leaves out added, and a match cut short."""
    tool, *words = shlex.split(line)
    assert tool == "retro", f"nothing runs `{line}` of {page}: run it here, or name its test in ELSEWHERE"
    if not words or words[0].startswith("-"):
        return words
    game = next((name for name in catalogue.names() if name in words or name in page), "stratsys")
    values = VALUES | dict.fromkeys(("FILE", "MAP", "NAME", "SCENARIO"), catalogue.port(game).default_file)
    name, *words = [",".join(values.get(part, part) for part in word.strip("[]").split(",")) for word in words]
    if words[-1:] == ["--players"]:
        words.append(VALUES["PLAYERS"])
    if not words or words[0].startswith("-"):
        words[:0] = {"play": [game], "edit": [game], "match": [game], "resume": []}.get(name, ["game.rec"])
    if name == "match":
        if words[0] == "blobbos" and "blobbos" not in line:  # Its page names the command only to say that it refuses.
            words[0] = "stratsys"
        words += [] if "--players" in words else ["--players", VALUES["PLAYERS"]]
        words += ["--games", "1"]
    if name == "match" or "bot:" in line:
        words += ["--option", "max_rounds=2"]
    return [name, *words]


@pytest.mark.parametrize("line", OURS)
def test_a_command_runs(line, desk):
    arguments = filled(line, COMMANDS[line])
    succeed(*arguments)
    for flag, value in itertools.pairwise(arguments):
        assert flag not in ("--output", "--record") or Path(value).stat().st_size


@pytest.mark.parametrize("line", [line for line in COMMANDS if line not in OURS])
def test_any_other_command_has_its_test_or_ci_step(line):
    place = next(place for pattern, place in ELSEWHERE.items() if re.fullmatch(pattern, line))
    path, _, text = place.format(command=line).partition("::")
    assert text in (ROOT / path).read_text("utf-8")
    if line.startswith("make "):
        assert f"\n{line.split()[1]}:" in (ROOT / "Makefile").read_text("utf-8")


@pytest.mark.parametrize("target", ["play", "recordings"])
def test_a_make_target_runs_its_command(target, desk):
    (recipe,) = re.findall(rf"^{target}:.*\n\t\$\(BIN\)/(.*)", (ROOT / "Makefile").read_text("utf-8"), re.MULTILINE)
    for path in map(Path, ("tests/recordings/game.rec", "games/stratsys/data/DEMO.REC")):
        path.parent.mkdir(parents=True)
        shutil.copy("game.rec", path)
    succeed(*filled(recipe, "Makefile"))


def test_the_example_opens_in_the_window(desk, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples" / "fourinarow")
    from fourinarow.screens import PORT

    monkeypatch.setattr(catalogue, "port", {"fourinarow": PORT}.get)
    succeed("play", "fourinarow")


@pytest.mark.long
@pytest.mark.parametrize("module", ["games.strego.tileset", "games.boardwarfare.art.rebuild"])
def test_a_generator_runs(module, tmp_path):
    copy = shutil.copytree(ROOT / "games", tmp_path / "games", ignore=shutil.ignore_patterns("__pycache__"))
    made = copy / ("strego/data/TILES.BIN" if "strego" in module else "boardwarfare/data/bmps")
    for path in (paths := sorted(made.glob("*")) or [made]):
        path.unlink()
    subprocess.run([sys.executable, "-m", module], cwd=tmp_path, check=True)
    assert [path for path in paths if path.read_bytes() != (ROOT / path.relative_to(tmp_path)).read_bytes()] == []


def flags(command):
    return {flag for option in command.params if isinstance(option, click.Option) for flag in option.opts}


REAL = {"": flags(main.retro)} | {name: flags(command) for name, command in main.retro.commands.items()}


def test_the_synopsis_has_every_command_and_flag_and_no_other():
    listed = {}
    for name, rest in re.findall(r"^retro ([a-z]*)(.*(?:\n .*)*)", SYNOPSIS, re.MULTILINE):
        listed.setdefault(name, set()).update(re.findall(r"--[a-z-]+", rest))
    assert listed == REAL


def test_a_flag_that_is_named_alone_exists():
    known = set().union(*REAL.values(), ["--help", "--retro-update", "--retro-force", "--ignore"])
    assert [(page, code) for page, code in INLINE if re.match(r"--\w", code) and code.split()[0] not in known] == []


def test_every_block_is_run():
    """Python is run by test_docs.py, nginx by test_docs_together.py, and the guide's files by test_porting.py."""
    drawings = block("rules/strego", "~~~"), block("architecture", " +window")
    run = {SYNOPSIS, *drawings, *map(example, EXAMPLES), *(body for _, body in LISTINGS)}
    elsewhere = "python", "nginx"
    others = [(page, body) for page, kind, body in BLOCKS if kind not in elsewhere and page != "docs/porting.md"]
    assert [(page, body) for page, body in others if body not in run] == []


def test_the_timed_script_and_every_step_of_the_table_run(desk):
    table = TEXTS["docs/commands.md"].partition("| step | does |")[2].partition("\n\n")[0]
    steps = [step for row in table.splitlines()[2:] for step in re.findall(r"`(.*?)`", row.split("|")[1])]
    run_steps(steps, example("script"))


def run_steps(steps, timed):
    assert len(steps) > 15
    # The table's words are examples, and give way to some that this screen has or lacks.
    text = "\n".join(steps).replace(" X", " Shift").replace('"Done"', '"Naval"').replace('"Round 2"', '"Naval"')
    for script in "key Enter\n" + text.replace('"Quit"', '"Done"'), "key Enter\n" + timed:
        Path("steps.txt").write_text(script)
        succeed("play", "stratsys", "--seed", 1, "--headless", "--script", "steps.txt")


def test_the_settings_are_understood(desk, home):
    (home / "settings.json").write_text(example("settings"))
    assert succeed().err == ""


def test_the_verdicts_are_what_verify_prints(desk, monkeypatch):
    shutil.copy("game.rec", "a.rec")
    good = succeed("verify", "a.rec").out.splitlines()[0]
    Path("a.rec").rename("b.rec")
    rules = catalogue.port("stratsys").game
    apply = rules.apply

    def cheaper(game, action):
        events = apply(game, action)
        msgspec.structs.force_setattr(game.state, "mp", game.state.mp + 1)
        return events

    monkeypatch.setattr(rules, "apply", cheaper)
    bad = cli("verify", "b.rec", "--report", "report")

    def wording(lines):
        return [re.sub(r"b-\w+|\d[\d,]*", "N", line.replace("\\", "/")).removesuffix("s") for line in lines]

    shown = wording(example("verdicts").splitlines())
    assert (bad.status, wording([good, *bad.out.splitlines()])[: len(shown)]) == (1, shown)


def lay(home, name, excerpt):
    """Board Warfare's usual file as the user's own, with the excerpt's lines for those of the same names."""
    text = (data("boardwarfare") / name).read_text("utf-8")
    for line in excerpt.splitlines():
        if key := re.match(r"[a-z ]+?(?= +\d)", line):
            text, count = re.subn(rf"^{key[0]} +\d.*", line, text, flags=re.MULTILINE)
            assert count == 1
    (home / "boardwarfare" / name).write_text(text, "utf-8")


def test_board_warfares_figures_are_taken_or_refused_as_shown(desk, home):
    def begun():
        pc = retro.boot("boardwarfare", seed=1)
        pc.click("New Game")
        return " ".join(" ".join(pc.text()).split())

    assert "Move8 Att6 Def6 Rng2" not in begun()
    lay(home, "WEATHER.DAT", example("weather"))
    lay(home, "UNITPARM.DAT", example("units"))
    assert "Move8 Att6 Def6 Rng2" in begun()
    lay(home, "WEATHER.DAT", "cold fall 20 10 10 20 41")
    assert " ".join(example("complaint").split()) in begun()


def test_board_warfares_names_are_taken(desk, home):
    mine = home / "boardwarfare"
    (mine / "NAMES.TOML").write_text(example("names"))
    names, usual = tomllib.loads(example("names")), tomllib.loads((data("boardwarfare") / "NAMES.TOML").read_text())
    for folder, table, key in ("bmps", "red", "armor"), ("snd", "sounds", "bomb"):
        (mine / folder).mkdir()
        shutil.copy(data("boardwarfare") / folder / usual[table][key], mine / folder / names[table][key])
    assert "New Game" in retro.boot("boardwarfare", seed=1).text()
    (mine / "bmps" / names["red"]["armor"]).unlink()
    with pytest.raises(retro.BadFile, match=names["red"]["armor"]):
        retro.boot("boardwarfare", seed=1)
