"""The rules, the computer and the purchase screen, with figures at the ends of their limits."""

import pytest
from msgspec.structs import replace

from formats.files import Folder
from games.boardwarfare import stats_file
from games.boardwarfare.computer import Computer
from games.boardwarfare.computer.levels import Easy, Hard
from games.boardwarfare.rules import stats
from games.boardwarfare.rules.game import BoardWarfare
from games.boardwarfare.rules.stats import TERRAINS, UNITS, WEATHER
from retro.rules import saves
from retro.rules.dice import Dice
from retro.rules.game import Setup
from retro.rules.match import Match
from retro.rules.players import RandomPlayer
from tests.games.boardwarfare.screens.driving import GameDriver
from tests.games.boardwarfare.stats_editor.driving import with_lines
from tests.games.boardwarfare.test_properties import melee, playing

pytestmark = pytest.mark.rule("BW-159")


def extremes(seed):
    """Return files of stats at their limits. Seeds 0 to 3 put each file wholly at one end, and the others mix."""
    dice, own = Dice.seeded(seed, "figures"), {}
    for n, layout in enumerate((UNITS, TERRAINS)):
        high = (0, 4)[seed >> n & 1] if seed < 4 else 1 + dice.below(3)
        lines = {
            name: tuple(figure.most if dice.below(4) < high else figure.least for figure in line)
            for name, line in layout.lines.items()
        }
        own[layout.file] = with_lines(layout, **lines)
    certain = {name: dice.below(10) for name in WEATHER.lines}
    lines = {name: tuple(100 if n == kind else 0 for n in range(5)) for name, kind in certain.items()}
    return own | {WEATHER.file: stats_file.rewrite(WEATHER, stats.bundled_file(WEATHER.file), lines)}


def new_game(own, seed, players, **options):
    setup = Setup("VALLEY.BWM", True, seed, 2, {"aircraft": True, **options}, players, own)
    return BoardWarfare.new(setup, Folder(stats.DATA))


def in_contact(seed):
    game, dice = melee(seed, sight_rule=("standard", "alternative")[seed % 2])
    state = game.state
    state.figures = stats.load(extremes(seed), state.settings.climate)
    typed = [(unit, state.type_of(unit)) for unit in state.units]
    state.units = tuple(replace(unit, strength=its.defence, mp=its.move * stats.MP) for unit, its in typed)
    return game, dice


def check(game):
    assert len(game.state.by_hex()) == len(game.state.units)
    assert all(0 < unit.strength <= game.state.type_of(unit).defence for unit in game.state.units)
    assert BoardWarfare.restore(saves.unpack(saves.pack(game.to_save()), "SAVE"), "SAVE").state == game.state


def play(game, players, rounds):
    """Play so many rounds. An illegal action raises, and nobody may need the limit on a phase's actions."""
    match, phase, count = Match(game, players), None, 0
    while not game.result and game.round <= rounds:
        now = game.round, game.to_move, game.phase
        if now != phase:
            check(game)
        count = count + 1 if now == phase else 0
        phase = now
        assert count < 1000
        game.apply(match.choose())


def seeds(quick, long):
    return [*quick, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(long) if seed not in quick)]


@pytest.mark.parametrize("seed", seeds([0, 1, 2, 3, 4], 30))
def test_the_rules_hold_in_random_play(seed):
    game, dice = in_contact(seed)
    for action in playing(game, dice, per_phase=4):
        game.apply(action)
    check(game)
    assert game.result or game.round > 4


@pytest.mark.parametrize("seed", seeds([0, 5], 30))
def test_the_computer_fights_legally(seed):
    game, _ = in_contact(seed)
    play(game, [Computer(Dice(seed)), Computer(Dice(seed + 1))], rounds=4)


@pytest.mark.long
@pytest.mark.parametrize("seed", seeds([1], 8))
def test_the_other_levels_fight_legally(seed):
    game, _ = in_contact(seed)
    hard, easy = Hard(Dice(seed)), Easy(Dice(seed))
    play(game, [hard, easy] if seed % 2 else [easy, hard], rounds=4)


@pytest.mark.parametrize("seed", seeds([2], 12))
def test_the_computer_buys_an_army_and_marches(seed):
    game = new_game(extremes(seed), seed, ("computer", "random"), skill="rookie")
    players = [Computer(Dice(seed)), RandomPlayer(BoardWarfare.legal_by_verb, Dice(seed))]
    play(game, players, rounds=1)
    assert game.state.army(1)
    play(game, players, rounds=5)


@pytest.mark.parametrize("seed", seeds([0, 1, 4], 12))
def test_the_purchase_screen_suggests_an_army(seed, tmp_path):
    driver = GameDriver.at(new_game(extremes(seed), seed, ("human", "human"), skill="rookie"), tmp_path, "human,human")
    if "Suggest an army" not in driver.pc.text():
        driver.pc.key("Enter")
    driver.pc.key("S")
    side = driver.game.state.side(1)
    assert 0 < len(side.basket) <= 110
    assert side.points >= 0
