"""WAR GAME behind the protocol that all games share."""

import copy
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from formats import wargame
from formats.errors import BadFile
from formats.files import Files
from games.wargame.options import BY_FORCES, CHOSEN, DEAL, TURNS, USUAL_TURNS, VICTORY
from games.wargame.rules import actions, deal, play
from games.wargame.rules.actions import Action, Done
from games.wargame.rules.events import Event, seen_by
from games.wargame.rules.listing import Listing
from games.wargame.rules.state import SEATS, Player, State, Zone
from games.wargame.rules.view import Lookout, View
from retro.rules.dice import Dice
from retro.rules.game import Game, Setup
from retro.rules.lazy import joined
from retro.rules.maps import steps_from


class WarGame(Game[State, View, Action, Event]):
    name = "wargame"
    seat_counts = SEATS
    state_type = State

    def __init__(self, state: State, max_rounds: int | None = None, setup: Setup | None = None) -> None:
        super().__init__(state, max_rounds, setup)
        self._lookouts: dict[int, Lookout] = {}
        self._listing = Listing()

    @classmethod
    def first_state(cls, setup: Setup, files: Files) -> State:
        art = files.read(setup.file)
        state = State(
            zones=_zones(wargame.parse(art, setup.file), setup),
            players=[Player() for _ in range(setup.seats)],
            turns=int(setup.options.get(TURNS.name, USUAL_TURNS)),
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
        if setup.options.get(DEAL.name) == CHOSEN:
            state.order = deal.claiming_order(state)
        else:
            deal.at_random(state)
            deal.garrison_neutrals(state)
            play.begin_round(state)
        return state

    @property
    def seats(self) -> int:
        return len(self.state.players)

    def view(self, seat: int) -> View:
        if seat not in self._lookouts:
            self._lookouts[seat] = Lookout(self.state, seat)
        return self._lookouts[seat].view(self.state)

    def standings(self) -> list[play.Standing]:
        """For the rankings of WG-8. They tell of hidden troops, so no view holds them."""
        return play.standings(self.state)

    @staticmethod
    def legal_by_verb(view: View) -> Mapping[str, Sequence[Action]]:
        return Listing().by_verb(view)

    def legal_actions(self) -> Sequence[Action]:
        return [] if self.result else joined(self._listing.by_verb(self.view(self.to_move)).values())

    @staticmethod
    def parse(line: str) -> Action:
        return actions.parse(line)

    def end_of_phase(self) -> Action:
        return self.legal_actions()[0] if self.phase in ("capital", "claim") else Done()

    def seen_by(self, seat: int, events: Sequence[Event]) -> Sequence[Event]:
        return seen_by(seat, events)

    def _apply(self, action: Action) -> Sequence[Event]:
        return play.apply(self.state, self.view(self.to_move), action)

    def _copy_state(self) -> State:
        state = copy.copy(self.state)
        state.zones, state.order, state.order_of_play = state.zones[:], state.order[:], state.order_of_play[:]
        state.players = [replace(player) for player in state.players]
        state.dice = state.dice.copy()
        return state

    @classmethod
    def _check(cls, state: State) -> None:
        state.check()


def _zones(map_: wargame.Map, setup: Setup) -> list[Zone]:
    if len(map_.zones) < setup.seats:
        raise BadFile(setup.file, "", f"it has {len(map_.zones)} zones, too few for {setup.seats} players")
    reached = steps_from([zone.neighbours for zone in map_.zones], [0])
    for n, zone in enumerate(map_.zones):
        if n not in reached:
            raise BadFile(setup.file, f"at {zone.x},{zone.y}", "this zone cannot be reached; it needs a sea lane")
    return [Zone(zone.neighbours) for zone in map_.zones]
