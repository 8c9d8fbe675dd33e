"""A scenario's picture with its title and description, as the launcher draws it."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from formats.errors import BadFile, without_notices
from formats.names import name_key
from formats.text import tidy
from retro.app.launcher.screen import CELL_HEIGHT, CELL_WIDTH, PICTURE_COLOURS, Colours, Screen, pixels_of
from retro.app.launcher.thumbnail import thumbnail
from retro.rules.game import Setup
from retro.runtime import catalogue
from retro.sdk.port import Port
from retro.ui.widgets import fit
from vga import Pixels, Rect

_MAX_DESCRIPTION = 1000


class Card(NamedTuple):
    """What is shown of a scenario. One that cannot be read has no picture, and its description says why."""

    title: str
    description: str
    picture: Pixels | None = None


def card_of(port: Port, file: str) -> Card:
    """Read a scenario that is named as for `retro play`, and return its card."""
    name = tidy(name_key(Path(file).stem))
    if port.preview is None:
        return Card("", "")
    try:
        with without_notices():
            found = catalogue.find(port, file)
            if len(found.names) > 1:
                return Card(name, f"It holds {len(found.names)} scenarios. New game asks which one to play.")
            if found.kind:
                return Card(name, "It holds a game that was begun. New game goes on with that.")
            own = catalogue.prepare(port, found).own
            game = port.rules.new(Setup(found.name, found.bundled, 0, port.seat_counts[0], own=own), found.drive)
            picture, title, description = port.preview(game, found.drive)
    except BadFile as error:
        return Card(name, tidy(f"It cannot be read. {BadFile(Path(error.file).name, error.place, error.cause)}."))
    except Exception as error:
        # Somebody else's port may be broken in any way, and must not take the launcher with it.
        return Card(name, tidy(f"It cannot be shown: {error!r}"))
    return Card(tidy(title) or name, tidy(description[:_MAX_DESCRIPTION]), picture)


class CardPainter:
    """Draws cards in one place of the screen, and keeps the last picture ready at its size."""

    def __init__(self, first_colour: int) -> None:
        self._first_colour = first_colour
        self._source: Pixels | None = None
        self._room = 0, 0
        self._scaled: tuple[Pixels, Pixels]

    def beside(self, screen: Screen, card: Card, area: Rect, colours: Colours) -> None:
        """Draw a card with its picture on the left of its text."""
        screen.fill(area, colours.plain)
        columns, _ = self._draw_picture(screen, card, area._replace(right=area.left + area.width * 4 // 9))
        _draw_text(screen, card, area._replace(left=area.left + columns + (1 if columns else 0)), colours)

    def above(self, screen: Screen, card: Card, area: Rect, colours: Colours, text_rows: int) -> None:
        """Draw a card with its picture over its text."""
        screen.fill(area, colours.plain)
        _, rows = self._draw_picture(screen, card, area._replace(bottom=area.bottom - text_rows))
        _draw_text(screen, card, area._replace(top=area.top + rows), colours)

    def _draw_picture(self, screen: Screen, card: Card, area: Rect) -> tuple[int, int]:
        """Draw the picture as large as fits, in a frame. Return how many columns and rows it took."""
        room = pixels_of(area).inset(1)
        if card.picture is None or room.empty:
            return 0, 0
        if card.picture is not self._source or self._room != (room.width, room.height):
            self._source, self._room = card.picture, (room.width, room.height)
            self._scaled = thumbnail(card.picture, room.width, room.height, PICTURE_COLOURS)
        indexes, palette = self._scaled
        for colour, levels in enumerate(palette.tolist(), self._first_colour):
            screen.pc.adapter.dac[colour] = levels
        height, width = indexes.shape
        screen.canvas.rectangle(Rect.sized(room.left, room.top, width, height).inset(-1), 0)
        screen.canvas.put_image(room.left, room.top, indexes + np.uint8(self._first_colour))
        return -(-(width + 2) // CELL_WIDTH), -(-(height + 2) // CELL_HEIGHT)


def _draw_text(screen: Screen, card: Card, area: Rect, colours: Colours) -> None:
    screen.write(area.left, area.top, fit(card.title, area.width), colours.value)
    screen.paragraph(area._replace(top=area.top + 1), card.description, colours.plain)
