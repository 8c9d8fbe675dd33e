"""What a player can do, as data and as a line of text."""

import re

from msgspec import Struct

from games.strego.rules.board import DIRECTIONS
from games.strego.rules.figures import Good
from retro.rules.game import IllegalAction


class Buy(Struct, frozen=True):
    """Buys one of a good, in the status phase."""

    good: Good

    def __str__(self) -> str:
        return f"buy {self.good.word}"


class Return(Struct, frozen=True):
    """Takes back the last purchase of that good."""

    good: Good

    def __str__(self) -> str:
        return f"return {self.good.word}"


class Tax(Struct, frozen=True):
    """Sets the tax rate, in per cent."""

    rate: int

    def __str__(self) -> str:
        return f"tax {self.rate}"


class Place(Struct, frozen=True):
    """Places the good in hand on a tile. `look` is the number of its version or shape, from 1."""

    x: int
    y: int
    look: int = 1

    def __str__(self) -> str:
        line = f"place {self.x},{self.y}"
        return line if self.look == 1 else f"{line} {self.look}"


class Skip(Struct, frozen=True):
    """Puts off the good in hand, or all of its kind."""

    all: bool = False

    def __str__(self) -> str:
        return "skip all" if self.all else "skip"


class Step(Struct, frozen=True):
    """Moves the unit at x,y by one tile, or pushes if something of another player's is there."""

    x: int
    y: int
    direction: str

    def __str__(self) -> str:
        return f"step {self.x},{self.y} {self.direction}"


class Done(Struct, frozen=True):
    """Ends the status phase or the movement phase."""

    def __str__(self) -> str:
        return "done"


class Resign(Struct, frozen=True):
    """Puts the player out of the game, in any phase."""

    def __str__(self) -> str:
        return "resign"


Action = Buy | Return | Tax | Place | Skip | Step | Done | Resign

_TILE = r"(-?[0-9]{1,9}) ?, ?(-?[0-9]{1,9})"
_GOODS = {word: good for good in Good for word in (good.word, good.title)}
_PLAIN: dict[str, Action] = {"skip": Skip(), "skip all": Skip(all=True), "done": Done(), "resign": Resign()}


def parse(line: str) -> Action:
    """Return the action that a line stands for, or raise `IllegalAction`. Case and spacing do not matter."""
    words = " ".join(line.lower().split())
    verb, _, rest = words.partition(" ")
    if words in _PLAIN:
        return _PLAIN[words]
    if verb in ("buy", "return") and rest in _GOODS:
        return Buy(_GOODS[rest]) if verb == "buy" else Return(_GOODS[rest])
    if re.fullmatch("tax [0-9]{1,9}", words):
        return Tax(int(rest))
    if match := re.fullmatch(f"place {_TILE}(?: ([0-9]))?", words):
        return Place(int(match[1]), int(match[2]), int(match[3] or 1))
    if match := re.fullmatch(f"step {_TILE} ({'|'.join(DIRECTIONS)})", words):
        return Step(int(match[1]), int(match[2]), match[3])
    forms = "buy GOOD, return GOOD, tax N, place X,Y [LOOK], skip [all], step X,Y DIRECTION, done or resign"
    raise IllegalAction(f"{line!r} is not {forms}.")
