"""Rules with the least to write: what docs/porting.md builds on."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any, cast, get_args

from msgspec.structs import fields

from formats.errors import BadFile
from formats.files import Files
from retro.rules.dice import Dice
from retro.rules.game import Game, IllegalAction, Setup, State


class SimpleGame(Game[State, Any, str, Any]):
    """A game whose actions are their lines, and are legal if listed. A port supplies `legal` and `carry_out`."""

    @staticmethod
    @abstractmethod
    def legal(view: Any) -> Sequence[str]:
        """List the actions open to the seat to move, as lower-case words with one space between them."""

    @abstractmethod
    def carry_out(self, action: str) -> Sequence[Any]:
        """Change `state` by a legal action, and return the events that the screens are to show."""

    @classmethod
    def first_state(cls, setup: Setup, files: Files) -> State:
        """Return the state type's defaults. A game with scenarios replaces this."""
        if setup.file:
            raise BadFile(setup.file, "", f"this is no save or recording, and {cls.name} has no scenarios")
        return cast(State, cls.state_type())

    @property
    def seats(self) -> int:
        """How many play. A game for several numbers of seats keeps that in its state's field `seats`."""
        return self.seat_counts[0] if len(self.seat_counts) == 1 else int(cast(Any, self.state).seats)

    def view(self, seat: int) -> Any:
        """Return a copy of the state, with None for its dice."""
        self._check_seat(seat)
        view = self._copy_state()
        for name in view.__struct_fields__:
            if isinstance(getattr(view, name), Dice):
                setattr(view, name, None)
        return view

    @classmethod
    def _state_from_view(cls, view: Any, dice: Dice) -> State:
        """Return a copy of the view with new dice, unless the port has a `view` of its own, which may hide more."""
        if cls.view is not SimpleGame.view:
            return super()._state_from_view(view, dice)
        if not isinstance(view, cls.state_type):
            raise cls._not_a_view(view)
        state = deepcopy(view)
        for field in fields(state):
            if Dice in (field.type, *get_args(field.type)):
                setattr(state, field.name, Dice(dice.bits()))
        return cast(State, state)

    @classmethod
    def legal_by_verb(cls, view: Any) -> Mapping[str, Sequence[str]]:
        """Group the legal actions by their first word."""
        groups: dict[str, list[str]] = {}
        for action in cls.legal(view):
            groups.setdefault(action.partition(" ")[0], []).append(action)
        return groups

    @staticmethod
    def parse(line: str) -> str:
        """Return a line in lower case, with single spaces."""
        return " ".join(line.lower().split())

    def end_of_phase(self) -> str:
        """Return the last legal action."""
        return self.legal(self.view(self.to_move))[-1]

    def _apply(self, action: str) -> Sequence[Any]:
        if action not in self.legal(self.view(self.to_move)):
            raise IllegalAction(f'"{action}" is not possible now.')
        return self.carry_out(action)

    def _copy_state(self) -> State:
        return deepcopy(self.state)
