"""Tests against the manual's table of results and its numerical examples."""

import json
from fractions import Fraction

import numpy as np
import pytest

from formats.boardwarfare import FORT, Terrain, slot_file
from games.boardwarfare.art import markers, theme
from games.boardwarfare.art.geometry import SYMBOL_SIZE
from games.boardwarfare.rules import combat, ground, losses, missions, weather
from games.boardwarfare.rules.state import Morale
from games.boardwarfare.rules.stats import MP, Kind, bundled
from tests.games.boardwarfare.positions import (
    around,
    at,
    blue,
    edit_stats,
    fight,
    fix_dice,
    layer,
    play,
    position,
    red,
    refusal,
    skip_to,
    unit,
)
from tests.support import ROOT

VECTORS = ROOT / "tests" / "vectors" / "boardwarfare"
EXAMPLES = json.loads((VECTORS / "worked_examples.json").read_text("utf-8"))["examples"]
TABLE = {combat.odds_text(n): row for n, row in enumerate(bundled("temperate").odds)}


def kind(title):
    return {kind.title: kind for kind in Kind}[title]


def attack_at_distance(given):
    game = edit_stats(
        position(blue(Kind.INFANTRY, 5, 0), red(Kind.INFANTRY, 5, given["distance"])),
        Kind.INFANTRY,
        range=given["range"],
        attack=given["attack"],
    )
    return {"effective_attack": combat.attack(game.state, *game.state.units)}


def loss(given):
    return {"strength": given["strength"] - losses.share(given["strength"], given["loss_percent"])}


def entry(given):
    mover, terrain = kind(given["unit"]), Terrain[given["terrain"].upper()]
    game = position(blue(mover, 5, 5), terrain={(5, 6): terrain}, bundled=True)
    if "move" in given:
        edit_stats(game, mover, {terrain: given["edited_entry_cost"]}, move=given["move"])
    return {
        "entry_cost": game.state.figures.of(1, mover).entry[terrain] / MP,
        "can_enter": not refusal(game, "move 5,5 5,6"),
    }


def passing(given):
    game = position(blue(Kind.INFANTRY, 5, 5), blue(Kind.INFANTRY, 5, 6))
    game.apply("move 5,5 5,7")
    return {"extra_cost": (2 * MP - unit(game, 5, 7).mp) / MP / given["friends_passed"]}


def strength_bar(given):
    def bar(strength):
        face = markers.marker(np.full((SYMBOL_SIZE,) * 2, theme.WHITE, np.uint8), 1, strength, Morale.STEADY, False)
        return (face[1, 1:-1] == theme.YELLOW).mean()

    assert bar(given["strength"] - 1) < bar(given["strength"])
    return {"share_of_marker_width": bar(given["strength"])}


def flight(given):
    flier = kind(given["unit"])
    game = position(
        blue(flier, 5, 0), terrain={(5, 0): Terrain[given.get("starts_on", "clear").upper()]}, turn=1, bundled=True
    )
    if given["turn"] == 2:
        skip_to(game, 1)
    points = weather.air_range(game.state, unit(game, 5, 0))
    game.apply("fly 5,0 5,39")
    return {"air_points": points, "cost_per_hex": points / (game.state.army(1)[0].hex // 60)}


def high_odds(given):
    cells = [TABLE[given["odds"]][die - 1] for die in given["die"]]
    return {
        "defender_retreats_on_every_roll": all(cell[3] < 0 for cell in cells),
        "defender_loss_percent_on_every_roll": min(cell[1] for cell in cells),
    }


def retreat(given):
    friends = [red(Kind.SUPPLY, *place) for place in around(5, 6) if place != (5, 7)]
    units = blue(Kind.FIELD_ARTILLERY, 5, 2), red(kind(given["unit"]), 5, 6), *friends
    game = position(*units, terrain={(5, 7): Terrain[given["only_empty_neighbour"].upper()]}, phase="targeting")
    fight(game, "5,2 5,6", die=3)
    return {"eliminated": len(game.state.army(2)) == len(friends)}


def defence(given):
    defender = blue(kind(given.get("unit", "Infantry")), 5, 5, strength=given["strength"])
    game = position(defender, works={(5, 5): FORT if given.get("fortified") else 0})
    return {"defence": combat.defence_against_ground(game.state, unit(game, 5, 5))}


def anti_tank(given):
    game = position(
        blue(kind(given["unit"]), 5, 0, strength=given["attack"]), red(kind(given["target"]), 5, given["distance"])
    )
    return {"effective_attack": combat.attack(game.state, *game.state.units)}


def attack_after_loss(given):
    game = position(blue(Kind.MARINE, 5, 5, strength=given["starting_defence"] - given["strength_lost"]))
    edit_stats(game, Kind.MARINE, attack=given["starting_attack"], defence=given["starting_defence"])
    return {"attack": combat.full_attack(game.state, unit(game, 5, 5))}


def bombardment(given):
    dice, odds = position().state.dice, (Fraction(given["attack"]), Fraction(given["defence"]))
    found = [missions.damage(100, *odds, dice) for _ in range(200)]
    return {"min_loss_percent": min(found), "max_loss_percent": max(found)}


def escort(given):
    # At 10% the loss is a tenth of the attack, so that is scaled by 10.
    interceptor = red(Kind.FIGHTER, 6, 3, strength=10 * given["interceptor_attack"])
    game = position(
        blue(Kind.MEDIUM_BOMBER, 5, 0, strength=100),
        blue(Kind.FIGHTER, 4, 0),
        red(Kind.MARINE, 5, 10),
        interceptor,
        phase="air",
    )
    play(fix_dice(game, damage=10), "target 5,0 5,10", "target 4,0 5,10", "done")
    return {"effective_attack": 100 - unit(game, 5, 0).strength}


def mines(given):
    mp = round((given.get("movement_after_entry", 3) + 1) * MP)
    game = fix_dice(position(blue(Kind.INFANTRY, 5, 5, mp=mp), blue(Kind.INFANTRY, 5, 7), mines=[(5, 6)]), mine=10)
    game.apply("move 5,5 5,6")
    left = unit(game, 5, 6).mp / MP
    if given.get("units_entered") == 2:
        play(game, "move 5,6 5,5", "move 5,7 5,6")
    return {"movement": left, "mines_remain": game.state.ground.mines[at(5, 6)] > 0}


def lake(given):
    water = [(5, 5), *around(5, 5)[: given["water_neighbours"]]]
    return {"lake": ground.is_lake(layer(dict.fromkeys(water, Terrain.WATER)), at(5, 5))}


def city_points(given):
    game = position(blue(Kind.INFANTRY, 5, 0), terrain={(5, y): Terrain.CITY for y in range(given["owned_city_hexes"])})
    skip_to(game, 1)
    return {"city_points": game.state.side(1).score}


BY_RULE = {
    "BW-2": entry,
    "BW-13": lake,
    "BW-31": flight,
    "BW-34": city_points,
    "BW-41": entry,
    "BW-42": passing,
    "BW-47": flight,
    "BW-71": attack_at_distance,
    "BW-72": defence,
    "BW-73": anti_tank,
    "BW-75": high_odds,
    "BW-77": lambda given: loss(given) if "loss_percent" in given else attack_after_loss(given),
    "BW-79": retreat,
    "BW-95": bombardment,
    "BW-98": escort,
    "BW-104": mines,
    "BW-125": strength_bar,
    "BW-160": lambda given: {"file": slot_file(given["slot"])},
}


@pytest.mark.parametrize(
    "example",
    [pytest.param(e, id=e["id"], marks=pytest.mark.rule(e["rule"])) for e in EXAMPLES],
)
def test_an_example(example):
    found = BY_RULE[example["rule"]](example["inputs"])
    assert {name: found[name] for name in example["expected"]} == example["expected"]


@pytest.mark.rule("BW-75")
def test_the_table_of_results():
    rows = json.loads((VECTORS / "odds_table.json").read_text("utf-8"))["rows"]
    assert {odds: [list(cell) for cell in row] for odds, row in TABLE.items()} == rows


@pytest.mark.rule("BW-160")
def test_there_are_eight_slots():
    assert slot_file(8) == "savegame.08"
    with pytest.raises(ValueError, match="1 to 8"):
        slot_file(9)
