"""WAV sounds: PCM of 8 or 16 bits (FM-15)."""

import io
import re
import wave
from typing import Any, NamedTuple

from construct import Bytes, Int16ul, Int32ul, Padding, Struct

from formats.binary import bad, cut_short, read

MAX_CHUNKS = 10_000
PCM, EXTENSIBLE = 1, 0xFFFE
_ENCODINGS = {
    2: "Microsoft ADPCM",
    3: "floating point",
    6: "A-law",
    7: "mu-law",
    0x11: "IMA ADPCM",
    0x22: "TrueSpeech",
    0x31: "GSM 6.10",
    0x50: "MPEG audio",
    0x55: "MP3",
}

Riff = Struct("magic" / Bytes(4), "size" / Int32ul, "form" / Bytes(4))
Chunk = Struct("tag" / Bytes(4), "size" / Int32ul)
Format = Struct(
    "encoding" / Int16ul,
    "channels" / Int16ul,
    "rate" / Int32ul,
    "bytes_a_second" / Int32ul,
    "frame_bytes" / Int16ul,
    "bits" / Int16ul,
)
Extension = Struct(Padding(8), "encoding" / Int16ul)
_RIFF_BYTES: int = Riff.sizeof()
_CHUNK_BYTES: int = Chunk.sizeof()
_FORMAT_BYTES: int = Format.sizeof()
_TAG = re.compile(rb"[A-Za-z_][ -~]{3}")


class Sound(NamedTuple):
    """A sampled sound: its frames a second, its channels, the bits of a sample, and the samples."""

    rate: int
    channels: int
    bits: int
    data: bytes
    """Whole frames as stored: unsigned bytes, or signed words with the low byte first."""

    @property
    def frames(self) -> int:
        """The sound's length, in frames of one sample for each channel."""
        return len(self.data) // (self.channels * self.bits // 8)


def recognise(data: bytes) -> bool:
    """Tell whether the bytes start as a WAV file does."""
    return data[:4] == b"RIFF" and data[8:12] == b"WAVE"


def parse(data: bytes, name: str) -> Sound:
    """Read a sound. It takes the faults of old recorders, which the standard `wave` module refuses."""
    read(Riff, data, name, "the WAV header")
    if not recognise(data):
        raise bad(name, 0, "this is not a WAV sound: those start with RIFF, a size and WAVE")
    chunks = _chunks(data, name)
    form = _format(data, chunks[b"fmt "], name)
    samples = data[chunks[b"data"]]
    whole = len(samples) - len(samples) % (form.channels * form.bits // 8)
    return Sound(form.rate, form.channels, form.bits, samples[:whole])


def build(sound: Sound) -> bytes:
    """Return a sound's WAV file. Raise `ValueError` for a sound that the format cannot hold."""
    rate, channels, bits, data = sound
    frame_bytes = channels * bits // 8
    if bits not in (8, 16):
        raise ValueError(f"samples must have 8 or 16 bits, not {bits}")
    if not (0 < frame_bytes < 2**16 and 0 < rate * frame_bytes < 2**32):
        raise ValueError(f"a WAV sound cannot have {channels} channels at {rate} Hz")
    if len(data) % frame_bytes or len(data) > 2**32 - 64:
        raise ValueError(f"{len(data):,} bytes are not whole frames of {frame_bytes} bytes, or are too many")
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setnchannels(channels)
        writer.setsampwidth(bits // 8)
        writer.setframerate(rate)
        writer.writeframes(data)
    return file.getvalue()


def _chunks(data: bytes, name: str) -> dict[bytes, slice]:
    """Find the format and the samples. The RIFF size is so often wrong that it is not used."""
    found: dict[bytes, slice] = {}
    at = _RIFF_BYTES
    for _ in range(MAX_CHUNKS):
        wanted = "the format chunk" if b"fmt " not in found else "the data chunk"
        chunk = read(Chunk, data, name, wanted, at)
        start = at + _CHUNK_BYTES
        end = start + chunk.size
        if chunk.tag == b"data":
            # A recorder that was stopped early never filled in the size.
            if end > len(data) or not (chunk.size or _is_chunk(data, end)):
                end = len(data)
        elif not _TAG.fullmatch(chunk.tag):
            raise bad(name, at, f"no chunk starts here, and {wanted} has not been found")
        elif end > len(data):
            raise cut_short(name, len(data), f'the chunk "{chunk.tag.decode()}" at offset {at}')
        found.setdefault(chunk.tag, slice(start, end))
        if b"fmt " in found and b"data" in found:
            return found
        unpadded = data[end : end + 4] in (b"fmt ", b"data") or _is_chunk(data, end)
        at = end if unpadded else end + chunk.size % 2
    raise bad(name, at, f"it has more than the limit of {MAX_CHUNKS:,} chunks")


def _is_chunk(data: bytes, at: int) -> bool:
    head = data[at : at + _CHUNK_BYTES]
    if len(head) < _CHUNK_BYTES or not _TAG.match(head):
        return False
    return bool(at + _CHUNK_BYTES + Chunk.parse(head).size <= len(data))


def _format(data: bytes, span: slice, name: str) -> Any:
    at, size = span.start, span.stop - span.start
    # The oldest form stops before `bits`.
    if size < _FORMAT_BYTES - 2:
        raise bad(name, at - 4, f"a format chunk of {size} bytes is too short")
    form = Format.parse(data[span].ljust(_FORMAT_BYTES, b"\0"))
    if form.encoding == EXTENSIBLE and size >= _FORMAT_BYTES + Extension.sizeof():
        form.encoding = read(Extension, data, name, "the format chunk", at + _FORMAT_BYTES).encoding
    if form.encoding != PCM:
        encoding = _ENCODINGS.get(form.encoding, f"encoding ${form.encoding:04X}")
        raise bad(name, at, f"this WAV sound is in {encoding}; only PCM can be read")
    if not form.channels:
        raise bad(name, at + 2, "a sound cannot have 0 channels")
    if not form.rate:
        raise bad(name, at + 4, "a sound cannot have a rate of 0")
    bits = form.bits or 8 * form.frame_bytes // form.channels
    if not 0 < bits <= 16:
        raise bad(name, at + 14, f"this WAV sound has samples of {bits} bits; only 8 and 16 can be read")
    # Samples of 12 bits, say, are stored in the top of a word.
    form.bits = 8 if bits <= 8 else 16
    return form
