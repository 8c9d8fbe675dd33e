import pytest
from hypothesis import given
from hypothesis import strategies as st

from retro.rules.lazy import Lazy, joined


def test_only_what_is_asked_for_is_made():
    made = []
    numbers = joined([["first"], Lazy(10**9, lambda n: made.append(n) or n)])
    assert (len(numbers), numbers[0], numbers[-1], made) == (10**9 + 1, "first", 10**9 - 1, [10**9 - 1])


@given(st.lists(st.lists(st.integers(), max_size=4), max_size=4), st.slices(8))
def test_joined_parts_behave_as_one_list(parts, cut):
    plain = [item for part in parts for item in part]
    lazy = joined(Lazy(len(part), part.__getitem__) for part in parts)
    assert lazy == plain == joined(parts)
    assert lazy != [*plain, 0]
    assert (lazy[cut], list(reversed(lazy))) == (plain[cut], plain[::-1])
    for beyond in (len(plain), -len(plain) - 1):
        with pytest.raises(IndexError):
            lazy[beyond]


def test_a_fault_in_making_an_item_does_not_pass_for_the_end():
    with pytest.raises(IndexError):
        list(Lazy(3, [1].__getitem__))
