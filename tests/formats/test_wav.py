import io
import struct
import wave
from hashlib import sha256

import pytest
from hypothesis import given, strategies

from formats import wav
from tests.formats.pictures.support import originals, parse_mutations, refused

pytestmark = pytest.mark.rule("FM-15")
SAMPLES = bytes(range(1, 13))


def chunk(tag, content, size=None):
    return tag + struct.pack("<I", len(content) if size is None else size) + content


def form(encoding=1, channels=2, rate=8000, bits=16, more=b""):
    return chunk(b"fmt ", struct.pack("<HHIIHH", encoding, channels, rate, 0, 4, bits) + more)


def riff(*chunks):
    """Wrap chunks in a RIFF header whose size field is wrong."""
    return b"RIFF\0\0\0\0WAVE" + b"".join(chunks)


DATA = chunk(b"data", SAMPLES)
ODD = chunk(b"LIST", b"odd")


def test_real_sounds(shared):
    for data, entry in originals(shared, "wav"):
        sound = wav.parse(data, "X")
        assert wav.recognise(data)
        assert (*sound[:3], sound.frames) == (entry["rate"], entry["channels"], entry["bits"], entry["frames"])
        assert sha256(sound.data).hexdigest() == entry["samples_sha256"]


SLIPS = {
    "pad byte": riff(form(), ODD, b"\0", DATA, ODD),
    "letter as pad byte": riff(form(), ODD, b"x", DATA),
    "no pad byte": riff(ODD, ODD, form(), ODD, DATA),
    "format last": riff(DATA, form()),
    "size too large": riff(form(), chunk(b"data", SAMPLES, 2**32 - 1)),
    "size never filled in": riff(form(), chunk(b"data", SAMPLES, 0)),
    "half a frame": riff(form(), chunk(b"data", SAMPLES + b"ab")),
    "padded": riff(form(), DATA, b"\x1a" * 72),
    "extensible": riff(form(0xFFFE, more=struct.pack("<HHIH14x", 22, 16, 3, 1)), DATA),
    "12 bits": riff(form(bits=12), DATA),
    "no bits": riff(chunk(b"fmt ", form()[8:22]), DATA),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_slips(slip):
    assert wav.parse(SLIPS[slip], "X") == wav.Sound(8000, 2, 16, SAMPLES)


def test_a_chunk_after_empty_data_is_not_sound():
    assert wav.parse(riff(form(), chunk(b"data", b""), ODD), "X").frames == 0


@pytest.mark.parametrize(
    ("data", "offset", "cause"),
    [
        (b"RIFF\0\0\0\0AVI ", 0, "not a WAV"),
        (riff(form(2), DATA), 20, "Microsoft ADPCM"),
        (riff(form(0xFFFE, more=struct.pack("<8xH14x", 3)), DATA), 20, "floating point"),
        (riff(form(channels=0), DATA), 22, "0 channels"),
        (riff(form(rate=0), DATA), 24, "rate of 0"),
        (riff(form(bits=24), DATA), 34, "24 bits"),
        (riff(form()), 36, "data chunk"),
        (riff(DATA), 32, "format chunk"),
        (riff(form(), bytes(20)), 36, "no chunk starts"),
        (riff(chunk(b"LIST", b"", 99)), 20, "LIST"),
        (riff(chunk(b"JUNK", b"") * 5), 52, "format chunk"),
        (riff(chunk(b"JUNK", b"") * 30), 172, "limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, offset, cause, monkeypatch):
    monkeypatch.setattr(wav, "MAX_CHUNKS", 20)
    with refused(offset, cause):
        wav.parse(data, "X")


@given(
    strategies.integers(1, 200_000), strategies.integers(1, 3), strategies.sampled_from([8, 16]), strategies.binary()
)
def test_round_trip(rate, channels, bits, data):
    sound = wav.Sound(rate, channels, bits, data * (channels * bits // 8))
    assert wav.parse(wav.build(sound), "X") == sound
    with wave.open(io.BytesIO(wav.build(sound))) as other:
        assert other.getparams()[:4] == (channels, bits // 8, rate, len(data))
        assert other.readframes(len(data)) == sound.data


@pytest.mark.parametrize(
    ("sound", "cause"),
    [((8000, 1, 24, b""), "8 or 16"), ((0, 1, 8, b""), "0 Hz"), ((8000, 2, 16, b"ab"), "whole frames")],
)
def test_what_cannot_be_written(sound, cause):
    with pytest.raises(ValueError, match=cause):
        wav.build(wav.Sound(*sound))


@pytest.mark.parametrize("slip", ["pad byte", "extensible"])
def test_mutations(slip):
    for sound in parse_mutations(wav.parse, SLIPS[slip], wav.recognise, 400):
        assert len(sound.data) == sound.frames * sound.channels * sound.bits // 8
