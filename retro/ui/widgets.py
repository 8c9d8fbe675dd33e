"""Small things that every game draws: bevels, buttons, and text that fits its box."""

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from mouse import LEFT
from retro.ui.controls import Click, Control, is_key
from vga import FONT_8X16, Canvas, Font, Rect


@dataclass(frozen=True)
class Style:
    """A game's font, and its colours for pop-ups and buttons. The defaults suit the standard 16."""

    font: Font = FONT_8X16
    text: int = 15
    background: int = 1
    border: int = 4
    face: int = 7
    light: int = 15
    shade: int = 8
    ink: int = 0
    accent: int = 4

    @property
    def line(self) -> int:
        """The pixels from one line of text to the next. The small font has no room of its own between them."""
        return max(self.font.height, 10)

    @property
    def gap(self) -> int:
        """The pixels between things that stand side by side."""
        return self.font.height // 2

    @property
    def button_height(self) -> int:
        """The height of a button, in pixels."""
        return self.font.height + self.gap + 1


class Button(NamedTuple):
    """A button on the screen. Its `key` chooses it too, and stands out in the label if it is there."""

    label: str
    key: str
    rect: Rect
    enabled: bool = True


def bevel(screen: Canvas, rect: Rect, upper: int, lower: int) -> None:
    """Draw an edge that looks raised if `upper` is the lighter colour, and sunken if not."""
    screen.rectangle(rect, lower)
    screen.bar(Rect(rect.left, rect.top, rect.right - 1, rect.top), upper)
    screen.bar(Rect(rect.left, rect.top, rect.left, rect.bottom - 1), upper)


def well(screen: Canvas, inside: Rect, colour: int, shade: int, light: int) -> None:
    """Draw a sunken field."""
    bevel(screen, inside.inset(-1), shade, light)
    screen.bar(inside, colour)


def draw_buttons(screen: Canvas, buttons: Iterable[Button], style: Style) -> None:
    """Draw buttons in a style."""
    for button in buttons:
        if len(button.label) * style.font.width <= button.rect.width and style.font.height + 2 <= button.rect.height:
            screen.stamp(button.rect, _draw_button, button, style)
        else:
            _draw_button(screen, button, style)


def _draw_button(screen: Canvas, button: Button, style: Style) -> None:
    screen.bar(button.rect, style.face)
    screen.rectangle(button.rect, style.ink)
    bevel(screen, button.rect.inset(1), style.light, style.shade)
    at = button.label.upper().find(button.key) if len(button.key) == 1 and button.enabled else -1
    box = button.rect.centred(len(button.label) * style.font.width, style.font.height)
    colour = style.ink if button.enabled else style.shade
    if at >= 0:
        # Colour alone would not do: a scenario may change it, and not everybody tells red from black.
        under = box.left + at * style.font.width, box.top + min(style.font.height, 14)
        screen.bar(Rect.sized(*under, style.font.width - 1, 1), style.accent)
    screen.text(box.left, box.top, button.label, colour, style.font, accent=(at, style.accent) if at >= 0 else None)


def mark_button(screen: Canvas, buttons: Sequence[Button], at: int | None, style: Style) -> None:
    """Draw a bold frame round the button that fire takes, and take it off the others."""
    for n, button in enumerate(buttons):
        for by in (-1, -2):
            screen.rectangle(button.rect.inset(by), style.text if n == at else style.background)


def button_row(area: Rect, choices: Sequence[tuple[str, str]], style: Style, width: int = 0) -> list[Button]:
    """Lay out buttons of one size for (label, key) pairs, in the middle of an area."""
    width = width or (max(len(label) for label, _ in choices) + 2) * style.font.width + style.gap
    row = area.centred(len(choices) * (width + style.gap) - style.gap, style.button_height)
    return [
        Button(label, key, Rect.sized(row.left + n * (width + style.gap), row.top, width, row.height))
        for n, (label, key) in enumerate(choices)
    ]


def chosen(buttons: Iterable[Button], control: Control) -> Button | None:
    """Return the button that a key or a click means, whether or not it is enabled."""
    for button in buttons:
        clicked = isinstance(control, Click) and control.button == LEFT and button.rect.holds(control.x, control.y)
        if clicked or is_key(control, button.key):
            return button
    return None


def fit(text: str, columns: int) -> str:
    """Return the text, cut to so many columns with two dots at its end. One dot would pass for a full stop."""
    return text if len(text) <= columns else (text[: max(1, columns - 2)].rstrip() + "..")[: max(0, columns)]


def wrap(text: str, columns: int) -> list[str]:
    """Break a text into lines of at most so many columns, keeping its own line breaks."""
    return list(_wrapped(text, columns))


@lru_cache(maxsize=256)
def _wrapped(text: str, columns: int) -> tuple[str, ...]:
    return tuple(line for paragraph in text.split("\n") for line in textwrap.wrap(paragraph, columns) or [""])


def centre_text(screen: Canvas, area: Rect, text: str, colour: int, font: Font = FONT_8X16) -> None:
    """Draw a line in the middle of an area, cut to fit."""
    text = fit(text, area.width // font.width)
    box = area.centred(len(text) * font.width, font.height)
    screen.text(box.left, box.top, text, colour, font)


def right_text(screen: Canvas, right: int, top: int, text: str, colour: int, font: Font = FONT_8X16) -> None:
    """Draw a line that ends at a column of pixels."""
    screen.text(right + 1 - len(text) * font.width, top, text, colour, font)
