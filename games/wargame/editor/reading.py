"""Chooses how a picture is read: pixel for pixel, if it was drawn for the Map Maker, or else traced."""

from contextlib import suppress

import numpy as np

from formats.picture import Bytes
from formats.pictures import png
from formats.wargame import HEIGHT, SEA, WIDTH
from games.wargame.editor import tracing
from games.wargame.editor.drawing import Drawing, is_black
from games.wargame.editor.sea import guess_sea, is_paper_around_paint
from games.wargame.editor.zoning import TooManyZones, Zoning, find_zones
from games.wargame.rules.state import SEATS

_BLEND = 16
"""A pixel beside a line is blended with it if it is this much darker than the next, in the sum of its channels."""


def read_drawing(rgb: Bytes) -> Drawing:
    """Return a picture of any size as a drawing whose zones can be found."""
    height, width = rgb.shape[:2]
    if (width, height) != (WIDTH, HEIGHT):
        return _traced(rgb)
    reduced = png.indexed(rgb)
    exact = Drawing(reduced.palette[reduced.pixels])
    try:
        zoning = find_zones(exact, guess_sea(exact))
    except TooManyZones:
        return _traced(rgb) if _is_smoothed(rgb) else exact
    if len(zoning.zones) >= SEATS[0] and not _is_smoothed(rgb) and not is_paper_around_paint(exact):
        return exact
    traced = _traced(rgb)
    with suppress(TooManyZones):
        traced_zoning = find_zones(traced, guess_sea(traced))
        if max(len(traced_zoning.zones), len(zoning.zones)) < SEATS[0]:
            return exact
        if _same_zones(zoning, traced_zoning):
            # The map stays what release 0.1.0 made of this picture, to the pixel.
            return _with_borders_of(zoning, traced)
    return traced


def _traced(rgb: Bytes) -> Drawing:
    frame = tracing.frame_for(rgb.shape[1], rgb.shape[0])
    return Drawing(tracing.trace(rgb, frame), frame, (rgb.shape[1], rgb.shape[0]))


def _is_smoothed(rgb: Bytes) -> bool:
    """Tell whether the black lines fade into what lies beside them."""
    black = is_black(rgb)
    light = rgb.sum(axis=2, dtype=np.int16)
    beside = blended = 0
    for turns in range(4):
        line, level = np.rot90(black, turns), np.rot90(light, turns)
        edge = line[:-2] & ~line[1:-1] & ~line[2:]
        beside += int(edge.sum())
        lighter = level[2:][edge] - level[1:-1][edge]
        # A pattern in a zone is as often darker as lighter.
        blended += int((lighter >= _BLEND).sum() - (lighter <= -_BLEND).sum())
    return 4 * blended >= beside


def _same_zones(one: Zoning, other: Zoning) -> bool:
    """Tell whether two zonings have the same zones with the same neighbours, however they are numbered."""
    twins = [int(other.pixels[zone.y, zone.x]) for zone in one.zones]
    return sorted(twins) == list(range(len(other.zones))) and all(
        {twins[n] for n in zone.neighbours} == set(other.zones[twin].neighbours)
        for zone, twin in zip(one.zones, twins, strict=True)
    )


def _with_borders_of(zoning: Zoning, traced: Drawing) -> Drawing:
    """Return a traced drawing with the borders of another zoning, each of its areas in one of the traced colours."""
    colours = np.zeros((256, 3), np.uint8)
    for number, zone in enumerate(zoning.zones):
        colours[number] = traced.rgb[zone.y, zone.x]
    colours[SEA] = guess_sea(traced) or 0
    return traced._replace(rgb=colours[zoning.pixels])
