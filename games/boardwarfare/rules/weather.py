"""Seasons and weather, and what they leave of a unit's movement (BW-31, BW-43, BW-61 to BW-63, BW-80)."""

from games.boardwarfare.rules.state import TEAMS, Position, State, Unit, Weather
from games.boardwarfare.rules.stats import HELICOPTERS, MP, SEASONS

SEASON_TURNS = 7
SIGHT = {
    Weather.FAIR: 15,
    Weather.OVERCAST: 15,
    Weather.FOG: 3,
    Weather.RAIN: 8,
    Weather.SNOW: 4,
    Weather.DUST_STORM: 4,
}
_HEAVY = (Weather.RAIN, Weather.SNOW, Weather.DUST_STORM)


def season(position: Position) -> str:
    """Return the season of this turn."""
    chosen = position.settings.season
    return SEASONS[(position.round - 1) // SEASON_TURNS % len(SEASONS)] if chosen == "all" else chosen


def draw(state: State) -> None:
    """Roll the weather for this turn."""
    roll = state.dice.below(100)
    state.weather = Weather.FAIR
    for weather, chance in enumerate(state.figures.weather[SEASONS.index(season(state))], 1):
        if roll < chance:
            state.weather = Weather(weather)
            return
        roll -= chance


def _opens_the_game(position: Position, unit: Unit) -> bool:
    """Return whether this is Blue's first turn, in which it has half its MP and air points (BW-31)."""
    return position.round == 1 and unit.team == TEAMS[0]


def allowance(position: Position, unit: Unit) -> int:
    """Return a unit's MP for this turn, in fortieths."""
    mp = position.type_of(unit).move * MP
    if _opens_the_game(position, unit):
        mp //= 2
    if position.weather in _HEAVY:
        mp //= 2
    if unit.rallying:
        mp //= 2
    return mp


def air_range(position: Position, unit: Unit) -> int:
    """Return how many hexes a unit can fly in this turn's weather."""
    flies = position.weather == Weather.FAIR or (position.weather == Weather.OVERCAST and unit.kind in HELICOPTERS)
    if not flies or unit.morale:
        return 0
    points = position.type_of(unit).air * MP
    if _opens_the_game(position, unit):
        points //= 2
    return points // position.figures.air_cost
