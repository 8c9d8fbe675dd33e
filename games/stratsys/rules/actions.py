"""What a team can do, as data and as a line of text, and the events that follow."""

import re

from msgspec import Struct

from games.stratsys.rules.state import Square, Unit
from retro.rules.game import IllegalAction

DIRECTIONS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}


class Move(Struct, frozen=True):
    """The action that moves the unit at x, y by one square."""

    x: int
    y: int
    direction: str

    @property
    def to(self) -> Square:
        """The square that the unit arrives on."""
        dx, dy = DIRECTIONS[self.direction]
        return self.x + dx, self.y + dy

    def __str__(self) -> str:
        return f"move {self.x},{self.y} {self.direction}"


class Attack(Struct, frozen=True):
    """The action in which the unit at x, y fires once at the enemy on the target square."""

    x: int
    y: int
    target_x: int
    target_y: int

    def __str__(self) -> str:
        return f"attack {self.x},{self.y} {self.target_x},{self.target_y}"


class Skip(Struct, frozen=True):
    """The action that ends the turn and gives up the MP left."""

    def __str__(self) -> str:
        return "skip"


class Resign(Struct, frozen=True):
    """The action that gives up the game (SS-18)."""

    def __str__(self) -> str:
        return "resign"


Action = Move | Attack | Skip | Resign


class Moved(Struct, frozen=True):
    """The event of a step. `unit` is the unit as it was before."""

    unit: Unit
    to: Square


class Fired(Struct, frozen=True):
    """The event of an attack, hit or miss. `unit` and `target` are as they were before."""

    unit: Unit
    target: Unit
    chance: int
    """The chance to hit, in twentieths."""
    hit: bool


class TurnBegan(Struct, frozen=True):
    """The event of a team's turn starting, with the MP that it gets."""

    team: int
    mp: int


class Resigned(Struct, frozen=True):
    """The event of a team giving up, which ends the game."""

    team: int


Event = Moved | Fired | TurnBegan | Resigned

_SQUARE = r"(-?[0-9]{1,9}) ?, ?(-?[0-9]{1,9})"


def parse(line: str) -> Action:
    """Return the action that a line of text names, or raise `IllegalAction`."""
    words = " ".join(line.lower().split())
    if words == "skip":
        return Skip()
    if words == "resign":
        return Resign()
    if move := re.fullmatch(f"move {_SQUARE} ({'|'.join(DIRECTIONS)})", words):
        return Move(int(move[1]), int(move[2]), move[3])
    if attack := re.fullmatch(f"attack {_SQUARE} {_SQUARE}", words):
        return Attack(*map(int, attack.groups()))
    raise IllegalAction(f'{line!r} is not "move X,Y north|south|east|west", "attack X,Y X,Y", "skip" or "resign".')
