import pytest

from retro.rules.players import SeatKind, level_of, seat_kind
from retro.rules.saves import Save
from retro.runtime import catalogue
from retro.sdk.seating import Seating

PORT = catalogue.port("wargame")


def test_a_seat_that_goes_back_to_the_computer_has_its_level_again():
    seating = Seating(PORT, ["human", "human", "computer:easy"], earlier=["human", "computer:hard"])
    for seat in (2, 3, 3):
        seating.toggle(seat)
    assert seating.players == ("human", "computer:hard", "computer:easy")


@pytest.mark.parametrize(("second", "added"), [("computer:easy", "computer:easy"), ("random", "computer")])
def test_a_new_seat_takes_the_level_of_the_first_computer(second, added):
    seating = Seating(PORT, ["human", second])
    seating.resize(3)
    assert seating.players == ("human", second, added)
    with pytest.raises(ValueError, match="2 to 4"):
        seating.resize(5)


def test_cycling_goes_from_a_person_through_every_level_and_back():
    seating, seen = Seating(PORT, ["human", "random"]), []
    for _ in range(5):
        seating.cycle(2)
        seen.append(seating.players[1])
    assert seen == ["human", "computer", "computer:easy", "computer:hard", "human"]


@pytest.mark.parametrize(
    ("label", "kind", "level"),
    [
        ("human", SeatKind.PERSON, ""),
        ("computer", SeatKind.COMPUTER, ""),
        ("computer:hard", SeatKind.COMPUTER, "hard"),
        ("computers", SeatKind.OTHER, ""),
        ("bot:my.py", SeatKind.OTHER, ""),
    ],
)
def test_a_label_has_a_kind_and_perhaps_a_level(label, kind, level):
    assert (seat_kind(label), level_of(label)) == (kind, level)


def test_the_computer_takes_only_the_seat_of_a_saved_player_who_is_not_installed():
    save = Save("wargame", 1, b"", players=("bot:my.py", "human", "computer:hard"))
    assert PORT.saved_players(save, 3) == ("computer", "human", "computer:hard")
