"""Small parts of a screen in Board Warfare's look: sunken fields and rows of buttons."""

from collections.abc import Sequence

from games.boardwarfare.art import theme
from retro.ui import widgets
from retro.ui.widgets import Button
from vga import Canvas, Rect

Choice = tuple[str, str]
"""A button's label and key."""


def well(screen: Canvas, rect: Rect, colour: int = theme.BLACK) -> None:
    """Draw a sunken field."""
    widgets.well(screen, rect, colour, theme.BLACK, theme.GREY)


def button_bar(area: Rect, choices: Sequence[Choice]) -> list[Button]:
    """Return a row of buttons that starts at the left of an area, each as wide as its label."""
    buttons = []
    left = area.left + 2
    for label, key in choices:
        rect = Rect.sized(left, area.top + 2, 8 * len(label) + 14, area.height - 3)
        buttons.append(Button(label, key, rect))
        left = rect.right + 3
    return buttons


def button_rows(area: Rect, choices: Sequence[Choice], fixed: Sequence[Choice] = ()) -> list[Button]:
    """Return buttons that fill two rows from the left, and then `fixed` ones at the right of the lower row."""
    height = area.height // 2
    left, top = area.left + 2, area.top + 1
    padding = height - 9
    buttons = []
    for label, key in choices:
        width = 8 * len(label) + padding
        if left + width > area.right and top < area.top + height:
            left, top = area.left + 2, top + height
        buttons.append(Button(label, key, Rect.sized(left, top, width, height - 1)))
        left += width + 2
    left = area.right + 1 - sum(8 * len(label) + padding + 2 for label, _ in fixed)
    for label, key in fixed:
        rect = Rect.sized(left, area.top + 1 + height, 8 * len(label) + padding, height - 1)
        buttons.append(Button(label, key, rect))
        left = rect.right + 3
    return buttons
