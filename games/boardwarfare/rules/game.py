"""Board Warfare behind the protocol that all games share, and the state in which a game begins (BW-20 to BW-23)."""

import copy
from collections.abc import Mapping, Sequence

import msgspec

from formats import boardwarfare
from formats.boardwarfare import HEXES, MINES, Map
from formats.files import Files
from games.boardwarfare import options
from games.boardwarfare.rules import actions, guess, losses, play, purchase, sight, undo, weather
from games.boardwarfare.rules.actions import Action, Buy, Done
from games.boardwarfare.rules.events import Event
from games.boardwarfare.rules.state import GUIDED_SKILL, TEAMS, Art, Ground, Settings, Side, State, View, Weather
from games.boardwarfare.rules.stats import Kind, bundled, load
from retro.rules.dice import Dice
from retro.rules.game import Game, Setup
from retro.rules.players import HUMAN, SeatKind, seat_kind

_GUIDED_SETTINGS = {
    "skill": GUIDED_SKILL,
    "armies": [7, 3],
    "reinforcements": [0, 0],
    "sight": "off",
    "climate": "temperate",
    "season": "summer",
    "aircraft": False,
    "turns": 6,
}


class BoardWarfare(Game[State, View, Action, Event]):
    """One game of Board Warfare."""

    name = "boardwarfare"
    seat_counts = range(len(TEAMS), len(TEAMS) + 1)
    state_type = State
    view_type = View

    @classmethod
    def first_state(cls, setup: Setup, files: Files) -> State:
        """Read the map and set a game up, at Blue's first purchase."""
        return _first_state(setup, files)

    @property
    def seats(self) -> int:
        """The number of teams, which is always two."""
        return len(TEAMS)

    def view(self, seat: int) -> View:
        """Return what a seat may know."""
        self._check_seat(seat)
        return sight.view(self.state, seat)

    @staticmethod
    def legal_by_verb(view: View) -> Mapping[str, Sequence[Action]]:
        """Return the legal actions of the team to move, grouped by verb."""
        return play.legal_by_verb(view)

    @staticmethod
    def parse(line: str) -> Action:
        """Return the action that a line stands for, or raise `IllegalAction`."""
        return actions.parse(line)

    def end_of_phase(self) -> Action:
        """Return `Done`, or a purchase if the team may not end the phase without one."""
        state = self.state
        must_buy = state.phase == "purchase" and state.round == 1 and not state.side(state.to_move).basket
        return Buy(Kind.INFANTRY) if must_buy else Done()

    def seen_by(self, seat: int, events: Sequence[Event]) -> Sequence[Event]:
        """Return the events that a seat witnessed."""
        # Who else saw it is itself a secret.
        return [Event(event.what, (seat,)) for event in events if seat in event.witnesses]

    @staticmethod
    def is_undoable(view: View, action: Action) -> bool:
        """Return whether a person may take an action back."""
        return undo.is_undoable(view, action)

    def first_map(self) -> Map:
        """Return the map as it was before play changed it."""
        state = self.state
        return Map(state.terrain, state.drawn.roads, state.drawn.works, state.marks, state.art.title, state.art.labels)

    def _apply(self, action: Action) -> Sequence[Event]:
        return play.apply(self.state, action)

    @classmethod
    def _state_from_view(cls, view: View, dice: Dice) -> State:
        return guess.state_from_view(view, dice)

    def _copy_state(self) -> State:
        state = copy.copy(self.state)
        state.sides = [copy.copy(side) for side in state.sides]
        state.dice = state.dice.copy()
        return state

    @classmethod
    def _check(cls, state: State) -> None:
        state.check()


def _settings(setup: Setup) -> Settings:
    """Work out the settings from the options and from who plays.

    Every level counts as the computer, but `random` gets a person's army, and plays in the fog (BW-20, BW-55).
    """
    defaults = {o.name: o.values[0] for o in options.RULE_OPTIONS if isinstance(o.values, tuple)}
    chosen = {**defaults, options.AIRCRAFT.name: False, options.TURNS.name: options.DEFAULT_TURNS, **setup.options}
    computers = [seat_kind(label) is SeatKind.COMPUTER for label in setup.players] or [False, False]
    skill = purchase.SKILLS[str(chosen[options.SKILL.name])]
    allowances = [skill.computer if computer else skill.person for computer in computers]
    alike = computers[0] == computers[1]
    derived = {
        "armies": [skill.start_if_alike if alike else allowance.start for allowance in allowances],
        "reinforcements": [allowance.reinforcements for allowance in allowances],
        "asked": setup.players.index(HUMAN) + 1 if HUMAN in setup.players else 0,
        "sight": "off" if all(computers) else chosen[options.SIGHT.name],
    }
    if chosen.get(options.GUIDED.name):
        derived |= _GUIDED_SETTINGS
    return msgspec.convert(chosen | derived, Settings)


def _first_state(setup: Setup, files: Files) -> State:
    map_ = boardwarfare.parse(files.read(setup.file), setup.file)
    chosen = _settings(setup)
    mined = bytes(bool(marks & MINES) for marks in map_.marks)
    drawn = Ground(map_.roads, map_.works, mined)
    state = State(
        figures=load(setup.own, chosen.climate) if setup.own else bundled(chosen.climate),
        settings=chosen,
        terrain=map_.terrain,
        cities=bytes(HEXES),
        ground=Ground(map_.roads, map_.works, bytes(losses.MINE_CHARGES if mine else 0 for mine in mined)),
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
