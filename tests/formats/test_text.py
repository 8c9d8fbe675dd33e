"""Text gives the same lines however an editor saved it."""

import codecs
import subprocess
import sys
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats import text
from formats.errors import BadFile, Notice, without_notices
from formats.stratsys import amend

pytestmark = pytest.mark.filterwarnings("ignore::formats.errors.Notice")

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


@pytest.mark.parametrize("ending", [b"", b"\x1a", b"\x1ajunk", b"\0\0"])
@pytest.mark.parametrize("typed", ["Aµ", "1 2\nGroß"])
def test_a_last_letter_of_code_page_437_is_kept(typed, ending):
    assert text.decode(typed.encode("cp437") + ending, "A.TXT") == typed


def test_padding_and_invisible_characters_are_dropped():
    assert text.decode("1\u200b2\n\ufeff3\0\0\0".encode(), "A.TXT") == "12\n3"


def test_lines_keep_their_numbers_when_blank_ones_are_left_out():
    assert text.lines(b"\r\n  one \r\n\t\r\ntwo", "A.TXT") == [(2, "one"), (4, "two")]


@pytest.mark.parametrize(
    ("data", "place", "byte"),
    [
        (b"one\r\ntwo\x01", "line 2", "01h"),
        (bytes(1600), "line 1", "00h"),
        (b"Caf\x82\n" * 40 + b"\2", "line 41", "02h"),
        # chardet takes these three for UTF-16.
        (bytes(range(256)), "line 1", "00h"),
        (bytes(range(16)) * 100, "line 1", "00h"),
        (b"Name\n1\nA.MAP\n\0\1\2\3", "line 4", "00h"),
    ],
)
def test_binary_data_is_named(data, place, byte):
    with pytest.raises(BadFile) as caught:
        text.decode(data, "A.TXT")
    assert str(caught.value) == f"A.TXT, {place}: expected text, found binary data (byte {byte})"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp437"])
@pytest.mark.parametrize(
    "typed", ["0", "é", "Groß", "Aé\n", "╔══╗\n", "1 2 3\n" * 500, "1 2\n" * 60_000 + "é\n"], ids=len
)
def test_short_texts_and_plain_numbers_are_read(typed, encoding):
    assert text.decode(typed.encode(encoding), "A.TXT") == typed


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
@pytest.mark.parametrize("name", ["A.TXT", "É", "GROß", "Aµ", "CAFÉ.TXT"])
def test_a_name_in_an_archive_is_read(name, encoding):
    assert text.decode_name(name.encode(encoding)) == name


@pytest.mark.parametrize("encoding", ["cp437", "cp1252"])
def test_a_file_read_as_code_page_437_gets_one_notice(encoding):
    with warnings.catch_warnings(record=True, action="default") as caught:
        for _ in range(2):
            text.lines("Château\n1\n".encode(encoding), "A.SCN")
    assert [(each.category, str(each.message)) for each in caught] == [
        (
            Notice,
            "A.SCN was read as code page 437 (DOS); if some letters look wrong, saving it as UTF-8 will settle that",
        )
    ]


def test_no_notice_is_given_for_a_sure_encoding_a_probe_or_a_listing():
    with warnings.catch_warnings(record=True, action="always") as caught:
        text.decode(TEXT.encode(), "A.TXT")
        text.decode(b"plain\x1a\x82", "A.TXT")
        text.decode(TEXT.encode("cp437"), "")
        with without_notices():
            text.decode(TEXT.encode("cp437"), "A.TXT")
    assert not caught


def test_an_ascii_file_does_not_load_chardet():
    code = (
        "import sys; from formats import text; text.decode(b'1 2\\r\\n\\x1a', 'A'); sys.exit('chardet' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp437"])
def test_a_changed_file_keeps_its_encoding(encoding):
    assert amend.title(TEXT.encode(encoding), "A.SCN", "Château") == "Château\n1 2\n".encode(encoding)


@pytest.mark.parametrize(("old", "title"), [(b"Cafe\n1 2\n", "Café"), (TEXT.encode("cp437"), "Łódź")])
def test_a_changed_file_becomes_utf_8_if_its_encoding_lacks_a_letter(old, title):
    assert amend.title(old, "A.SCN", title) == f"{title}\n1 2\n".encode()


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
