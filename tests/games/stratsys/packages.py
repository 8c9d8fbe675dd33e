"""Makes scenarios in layouts that the original's files could have, from the art of the bundled ones.

The writers here share no code with the reader.
"""

import random
from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np

import retro
from games.stratsys.port import PORT

SCENARIOS = sorted(path.name for path in PORT.data.glob("*.SCN"))
REAL_COUNTS = range(1000, 1032)
"""An original icon file has 3,093 to 3,202 bytes: at most 1,031 numbers, at a digit and a line end each."""


class Form(NamedTuple):
    """An icon file's layout. With `across` 1 the icons come one after another."""

    side: int
    across: int
    down: int
    line: int = 0
    margin: int = 0
    header: int = 0
    before_each: int = 0
    after_each: int = 0
    trailer: int = 0

    @property
    def count(self):
        return self.across * self.down

    def sheet_size(self):
        return [n * (self.side + self.line) - self.line + self.margin for n in (self.across, self.down)]

    @property
    def numbers(self):
        width, height = self.sheet_size()
        return self.header + width * height + (self.before_each + self.after_each) * self.count + self.trailer


class Package(NamedTuple):
    files: dict
    form: Form
    ground: np.ndarray
    units: np.ndarray
    squares: np.ndarray
    types: list


def any_form(dice, counts=REAL_COUNTS):
    """Return a random layout. Each arrangement is as likely as the others, however many forms it has."""
    arrangement = dice.choice(["sequence", "records", "sheet", "lines"])
    while True:
        side = dice.randint(8, 16)
        ends = {"header": dice.choice([0, 1, 2, 2, 3, 4, 6, 30]), "trailer": dice.choice([0, 0, 0, 1, 2, 6, 10, 30])}
        if arrangement == "sequence":
            form = Form(side, 1, dice.randint(6, 24), **ends)
        elif arrangement == "records":
            each = {dice.choice(["before_each", "after_each"]): dice.randint(1, 5)}
            form = Form(side, 1, dice.randint(6, 24), **ends, **each)
        else:
            line = int(arrangement == "lines")
            form = Form(side, dice.randint(2, 12), dice.randint(1, 8), line, dice.choice([0, 0, 0, 1, 2]), **ends)
        if form.numbers in counts and 6 <= form.count <= 32:
            return form


def resized(icons, side):
    at = (2 * np.arange(side) + 1) * icons.shape[1] // (2 * side)
    return icons[:, at][:, :, at]


def icon_numbers(icons, form, columns, dice):
    width, height = form.sheet_size()
    if form.across == 1:
        numbers = []
        for n, icon in enumerate(icons):
            extra = [[form.side] * 5, [n % 3, 0, 1, dice.randint(0, 9), 2]][form.header % 2]
            numbers += extra[: form.before_each] + (icon.T if columns else icon).ravel().tolist()
            numbers += extra[: form.after_each]
        sizes = [form.side, form.side, form.count]
    else:
        sheet = np.full((height, width), 8 if form.line else 0)
        edge = int(form.line and form.margin == 2)
        for n, icon in enumerate(icons):
            top, left = (edge + at * (form.side + form.line) for at in divmod(n, form.across))
            sheet[top : top + form.side, left : left + form.side] = icon
        numbers, sizes = (sheet.T if columns else sheet).ravel().tolist(), [width, height, form.count]
    others = [dice.randint(0, 3) for _ in range(60)]
    header = sizes[: form.header] + others[: max(0, form.header - 3)] if form.header < 30 else others[:30]
    return header + numbers + others[30 : 30 + form.trailer]


def figure_lines(types, style):
    lines = []
    for name, *figures in types:
        row = " ".join(map(str, figures))
        lines += [[name, *figures], [*figures, name], [name, row], [row, name], [f"{name} {row}"]][style]
    return lines


@cache
def bundled(scenario):
    return retro.new_game("stratsys", scenario, seed=1).state


def make(seed, counts=REAL_COUNTS, art=None, form=None):
    """Return a seeded package. `art` gives other ground and unit icons, from the dice, a count and a size."""
    dice = random.Random(seed)
    form, state = form or any_form(dice, counts), bundled(SCENARIOS[seed % len(SCENARIOS)])
    columns, base = dice.random() < 0.5, dice.randint(0, 1)
    # The commonest icons are kept, and each other square gets the nearest of them.
    tiles = np.frombuffer(b"".join(state.art.background), np.uint8).reshape(-1, 10, 10)
    kept = sorted(icon for icon, _ in Counter(state.art.map).most_common(min(form.count, 10 - base)))
    nearest = [min(range(len(kept)), key=lambda n: (tiles[kept[n]] != tile).sum()) for tile in tiles]
    squares = np.array([nearest[icon] for icon in state.art.map]).reshape(40, 40)
    unused = [icon for icon in range(16) if icon not in kept] if dice.random() < 0.5 else []
    ground, units = np.zeros((2, form.count, form.side, form.side), np.uint8)
    drawn = (kept + unused)[: form.count]
    ground[: len(drawn)] = resized(tiles[drawn], form.side)
    units[:6] = resized(np.frombuffer(b"".join(state.art.icons[0]), np.uint8).reshape(-1, 10, 10), form.side)[
        : form.count
    ]
    if art:
        ground[: len(drawn)], units[:6] = art(dice, len(drawn), form.side), art(dice, 6, form.side)
    types = [
        (name, each.attack, each.defence, each.speed, each.range, each.rank)
        for name, each in zip(state.art.names[0], state.figures[0], strict=True)
    ]
    header, trailer = dice.choice(
        [([40, 40], []), ([40, 40], []), ([39, 39], []), ([], [40, 40]), ([], []), ([40], [])]
    )
    script = ["Made up", 1, "land.map", 2, "land.dat", 8, "army.dat", 10, "army.unt"]
    for colour, *levels in state.art.palette:
        script += [11, colour, " ".join(map(str, levels))]
    for team, code in ((1, 6), (2, 5)):
        script += [code, *(line for unit in state.team(team) for line in (unit.type, f"{unit.x} {unit.y}")), 0]
    pad, end = dice.choice([1, 1, 1, 4]), dice.choice(["", "\x1a"])
    contents = {
        "WAR.SCN": script,
        "LAND.MAP": header + ((squares.T if columns else squares) + base).ravel().tolist() + trailer,
        "LAND.DAT": icon_numbers(ground, form, columns, dice),
        "ARMY.DAT": icon_numbers(units, form, columns, dice),
        "ARMY.UNT": figure_lines(types, dice.randrange(5)),
    }
    files = {name: ("".join(f"{item:{pad}}\r\n" for item in lines) + end).encode() for name, lines in contents.items()}
    return Package(files, form, ground, units, squares, types)
