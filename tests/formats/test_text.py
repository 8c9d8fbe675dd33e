"""Text gives the same lines however an editor saved it."""

import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats import text
from formats.errors import BadFile

TEXT = "Café ½\n1 2\n"


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (b"", "cp437"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (codecs.BOM_UTF32_BE, "utf-32-be"),
    ],
)
def test_every_encoding_line_end_and_ending_gives_the_same_text(mark, encoding):
    for line_end in ("\n", "\r\n", "\r", "\r\r\n"):
        for ending in (b"", b"\x1a", "\x1a".encode(encoding), "\x1aleft over".encode(encoding)):
            assert text.decode(mark + TEXT.replace("\n", line_end).encode(encoding) + ending, "A.TXT") == TEXT


def test_junk_after_ctrl_z_does_not_decide_the_encoding():
    assert text.decode(TEXT.encode() + b"\x1a\xff\x00\x01", "A.TXT") == TEXT


def test_padding_and_invisible_characters_are_dropped():
    assert text.decode("1\u200b2\n\ufeff3\0\0\0".encode(), "A.TXT") == "12\n3"


def test_lines_keep_their_numbers_when_blank_ones_are_left_out():
    assert text.lines(b"\r\n  one \r\n\t\r\ntwo", "A.TXT") == [(2, "one"), (4, "two")]


@pytest.mark.parametrize(
    ("data", "place", "byte"), [(b"one\r\ntwo\x01", "line 2", "01h"), (bytes(1600), "line 1", "00h")]
)
def test_binary_data_is_named(data, place, byte):
    with pytest.raises(BadFile) as caught:
        text.decode(data, "A.TXT")
    assert str(caught.value) == f"A.TXT, {place}: expected text, found binary data (byte {byte})"


def test_a_name_is_tidied():
    assert text.tidy(" Cafe\u0301 \t royal") == "Café royal"


def test_a_long_quotation_is_cut():
    assert text.quoted("x" * 40) == f'"{"x" * 40}"'
    assert text.quoted("x" * 41) == f'"{"x" * 37}..."'


@given(st.sampled_from([b"", codecs.BOM_UTF8, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_LE]), st.binary())
def test_any_bytes_are_clean_text_or_a_bad_file(mark, data):
    try:
        decoded = text.decode(mark + data, "A.TXT")
    except BadFile:
        return
    assert not set(decoded) & set("\0\r\x1a")
