"""Board Warfare behind the protocol that all games share."""

import copy
from collections.abc import Mapping, Sequence

from formats.boardwarfare import Map
from formats.files import Files
from games.boardwarfare.rules import actions, orders, sight
from games.boardwarfare.rules.actions import Action, Buy, Done
from games.boardwarfare.rules.events import Event
from games.boardwarfare.rules.figures import Kind
from games.boardwarfare.rules.setup import first_state
from games.boardwarfare.rules.state import TEAMS, State, View
from retro.rules.game import Game, Setup


class BoardWarfare(Game[State, View, Action, Event]):
    name = "boardwarfare"
    seat_counts = range(len(TEAMS), len(TEAMS) + 1)
    state_type = State

    @classmethod
    def first_state(cls, setup: Setup, files: Files) -> State:
        return first_state(setup, files)

    @property
    def seats(self) -> int:
        return len(TEAMS)

    def view(self, seat: int) -> View:
        return sight.view(self.state, seat)

    @staticmethod
    def legal_by_verb(view: View) -> Mapping[str, Sequence[Action]]:
        return orders.legal_by_verb(view)

    @staticmethod
    def parse(line: str) -> Action:
        return actions.parse(line)

    def end_of_phase(self) -> Action:
        state = self.state
        must_buy = state.phase == "purchase" and state.round == 1 and not state.side(state.to_move).basket
        return Buy(Kind.INFANTRY) if must_buy else Done()

    def seen_by(self, seat: int, events: Sequence[Event]) -> Sequence[Event]:
        # Who else saw it is itself a secret.
        return [Event(event.what, (seat,)) for event in events if seat in event.witnesses]

    def first_map(self) -> Map:
        """The map as it was before play changed it."""
        state = self.state
        return Map(state.terrain, state.drawn.roads, state.drawn.works, state.marks, state.art.title, state.art.labels)

    def _apply(self, action: Action) -> Sequence[Event]:
        return orders.apply(self.state, action)

    def _copy_state(self) -> State:
        state = copy.copy(self.state)
        state.sides, state.dice = [copy.copy(side) for side in state.sides], state.dice.copy()
        return state

    @classmethod
    def _check(cls, state: State) -> None:
        state.check()
