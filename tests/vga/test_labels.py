"""Strings are remembered while their pixels stand."""

from tests.vga.cards import canvas
from vga import Rect


def shown(screen):
    return [label.text for label in screen.labels()]


def test_a_string_is_known_with_its_place_on_the_screen():
    screen = canvas()
    with screen.viewport(Rect(100, 50, 119, 199)):
        screen.text(4, 2, "Done", 15)
        screen.text(40, 2, "Outside", 15)
        screen.text(0, 40, "  ", 15)
    assert screen.labels() == [("Done", Rect(104, 52, 119, 67))]


def test_one_changed_pixel_ends_it():
    screen = canvas()
    screen.text(0, 0, "Done", 15)
    screen.put_pixel(32, 0, 1)
    assert shown(screen) == ["Done"]
    screen.put_pixel(31, 15, 1)
    assert shown(screen) == []


def test_a_longer_string_covers_a_shorter():
    screen = canvas()
    screen.text(8, 0, "P 1", 15)
    screen.text(0, 0, "MP 10", 15)
    assert shown(screen) == ["MP 10"]


def test_what_a_dialog_covered_comes_back():
    screen = canvas()
    screen.text(0, 0, "Map", 15)
    before = screen.pixels.copy()
    with screen.kept(Rect(-5, -5, 99, 49)):
        screen.bar(Rect(0, 0, 99, 49), 7)
        screen.text(0, 0, "Quit?", 0)
        assert shown(screen) == ["Quit?"]
    assert shown(screen) == ["Map"]
    assert (screen.pixels == before).all()


def test_only_the_page_on_show_counts():
    screen = canvas()
    screen.text(0, 0, "Front", 15)
    screen.draw_on_page(1)
    screen.text(0, 0, "Back", 15)
    assert shown(screen) == ["Front"]
    screen.show_page(1)
    assert shown(screen) == ["Back"]
