"""What a game hands to `retro` through the entry-point group `retro.games`, and what it is started with."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from formats.files import Files
from retro.rules.dice import Dice
from retro.rules.game import AnyGame
from retro.rules.options import ROUND_LIMIT_OPTION, BadUsage, Option, Value
from retro.rules.players import COMPUTER, HUMAN, RANDOM, AnyPlayer, RandomPlayer
from retro.rules.saves import Save

if TYPE_CHECKING:
    from retro.machine.scheduler import Program
    from retro.sdk.session import Session


_NO_DATA = Path(__file__).with_name("no data")


class Launch(msgspec.Struct, frozen=True):
    """How one run of a program begins. A recording's header holds it."""

    game: str
    file: str
    bundled: bool
    seed: int
    players: tuple[str, ...]
    options: dict[str, Value] = {}
    save: Save | None = None
    """A game to go on with, in place of a new one from `file`."""
    choices: tuple[str, ...] = ()
    """The files to choose `file` from, if the user named an archive or a folder that holds several."""
    editing: tuple[str, ...] | None = None
    """The files for the game's editor, if that is to run in place of the game."""


def lazy_import(module: str, function: str) -> Callable[..., Any]:
    """A function whose module is imported at its first call: playing by the rules alone needs no screens."""
    return lambda *arguments: getattr(import_module(module), function)(*arguments)


def three_levels(module: str) -> dict[str, Callable[[Dice], AnyPlayer]]:
    """For `Port.computers`: a module's `Easy`, `Computer` and `Hard`, imported when one of them is to play."""
    classes = {f"{COMPUTER}:easy": "Easy", COMPUTER: "Computer", f"{COMPUTER}:hard": "Hard"}
    return {name: lazy_import(module, player) for name, player in classes.items()}


class ConvertResult(NamedTuple):
    """What an editor makes without a window: the file, a few words on it, and what the user should look at."""

    data: bytes
    summary: str
    warnings: Sequence[str] = ()


class Prepared(NamedTuple):
    """What a game adds to a user's scenario before it plays: the files for `Setup.own`, and a notice for the user."""

    own: dict[str, bytes]
    notice: str = ""


@dataclass(frozen=True)
class Editor:
    program: Callable[["Session"], "Program"]
    """It finds the user's files named in `launch.editing`, on the drive `given`, and saves to `home`."""
    convert: Callable[[Files, Sequence[str], Mapping[str, Value]], ConvertResult]
    """For --output. It raises `BadFile` or `BadUsage`."""
    options: Sequence[Option] = ()
    whole_drive: bool = False
    """It opens one file, which names others: `given` is then that file's folder or archive. `launch.editing` lists
    all to choose from, if the user named one that holds several."""
    output_suffix: str = ""
    """What the name after --output must end in, if the product is not of the kind that is edited."""
    blank: bool = True
    """Whether it can begin with no file."""
    parts: int = 1
    """How many files it can join into one."""
    original_file: str = ""
    """The name of the original game's map, which it imports from a disk that has no map of ours."""


@dataclass(frozen=True)
class Port:
    title: str
    author: str
    game: type[AnyGame] | None
    """The rules. A toy has none: it is only a program on the machine, and gives its name as `toy`."""
    program: Callable[["Session"], "Program"]
    data: Path = _NO_DATA
    """The folder of bundled files. One that is not there is an empty drive."""
    default_file: str = ""
    """The bundled scenario or map for a player who names none. Others have the same suffix."""
    computers: Mapping[str, Callable[[Dice], AnyPlayer]] = field(default_factory=dict)
    """By name: "computer", and any levels such as "computer:hard"."""
    own_options: Sequence[Option] = ()
    editor: Editor | None = None
    about: str = ""
    """A few sentences for the launcher."""
    controls: Sequence[tuple[str, str]] = ()
    """Keys or gestures with what they do, for the launcher's help."""
    title_of: Callable[[bytes, str], str] | None = None
    """What a scenario or map calls itself, from its bytes and its name. It may raise `BadFile`."""
    toy: str = ""
    file_pattern: str = ""
    """How the names of its files end in an archive or a folder, where the suffix alone would find strangers."""
    prepare: Callable[[Files, Files, str], Prepared] | None = None
    """For play with nobody to ask. It gets the scenario's drive, the game's home folder and the scenario's name."""
    reread: Callable[[Files, Files, str, Sequence[str]], object] | None = None
    """For `retro inspect`: reads a file in the light of the others in its folder, whose names it gets as well."""

    @property
    def name(self) -> str:
        return self.game.name if self.game else self.toy

    @property
    def rules(self) -> type[AnyGame]:
        if self.game is None:
            raise BadUsage(f"{self.name} is a toy: it has no rules, players or winner")
        return self.game

    @property
    def seat_counts(self) -> range:
        return self.game.seat_counts if self.game else range(1, 2)

    @property
    def suffix(self) -> str:
        return Path(self.default_file).suffix

    @property
    def options(self) -> Sequence[Option]:
        return [*self.own_options, ROUND_LIMIT_OPTION] if self.game else self.own_options

    @property
    def player_names(self) -> list[str]:
        return [HUMAN, *self.computers, RANDOM] if self.game else [HUMAN]

    def default_players(self, seats: int) -> tuple[str, ...]:
        return (HUMAN, *[COMPUTER if COMPUTER in self.computers else RANDOM] * (seats - 1))

    def check_seats(self, seats: int) -> None:
        counts = self.seat_counts
        if seats not in counts:
            wanted = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
            raise BadUsage(f"{self.name} takes {wanted} players, not {seats}")

    def parse_players(self, players: str | Sequence[str]) -> tuple[str, ...]:
        names = tuple(name.strip().lower() for name in (players.split(",") if isinstance(players, str) else players))
        for name in names:
            if name not in self.player_names:
                raise BadUsage(f"there is no player {name!r}; {self.name} has {', '.join(self.player_names)}")
        self.check_seats(len(names))
        return names

    def saved_players(self, save: Save, seats: int) -> tuple[str, ...] | None:
        """Who played a saved game, if it says so and this release has them all."""
        fits = len(save.players) == seats and all(name in self.player_names for name in save.players)
        return save.players if fits else None

    def player(self, name: str, seed: int, seat: int) -> AnyPlayer:
        """Who answers for a seat that is not a person's, with dice of his own."""
        dice = Dice.seeded(seed, f"seat {seat}")
        return RandomPlayer(self.rules.legal_by_verb, dice) if name == RANDOM else self.computers[name](dice)
