"""Small parts of a screen in Board Warfare's look: sunken fields and rows of buttons."""

from collections.abc import Iterable, Sequence

import numpy as np

from games.boardwarfare.art import palette, theme
from games.boardwarfare.ui.layout import Layout
from retro.ui import widgets
from retro.ui.widgets import Button
from vga import Canvas, Rect

Choice = tuple[str, str]
"""A button's label and key."""


def well(screen: Canvas, rect: Rect, colour: int = theme.BLACK) -> None:
    """Draw a sunken field."""
    widgets.well(screen, rect, colour, theme.BLACK, theme.GREY)


def team_bar(screen: Canvas, layout: Layout, area: Rect, team: int) -> None:
    """Fill a strip with a team's dark colour, which in 256 colours is shaded from top to bottom."""
    if not layout.is_large:
        screen.bar(area, theme.DARK_TEAM_COLOURS[team])
        return
    y, x = np.indices((area.height, area.width))
    # Quarters of a shade, which a chequer of two by two pixels mixes.
    quarters = 22 - 16 * y // area.height + (2 * x + 3 * (y % 2)) % 4
    screen.put_image(area.left, area.top, palette.shade(palette.TEAM_RAMPS[team], quarters // 4))


def left_text(screen: Canvas, area: Rect, indent: int, text: str, colour: int) -> None:
    """Write a line half way down an area, so many pixels from its left."""
    screen.text(area.left + indent, area.top + (area.height - 15) // 2, text, colour)


def placed(layout: Layout, buttons: Iterable[Button]) -> list[Button]:
    """Return the buttons of a page of 640 x 480, grown to a screen."""
    return [button._replace(rect=layout.place(button.rect)) for button in buttons]


def draw_head(screen: Canvas, layout: Layout, colour: int, title: str, *facts: tuple[str, int]) -> None:
    """Draw the strip at the top of a page: a large title, and at the right two lines, each a text and its colour."""
    area, scale = layout.place(Rect.sized(0, 0, 640, 38)), 3 if layout.is_large else 2
    screen.bar(area, colour)
    screen.text(layout.scale(8), (area.height - 16 * scale) // 2, title, theme.WHITE, scale=scale, shadow=theme.BLACK)
    for n, (text, ink) in enumerate(facts):
        widgets.right_text(screen, layout.scale(631), area.height // 2 - 17 + 18 * n, text, ink)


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
