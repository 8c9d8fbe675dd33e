"""Dice whose whole state is one number, so that they are saved, copied and hashed with a game."""

import hashlib
from collections.abc import MutableSequence, Sequence
from typing import Annotated, TypeVar

import msgspec
import xxhash

T = TypeVar("T")
_MASK = 2**64 - 1
_SMALL_SEEDS = 2**32


class Dice(msgspec.Struct):
    """Steele, Lea and Flood's SplitMix64."""

    state: Annotated[int, msgspec.Meta(ge=0)]

    @classmethod
    def seeded(cls, seed: int, purpose: str) -> "Dice":
        """Make the dice for one purpose. They roll independently of those for another."""
        return cls(xxhash.xxh3_64_intdigest(f"{purpose} {seed}".encode()))

    @classmethod
    def for_player(cls, seed: int, seat: int) -> "Dice":
        """Make a player's dice, from which neither the seed nor the game's dice can be worked out.

        A small seed can be found by trying, whatever the hash. Those keep the quick one, and so their games.
        """
        if seed < _SMALL_SEEDS:
            return cls.seeded(seed, f"seat {seat}")
        digest = hashlib.blake2b(f"seat {seat} {seed}".encode(), digest_size=8).digest()
        return cls(int.from_bytes(digest))

    def copy(self) -> "Dice":
        return Dice(self.state)

    def bits(self) -> int:
        """The next 64 random bits."""
        self.state = mixed = (self.state + 0x9E3779B97F4A7C15) & _MASK
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _MASK
        return mixed ^ mixed >> 31

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit` - 1."""
        return self.bits() * limit >> 64

    def roll(self, sides: int) -> int:
        """A whole number from 1 to `sides`."""
        return self.below(sides) + 1

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: MutableSequence[T]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
