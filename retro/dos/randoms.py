"""The random numbers of Turbo Pascal, Turbo C and QBasic. Each generator's whole state is its `seed`."""

import struct
from dataclasses import dataclass
from typing import overload


def _signed(value: int) -> int:
    return (int(value) + 2**31) % 2**32 - 2**31


@dataclass
class PascalRandom:
    """Turbo Pascal's `Random`. `seed` is `RandSeed`, a signed number of 32 bits."""

    seed: int = 0

    def __post_init__(self) -> None:
        self.seed = _signed(self.seed)

    @overload
    def random(self) -> float: ...

    @overload
    def random(self, limit: int) -> int: ...

    def random(self, limit: int | None = None) -> float:
        """Return a whole number below `limit`, which is a word, or without one a fraction below 1."""
        self.seed = _signed(134_775_813 * int(self.seed) + 1)
        bits = self.seed % 2**32
        return bits / 2**32 if limit is None else bits * (int(limit) & 0xFFFF) >> 32


@dataclass
class CRandom:
    """Turbo C's `rand` and `random`. `seed` has 32 bits, of which `srand` can set only 16."""

    seed: int = 1

    def __post_init__(self) -> None:
        self.seed = int(self.seed) % 2**32

    def srand(self, seed: int) -> None:
        """Start afresh from the low 16 bits of a number."""
        self.seed = int(seed) & 0xFFFF

    def rand(self) -> int:
        """Return a whole number from 0 to 32767."""
        self.seed = (22_695_477 * int(self.seed) + 1) % 2**32
        return self.seed >> 16 & 0x7FFF

    def random(self, limit: int) -> int:
        """Return a whole number below `limit`."""
        # C's division rounds towards zero.
        return int(self.rand() * int(limit) / 32768)


@dataclass
class BasicRandom:
    """QBasic's `RND` and `RANDOMIZE`. `seed` has 24 bits."""

    seed: int = 0x50000

    def __post_init__(self) -> None:
        self.seed = int(self.seed) % 2**24

    def randomize(self, number: float) -> None:
        """Make the seed's upper 16 bits from a number. Its lowest 8 stay."""
        high = int.from_bytes(struct.pack(">d", number)[:4])
        self.seed = ((high ^ high >> 16) & 0xFFFF) << 8 | self.seed & 0xFF

    def rnd(self, number: float = 1) -> float:
        """Return a fraction below 1: the next, or for 0 the last again. A negative number is a new seed."""
        if number < 0:
            bits = int.from_bytes(struct.pack(">f", number))
            self.seed = (bits & 0xFFFFFF) + (bits >> 24)
        if number != 0:
            self.seed = (16_598_013 * int(self.seed) + 12_820_163) % 2**24
        return self.seed / 2**24
