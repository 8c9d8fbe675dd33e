"""Plain packers for shrink and implode. Info-ZIP's `unzip` vouches for their output where it is installed."""

from itertools import groupby


def bits(fields):
    """Pack (value, width) pairs, low bit first."""
    text = "".join(f"{value:0{width}b}"[::-1] for value, width in fields)
    return int(text[::-1] or "0", 2).to_bytes((len(text) + 7) // 8, "little")


def shrink_codes(data):
    fields, width, table, free = [], 9, {}, list(range(8191, 256, -1))
    code = data[0]
    for byte in [*data[1:], None]:
        if (code, byte) in table:
            code = table[code, byte]
            continue
        while code >> width:
            fields += [(256, width), (1, width)]
            width += 1
        fields.append((code, width))
        if not free and byte is not None:
            fields += [(256, width), (2, width)]
            prefixes = {prefix for prefix, _ in table}
            free = sorted(set(table.values()) - prefixes, reverse=True)
            table = {key: value for key, value in table.items() if value in prefixes}
        if free:
            table[code, byte] = free.pop()
        code = byte
    return fields


def shrink(data):
    return bits(shrink_codes(data))


def _tree(lengths):
    """Return the tree as stored, and each value's code: a canonical Huffman code with every bit turned over."""
    runs = []
    for length, run in groupby(lengths):
        count = len(list(run))
        runs += [(min(16, left) - 1) << 4 | length - 1 for left in range(count, 0, -16)]
    codes, code, last = {}, 0, 0
    for length, value in sorted((length, value) for value, length in enumerate(lengths)):
        code <<= length - last
        codes[value] = (int(f"{code:0{length}b}"[::-1], 2) ^ 2**length - 1, length)
        code, last = code + 1, length
    return [(byte, 8) for byte in (len(runs) - 1, *runs)], codes


def implode(data, flags):
    low, shortest = 7 if flags & 2 else 6, 3 if flags & 4 else 2
    window, longest = 64 << low, shortest + 63 + 255
    literal_tree, literals = _tree([9] * 96 + [7] * 64 + [8] * 64 + [9] * 32)
    length_tree, lengths = _tree([*range(1, 11), *[15] * 10, *[16] * 44])
    distance_tree, distances = _tree([7] * 16 + [5] * 16 + [6] * 16 + [7] * 16)
    fields = (literal_tree if flags & 4 else []) + length_tree + distance_tree
    data, at = bytes(window) + data, window
    while at < len(data):
        start = data.find(data[at : at + shortest], at - window, at + shortest - 1)
        if start < 0 or at + shortest > len(data):
            fields += [(1, 1), literals[data[at]] if flags & 4 else (data[at], 8)]
            at += 1
            continue
        length = shortest
        while length < longest and at + length < len(data) and data[start + length] == data[at + length]:
            length += 1
        high, rest = divmod(at - start - 1, 1 << low)
        fields += [(0, 1), (rest, low), distances[high], lengths[min(length - shortest, 63)]]
        if length - shortest >= 63:
            fields.append((length - shortest - 63, 8))
        at += length
    return bits(fields)
