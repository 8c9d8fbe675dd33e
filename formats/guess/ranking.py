"""Ranks the layouts that a file of unknown format may have."""

from collections.abc import Iterator
from typing import NamedTuple

from formats import amsdos
from formats.errors import BadFile
from formats.guess import candidates, extent, text
from formats.guess.layout import PLANES, Encoding, Layout, numbers, read
from formats.guess.sample import Sample

MAX_FILE_BYTES = 4 * 2**20
MAX_GUESSES = 8
MIN_FILE_BYTES = 32
_MIN_SAVING, _MIN_SAVED_BITS = 2, 48
_MIN_RAGGED_SAVING = 12
_SHORT_LIST = 30
_CELL_SURCHARGES = {1: 0, 2: 3, 4: -5, 8: 0, 16: 12}
_PLANE_SURCHARGES = {2: -3, 3: -3, 4: 2, 5: 18, 6: 25}
"""In percent. A large cell has more bytes in its neighbours, and so is cheap even when it is two true cells."""


class Guess(NamedTuple):
    """A layout, with the evidence for it."""

    layout: Layout
    saving: int
    """The percentage by which the row above shortens the description of a row, against a wrong row."""


def guess(data: bytes, name: str) -> list[Guess]:
    """Return the likeliest layouts, best first, or none. An AMSDOS header is passed over.

    The same bytes give the same list on every machine. Raises `BadFile` for a file over `MAX_FILE_BYTES`.
    """
    check_size(len(data), name)
    start, end = payload(data)
    body = data[start:end]
    if is_blank(data):
        return []
    found = _number_guesses(body) if text.is_numbers(body) else []
    found += _character_guesses(body)
    if not (found and text.is_text(body)):
        found += _binary_guesses(body)
    return [Guess(layout._replace(offset=layout.offset + start), saving) for layout, saving in found[:MAX_GUESSES]]


def check_size(size: int, name: str) -> None:
    """Raise `BadFile` if a file is too large to be guessed at."""
    if size > MAX_FILE_BYTES:
        limit = f"layouts are guessed only up to {MAX_FILE_BYTES:,} bytes; cut out the part that you want"
        raise BadFile(name, "", f"it has {size:,} bytes, and {limit}")


def payload(data: bytes) -> tuple[int, int]:
    """Return where a file's content starts and ends, without an AMSDOS header and the padding of its last record."""
    if not amsdos.recognise(data):
        return 0, len(data)
    try:
        return amsdos.HEADER_BYTES, amsdos.HEADER_BYTES + len(amsdos.parse(data, "").data)
    except BadFile:
        # A file that was cut short still has a layout.
        return amsdos.HEADER_BYTES, len(data)


def is_blank(data: bytes) -> bool:
    """Tell whether a file is too short or too uniform to hold any grid."""
    body = data[slice(*payload(data))]
    return len(body) < MIN_FILE_BYTES or body.count(body[0]) == len(body)


def why_none(data: bytes) -> str:
    """Say why a file got no guess."""
    body = data[slice(*payload(data))]
    if len(body) < MIN_FILE_BYTES:
        return "it is too short to show any layout" if body else "it is empty"
    if is_blank(data):
        return f"all of its bytes are {body[0]}, so any layout fits"
    return "no width makes its rows resemble each other; it may be packed, or hold no grid"


def _saving(sample: Sample, layout: Layout, cost: int) -> int:
    """Return a guess's `saving`, or 0 if chance could explain it."""
    without = sample.cost_without_rows(layout)
    saving = 100 * (without - cost) // max(1, without)
    saved_bits = (without - cost) * len(sample.bytes) // 2**20
    return saving if saving >= _MIN_SAVING and saved_bits >= _MIN_SAVED_BITS else 0


def _score(layout: Layout, cost: int, saving: int) -> int:
    """Return a layout's score, of which the lowest is best: its cost, weighted by its kind and by its saving."""
    weight = 100 + (_PLANE_SURCHARGES if layout.encoding in PLANES else _CELL_SURCHARGES)[layout.bits]
    if layout.bits >= 8 and layout.width < 16:
        # Such a "row above" may be only a pattern that repeats along a longer row.
        weight += 10
    return (cost + 1) * weight * (200 - saving)


def _binary_guesses(body: bytes) -> Iterator[Guess]:
    sample = Sample(body)
    costs = {layout: sample.cost(layout) for layout in candidates.binary_layouts(sample)}
    distinct: dict[tuple[int, int], Layout] = {}
    for layout in sorted(costs, key=lambda layout: (_score(layout, costs[layout], 0), layout.offset, layout)):
        distinct.setdefault((layout.bits, layout.width), layout)
    savings = {layout: _saving(sample, layout, costs[layout]) for layout in list(distinct.values())[:_SHORT_LIST]}
    scores = {layout: _score(layout, costs[layout], saving) for layout, saving in savings.items() if saving}
    for _ in range(min(MAX_GUESSES, len(scores))):
        best = min(scores, key=lambda layout: (scores[layout], layout))
        yield Guess(extent.completed(body, best), savings[best])
        del scores[best]
        # The first few guesses should not all stand or fall with one size of a cell.
        scores |= {layout: score * 21 // 20 for layout, score in scores.items() if layout.bits == best.bits}


def _character_guesses(body: bytes) -> Iterator[Guess]:
    for layout in text.character_layouts(body):
        sample = Sample(read(body, layout).astype("u1").tobytes())
        as_bytes = Layout(Encoding.PACKED, 8, layout.width)
        saving = _saving(sample, as_bytes, sample.cost(as_bytes))
        # Lines of one length are evidence enough, but lines of any length may be prose.
        if layout.height or saving >= _MIN_RAGGED_SAVING:
            yield Guess(layout, saving)


def _number_guesses(body: bytes) -> list[Guess]:
    layouts, sample = text.number_layouts(body)
    starts, found = numbers(body)[0], []
    for layout in layouts:
        as_bytes = Layout(Encoding.PACKED, 8, layout.width)
        cost = sample.cost(as_bytes)
        saving = _saving(sample, as_bytes, cost)
        if layout.height:
            found.append((_score(as_bytes, cost, saving) * 9 // 10, Guess(layout, saving)))
        elif saving:
            placed = extent.completed(sample.file.tobytes(), as_bytes)
            height = 0 if placed.gap else placed.height
            layout = layout._replace(offset=int(starts[placed.offset]), height=height)
            found.append((_score(as_bytes, cost, saving), Guess(layout, saving)))
    return [guess for _, guess in sorted(found)]
