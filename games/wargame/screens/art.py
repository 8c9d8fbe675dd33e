"""The game's artwork: the seats' colours, the sprites, the landscape and the sunken boxes."""

from functools import cache
from importlib import resources

import numpy as np

from games.wargame import look
from games.wargame.rules.state import SEAT_NAMES
from games.wargame.rules.view import View
from retro.ui import sprites, widgets
from vga import Canvas, Fill, Pixels, Rect

_INKS = {
    "k": look.BLACK,
    "d": look.DARK_GREY,
    "g": look.GREY,
    "l": look.LIGHT_GREY,
    "w": look.WHITE,
    "y": look.YELLOW,
    "r": look.FLASH,
    "n": look.NAVY,
}
_SKY = (look.NAVY, look.SEA, look.WAVE, look.VIOLET)


def colour_of(seat: int) -> int:
    """Return a seat's colour. The neutrals' is white (WG-41)."""
    return look.SEAT_COLOURS.get(seat, look.WHITE)


def name_of(seat: int) -> str:
    """Return a seat's name, which is that of its colour."""
    return SEAT_NAMES.get(seat, "Neutral")


@cache
def _grids() -> dict[str, list[str]]:
    return sprites.read_grids((resources.files("games.wargame") / "data" / "SPRITES.TXT").read_text("utf-8"))


@cache
def flat_sprite(name: str, colour: int) -> Pixels:
    """Return a sprite of SPRITES.TXT in a colour, with no outline."""
    return sprites.painted(_grids()[name], _INKS | {"c": colour})


@cache
def sprite(name: str, colour: int, scale: int = 1) -> Pixels:
    """Return a sprite of SPRITES.TXT in a seat's colour, enlarged and outlined in black."""
    return sprites.outlined(sprites.enlarged(flat_sprite(name, colour), scale), look.BLACK)


def capital_star(view: View, seat: int) -> Pixels:
    """Return the star for a seat's capital: white, or in the seat's colour while the capital is lost."""
    return sprite("star", look.WHITE if view.holds_capital(seat) else colour_of(seat))


def put_centred(screen: Canvas, x: int, y: int, picture: Pixels) -> None:
    """Draw a sprite with its middle at a point."""
    screen.sprite(x - picture.shape[1] // 2, y - picture.shape[0] // 2, picture, sprites.CLEAR)


def well(screen: Canvas, inside: Rect, colour: int = look.BLACK) -> None:
    """Draw a sunken box, with its edge just outside the rectangle."""
    screen.stamp(inside.inset(-1), widgets.well, inside, colour, look.DARK_GREY, look.LIGHT_GREY)


def landscape(screen: Canvas, area: Rect, horizon: int) -> None:
    """Draw dusk over hills, and open ground from `horizon` rows down."""
    with screen.viewport(area):
        band = horizon // (2 * len(_SKY) - 1)
        for n in range(2 * len(_SKY) - 1):
            rest = Rect(0, n * band, area.width, horizon)
            screen.bar(rest, _SKY[(n + 1) // 2], Fill.INTERLEAVE, _SKY[n // 2])
        xs, ys = np.arange(area.width), np.arange(horizon)[:, None]
        for colour, long, short, height in ((look.PURPLE, 97, 23, 2), (look.DARK_GREY, 151, 41, 1)):
            ridge = abs(xs % long - long // 2) * 12 // long + abs(xs % short - short // 2) // 4
            screen.stencil(0, 0, ys >= horizon - ridge * height // 2 - 2, colour)
        screen.bar(Rect(0, horizon, area.width, area.height), look.LAND)
        screen.bar(Rect(0, horizon, area.width, horizon + 2), look.GREY, Fill.INTERLEAVE, None)
        for n in range((area.height - horizon) // 2):
            x, y = pow(17, n + 3, 331) * area.width // 331, horizon + 5 + 2 * n
            screen.bar(Rect.sized(x, y, 2 + n % 4, 1), look.GREY)
