"""Keys and clicks at random."""

import random

import pytest

from games.stratsys.screens.panel import Panel
from retro.toolkit.widgets import wrap
from tests.games.stratsys.scenarios import ROCK, WOODS, at, boot, press

KEYS = [
    *["Up", "Down", "Left", "Right", "Tab", "A", "Tab A", "Enter"] * 5,
    *["Esc", "Space", "Shift+Tab", "Backspace", "PageDown", "End", "F1", "Ctrl+S", "é"],
    *"CDFHLMNOQSVY12",
]


@pytest.mark.parametrize("steps", [300, pytest.param(5000, marks=pytest.mark.long)])
@pytest.mark.parametrize("players", ["human,human", "random,human"])
def test_nothing_crashes_and_all_instructions_fit_their_box(tmp_path, monkeypatch, players, steps):
    said, instruct = set(), Panel.instruct
    monkeypatch.setattr(Panel, "instruct", lambda panel, *what: (said.add(what[0]), instruct(panel, *what)))
    teams = [[(kind, x, kind) for kind in range(1, 7)] for x in (1, 4)]
    scenario = {"kings": False, "ground": {(2, 2): ROCK, (3, 4): WOODS}, "options": {"max_rounds": 6}}
    dice, pc = random.Random(players), None
    for _ in range(steps):
        if not pc or not pc.running:
            pc = boot(tmp_path, *teams, players=players, **scenario)
        act = dice.choice([pc.key] * 12 + [pc.click] * 4 + [pc.point, pc.rclick])
        if act == pc.key:
            press(pc, dice.choice(KEYS))
        elif dice.randrange(2):
            act(*at(dice.randint(1, 6), dice.randint(1, 7)))
        else:
            act(dice.randrange(640), dice.randrange(480))
    assert any(text.startswith("Target") for text in said), "it must get as far as aiming"
    assert max(len(wrap(text, 26)) for text in said) <= 5
