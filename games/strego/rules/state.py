"""What a game of Strego consists of. All its parts are immutable, so views and copies share them."""

from functools import lru_cache
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from formats.strego import Terrain
from games.strego.rules import board
from games.strego.rules.board import NOBODY, TILES, Thing
from games.strego.rules.figures import FACILITIES, LOOKS, PRINCE, TROOPS, Figures, Good
from retro.rules.dice import Dice

SEATS = range(2, 5)
NAME_LENGTH = 10
HIGHEST_TAX_RATE = 99
MAX_UNPLACED = 99
MAX_GOLD = 999_999_999
"""Funds stop here, so that no figures and no length of game can overflow a save."""
PAR = 100
"""The market index at which a good costs its base price."""

Phase = Literal["status", "placement", "movement", "over"]
_Count = Annotated[int, Meta(ge=0)]
_Seat = Annotated[int, Meta(ge=1, le=SEATS[-1])]
_Tile = Annotated[int, Meta(ge=0, lt=TILES)]
_Layer = Annotated[bytes, Meta(min_length=TILES, max_length=TILES)]
_ByGood = Annotated[tuple[_Count, ...], Meta(min_length=len(Good), max_length=len(Good))]
NO_GOODS = (0,) * len(Good)


class Unit(Struct, frozen=True):
    owner: _Seat
    kind: Good
    tile: _Tile
    strength: Annotated[int, Meta(ge=1)]
    mp: _Count


class Accounts(Struct, frozen=True):
    numbers: _ByGood = NO_GOODS
    """How many of each facility and troop were counted."""
    city_taxes: int = 0
    gross: int = 0
    wages: int = 0
    royal_tax: int = 0
    interest: int = 0

    @property
    def net(self) -> int:
        return self.gross - self.wages - self.royal_tax - self.interest


class Player(Struct, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
    funds: int
    tax_rate: Annotated[int, Meta(ge=0, le=HIGHEST_TAX_RATE)]
    title: Annotated[int, Meta(ge=0, le=PRINCE)] = 0
    unplaced: _ByGood = NO_GOODS
    accounts: Accounts = Accounts()
    """Those that opened his last turn."""
    besieged: _Tile | None = None
    damage: _Count = 0
    """Done to the wall that he struck last."""
    out: bool = False


class View(Struct):
    """All but the dice: nothing is hidden in Strego."""

    figures: Figures
    terrain: _Layer
    built: _Layer
    """A `board.code` for each tile."""
    looks: _Layer
    """Each thing's version or shape, from 0."""
    units: tuple[Unit, ...]
    players: Annotated[tuple[Player, ...], Meta(min_length=SEATS[0], max_length=SEATS[-1])]
    market: _ByGood
    castle: _Count
    """The points that it has left."""
    round: Annotated[int, Meta(ge=1)]
    to_move: _Seat
    phase: Phase
    purchases: tuple[tuple[Good, int], ...]
    """Those of this turn, with the prices paid."""
    skipped: _ByGood
    """What is put off until the next round."""
    winners: tuple[_Seat, ...] | None
    art: str
    """Where the figures came from, for the screens to say."""

    @property
    def mover(self) -> Player:
        return self.players[self.to_move - 1]

    @property
    def palace(self) -> int:
        return self.built.index(board.code(Thing.PALACE))

    def thing_at(self, tile: int) -> tuple[Thing, int]:
        """With its owner."""
        return board.meaning(self.built[tile])

    def unit_at(self, tile: int) -> Unit | None:
        for unit in self.units:
            if unit.tile == tile:
                return unit
        return None

    def tiles_of(self, thing: Thing, owner: int = NOBODY) -> list[int]:
        tiles: list[int] = []
        while (tile := self.built.find(board.code(thing, owner), tiles[-1] + 1 if tiles else 0)) >= 0:
            tiles.append(tile)
        return tiles

    def cities(self, seat: int) -> list[int]:
        """The tiles of his main buildings."""
        return self.tiles_of(Thing.MAIN, seat)

    def placed(self, seat: int, good: Good) -> int:
        """How many he has on the map. Roads are nobody's."""
        if good in TROOPS:
            return sum(unit.owner == seat and unit.kind == good for unit in self.units)
        return _count(self.built, board.code(good + 1, seat))


_count = lru_cache(maxsize=256)(bytes.count)
"""Prices depend on what is built, and a shop asks for every price in every frame."""


class State(View):
    dice: Dice

    def change_player(self, seat: int, **changes: Any) -> None:
        self.players = tuple([replace(p, **changes) if n == seat else p for n, p in enumerate(self.players, 1)])

    def change_unit(self, unit: Unit, **changes: int) -> Unit | None:
        """The unit as it is then, or None if that leaves it no strength."""
        changed = replace(unit, **changes)
        kept = [changed] if changed.strength > 0 else []
        at = self.units.index(unit)
        self.units = (*self.units[:at], *kept, *self.units[at + 1 :])
        return changed if kept else None

    def build(self, tile: int, thing: Thing, owner: int = NOBODY, look: int = 0) -> None:
        """Whatever happens to a wall ends every siege of it (SG-72)."""
        self.built = b"%s%c%s" % (self.built[:tile], board.code(thing, owner), self.built[tile + 1 :])
        self.looks = b"%s%c%s" % (self.looks[:tile], look, self.looks[tile + 1 :])
        for seat, player in enumerate(self.players, 1):
            if player.besieged == tile:
                self.change_player(seat, besieged=None, damage=0)

    def check(self) -> None:
        """For a state that was loaded: raises `ValueError` unless its numbers fit together."""
        if max(self.terrain) > Terrain.DESERT or max(self.built) >= board.CODES or max(self.looks) > 7:
            raise ValueError("a tile holds something that does not exist")
        owners = [board.meaning(code)[1] for code in set(self.built)] + [unit.owner for unit in self.units]
        if max(self.to_move, *owners, *(self.winners or ())) > len(self.players):
            raise ValueError("it names a player who is not in the game")
        if not self.tiles_of(Thing.PALACE) or len({unit.tile for unit in self.units}) < len(self.units):
            raise ValueError("there is no palace, or two units share a tile")
        districts = [tile for seat in range(1, len(self.players) + 1) for tile in self.tiles_of(Thing.DISTRICT, seat)]
        if any(self.looks[tile] >= LOOKS[Good.DISTRICT] for tile in districts):
            raise ValueError("a district has a version that does not exist")
        if any(unit.kind not in TROOPS for unit in self.units):
            raise ValueError("a unit is neither soldier nor knight")
        if (self.phase == "over") != (self.winners is not None):
            raise ValueError("it is both over and not over")
        if self.winners is None:
            self._check_turn()

    def _check_turn(self) -> None:
        if self.mover.out or any(player.title == PRINCE for player in self.players):
            raise ValueError("the player to move is out, or there is a Prince already")
        if self.phase == "placement" and self.mover.unplaced == self.skipped:
            raise ValueError("there is nothing to place in the placement phase")
        bought = [good for good, _ in self.purchases]
        for seat, player in enumerate(self.players, 1):
            for good in Good:
                paid, skipped = (bought.count(good), self.skipped[good]) if seat == self.to_move else (0, 0)
                most = paid if good in FACILITIES else player.unplaced[good]
                if not max(skipped, paid if self.phase == "status" else 0) <= player.unplaced[good] <= most:
                    raise ValueError("the goods in hand do not match the purchases")


def plus(counts: tuple[int, ...], good: Good, more: int) -> tuple[int, ...]:
    return (*counts[:good], counts[good] + more, *counts[good + 1 :])
