"""The actions of a team, as data and as lines of text. A unit is named by its hex, written X,Y."""

import re
from typing import Literal, get_args

from msgspec import Struct

from games.boardwarfare.rules.hexes import hex_at, xy
from games.boardwarfare.rules.stats import Kind
from retro.rules.game import IllegalAction

Job = Literal["road", "bridge", "demolish", "airfield", "fortify", "mine", "defuse"]
JOBS: tuple[Job, ...] = get_args(Job)


def _line(verb: str, *hexes: int) -> str:
    return " ".join([verb, *("{},{}".format(*xy(hex_)) for hex_ in hexes)])


class Buy(Struct, frozen=True):
    """Buys one unit, which is put on the map when the purchase ends."""

    kind: Kind

    def __str__(self) -> str:
        return f"buy {self.kind.word}"


class Return(Struct, frozen=True):
    """Gives back a unit that was bought in this purchase."""

    kind: Kind

    def __str__(self) -> str:
        return f"return {self.kind.word}"


class Move(Struct, frozen=True):
    """Walks a unit by the cheapest path to each hex of `route` in turn, as far as it gets."""

    unit: int
    route: tuple[int, ...]

    def __str__(self) -> str:
        return _line("move", self.unit, *self.route)


class Fly(Struct, frozen=True):
    """Flies a helicopter or a parachutist in a straight line towards a hex."""

    unit: int
    to: int

    def __str__(self) -> str:
        return _line("fly", self.unit, self.to)


class Work(Struct, frozen=True):
    """Has an Engineer do a job in its own hex."""

    unit: int
    job: Job

    def __str__(self) -> str:
        return f"{_line('work', self.unit)} {self.job}"


class Target(Struct, frozen=True):
    """Gives a unit its target: aircraft and artillery in phase 2, and any ground unit in phase 3."""

    unit: int
    at: int

    def __str__(self) -> str:
        return _line("target", self.unit, self.at)


class Land(Struct, frozen=True):
    """Gives an aircraft its destination."""

    unit: int
    at: int

    def __str__(self) -> str:
        return _line("land", self.unit, self.at)


class Cancel(Struct, frozen=True):
    """Takes back a unit's target and destination."""

    unit: int

    def __str__(self) -> str:
        return _line("cancel", self.unit)


class Done(Struct, frozen=True):
    """Ends the phase, and at the verdict the game."""

    def __str__(self) -> str:
        return "done"


class PlayOn(Struct, frozen=True):
    """Continues the game past its last turn, without a limit."""

    def __str__(self) -> str:
        return "continue"


class Resign(Struct, frozen=True):
    """Gives the game up. It is accepted in every phase, and never listed."""

    def __str__(self) -> str:
        return "resign"


Action = Buy | Return | Move | Fly | Work | Target | Land | Cancel | Done | PlayOn | Resign

_KINDS = {kind.word: kind for kind in Kind}


def parse(line: str) -> Action:
    """Return the action that a line stands for, or raise `IllegalAction`."""
    verb, *words = re.sub(r" ?, ?", ",", " ".join(line.lower().split())).split(" ")
    match verb, words:
        case "done", []:
            return Done()
        case "continue", []:
            return PlayOn()
        case "resign", []:
            return Resign()
        case "buy", _ if "_".join(words) in _KINDS:
            return Buy(_KINDS["_".join(words)])
        case "return", _ if "_".join(words) in _KINDS:
            return Return(_KINDS["_".join(words)])
        case "move", [unit, _, *_]:
            return Move(_hex(unit), tuple(map(_hex, words[1:])))
        case "fly", [unit, to]:
            return Fly(_hex(unit), _hex(to))
        case "target", [unit, at]:
            return Target(_hex(unit), _hex(at))
        case "land", [unit, at]:
            return Land(_hex(unit), _hex(at))
        case "cancel", [unit]:
            return Cancel(_hex(unit))
        case "work", [unit, job] if job in JOBS:
            return Work(_hex(unit), job)
    forms = "buy TYPE, return TYPE, move, fly, target or land X,Y X,Y, cancel X,Y, work X,Y JOB"
    raise IllegalAction(f"{line!r} is not {forms}, resign, done or continue.")


def _hex(word: str) -> int:
    numbers = re.fullmatch(r"([0-9]{1,9}),([0-9]{1,9})", word)
    hex_ = hex_at(int(numbers[1]), int(numbers[2])) if numbers else None
    if hex_ is None:
        raise IllegalAction(f"{word!r} is not a hex of the map.")
    return hex_
