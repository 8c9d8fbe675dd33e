"""The rules of StratSys, behind the `Game` protocol that all games share."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any

from formats.files import Files
from formats.stratsys.layout import OWN_ICON_SIDE
from games.stratsys.rules import actions, play, scenario
from games.stratsys.rules.actions import Action, Event, Move, Skip, TurnBegan
from games.stratsys.rules.state import TEAMS, State, View
from retro.rules.dice import Dice
from retro.rules.game import Game, Setup


class StratSys(Game[State, View, Action, Event]):
    """A game of StratSys between two teams."""

    name = "stratsys"
    seat_counts = range(len(TEAMS), len(TEAMS) + 1)
    state_type = State
    view_type = View
    state_version = 2

    @classmethod
    def first_state(cls, setup: Setup, files: Files) -> State:
        """Load the setup's scenario and return its starting state."""
        return scenario.load(setup.file, files, Dice.seeded(setup.seed, "rules"))

    @classmethod
    def _migrate(cls, state: Any, version: int) -> Any:
        """Bring a saved state of version 1, whose icons were all of our own size, up to date."""
        if version != 1:
            return super()._migrate(state, version)
        if isinstance(state, dict) and isinstance(state.get("art"), dict):
            state["art"] |= {"icon_size": (OWN_ICON_SIDE, OWN_ICON_SIDE), "guessed": ()}
        return state

    @property
    def seats(self) -> int:
        """The number of seats, which is one for each team."""
        return len(TEAMS)

    def view(self, seat: int) -> View:
        """Return the state without its dice. Every seat sees the same."""
        self._check_seat(seat)
        state = self.state
        return View(
            state.ground, state.figures, state.units, state.to_move, self.round, state.mp, state.winners, state.art
        )

    @staticmethod
    def legal_by_verb(view: View) -> Mapping[str, Sequence[Action]]:
        """Return the legal actions, grouped by their first word."""
        return {"move": play.moves(view), "attack": play.attacks(view), "skip": [Skip()]}

    @staticmethod
    def parse(line: str) -> Action:
        """Return the action that a line of text names."""
        return actions.parse(line)

    def end_of_phase(self) -> Action:
        """Return the action that ends the turn."""
        return Skip()

    @staticmethod
    def is_undoable(view: View, action: Action) -> bool:
        """Allow a step to be taken back, since nothing is hidden, but not an attack, which rolls the die (SS-19)."""
        return isinstance(action, Move)

    def _apply(self, action: Action) -> Sequence[Event]:
        events = play.apply(self.state, action)
        # No turn begins after the last of `max_rounds`.
        return events if self.result is None else [event for event in events if not isinstance(event, TurnBegan)]

    @classmethod
    def _state_from_view(cls, view: View, dice: Dice) -> State:
        return State(**{name: getattr(view, name) for name in View.__struct_fields__}, dice=dice)

    def _copy_state(self) -> State:
        # All but the dice is immutable, and can be shared.
        state = copy.copy(self.state)
        state.dice = state.dice.copy()
        return state
