"""What a team can do, as data and as a line of text. A unit is named by its hex, written X,Y."""

import re
from typing import Literal, get_args

from msgspec import Struct

from games.boardwarfare.rules.figures import Kind
from games.boardwarfare.rules.hexes import hex_at, xy
from retro.rules.game import IllegalAction

Job = Literal["road", "bridge", "demolish", "airfield", "fortify", "mine", "defuse"]
JOBS: tuple[Job, ...] = get_args(Job)


def _line(verb: str, *hexes: int) -> str:
    return " ".join([verb, *("{},{}".format(*xy(hex_)) for hex_ in hexes)])


class Buy(Struct, frozen=True):
    kind: Kind

    def __str__(self) -> str:
        return f"buy {self.kind.word}"


class Return(Struct, frozen=True):
    kind: Kind

    def __str__(self) -> str:
        return f"return {self.kind.word}"


class Move(Struct, frozen=True):
    """On the ground, by the cheapest path to each hex of `route` in turn, as far as it gets."""

    unit: int
    route: tuple[int, ...]

    def __str__(self) -> str:
        return _line("move", self.unit, *self.route)


class Fly(Struct, frozen=True):
    unit: int
    to: int

    def __str__(self) -> str:
        return _line("fly", self.unit, self.to)


class Work(Struct, frozen=True):
    unit: int
    job: Job

    def __str__(self) -> str:
        return f"{_line('work', self.unit)} {self.job}"


class Target(Struct, frozen=True):
    """For aircraft and artillery in phase 2, and for any ground unit in phase 3."""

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
    def __str__(self) -> str:
        return "continue"


Action = Buy | Return | Move | Fly | Work | Target | Land | Cancel | Done | PlayOn

_KINDS = {kind.word: kind for kind in Kind}


def parse(line: str) -> Action:
    verb, *words = re.sub(r" ?, ?", ",", " ".join(line.lower().split())).split(" ")
    match verb, words:
        case "done" | "continue", []:
            return Done() if verb == "done" else PlayOn()
        case "buy" | "return", _ if "_".join(words) in _KINDS:
            return (Buy if verb == "buy" else Return)(_KINDS["_".join(words)])
        case "move", [unit, _, *_]:
            return Move(_hex(unit), tuple(map(_hex, words[1:])))
        case "fly", [unit, to]:
            return Fly(_hex(unit), _hex(to))
        case "target" | "land", [unit, at]:
            return (Target if verb == "target" else Land)(_hex(unit), _hex(at))
        case "cancel", [unit]:
            return Cancel(_hex(unit))
        case "work", [unit, job] if job in JOBS:
            return Work(_hex(unit), job)
    forms = "buy TYPE, return TYPE, move, fly, target or land X,Y X,Y, cancel X,Y, work X,Y JOB, done or continue"
    raise IllegalAction(f"{line!r} is not {forms}.")


def _hex(word: str) -> int:
    numbers = re.fullmatch(r"([0-9]{1,9}),([0-9]{1,9})", word)
    hex_ = hex_at(int(numbers[1]), int(numbers[2])) if numbers else None
    if hex_ is None:
        raise IllegalAction(f"{word!r} is not a hex of the map.")
    return hex_
