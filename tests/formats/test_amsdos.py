import pytest
from hypothesis import given, strategies

from formats import amsdos
from tests.formats.pictures.support import parse_mutations, patched, refused

pytestmark = pytest.mark.rule("SG-114")
FILE = amsdos.File(1, "FELD.BIN", amsdos.BINARY, 0x155E, 0x6A40, b"abc")
FIELDS = b"\1FELD    BIN" + bytes.fromhex("000000000000 02 0000 5e15 00 0300 406a") + bytes(36) + b"\3\0\0"


def summed(fields):
    return fields + sum(fields).to_bytes(2, "little") + bytes(59) + b"abc"


def test_the_layout():
    assert amsdos.build(FILE) == summed(FIELDS)


@pytest.mark.parametrize(
    ("offset", "new"), [(0, b"\1"), (9, b"\xc2"), (5, b"\0"), (24, b"\0"), (64, b"\0"), (66, b"\xff")]
)
def test_padding_flags_and_one_wrong_length_are_overlooked(offset, new):
    assert amsdos.parse(summed(patched(FIELDS, offset, new)) + b"\x1a" * 125, "X") == FILE


def test_a_name_holds_no_control_characters():
    assert amsdos.parse(summed(patched(FIELDS, 1, b"\x1b")), "X").name == "?ELD.BIN"


def test_a_text_whose_sum_fits_has_no_header():
    assert not amsdos.recognise(summed(b"2" * 67))


def test_refusals():
    with refused(0, "zeros"):
        amsdos.parse(bytes(200), "X")
    with refused(67, "checksum"):
        amsdos.parse(patched(summed(FIELDS), 1, b"G"), "X")
    with refused(130, "3 bytes"):
        amsdos.parse(summed(FIELDS)[:-1], "X")


words = strategies.integers(0, 0xFFFF)
names = strategies.from_regex(r"[A-Z0-9_-]{1,8}(\.[A-Z0-9]{1,3})?", fullmatch=True)
contents = strategies.binary() | strategies.just(bytes(70_000))


@given(strategies.tuples(strategies.integers(0, 15), names, strategies.integers(0, 2), words, words, contents))
def test_round_trip(fields):
    data = amsdos.build(amsdos.File(*fields))
    assert amsdos.recognise(data)
    assert amsdos.parse(data, "X") == fields


@pytest.mark.parametrize("change", [{"name": "FAR-TOO-LONG.BIN"}, {"name": "Ä.BIN"}, {"load": 0x10000}, {"user": -1}])
def test_what_cannot_be_written(change):
    with pytest.raises(ValueError, match=next(iter(change))):
        amsdos.build(FILE._replace(**change))


def test_mutations():
    assert all(file.name.isprintable() for file in parse_mutations(amsdos.parse, summed(FIELDS), amsdos.recognise, 400))
    # With the checksum mended, the damage reaches the fields.
    assert parse_mutations(
        lambda fields, name: amsdos.parse(summed(fields[:67].ljust(67, b"\0")), name), FIELDS, count=400
    )
