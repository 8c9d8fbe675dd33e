"""Scenario files for tests, and short ways to play them. Nothing here depends on a bundled scenario."""

import os

import pytest

import retro

KING, CAPTAIN, ARCHER, CANNON, SCOUT, WALL = range(1, 7)
FIGURES = """\
30 10 2 1 1 King
15  5 2 2 2 Captain
30  5 2 5 3 Archer
20  5 1 6 3 Cannon
10  5 3 1 4 Scout
 0 30 3 0 9 Wall
"""
"""A king and an archer always hit, but for a wall, which nothing hits. A scout never hits a king."""
KINGS = {1: (KING, 1, 1), 2: (KING, 40, 40)}
GRASS, WOODS, ROCK = 0, 8, 12
FILES = "1\nTEST.MAP\n2\nGROUND.DAT\n"
UNITS = "8\nUNITS.DAT\n10\nTEST.UNT\n"
TOP_ROW = (2, 10, 1, 15, 3, 14)
"""The colours along the top of each unit icon, from the left. Its other rows are of colour 5."""


def grid(number_at):
    """Return 1,600 numbers in 40 lines. `number_at` takes x and y from 0."""
    return "".join(" ".join(str(number_at(x, y)) for x in range(40)) + "\n" for y in range(40))


def icon_at(x, y):
    """Return the number of the icon that a pixel of an icon file belongs to."""
    return y // 10 * 4 + x // 10


def unit_pixel(x, y):
    """Return a pixel of the unit icons. The top row is `TOP_ROW`, three see-through pixels and the icon's number."""
    return (*TOP_ROW, 0, 0, 0, icon_at(x, y))[x % 10] if y % 10 == 0 else 5


def placed(code, units):
    """Return the lines of a code 5 or 6 that places some (type, x, y) units."""
    return f"{code}\n" + "".join(f"{kind}\n{x} {y}\n" for kind, x, y in units) + "0\n"


def write(folder, one=(), two=(), *, kings=True, ground=None, codes=UNITS, title="Test Field", files=None):
    """Write TEST.SCN and its files, and return its path.

    `one` and `two` are each team's (type, x, y), and `ground` has icons by square. Background icon n is all of
    colour n. `files` adds files or replaces them.
    """
    if kings:
        one, two = [*one, KINGS[1]], [*two, KINGS[2]]
    contents = {
        "TEST.SCN": f"{title}\n{FILES}{codes}{placed(6, one)}{placed(5, two)}",
        "TEST.MAP": grid(lambda x, y: (ground or {}).get((x + 1, y + 1), GRASS)),
        "GROUND.DAT": grid(icon_at),
        "UNITS.DAT": grid(unit_pixel),
        "TEST.UNT": FIGURES,
    }
    for name, content in (contents | (files or {})).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / "TEST.SCN"


def new_game(folder, *units, seed=1, options=None, **scenario):
    """Write a scenario, and return a new game of it."""
    return retro.new_game("stratsys", write(folder, *units, **scenario), seed=seed, options=options)


def boot(folder, *units, players="human,human", options=None, **scenario):
    """Write a scenario, and return a PC at its title screen."""
    return retro.boot("stratsys", write(folder, *units, **scenario), seed=1, players=players, options=options)


def battle(folder, *units, **scenario):
    """Write a scenario, and return a PC on which its first turn has begun."""
    pc = boot(folder, *units, **scenario)
    pc.key("Enter")
    return pc


def units_of(game, team):
    """Return a team's units as (type, x, y)."""
    return [(unit["type"], unit["x"], unit["y"]) for unit in game.to_dict()["units"] if unit["team"] == team]


def at(x, y):
    """Return the pixel in the middle of a square."""
    return 3 + x * 10, 27 + y * 10


def square(picture, x, y):
    """Return a square's 10 x 10 pixels."""
    left, top = at(x, y)
    return picture[top - 5 : top + 5, left - 5 : left + 5]


def press(pc, keys):
    """Press some keys, whose names are separated by spaces."""
    for key in keys.split():
        pc.key(key)


def shows(pc, text):
    """Tell whether some text is on the screen."""
    return text in " ".join(pc.text())


def refusal(folder, *units, **scenario):
    """Return the error message for a wrong scenario, without the folder."""
    with pytest.raises(retro.BadFile) as caught:
        new_game(folder, *units, **scenario)
    return str(caught.value).removeprefix(f"{folder}{os.sep}")
