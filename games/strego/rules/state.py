"""The state of a game of Strego. All its parts are immutable, so views and copies share them."""

from functools import lru_cache
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from formats.strego import Terrain
from games.strego.rules import board
from games.strego.rules.board import NOBODY, TILES, Thing
from games.strego.rules.figures import FACILITIES, LOOKS, PRINCE, TROOPS, Figures, Good
from retro.rules.dice import Dice
from retro.rules.views import PlainData

SEATS = range(2, 5)
MAX_NAME_LENGTH = 10
MAX_TAX_RATE = 99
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
    """A soldier or a knight on the map, with the strength and the move points that it has left."""

    owner: _Seat
    kind: Good
    tile: _Tile
    strength: Annotated[int, Meta(ge=1)]
    mp: _Count


class Accounts(Struct, frozen=True):
    """A player's income and costs for one round (SG-40)."""

    numbers: _ByGood = NO_GOODS
    """How many of each facility and troop were counted."""
    city_taxes: int = 0
    gross: int = 0
    wages: int = 0
    royal_tax: int = 0
    interest: int = 0

    @property
    def net(self) -> int:
        """The net income, which is added to the funds."""
        return self.gross - self.wages - self.royal_tax - self.interest


class Player(Struct, frozen=True):
    """A seat's name, money, title and goods in hand."""

    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH)]
    funds: int
    tax_rate: Annotated[int, Meta(ge=0, le=MAX_TAX_RATE)]
    title: Annotated[int, Meta(ge=0, le=PRINCE)] = 0
    unplaced: _ByGood = NO_GOODS
    accounts: Accounts = Accounts()
    """The accounts that opened the player's last turn."""
    besieged: _Tile | None = None
    """The wall that the player struck last."""
    damage: _Count = 0
    """The damage that the player has done to that wall."""
    out: bool = False


class View(Struct, PlainData):
    """What a seat knows of the game. That is all but the dice: nothing is hidden in Strego."""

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
    """The points that the castle has left."""
    round: Annotated[int, Meta(ge=1)]
    to_move: _Seat
    phase: Phase
    purchases: tuple[tuple[Good, int], ...]
    """The goods bought in this turn, with the prices paid."""
    skipped: _ByGood
    """How many of each good are put off until the next round."""
    winners: tuple[_Seat, ...] | None
    art: str
    """The user's file that the figures came from, or "" for ours. A field of this name is left out of the hash."""

    @property
    def mover(self) -> Player:
        """The player whose turn it is."""
        return self.players[self.to_move - 1]

    @property
    def palace(self) -> int:
        """The tile of the King's palace."""
        return self.built.index(board.code(Thing.PALACE))

    def thing_at(self, tile: int) -> tuple[Thing, int]:
        """Return what is built on a tile, and its owner."""
        return board.decode(self.built[tile])

    def unit_at(self, tile: int) -> Unit | None:
        """Return the unit on a tile, or None."""
        for unit in self.units:
            if unit.tile == tile:
                return unit
        return None

    def tiles_of(self, thing: Thing, owner: int = NOBODY) -> list[int]:
        """Return the tiles that hold a thing of that owner, in reading order."""
        code = board.code(thing, owner)
        tiles = []
        tile = self.built.find(code)
        while tile >= 0:
            tiles.append(tile)
            tile = self.built.find(code, tile + 1)
        return tiles

    def cities(self, seat: int) -> list[int]:
        """Return the tiles of a seat's main buildings."""
        return self.tiles_of(Thing.MAIN, seat)

    def placed(self, seat: int, good: Good) -> int:
        """Return how many of a good a seat has on the map. Roads have no owner, so they count as 0."""
        if good in TROOPS:
            return sum(unit.owner == seat and unit.kind == good for unit in self.units)
        return _count(self.built, board.code(good + 1, seat))


_count = lru_cache(maxsize=256)(bytes.count)
"""A cached `bytes.count`: prices depend on what is built, and a shop asks for every price in every frame."""


class State(View):
    """The whole game: the view, the dice, and the methods that change it."""

    dice: Dice

    def change_player(self, seat: int, **changes: Any) -> None:
        """Replace some fields of a seat's player."""
        self.players = tuple([replace(p, **changes) if n == seat else p for n, p in enumerate(self.players, 1)])

    def change_unit(self, unit: Unit, **changes: int) -> Unit | None:
        """Replace some fields of a unit and return it. If it has no strength left, remove it and return None."""
        changed = replace(unit, **changes)
        kept = [changed] if changed.strength > 0 else []
        at = self.units.index(unit)
        self.units = (*self.units[:at], *kept, *self.units[at + 1 :])
        return changed if kept else None

    def build(self, tile: int, thing: Thing, owner: int = NOBODY, look: int = 0) -> None:
        """Put a thing on a tile in place of what was there. That ends every siege of a wall there (SG-72)."""
        self.built = b"%s%c%s" % (self.built[:tile], board.code(thing, owner), self.built[tile + 1 :])
        self.looks = b"%s%c%s" % (self.looks[:tile], look, self.looks[tile + 1 :])
        for seat, player in enumerate(self.players, 1):
            if player.besieged == tile:
                self.change_player(seat, besieged=None, damage=0)

    def check(self) -> None:
        """Raise `ValueError` unless the state's numbers fit together. A loaded state is checked so."""
        if max(self.terrain) > Terrain.DESERT or max(self.built) >= board.CODES or max(self.looks) > 7:
            raise ValueError("a tile holds something that does not exist")
        owners = [board.decode(code)[1] for code in set(self.built)] + [unit.owner for unit in self.units]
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
                paid = bought.count(good) if seat == self.to_move else 0
                skipped = self.skipped[good] if seat == self.to_move else 0
                least = max(skipped, paid) if self.phase == "status" else skipped
                most = paid if good in FACILITIES else player.unplaced[good]
                if not least <= player.unplaced[good] <= most:
                    raise ValueError("the goods in hand do not match the purchases")


def plus(counts: tuple[int, ...], good: Good, more: int) -> tuple[int, ...]:
    """Return counts by good, with `more` added to one of them."""
    return (*counts[:good], counts[good] + more, *counts[good + 1 :])
