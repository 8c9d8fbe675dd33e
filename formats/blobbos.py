"""Blobbos's world, game.dat (BL-1 to BL-6): three lines of text for each blobbo, then a 0."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from construct import Array, Byte, Bytes, GreedyBytes, Int16ul, Struct

from formats import text
from formats.errors import BadFile
from formats.text import Line

MAX_BLOBBOS = 100
SYLLABLES, PITCHES, PATTERNS = 20, 100, 8

GenomeLayout = Struct(
    "body" / Array(3, Byte),
    "pattern" / Byte,
    "pattern_colour" / Array(3, Byte),
    "first" / Bytes(5),
    "second" / Bytes(4),
    "third" / Bytes(3),
    "pitch" / Int16ul,
    "spare" / GreedyBytes,
)
_POSITION = re.compile(r"([-+]?[0-9]{1,9}(?:\.[0-9]*)?)\s+([-+]?[0-9]{1,9})")


class Traits(NamedTuple):
    """The looks and the voice that a genome gives a blobbo."""

    body: tuple[int, ...]
    pattern: int
    pattern_colour: tuple[int, ...]
    words: tuple[tuple[int, ...], ...]
    pitch: int
    padded_pitch: int | None
    """What the pitch would be if a C compiler's padding had moved it on by a byte (BL-5)."""

    @classmethod
    def of(cls, genome: bytes) -> "Traits":
        """Decode a genome."""
        genes = GenomeLayout.parse(genome)
        words = tuple(tuple(byte % SYLLABLES for byte in word) for word in (genes.first, genes.second, genes.third))
        padded = (genes.pitch >> 8 | genes.spare[0] << 8) % PITCHES if genes.spare else None
        colours = tuple(genes.body), tuple(genes.pattern_colour)
        return cls(colours[0], genes.pattern % PATTERNS, colours[1], words, genes.pitch % PITCHES, padded)


class Blobbo(NamedTuple):
    """One creature: its position and its genome."""

    x: float
    y: int
    genome: bytes


class World(NamedTuple):
    """The content of a game.dat."""

    blobbos: tuple[Blobbo, ...]
    spellings: tuple[tuple[Blobbo, str], ...] = ()
    """How the file spelt each blobbo, so that an untouched one is written back as it was."""
    line_end: str = "\r\n"


def parse(data: bytes, name: str) -> World:
    """Read a world, and keep how each blobbo was spelt."""
    source = text.decode(data, name).split("\n")
    if not (typed := text.lines(data, name)):
        raise BadFile(name, "line 1", "the file is empty; a world with no blobbos is a single 0")
    lines = iter(typed)
    spellings: list[tuple[Blobbo, str]] = []
    for first in lines:
        if first.text == "0":
            if extra := next(lines, None):
                raise BadFile(name, extra.place, f"the 0 on {first.place} ends the list, but more follows")
            break
        if first.text != "1":
            raise BadFile(
                name, first.place, f"expected 1 for a blobbo or 0 for the end, found {text.quoted(first.text)}"
            )
        if len(spellings) == MAX_BLOBBOS:
            raise BadFile(name, first.place, f"a world holds at most {MAX_BLOBBOS} blobbos")
        position = _after(first, lines, name, "x and y")
        if not (numbers := _POSITION.fullmatch(position.text)):
            raise BadFile(name, position.place, f"expected x and a whole y, found {text.quoted(position.text)}")
        genome = _after(position, lines, name, "the genome")
        blobbo = Blobbo(float(numbers[1]), int(numbers[2]), _genome(genome, name))
        spellings.append((blobbo, "\n".join(source[first.number - 1 : genome.number])))
    line_end = "\r\n" if b"\r" in data or b"\n" not in data else "\n"
    return World(tuple(blobbo for blobbo, _ in spellings), tuple(spellings), line_end)


def build(world: World) -> bytes:
    """Return a world's file, in which unchanged blobbos are spelt as they were."""
    spellings = list(world.spellings)
    parts = []
    for blobbo in world.blobbos:
        known = next((n for n, (other, _) in enumerate(spellings) if other == blobbo), None)
        usual = f"1\n{blobbo.x:.6f} {blobbo.y}\n{blobbo.genome.hex(' ')} "
        parts.append(usual if known is None else spellings.pop(known)[1])
    return "\n".join([*parts, "0", ""]).replace("\n", world.line_end).encode()


def _after(line: Line, lines: Iterator[Line], name: str, wanted: str) -> Line:
    if (following := next(lines, None)) is None:
        raise BadFile(name, line.place, f"the file ends after this line; expected {wanted}")
    return following


def _genome(line: Line, name: str) -> bytes:
    words = line.text.split()
    if wrong := next((word for word in words if not re.fullmatch("[0-9a-fA-F]{1,2}", word)), None):
        raise BadFile(name, line.place, f"expected a byte in hexadecimal, found {text.quoted(wrong)}")
    if len(words) not in (21, 22):
        raise BadFile(name, line.place, f"expected a genome of 22 bytes, found {len(words)}")
    return bytes(int(word, 16) for word in words)
