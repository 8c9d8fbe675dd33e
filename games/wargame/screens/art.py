"""The pictograms, the landscape behind them, and the frames."""

from functools import cache
from importlib import resources

import numpy as np

from games.wargame import look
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
}
_SKY = (look.NAVY, look.SEA, look.WAVE, look.VIOLET)


def colour_of(seat: int) -> int:
    """White is the neutrals' (WG-41)."""
    return look.SEAT_COLOURS.get(seat, look.WHITE)


def name_of(seat: int) -> str:
    return look.SEAT_NAMES.get(seat, "Neutral")


@cache
def _grids() -> dict[str, list[str]]:
    return sprites.read_grids((resources.files("games.wargame") / "data" / "SPRITES.TXT").read_text("utf-8"))


@cache
def sprite(name: str, colour: int, times: int = 1) -> Pixels:
    painted = sprites.painted(_grids()[name], _INKS | {"c": colour})
    return sprites.outlined(sprites.enlarged(painted, times), look.BLACK)


def capital(view: View, seat: int) -> Pixels:
    """A white star, or one in its old owner's colour while it is lost."""
    return sprite("star", look.WHITE if view.holds_capital(seat) else colour_of(seat))


def put(screen: Canvas, x: int, y: int, picture: Pixels) -> None:
    """With its middle at a point."""
    screen.sprite(x - picture.shape[1] // 2, y - picture.shape[0] // 2, picture, sprites.CLEAR)


def well(screen: Canvas, inside: Rect, colour: int = look.BLACK) -> None:
    screen.stamp(inside.inset(-1), widgets.well, inside, colour, look.DARK_GREY, look.LIGHT_GREY)


def landscape(screen: Canvas, area: Rect, horizon: int) -> None:
    """Dusk over hills, and open ground from `horizon` rows down."""
    with screen.viewport(area):
        band = horizon // (2 * len(_SKY) - 1)
        for n in range(2 * len(_SKY) - 1):
            rest = Rect(0, n * band, area.width, horizon)
            screen.bar(rest, _SKY[(n + 1) // 2], Fill.INTERLEAVE, _SKY[n // 2])
        xs, ys = np.arange(area.width), np.arange(horizon)[:, None]
        for colour, long, short in ((look.PURPLE, 97, 23), (look.DARK_GREY, 151, 41)):
            ridge = abs(xs % long - long // 2) * 12 // long + abs(xs % short - short // 2) // 4
            screen.stencil(0, 0, ys >= horizon - ridge * (1 + (colour == look.PURPLE)) // 2 - 2, colour)
        screen.bar(Rect(0, horizon, area.width, area.height), look.LAND)
        screen.bar(Rect(0, horizon, area.width, horizon + 2), look.GREY, Fill.INTERLEAVE, None)
        for n in range((area.height - horizon) // 2):
            x, y = pow(17, n + 3, 331) * area.width // 331, horizon + 5 + 2 * n
            screen.bar(Rect.sized(x, y, 2 + n % 4, 1), look.GREY)
