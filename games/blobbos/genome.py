"""The fields of a genome, and breeding (BL-2 to BL-5, BL-8)."""

from itertools import zip_longest
from typing import NamedTuple

from formats.blobbos import PATTERNS, PITCHES, SYLLABLES
from retro.rules.dice import Dice

MUTATION_ODDS = 40
LENGTH = 22


class Gene(NamedTuple):
    """One field of a genome: `size` bytes from offset `at`, whose value is their number modulo `values`."""

    at: int
    values: int
    size: int = 1

    def read(self, genome: bytes) -> int:
        """Return the field's value in a genome."""
        return self._stored(genome) % self.values

    def written(self, genome: bytes, value: int) -> bytes:
        """Return a genome with the field set to a value.

        The part of the stored number that the modulo drops is kept, as far as there is room for it.
        """
        stored = self._stored(genome) - self.read(genome) + value
        if stored >= 256**self.size:
            stored -= self.values
        return genome[: self.at] + stored.to_bytes(self.size, "little") + genome[self.at + self.size :]

    def _stored(self, genome: bytes) -> int:
        return int.from_bytes(genome[self.at : self.at + self.size], "little")


BODY = tuple(Gene(at, 256) for at in range(3))
PATTERN = Gene(3, PATTERNS)
PATTERN_COLOUR = tuple(Gene(at, 256) for at in range(4, 7))
WORDS = tuple(tuple(Gene(at, SYLLABLES) for at in range(*span)) for span in ((7, 12), (12, 16), (16, 19)))
PITCH = Gene(19, PITCHES, 2)


def random_genome(dice: Dice) -> bytes:
    """Return a genome of random bytes."""
    return bytes(dice.below(256) for _ in range(LENGTH))


def cross(mother: bytes, father: bytes, dice: Dice) -> bytes:
    """Return a child's genome, in which each byte is one parent's or now and then random.

    Only one of the parents need have a 22nd byte.
    """
    inherited = [dice.choice([byte for byte in pair if byte is not None]) for pair in zip_longest(mother, father)]
    return bytes(byte if dice.below(MUTATION_ODDS) else dice.below(256) for byte in inherited)
