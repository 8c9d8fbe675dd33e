import numpy as np

from retro.rules.maps import beside, steps_from

# 0 - 1 - 2 - 3, with a way round from 0 by 4 and 5 to 3; 6 lies apart.
ROADS = [[1, 4], [0, 2], [1, 3], [2, 5], [0, 5], [4, 3], []]


def test_steps_are_counted_from_the_nearest_start_and_round_what_is_closed():
    assert steps_from(ROADS, [0]) == {0: 0, 1: 1, 4: 1, 2: 2, 5: 2, 3: 3}
    assert steps_from(ROADS, [0, 3]) == {0: 0, 3: 0, 1: 1, 4: 1, 2: 1, 5: 1}
    assert steps_from(ROADS, [0], lambda place: place != 1) == {0: 0, 4: 1, 5: 2, 3: 3, 2: 4}
    assert steps_from(ROADS, []) == {}


def test_squares_are_beside_by_sides_and_never_round_the_edge():
    mask = np.array([[1, 0, 0, 0], [0, 0, 1, 0], [0, 0, 0, 0]], bool)
    assert beside(mask).astype(int).tolist() == [[0, 1, 1, 0], [1, 1, 0, 1], [0, 0, 1, 0]]
