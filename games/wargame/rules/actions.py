"""What a player can do, as data and as a line of text. A slot counts his own units in a zone, from 1."""

import re
from typing import cast

from msgspec import Struct

from games.wargame.rules.state import Kind
from retro.rules.game import IllegalAction


class Move(Struct, frozen=True):
    zone: int
    slot: int
    to: int

    def __str__(self) -> str:
        return f"move {self.zone}/{self.slot} {self.to}"


class Swap(Struct, frozen=True):
    zone: int
    slot: int
    other: int

    def __str__(self) -> str:
        return f"swap {self.zone}/{self.slot} {self.other}"


class Defend(Struct, frozen=True):
    """Switches defend mode on, or off again."""

    zone: int

    def __str__(self) -> str:
        return f"defend {self.zone}"


class Buy(Struct, frozen=True):
    kind: Kind
    zone: int

    def __str__(self) -> str:
        return f"buy {self.kind} {self.zone}"


class Claim(Struct, frozen=True):
    """In the Zone Distributor. A player's first is his capital."""

    zone: int

    def __str__(self) -> str:
        return f"claim {self.zone}"


class Done(Struct, frozen=True):
    def __str__(self) -> str:
        return "done"


Action = Move | Swap | Defend | Buy | Claim | Done

_N = "([0-9]{1,9})"


def parse(line: str) -> Action:
    words = " ".join(line.lower().split())
    if words == "done":
        return Done()
    if match := re.fullmatch(f"(move|swap) {_N}/{_N} {_N}", words):
        return (Move if match[1] == "move" else Swap)(*map(int, match.groups()[1:]))
    if match := re.fullmatch(f"(defend|claim) {_N}", words):
        return (Defend if match[1] == "defend" else Claim)(int(match[2]))
    if match := re.fullmatch(f"buy ([gtad]) {_N}", words):
        return Buy(cast("Kind", match[1].upper()), int(match[2]))
    forms = "move ZONE/SLOT ZONE, swap ZONE/SLOT SLOT, defend ZONE, buy G|T|A|D ZONE, claim ZONE or done"
    raise IllegalAction(f"{line!r} is not {forms}.")
