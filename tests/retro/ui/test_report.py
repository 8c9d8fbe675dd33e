"""The report's box and the log's window, on a machine with no game."""

import pytest

from retro.rules.report_line import LineKind, ReportLine
from retro.ui.report import ReportBox, show_log
from retro.ui.widgets import Style
from tests.retro.ui.test_popups import opened, press
from vga import FONT_8X8, Rect

LINES = [ReportLine(LineKind.SEEN, f"Event {n}.", (n,), round=1 + n // 10) for n in range(40)]
SMALL = Style(FONT_8X8)
TWO_ROWS = Rect.sized(2, 179, 224, 19)


def box_of(lines, rect=TWO_ROWS):
    """A machine that shows a report, and the list of the places that it gives."""
    places = []

    async def run(popups):
        box = ReportBox(popups.screen, rect, SMALL)
        box.show(lines)
        while True:
            box.draw()
            if box.takes(control := await popups.controls.next()):
                places.append(box.handle(control))

    pc, _, before = opened(run, mode=0x0D)
    return pc, places, before


def log_of(lines):
    return opened(lambda popups: show_log(popups, lines), SMALL, mode=0x0D)


def test_the_key_visits_every_place_and_goes_round():
    pc, places, _ = box_of(LINES[:3])
    press(pc, "R X R R")
    pc.expect("Event 2.")
    press(pc, "R")
    assert places == [(0,), (1,), (2,), (0,)]


def test_one_button_reaches_every_line():
    pc, places, _ = box_of(LINES[:5])
    assert "3" in pc.text()
    for label in ("Event 1.", "▼", "Event 2.", "▼", "Event 4.", "▲", "Event 0."):
        pc.click(label)
    pc.click(100, 100)
    assert [place for place in places if place] == [(1,), (2,), (4,), (0,)]


def test_an_empty_report_says_so_and_takes_nothing():
    pc, places, _ = box_of([])
    pc.click("Nothing to report.")
    press(pc, "R")
    assert places == []


@pytest.mark.parametrize("rect", [TWO_ROWS, Rect.sized(2, 2, 224, 11), Rect.sized(40, 40, 91, 60)])
def test_a_long_line_is_cut_and_nothing_is_drawn_outside_the_box(rect):
    pc, _, before = box_of([ReportLine(LineKind.LOST, "W" * 40 + " word" * 40)] * 3, rect)
    assert any(text.endswith("..") for text in pc.text())
    changed = pc.frame() != before
    changed[rect.top : rect.bottom + 1, rect.left : rect.right + 1] = False
    assert not changed.any()


@pytest.mark.parametrize(
    ("keys", "place"),
    [
        ("Enter", (39,)),
        ("Down Up Up G", (37,)),
        ("Home Up Down Enter", (1,)),
        ("PageUp PageUp PageUp PageUp Up Enter", (9,)),
        ("Home End Enter", (39,)),
        ("Up Esc", ()),
    ],
)
def test_the_log_by_keys(keys, place):
    pc, answers, before = log_of(LINES)
    press(pc, keys)
    assert answers == [place]
    assert (pc.frame() == before).all()


def test_the_log_by_one_button():
    pc, answers, _ = log_of(LINES)
    pc.expect("Event 0.", present=False)
    pc.click(301, 36)
    pc.click("Round 1")
    pc.click("Event 3.")
    assert answers == [(3,)]


def test_a_line_without_a_place_leaves_the_log_open():
    pc, answers, _ = log_of([ReportLine(LineKind.WON, "Promoted.")])
    pc.click("Promoted.")
    press(pc, "Enter")
    assert answers == []
    pc.click("Close")
    assert answers == [()]
