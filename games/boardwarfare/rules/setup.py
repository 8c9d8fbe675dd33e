"""A new game: the map, the settings, and each team's first points (BW-20 to BW-23, BW-55)."""

import msgspec

from formats import boardwarfare
from formats.boardwarfare import HEXES, MINES
from formats.files import Files
from games.boardwarfare import options
from games.boardwarfare.rules import figures, losses, purchase, sight, weather
from games.boardwarfare.rules.state import TEAMS, Art, Ground, Settings, Side, State, Weather
from retro.rules.dice import Dice
from retro.rules.game import Setup
from retro.rules.players import COMPUTER, HUMAN


def settings(setup: Setup) -> Settings:
    """Every level counts as the computer, but `random` gets a person's army, and plays in the fog."""
    given = {o.name: o.values[0] for o in options.RULE_OPTIONS if isinstance(o.values, tuple)}
    chosen = {**given, options.AIRCRAFT.name: False, options.TURNS.name: options.USUAL_TURNS, **setup.options}
    computers = [name.startswith(COMPUTER) for name in setup.players] or [False, False]
    start, alike, later = purchase.SKILLS[str(chosen[options.SKILL.name])]
    derived = {
        "armies": [alike if computers[0] == computers[1] else start[computer] for computer in computers],
        "reinforcements": [later[computer] for computer in computers],
        "asked": setup.players.index(HUMAN) + 1 if HUMAN in setup.players else 0,
        "sight": "off" if all(computers) else chosen[options.SIGHT.name],
    }
    return msgspec.convert(chosen | derived, Settings)


def first_state(setup: Setup, files: Files) -> State:
    map_, chosen = boardwarfare.parse(files.read(setup.file), setup.file), settings(setup)
    mined = bytes(bool(marks & MINES) for marks in map_.marks)
    drawn = Ground(map_.roads, map_.works, mined)
    state = State(
        figures=figures.load(setup.own, chosen.climate) if setup.own else figures.bundled(chosen.climate),
        settings=chosen,
        terrain=map_.terrain,
        cities=bytes(HEXES),
        ground=Ground(map_.roads, map_.works, bytes(mine * losses.MINE_CHARGES for mine in mined)),
        units=(),
        round=1,
        weather=Weather.FAIR,
        to_move=TEAMS[0],
        phase="purchase",
        history=(),
        winners=None,
        art=Art(map_.title, map_.labels),
        marks=map_.marks,
        drawn=drawn,
        sides=[Side(bytes(HEXES), drawn) for _ in TEAMS],
        dice=Dice.seeded(setup.seed, "rules"),
    )
    for team in TEAMS:
        state.side(team).points = purchase.points_for(state, team, chosen.armies[team - 1])
    weather.draw(state)
    sight.refresh(state)
    return state
