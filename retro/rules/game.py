"""The questions that every game answers: who moves, what is legal, what follows, who sees what."""

import os
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

import msgspec
import xxhash

from formats import outputs
from formats.errors import BadFile, within
from formats.files import Files, MemoryDrive, Subfolder
from retro.rules import saves
from retro.rules.dice import Dice
from retro.rules.lazy import joined
from retro.rules.options import whole_seed
from retro.rules.setup import Setup as Setup  # Games import it from here.


class AnyState(Protocol):
    """A msgspec structure that tells how far the game has come. `winners` is None while it runs."""

    __struct_fields__: ClassVar[tuple[str, ...]]

    @property
    def to_move(self) -> int:
        """The seat whose decision it is."""

    @property
    def round(self) -> int:
        """The round, counted from 1."""

    @property
    def winners(self) -> tuple[int, ...] | None:
        """The seats that have won, or None while the game runs."""


State = TypeVar("State", bound=AnyState)
View = TypeVar("View")
Action = TypeVar("Action")
Event = TypeVar("Event")

ONLOOKER = 0
"""The seat of somebody who is not playing: his view holds only what everybody may know."""

_encode = msgspec.msgpack.Encoder(order="deterministic").encode


class IllegalAction(ValueError):
    """An action that the rules refuse. The message is the reason, fit to be shown to the player."""


class Result(msgspec.Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True):
    """How a game ended. `winners` are seats, and none in a draw. Results with the same winners are equal."""

    winners: tuple[int, ...]
    by_limit: bool = False
    """Whether `max_rounds` stopped the game before its rules had decided it."""

    def __eq__(self, other: object) -> bool:
        return self.winners == other.winners if isinstance(other, Result) else NotImplemented

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.winners)

    def __str__(self) -> str:
        return " and ".join(f"seat {seat}" for seat in self.winners) + " won" if self.winners else "a draw"


class Game(ABC, Generic[State, View, Action, Event]):
    """One game in progress. A port subclasses this with its own rules."""

    name: ClassVar[str]
    seat_counts: ClassVar[range]
    state_type: ClassVar[type[msgspec.Struct]]
    state_version: ClassVar[int] = 1
    view_type: ClassVar[type] = object

    def __init__(self, state: State, max_rounds: int | None = None, setup: Setup | None = None) -> None:
        self.state = state
        self.max_rounds = max_rounds
        self.setup = setup
        """What it was made from, unless it was loaded."""
        self.origin: saves.Save | None = None
        """The save that it was loaded from, if it was."""

    def __repr__(self) -> str:
        standing = self.result or f"seat {self.to_move} to move"
        return f"<{self.name} game, round {self.round}: {standing}>"

    # What a port supplies.

    @classmethod
    @abstractmethod
    def first_state(cls, setup: Setup, files: Files) -> State:
        """Read the scenario and set the game up, or raise `BadFile`."""

    @property
    @abstractmethod
    def seats(self) -> int:
        """How many play."""

    @abstractmethod
    def view(self, seat: int) -> View:
        """Return what a seat may know. It never holds the dice, and later actions do not change it."""

    @staticmethod
    @abstractmethod
    def legal_by_verb(view: View) -> Mapping[str, Sequence[Action]]:
        """List the legal actions of the seat to move, grouped by the first word of their lines."""

    @staticmethod
    @abstractmethod
    def parse(line: str) -> Action:
        """Return the action that a line stands for, or raise `IllegalAction`."""

    @abstractmethod
    def end_of_phase(self) -> Action:
        """Return an action that brings the phase to its end, for a player who will not stop."""

    @abstractmethod
    def _apply(self, action: Action) -> Sequence[Event]:
        """Change the state by an action and return its events, or raise `IllegalAction` and change nothing."""

    @abstractmethod
    def _copy_state(self) -> State:
        """Return a state that later actions on this one do not change."""

    # What a port may replace.

    def seen_by(self, seat: int, events: Sequence[Event]) -> Sequence[Event]:
        """Return those of the last action's events that a seat may know of."""
        return events

    @staticmethod
    def is_undoable(view: View, action: Action) -> bool:
        """Tell whether a person may take an action back: only if it draws no dice and can reveal nothing.

        `view` is his own, before the action, which may yet be refused. One that ends a phase is final anyway.
        """
        return False

    @classmethod
    def _state_from_view(cls, view: View, dice: Dice) -> State:
        """Return a state that gives this view, with these dice. They also draw whatever the view hides."""
        raise ValueError(f"{cls.name} cannot make a game from a view: its rules do not guess what a view hides")

    def _without_art(self) -> object:
        """Return the state's fields but `art`, which is saved with it and left out of its hash."""
        return {name: getattr(self.state, name) for name in self.state.__struct_fields__ if name != "art"}

    @classmethod
    def _check(cls, state: State) -> None:
        """Raise `ValueError` if a state that was loaded does not hang together."""

    @classmethod
    def _migrate(cls, state: Any, version: int) -> Any:
        """Turn the plain data of state `version` into that of the next version."""
        raise ValueError(f"there is no state version {version}")

    # What all games share.

    @classmethod
    def new(cls, setup: Setup, files: Files) -> Self:
        """Make a new game from a scenario among `files`, or raise `BadFile`."""
        limit = setup.options.get("max_rounds")
        folder, _, name = setup.file.rpartition("/")
        files = MemoryDrive(setup.own) if setup.file in setup.own else files
        with within(PurePosixPath(folder)):
            files = Subfolder(files, folder) if folder else files
            state = cls.first_state(msgspec.structs.replace(setup, file=name), files)
        return cls(state, None if limit is None else int(limit), setup)

    @classmethod
    def restore(cls, save: saves.Save, file: str) -> Self:
        """Return the game in a save, or raise `BadFile`, which calls it `file`."""
        if save.game != cls.name:
            raise BadFile(file, "", f"this is a game of {save.game}, not of {cls.name}")
        if save.state_version > cls.state_version:
            raise BadFile(file, "", f"a newer release of {cls.name} made this; install that to open it")
        try:
            plain = msgspec.msgpack.decode(save.state)
            for version in range(save.state_version, cls.state_version):
                plain = cls._migrate(plain, version)
            state: Any = msgspec.convert(plain, cls.state_type)
            cls._check(state)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise BadFile(file, "", f"the game in it is damaged: {error}") from None
        game = cls(state, save.max_rounds)
        game.origin = save
        return game

    @classmethod
    def from_view(cls, view: View, seed: int) -> Self:
        """Make a game that fits all that a seat knows, with no limit of rounds. The seed decides all the rest."""
        if not isinstance(view, cls.view_type):
            raise cls._not_a_view(view)
        return cls(cls._state_from_view(view, Dice.seeded(whole_seed(seed), "view")))

    @classmethod
    def _not_a_view(cls, given: object) -> ValueError:
        kind = f"{type(given).__module__}.{type(given).__qualname__}".removeprefix("builtins.")
        return ValueError(f"a view of {cls.name} is needed, as game.view(seat) returns it, and not a {kind}")

    @property
    def first_setup(self) -> Setup | None:
        """What it was made from, even if it has been saved and loaded since. Not every save tells."""
        return self.origin.setup if self.origin else self.setup

    @property
    def to_move(self) -> int:
        """The seat whose decision it is, counted from 1."""
        return self.state.to_move

    @property
    def phase(self) -> str:
        """The part of the turn, in a game whose state has one."""
        return str(getattr(self.state, "phase", ""))

    @property
    def round(self) -> int:
        """The round, counted from 1. A round is one turn for each seat."""
        return min(self.state.round, self.max_rounds or self.state.round)

    @property
    def result(self) -> Result | None:
        """How the game ended, or None while it runs."""
        # The limit comes first: what the opening of one more round would decide does not count.
        if self.max_rounds and self.state.round > self.max_rounds:
            return Result((), by_limit=True)
        return None if self.state.winners is None else Result(self.state.winners)

    def legal_actions(self) -> Sequence[Action]:
        """List what the seat to move may do. It is empty only when the game is over."""
        if self.result is not None:
            return []
        return joined(self.legal_by_verb(self.view(self.to_move)).values())

    def apply(self, action: Action | str) -> Sequence[Event]:
        """Take an action or its line, and return what happened. An illegal one changes nothing."""
        if self.result is not None:
            raise IllegalAction("The game is over.")
        return self._apply(self.parse(action) if isinstance(action, str) else action)

    def _check_seat(self, seat: int) -> None:
        """Raise `ValueError` unless a number is a seat's or the onlooker's."""
        if not ONLOOKER <= seat <= self.seats:
            raise ValueError(f"there is no seat {seat}; this game has 1 to {self.seats}, and 0 for an onlooker")

    def copy(self, *, seed: int | None = None) -> Self:
        """Return a game that goes on independently from here: with the same dice, or with those of a seed."""
        state = self._copy_state()
        if seed is not None:
            seed = whole_seed(seed)
            for name in state.__struct_fields__:
                if isinstance(getattr(state, name), Dice):
                    setattr(state, name, Dice.seeded(seed, f"copy {name}"))
        return type(self)(state, self.max_rounds, self.setup)

    def state_hash(self) -> str:
        """Hash the state, without its art."""
        return xxhash.xxh3_64_hexdigest(_encode(self._without_art()))

    def to_dict(self) -> dict[str, Any]:
        """Return the state as plain JSON data, without its art."""
        plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self._without_art()))
        return plain

    def to_save(self, players: tuple[str, ...] = ()) -> saves.Save:
        """Return the game as a save, with the labels of its players if they are given."""
        return saves.Save(self.name, self.state_version, _encode(self.state), self.max_rounds, players)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game to a file, which `retro.load_game` opens."""
        outputs.write_output(Path(path), saves.pack(self.to_save()), outputs.SAVE)


AnyGame = Game[Any, Any, Any, Any]
