"""Unpacks the two methods that PKZIP used before 1993: shrink and implode (FM-40)."""

import heapq

from formats.disks.volume import Damage

_FIRST_WIDTH, _LAST_WIDTH = 9, 13
_CODES = 2**_LAST_WIDTH
_CONTROL, _WIDEN, _CLEAR = 256, 1, 2
_FREE = -1
_LONGEST_CODE = 16
_LONG_COPY = 63


class _Bits:
    """A reader of bits from the low end of each byte, as both methods store them."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._end = 8 * len(data)
        self._at = 0

    def peek(self, count: int) -> int:
        """Return up to 17 bits without passing them, with zeros past the end."""
        start = self._at >> 3
        return int.from_bytes(self._data[start : start + 3], "little") >> (self._at & 7) & (1 << count) - 1

    def skip(self, count: int) -> None:
        self._at += count
        if self._at > self._end:
            raise self.damage("it ends too soon")

    def take(self, count: int) -> int:
        value = self.peek(count)
        self.skip(count)
        return value

    def damage(self, cause: str) -> Damage:
        return Damage(min(self._at, self._end) >> 3, f"its packed data is damaged: {cause}")


class _CodeTable:
    """Shrink's table, in which each code is an earlier code and one byte more.

    Strings cannot be kept whole: the code made just after a clearing may hang on one that was cleared, and then means
    whatever that one comes to mean.
    """

    def __init__(self) -> None:
        self.prefix = [_FREE] * _CODES
        self.last_byte = bytearray(_CODES)
        self._children = [0] * _CODES
        self._leaves: set[int] = set()
        self._free = list(range(_CONTROL + 1, _CODES))

    def add(self, prefix: int, byte: int) -> int | None:
        """Give the lowest free code this meaning and return it, or None if no code is free."""
        if not self._free:
            return None
        code = heapq.heappop(self._free)
        self.prefix[code], self.last_byte[code] = prefix, byte
        self._children[prefix] += 1
        self._leaves.discard(prefix)
        if not self._children[code]:
            self._leaves.add(code)
        return code

    def clear_leaves(self) -> None:
        cleared, self._leaves = self._leaves, set()
        for code in cleared:
            prefix, self.prefix[code] = self.prefix[code], _FREE
            heapq.heappush(self._free, code)
            self._children[prefix] -= 1
            if not self._children[prefix] and self.prefix[prefix] != _FREE:
                self._leaves.add(prefix)

    def string(self, code: int) -> bytearray | None:
        """Return a code's bytes, or None if it is free, or hangs on a free one or on itself."""
        backwards = bytearray()
        for _ in range(_CODES):
            if code < _CONTROL:
                break
            backwards.append(self.last_byte[code])
            code = self.prefix[code]
        if not 0 <= code < _CONTROL:
            return None
        backwards.append(code)
        return backwards[::-1]


def unshrink(packed: bytes, size: int) -> bytes:
    """Unpack `size` bytes of method 1, or raise `Damage` with an offset into `packed`.

    It is LZW whose packer says when codes widen and when the table's leaves are cleared.
    """
    bits, table, out = _Bits(packed), _CodeTable(), bytearray()
    width, previous, first_byte = _FIRST_WIDTH, None, 0
    while len(out) < size:
        code = bits.take(width)
        if code == _CONTROL:
            order = bits.take(width)
            if order == _CLEAR:
                table.clear_leaves()
            elif order == _WIDEN and width < _LAST_WIDTH:
                width += 1
            else:
                raise bits.damage(f"there is no control code {order} at {width} bits")
            continue
        # The new code may be in use at once. If so, this string starts as the last one did.
        new = None if previous is None else table.add(previous, first_byte)
        string = table.string(code)
        if string is None:
            raise bits.damage(f"code {code} stands for nothing")
        previous, first_byte = code, string[0]
        if new is not None:
            table.last_byte[new] = first_byte
        out += string
    return bytes(out[:size])


class _Tree:
    """One of implode's Shannon-Fano trees, which reads itself and then its codes from the packed bits."""

    def __init__(self, bits: _Bits, values: int) -> None:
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


def explode(packed: bytes, size: int, *, big_window: bool, literal_tree: bool) -> bytes:
    """Unpack `size` bytes of method 6, or raise `Damage` with an offset into `packed`.

    It copies from a sliding window, and codes the copies with two or three trees.
    """
    bits, out = _Bits(packed), bytearray()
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
