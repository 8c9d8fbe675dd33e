"""A genome by its fields, and breeding (BL-2 to BL-5, BL-8)."""

from itertools import zip_longest
from typing import NamedTuple

from formats.blobbos import PATTERNS, PITCHES, SYLLABLES
from retro.rules.dice import Dice

MUTATION_ODDS = 40
LENGTH = 22


class Gene(NamedTuple):
    at: int
    values: int
    size: int = 1

    def read(self, genome: bytes) -> int:
        return self._stored(genome) % self.values

    def written(self, genome: bytes, value: int) -> bytes:
        """What the remainder leaves out of the stored number stays, as far as there is room for it."""
        stored = self._stored(genome) - self.read(genome) + value
        stored -= self.values * (stored >= 1 << 8 * self.size)
        return genome[: self.at] + stored.to_bytes(self.size, "little") + genome[self.at + self.size :]

    def _stored(self, genome: bytes) -> int:
        return int.from_bytes(genome[self.at : self.at + self.size], "little")


BODY = tuple(Gene(at, 256) for at in range(3))
PATTERN = Gene(3, PATTERNS)
PATTERN_COLOUR = tuple(Gene(at, 256) for at in range(4, 7))
WORDS = tuple(tuple(Gene(at, SYLLABLES) for at in range(*span)) for span in ((7, 12), (12, 16), (16, 19)))
PITCH = Gene(19, PITCHES, 2)


def stranger(dice: Dice) -> bytes:
    return bytes(dice.below(256) for _ in range(LENGTH))


def cross(mother: bytes, father: bytes, dice: Dice) -> bytes:
    """Each byte is one parent's, or now and then any at all. Only one of them need have a 22nd."""
    inherited = [dice.choice([byte for byte in pair if byte is not None]) for pair in zip_longest(mother, father)]
    return bytes(byte if dice.below(MUTATION_ODDS) else dice.below(256) for byte in inherited)
