"""Seasons and weather, and what they leave of a unit's movement (BW-31, BW-43, BW-61 to BW-63, BW-80)."""

from games.boardwarfare.rules.figures import HELICOPTERS, MP, SEASONS
from games.boardwarfare.rules.state import TEAMS, Position, State, Unit, Weather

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
    chosen = position.settings.season
    return SEASONS[(position.round - 1) // SEASON_TURNS % len(SEASONS)] if chosen == "all" else chosen


def draw(state: State) -> None:
    roll, state.weather = state.dice.below(100), Weather.FAIR
    for weather, chance in enumerate(state.figures.weather[SEASONS.index(season(state))], 1):
        if 0 <= roll < chance:
            state.weather = Weather(weather)
        roll -= chance


def _opens_the_game(position: Position, unit: Unit) -> bool:
    return position.round == 1 and unit.team == TEAMS[0]


def allowance(position: Position, unit: Unit) -> int:
    """Its MP for this turn."""
    halvings = _opens_the_game(position, unit) + (position.weather in _HEAVY) + unit.rallying
    return position.type_of(unit).move * MP >> halvings


def air_range(position: Position, unit: Unit) -> int:
    """The hexes that it can fly in this turn's weather."""
    flies = position.weather == Weather.FAIR or (position.weather == Weather.OVERCAST and unit.kind in HELICOPTERS)
    points = position.type_of(unit).air * MP >> _opens_the_game(position, unit)
    return points // position.figures.air_cost if flies and not unit.morale else 0
