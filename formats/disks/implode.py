"""ZIP method 6, implode: copies from a sliding window, coded with two or three Shannon-Fano trees."""

from formats.disks.shrink import Bits

_LONGEST_CODE = 16
_LONG_COPY = 63


class _Tree:
    def __init__(self, bits: Bits, values: int) -> None:
        self._bits = bits
        lengths: list[int] = []
        for _ in range(bits.take(8) + 1):
            length = bits.take(4) + 1
            lengths += [length] * (bits.take(4) + 1)
        if len(lengths) != values:
            raise bits.damage(f"a tree has {len(lengths)} values, not {values}")
        self._width = max(lengths)
        # By the next `_width` bits: a value and its code's length, which is 0 where no code fits.
        self._table = [(0, 0)] * 2**self._width
        code = 0
        # Codes count up from the longest and, among equals, from the highest value.
        for length, value in sorted(zip(lengths, range(values), strict=True), reverse=True):
            if code >= 2**_LONGEST_CODE:
                raise bits.damage("a tree has more codes than its lengths allow")
            as_stored = int(f"{code:016b}"[:length][::-1], 2)
            self._table[as_stored :: 2**length] = [(value, length)] * 2 ** (self._width - length)
            code += 2 ** (_LONGEST_CODE - length)

    def take(self) -> int:
        value, length = self._table[self._bits.peek(self._width)]
        if not length:
            raise self._bits.damage("a code is in no tree")
        self._bits.skip(length)
        return value


def unpack(packed: bytes, size: int, *, big_window: bool, literal_tree: bool) -> bytes:
    """`size` bytes, or `Damage` with an offset into `packed`."""
    bits, out = Bits(packed), bytearray()
    literals = _Tree(bits, 256) if literal_tree else None
    lengths, distances = _Tree(bits, 64), _Tree(bits, 64)
    low_bits = 7 if big_window else 6
    shortest = 3 if literal_tree else 2
    while len(out) < size:
        if bits.take(1):
            out.append(literals.take() if literals else bits.take(8))
            continue
        distance = bits.take(low_bits) + (distances.take() << low_bits) + 1
        length = lengths.take()
        length += shortest + (bits.take(8) if length == _LONG_COPY else 0)
        start = len(out) - distance
        # Before the file's start the window holds zeros.
        source = out[start : start + length] if start >= 0 else bytearray(-start) + out[:length]
        # A copy that overlaps itself repeats.
        out += (source * (length // distance + 1))[:length]
    return bytes(out[:size])
