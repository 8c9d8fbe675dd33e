"""Finds why a scenario could not be played to a win: a team has no leader, or cannot get at the enemy's.

Every unit can pay for any step in a turn (SS-4, SS-5), so only impassable ground limits where it gets in the end.
Units are not counted as obstacles, since they move and fall.
"""

from functools import lru_cache

from formats.stratsys.scenario import MAP_SIDE
from games.stratsys.computer import areas
from games.stratsys.computer.areas import Area
from games.stratsys.rules import play
from games.stratsys.rules.state import IMPASSABLE, LEADER, LEADER_RANGE, TEAMS, Position, Square, Unit, enemy_of

_Regions = dict[Unit, Area]
"""The squares that each of some units can ever stand on."""


def leaderless(position: Position) -> list[str]:
    """Return a sentence for each team that has no leader."""
    return [f"Team {team} has no leader (a unit of rank 1)." for team in TEAMS if not position.ranked(team, LEADER)]


def out_of_reach(position: Position) -> list[str]:
    """Say that the armies cannot meet, or else why each team that cannot win cannot. Say nothing without leaders."""
    if leaderless(position):
        return []
    regions = _regions(position)
    pairs = ((unit, target) for unit in regions for target in regions if unit.team != target.team)
    if not any(_can_attack(position, regions, unit, target) for unit, target in pairs):
        return ["The armies cannot meet: no unit can ever attack an enemy."]
    reasons = {team: _why_no_win(position, regions, team) for team in TEAMS}
    return [f"Team {team} cannot win: {reason}." for team, reason in reasons.items() if reason]


def _why_no_win(position: Position, regions: _Regions, team: int) -> str:
    """Return why a team can never destroy one of the enemy's leaders, or "" if it can destroy them all (SS-1)."""
    for leader in position.ranked(enemy_of(team), LEADER):
        attackers = [unit for unit in regions if unit.team == team and _can_attack(position, regions, unit, leader)]
        if not attackers:
            return f"no attacker can get beside the leader at {leader.x},{leader.y}"
        if not any(play.chance(position, unit, leader) for unit in attackers):
            return f"no unit that reaches the leader at {leader.x},{leader.y} can hit it"
    return ""


def _can_attack(position: Position, regions: _Regions, unit: Unit, target: Unit) -> bool:
    """Tell whether two units can come near enough for the first to attack the second (SS-9)."""
    distance = position.figures_of(unit).range
    if position.figures_of(target).rank == LEADER:
        distance = min(distance, LEADER_RANGE)
    return distance > 0 and bool(_within(regions[unit], distance) & regions[target])


def _regions(position: Position) -> _Regions:
    """Return where the units can go. Of those that are alike in team, type and region, only one soldier is kept."""
    passable = _passable(position.ground)
    found: list[Area] = []
    regions: _Regions = {}
    kinds = set()
    for unit in position.units:
        # A unit on impassable ground may step off to any side (SS-36), so its region is not shared.
        region = next((area for area in found if area & areas.only(unit.square)), 0) or _flooded(unit.square, passable)
        if region & passable == region and region not in found:
            found.append(region)
        kind = unit.team, unit.type, region
        if kind not in kinds or position.figures_of(unit).rank == LEADER:
            kinds.add(kind)
            regions[unit] = region
    return regions


@lru_cache(maxsize=1)
def _passable(ground: bytes) -> Area:
    squares = ((at % MAP_SIDE + 1, at // MAP_SIDE + 1) for at, kind in enumerate(ground) if kind != IMPASSABLE)
    return sum(map(areas.only, squares))


def _flooded(start: Square, passable: Area) -> Area:
    region = areas.only(start)
    while (wider := region | areas.beside(region) & passable) != region:
        region = wider
    return region


@lru_cache(maxsize=512)
def _within(area: Area, distance: int) -> Area:
    """Return the squares that are at most `distance` from an area, as range is measured (SS-10)."""
    for _ in range(min(distance, MAP_SIDE)):
        area = areas.widened(area)
    return area
