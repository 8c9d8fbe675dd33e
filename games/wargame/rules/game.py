"""WAR GAME behind the protocol that all games share."""

import copy
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from formats import wargame
from formats.errors import BadFile
from formats.files import Files
from games.wargame.options import BY_FORCES, CHOSEN_DEAL, DEAL, DEFAULT_TURNS, TURNS, VICTORY
from games.wargame.rules import actions, deal, guess, play
from games.wargame.rules.actions import Action, Done
from games.wargame.rules.events import Event, seen_by
from games.wargame.rules.listing import ActionCache
from games.wargame.rules.state import CLAIMING_PHASES, SEATS, Player, State, Zone
from games.wargame.rules.view import View, ViewCache
from retro.rules.dice import Dice
from retro.rules.game import Game, Setup
from retro.rules.lazy import joined
from retro.rules.maps import steps_from


class WarGame(Game[State, View, Action, Event]):
    """One game of WAR GAME."""

    name = "wargame"
    seat_counts = SEATS
    state_type = State
    view_type = View

    def __init__(self, state: State, max_rounds: int | None = None, setup: Setup | None = None) -> None:
        super().__init__(state, max_rounds, setup)
        self._view_caches: dict[int, ViewCache] = {}
        self._action_cache = ActionCache()

    @classmethod
    def first_state(cls, setup: Setup, files: Files) -> State:
        """Read the map, and deal the zones or open the Zone Distributor."""
        art = files.read(setup.file)
        state = State(
            zones=_zones(wargame.parse(art, setup.file), setup),
            players=[Player() for _ in range(setup.seats)],
            turns=int(setup.options.get(TURNS.name, DEFAULT_TURNS)),
            victory="forces" if setup.options.get(VICTORY.name) == BY_FORCES else "zones",
            round=1,
            order_of_play=[],
            order=[],
            phase="capital",
            between_turns=False,
            winners=None,
            dice=Dice.seeded(setup.seed, "rules"),
            art=art,
        )
        if setup.options.get(DEAL.name) == CHOSEN_DEAL:
            state.order = deal.claiming_order(state)
        else:
            deal.at_random(state)
            deal.garrison_neutrals(state)
            play.begin_round(state)
        return state

    @property
    def seats(self) -> int:
        """The number of players, including those who are out."""
        return len(self.state.players)

    def view(self, seat: int) -> View:
        """Return what a seat may know."""
        self._check_seat(seat)
        if seat not in self._view_caches:
            self._view_caches[seat] = ViewCache(self.state, seat)
        return self._view_caches[seat].view(self.state)

    @staticmethod
    def legal_by_verb(view: View) -> Mapping[str, Sequence[Action]]:
        """Return the legal actions in a view, grouped by verb."""
        return ActionCache().by_verb(view)

    def legal_actions(self) -> Sequence[Action]:
        """Return the legal actions of the seat to move, reusing what still holds of the last list."""
        return [] if self.result else joined(self._action_cache.by_verb(self.view(self.to_move)).values())

    @staticmethod
    def parse(line: str) -> Action:
        """Return the action that a line stands for, or raise `IllegalAction`."""
        return actions.parse(line)

    def end_of_phase(self) -> Action:
        """Return Done, or the first free zone's claim in the Zone Distributor, which has no Done."""
        return self.legal_actions()[0] if self.phase in CLAIMING_PHASES else Done()

    def seen_by(self, seat: int, events: Sequence[Event]) -> Sequence[Event]:
        """Return those of the events that a seat may know of."""
        return seen_by(seat, events)

    def _apply(self, action: Action) -> Sequence[Event]:
        return play.apply(self.state, self.view(self.to_move), action)

    @classmethod
    def _state_from_view(cls, view: View, dice: Dice) -> State:
        return guess.state_from_view(view, dice)

    def _copy_state(self) -> State:
        state = copy.copy(self.state)
        state.zones = state.zones[:]
        state.order = state.order[:]
        state.order_of_play = state.order_of_play[:]
        state.players = [replace(player) for player in state.players]
        state.dice = state.dice.copy()
        return state

    @classmethod
    def _check(cls, state: State) -> None:
        state.check()


def _zones(map_: wargame.Map, setup: Setup) -> list[Zone]:
    """Return a map's zones, all neutral. Raise `BadFile` if they are too few, or one cannot be reached."""
    if len(map_.zones) < setup.seats:
        raise BadFile(setup.file, "", f"it has {len(map_.zones)} zones, too few for {setup.seats} players")
    reached = steps_from([zone.neighbours for zone in map_.zones], [0])
    for n, zone in enumerate(map_.zones):
        if n not in reached:
            raise BadFile(setup.file, f"at {zone.x},{zone.y}", "this zone cannot be reached; it needs a sea lane")
    return [Zone(zone.neighbours) for zone in map_.zones]
