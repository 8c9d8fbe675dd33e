"""Strego behind the protocol that all games share."""

import copy
from collections.abc import Mapping, Sequence

import numpy as np
from msgspec.structs import astuple

from formats.files import Files
from games.strego.rules import actions, board, economy, placement, play, troops
from games.strego.rules.actions import Action, Buy, Done, Place, Resign, Return, Skip, Tax
from games.strego.rules.events import Event
from games.strego.rules.figures import FACILITIES, Good
from games.strego.rules.setup import first_state
from games.strego.rules.state import MAX_TAX_RATE, SEATS, State, View
from retro.rules.dice import Dice
from retro.rules.game import Game, Setup
from retro.rules.lazy import Lazy

_BUYS = [Buy(good) for good in Good]
_RATES = [Tax(rate) for rate in range(MAX_TAX_RATE + 1)]


class Strego(Game[State, View, Action, Event]):
    """A game of Strego in progress."""

    name = "strego"
    seat_counts = SEATS
    state_type = State
    view_type = View

    @classmethod
    def first_state(cls, setup: Setup, files: Files) -> State:
        """Read the map and the figures, and set the game up."""
        return first_state(setup, files)

    @property
    def seats(self) -> int:
        """The number of players, including those who are out."""
        return len(self.state.players)

    def view(self, seat: int) -> View:
        """Return the state without the dice. It is the same for every seat."""
        self._check_seat(seat)
        return View(*astuple(self.state)[: len(View.__struct_fields__)])

    @staticmethod
    def legal_by_verb(view: View) -> Mapping[str, Sequence[Action]]:
        """Return the legal actions, grouped by verb. Placements are listed in their first look only."""
        if view.phase == "over":
            return {}
        if view.phase == "status":
            buys = [buy for buy in _BUYS if not economy.why_not_buy(view, buy.good)]
            returns = [Return(good) for good in sorted({good for good, _ in view.purchases})]
            return {"buy": buys, "return": returns, "tax": _RATES, "done": [Done()]}
        if view.phase == "placement" and (held := placement.in_hand(view)):
            tiles = np.flatnonzero(placement.sites(view, held[0]))
            places: Lazy[Action] = Lazy(len(tiles), lambda n: Place(*board.xy(int(tiles[n]))))
            return {"place": places, "skip": [] if held[0] in FACILITIES else [Skip(), Skip(all=True)]}
        return {"step": list(troops.steps(view)), "done": [Done()]}

    @staticmethod
    def parse(line: str) -> Action:
        """Return the action that a line stands for, or raise `IllegalAction`."""
        return actions.parse(line)

    def end_of_phase(self) -> Action:
        """Return `done`, `skip all` or, for a facility, which cannot be skipped, a placement."""
        return self.legal_actions()[-1]

    @staticmethod
    def is_undoable(view: View, action: Action) -> bool:
        """Allow all but resigning and ending a phase: nothing is hidden, and only a new round draws dice (SG-109)."""
        return not isinstance(action, Done | Resign)

    def _apply(self, action: Action) -> Sequence[Event]:
        return play.apply(self.state, action)

    @classmethod
    def _state_from_view(cls, view: View, dice: Dice) -> State:
        return State(**{name: getattr(view, name) for name in View.__struct_fields__}, dice=dice)

    def _copy_state(self) -> State:
        state = copy.copy(self.state)
        state.dice = state.dice.copy()
        return state

    @classmethod
    def _check(cls, state: State) -> None:
        state.check()
