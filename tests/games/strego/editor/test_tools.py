"""The editor's tools."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats import strego
from formats.strego import HEIGHT, WIDTH, Terrain
from games.strego.editor import tools
from games.strego.editor.checks import region
from tests.games.strego.editor.maps import grid, map_of_boxes

PLAIN = map_of_boxes((Terrain.GRASS, 0, 0, WIDTH, HEIGHT))
points = st.tuples(st.integers(0, WIDTH - 1), st.integers(0, HEIGHT - 1))


@pytest.mark.parametrize(("at", "size", "tiles"), [((9, 9), 1, 1), ((9, 9), 3, 9), ((9, 9), 5, 21), ((0, 0), 3, 4)])
def test_brush_sizes(at, size, tiles):
    assert tools.painted(PLAIN, at, at, size, Terrain.WOOD).terrain.count(Terrain.WOOD) == tiles


@given(points, points)
def test_a_stroke_joins_its_ends_side_to_side(start, end):
    stroke = grid(tools.painted(PLAIN, start, end, 1, Terrain.WOOD)) == Terrain.WOOD
    assert region(stroke, start[1] * WIDTH + start[0])[end[1], end[0]]
    assert stroke.sum() == abs(start[0] - end[0]) + abs(start[1] - end[1]) + 1


def test_a_fill_does_not_pass_corners():
    map_ = map_of_boxes((Terrain.WOOD, 5, 5, 3, 3), (Terrain.WOOD, 8, 8, 2, 2))
    assert tools.filled(map_, (5, 5), Terrain.DESERT).terrain.count(Terrain.DESERT) == 9


def test_water_spares_capital_and_castle():
    assert tools.filled(PLAIN, (0, 0), Terrain.SEA).terrain.count(Terrain.GRASS) == 25 + 9


@pytest.mark.parametrize(
    ("move", "allowed", "refused", "reason"),
    [
        (tools.with_capital, (2, 2), (1, 2), "all on the map"),
        (tools.with_castle, (118, 78), (118, 79), "all on the map"),
        (tools.with_capital, (86, 22), (87, 22), "overlap"),
        (tools.with_castle, (70, 38), (69, 38), "overlap"),
        (tools.with_castle, (22, 20), (21, 20), "dry land"),
    ],
)
def test_capital_and_castle_move_only_where_the_map_still_opens(move, allowed, refused, reason):
    map_ = tools.painted(PLAIN, (20, 20), (20, 20), 1, Terrain.RIVER)
    assert allowed in strego.parse(strego.build(move(map_, allowed)), "MOVED.SGM")[1:]
    with pytest.raises(tools.Refused, match=reason):
        move(map_, refused)
