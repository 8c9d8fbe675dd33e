"""ZIP method 1, shrink: LZW whose packer says when codes widen and when the table's leaves are cleared."""

import heapq

from formats.disks.volume import Damage

_FIRST_WIDTH, _LAST_WIDTH = 9, 13
_CODES = 2**_LAST_WIDTH
_CONTROL, _WIDEN, _CLEAR = 256, 1, 2
_FREE = -1


class Bits:
    """Bits from the low end of each byte, as both of the old methods store them."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._end = 8 * len(data)
        self._at = 0

    def peek(self, count: int) -> int:
        """Up to 17 bits, with zeros past the end."""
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


class _Table:
    """Each code is an earlier code and one byte more.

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
        """The lowest free code takes this meaning, if there is one."""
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
        """None for a code that is free, or hangs on a free one or on itself."""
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


def unpack(packed: bytes, size: int) -> bytes:
    """`size` bytes, or `Damage` with an offset into `packed`."""
    bits, table, out = Bits(packed), _Table(), bytearray()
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
