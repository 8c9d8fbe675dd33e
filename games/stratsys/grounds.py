"""Decides which background icons are open, rough and impassable. For the original's files this is a guess (SS-48)."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from formats.picture import PC_COLOURS
from formats.stratsys.layout import Layout
from formats.stratsys.scenario import MAP_SIDE
from games.stratsys.rules.state import IMPASSABLE, OPEN, ROUGH, Art, State
from retro.rules.maps import steps_from

Colour = tuple[int, int, int]
_SAME_COLOUR = 45
"""How far apart two colours may be, as a sum over red, green and blue, to count as one kind of surface."""
_NEIGHBOURS = [
    [
        (y + dy) * MAP_SIDE + x + dx
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))
        if 0 <= x + dx < MAP_SIDE and 0 <= y + dy < MAP_SIDE
    ]
    for y in range(MAP_SIDE)
    for x in range(MAP_SIDE)
]


def kind_of(layout: Layout, icon: int) -> int:
    """Return whether a layout makes an icon OPEN, ROUGH or IMPASSABLE."""
    if icon in layout.impassable:
        return IMPASSABLE
    return ROUGH if icon in layout.rough else OPEN


def with_kinds(layout: Layout, kinds: Mapping[int, int]) -> Layout:
    """Return the layout with those kinds of ground for some icons."""
    every = {icon: kind_of(layout, icon) for icon in (*layout.rough, *layout.impassable)} | dict(kinds)
    rough, impassable = (tuple(sorted(n for n in every if every[n] == kind)) for kind in (ROUGH, IMPASSABLE))
    return replace(layout, rough=rough, impassable=impassable)


def with_next_kind(layout: Layout, icon: int) -> Layout:
    """Make an open icon rough, a rough one impassable and an impassable one open, as a person's choice."""
    changed = with_kinds(layout, {icon: (kind_of(layout, icon) + 1) % (IMPASSABLE + 1)})
    return replace(changed, guessed=tuple(other for other in layout.guessed if other != icon))


def kind_letter(layout: Layout, icon: int) -> str:
    """Return the letter for an icon's kind, with a question mark if it is our guess."""
    letter = "ORX"[kind_of(layout, icon)]
    return f"{letter}?" if icon in layout.guessed else letter


def propose(state: State, decided: Mapping[int, int]) -> dict[int, int]:
    """Guess the kind of each icon that is not `decided`, from its colours and from where the units start."""
    art = state.art
    starts = [(unit.y - 1) * MAP_SIDE + unit.x - 1 for unit in state.units]
    under_units = {art.map[square] for square in starts}
    usual = Counter(art.map[square] for square in starts or range(len(art.map))).most_common(1)[0][0]
    colours = _icon_colours(art)
    kinds = {
        icon: OPEN if icon in under_units else _kind_by_colour(pixels, colours[usual])
        for icon, pixels in enumerate(colours)
    }
    guesses = {icon: kind for icon, kind in kinds.items() if icon not in decided}
    # A guess must never keep the armies apart: barriers are lowered until every unit can reach the others.
    while barriers := [icon for icon, kind in guesses.items() if kind == IMPASSABLE]:
        closed = {icon for icon, kind in (guesses | dict(decided)).items() if kind == IMPASSABLE}
        if _count_connected(art, starts, closed) == len(starts):
            break
        best = max(barriers, key=lambda icon: (_count_connected(art, starts, closed - {icon}), -art.map.count(icon)))
        guesses[best] = ROUGH
    return guesses


def _count_connected(art: Art, starts: Sequence[int], closed: set[int]) -> int:
    """Count the starting squares that the first unit can walk to."""
    steps = steps_from(_NEIGHBOURS, starts[:1], lambda square: art.map[square] not in closed)
    return sum(square in steps for square in starts)


def _icon_colours(art: Art) -> list[list[Colour]]:
    """List the colours of each background icon's pixels, as the scenario's palette shows them."""
    palette: list[Colour] = [(red, green, blue) for red, green, blue in PC_COLOURS.tolist()]
    for colour, red, green, blue in art.palette:
        palette[colour] = red * 4, green * 4, blue * 4
    return [[palette[colour] for colour in icon] for icon in art.background]


def _kind_by_colour(pixels: list[Colour], usual: list[Colour]) -> int:
    """Guess an icon's kind of ground by comparing it with the `usual` icon, on which most units start."""
    surface = Counter(usual).most_common(1)[0][0]
    covered = sum(_distance(pixel, surface) > _SAME_COLOUR for pixel in pixels)
    if 4 * covered < len(pixels):
        return OPEN
    is_water = 2 * sum(map(_is_blue, pixels)) > len(pixels)
    if _is_blue(surface) and 4 * sum(map(_is_green, pixels)) > len(pixels):
        return IMPASSABLE  # Land, to a fleet.
    if is_water:
        return ROUGH if _is_blue(surface) else IMPASSABLE
    if 5 * sum(map(_is_stone, pixels)) > 2 * len(pixels) and not _is_stone(surface):
        return IMPASSABLE
    [(_, commonest)] = Counter(pixels).most_common(1)
    is_smooth = 3 * commonest > 2 * len(pixels) or 10 * sum(map(_is_brown, pixels)) >= 9 * covered
    return OPEN if is_smooth else ROUGH


def _distance(one: Colour, other: Colour) -> int:
    return sum(abs(a - b) for a, b in zip(one, other, strict=True))


def _is_blue(colour: Colour) -> bool:
    red, green, blue = colour
    return blue > red + 50 and blue >= green


def _is_green(colour: Colour) -> bool:
    red, green, blue = colour
    return green > max(red, blue) + 30


def _is_brown(colour: Colour) -> bool:
    red, green, blue = colour
    return red > green > blue + 30


def _is_stone(colour: Colour) -> bool:
    return max(colour) - min(colour) < 30 and min(colour) > 60
