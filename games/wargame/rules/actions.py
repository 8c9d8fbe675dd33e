"""What a player can do, as data and as a line of text. A slot counts his own units in a zone, from 1."""

import re
from typing import cast

from msgspec import Struct

from games.wargame.rules.state import Kind
from retro.rules.game import IllegalAction


class Move(Struct, frozen=True):
    """Moves a unit to another zone. Attacking, fleeing and taking a move back are all moves."""

    zone: int
    slot: int
    to: int

    def __str__(self) -> str:
        return f"move {self.zone}/{self.slot} {self.to}"


class Swap(Struct, frozen=True):
    """Exchanges the troop buttons of two units in a zone."""

    zone: int
    slot: int
    other: int

    def __str__(self) -> str:
        return f"swap {self.zone}/{self.slot} {self.other}"


class Defend(Struct, frozen=True):
    """Switches a zone's defend mode on, or off again."""

    zone: int

    def __str__(self) -> str:
        return f"defend {self.zone}"


class Buy(Struct, frozen=True):
    """Recruits one unit in a zone."""

    kind: Kind
    zone: int

    def __str__(self) -> str:
        return f"buy {self.kind} {self.zone}"


class Claim(Struct, frozen=True):
    """Takes a free zone in the Zone Distributor. A player's first is his capital."""

    zone: int

    def __str__(self) -> str:
        return f"claim {self.zone}"


class Done(Struct, frozen=True):
    """Ends the movement or the recruitment phase."""

    def __str__(self) -> str:
        return "done"


class Resign(Struct, frozen=True):
    """Leaves the game, in any phase (WG-33)."""

    def __str__(self) -> str:
        return "resign"


Action = Move | Swap | Defend | Buy | Claim | Done | Resign

_NUMBER = "([0-9]{1,9})"


def parse(line: str) -> Action:
    """Return the action that a line stands for, or raise `IllegalAction`."""
    words = " ".join(line.lower().split())
    if words == "done":
        return Done()
    if words == "resign":
        return Resign()
    if match := re.fullmatch(f"move {_NUMBER}/{_NUMBER} {_NUMBER}", words):
        return Move(*map(int, match.groups()))
    if match := re.fullmatch(f"swap {_NUMBER}/{_NUMBER} {_NUMBER}", words):
        return Swap(*map(int, match.groups()))
    if match := re.fullmatch(f"defend {_NUMBER}", words):
        return Defend(int(match[1]))
    if match := re.fullmatch(f"claim {_NUMBER}", words):
        return Claim(int(match[1]))
    if match := re.fullmatch(f"buy ([gtad]) {_NUMBER}", words):
        return Buy(cast("Kind", match[1].upper()), int(match[2]))
    forms = "move ZONE/SLOT ZONE, swap ZONE/SLOT SLOT, defend ZONE, buy G|T|A|D ZONE, claim ZONE, done or resign"
    raise IllegalAction(f"{line!r} is not {forms}.")
