from collections import Counter

from retro.rules.dice import Dice


def test_it_is_splitmix64():
    # The first outputs for seed 1234567, as published with the reference implementation.
    dice = Dice(1234567)
    assert [dice.bits() for _ in range(3)] == [6457827717110365317, 3203168211198807973, 9817491932198370423]


def test_a_die_shows_each_side_about_as_often():
    dice = Dice.seeded(1, "test")
    counts = Counter(dice.roll(20) for _ in range(20_000))
    assert sorted(counts) == list(range(1, 21))
    assert all(880 < count < 1120 for count in counts.values())


def test_shuffling_reaches_every_order():
    dice, orders = Dice(1), set()
    for _ in range(100):
        items = [1, 2, 3]
        dice.shuffle(items)
        orders.add(tuple(items))
    assert len(orders) == 6


def test_purposes_get_dice_of_their_own():
    assert Dice.seeded(1, "rules") == Dice.seeded(1, "rules") != Dice.seeded(1, "seat 1")
