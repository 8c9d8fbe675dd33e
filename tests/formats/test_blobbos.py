import contextlib
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats import blobbos
from formats.blobbos import Blobbo, Traits, World
from formats.errors import BadFile

GENOME = "e6 1b ea e3 b9 28 77 65 f8 5b 49 ee a2 cd e6 79 18 67 66 52 c6 f5 "
"""The manual's first sample."""
SAMPLE = f"1\r\n549.000000 202\r\n{GENOME}\r\n0\r\n"
BLOBBO = Blobbo(549.0, 202, bytes.fromhex(GENOME))


def parse(source):
    return blobbos.parse(source.encode(), "game.dat")


@pytest.mark.rule("BL-1", "BL-2", "BL-3", "BL-4", "BL-5")
def test_the_manuals_sample():
    assert parse(SAMPLE).blobbos == (BLOBBO,)
    # By hand: E3h = 227 ends in bits 011; 65h = 101 is syllable 1; C652h = 50,770; F5C6h = 62,918.
    words = (1, 8, 11, 13, 18), (2, 5, 10, 1), (4, 3, 2)
    assert Traits.of(BLOBBO.genome) == ((0xE6, 0x1B, 0xEA), 3, (0xB9, 0x28, 0x77), words, 70, 18)
    assert Traits.of(BLOBBO.genome[:21]).padded_pitch is None
    assert blobbos.build(World((BLOBBO,))) == SAMPLE.encode()


@pytest.mark.rule("BL-6")
def test_an_untouched_blobbo_is_written_back_as_it_was_typed():
    typed = f"1 \n\n549\t202\n  {GENOME.upper().strip()}\n"
    world = parse(f"\ufeff{typed}{typed}")
    assert world.blobbos == (BLOBBO, BLOBBO)
    moved = world._replace(blobbos=(BLOBBO, BLOBBO._replace(x=1.5)))
    assert blobbos.build(moved).decode() == f"{typed}1\n1.500000 202\n{GENOME}\n0\n"


@given(
    st.lists(
        st.builds(
            Blobbo,
            st.integers(-9999, 9999).map(lambda n: n / 8),
            st.integers(-9, 999),
            st.binary(min_size=21, max_size=22),
        )
    )
)
def test_round_trip(each):
    assert list(blobbos.parse(blobbos.build(World(tuple(each))), "game.dat").blobbos) == each


@pytest.mark.rule("BL-8")
@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("2\n", "line 1: expected 1"),
        (" \n", "line 1: the file is empty"),
        ("1\n5\n", "line 2: expected x and a whole y"),
        ("1\n5 5\n", "line 2: the file ends"),
        (SAMPLE.replace("1b", "1g"), 'line 3: expected a byte in hexadecimal, found "1g"'),
        (SAMPLE.replace("e6 ", ""), "line 3: expected a genome of 22 bytes, found 20"),
        (SAMPLE * 2, "line 5: the 0 on line 4 ends the list"),
        (SAMPLE[:-3] * 101, "line 301: a world holds at most 100"),
    ],
)
def test_a_slip_names_its_line(source, message):
    with pytest.raises(BadFile, match=message):
        parse(source)


def test_mutations_raise_nothing_else():
    dice, opened = random.Random(1), 0
    for _ in range(500):
        data = bytearray(SAMPLE.encode())
        at = dice.randrange(len(data))
        data[at : at + dice.randrange(3)] = dice.choice([b"", b"a", b"\n", dice.randbytes(1)])
        with contextlib.suppress(BadFile):
            opened += bool(blobbos.parse(bytes(data), "game.dat"))
    assert 0 < opened < 500
