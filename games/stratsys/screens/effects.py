"""The animations of a battle. Each generator draws a picture, and yields the number of frames that it stays."""

from collections.abc import Generator

from games.stratsys.screens.board import MAP
from games.stratsys.screens.look import BLACK, DARK_GREY, GREY, RED, WHITE, YELLOW
from retro.ui.widgets import centre_text
from vga import Canvas, Fill, Rect

Point = tuple[int, int]
"""The x and y of a pixel of the board."""

_FLIGHT_PICTURES = 8
_FIREBALL = (
    ((4, WHITE, Fill.SOLID),),
    ((8, YELLOW, Fill.SOLID), (5, WHITE, Fill.SOLID)),
    ((12, RED, Fill.INTERLEAVE), (9, RED, Fill.SOLID), (6, YELLOW, Fill.SOLID), (2, WHITE, Fill.SOLID)),
    ((14, RED, Fill.CLOSE_DOT), (10, RED, Fill.INTERLEAVE), (5, YELLOW, Fill.INTERLEAVE)),
    ((12, DARK_GREY, Fill.INTERLEAVE), (6, RED, Fill.CLOSE_DOT)),
    ((13, GREY, Fill.CLOSE_DOT),),
)


def _around(*points: Point) -> Rect:
    """Return a rectangle of the screen that holds some points, with room for the largest fireball."""
    xs, ys = zip(*points, strict=True)
    return Rect(min(xs), min(ys), max(xs), max(ys)).inset(-16).moved(MAP.left, MAP.top).within(MAP)


def shot(screen: Canvas, start: Point, end: Point) -> Generator[int, None, None]:
    """Animate a shot flying from one point to another."""
    (x1, y1), (x2, y2) = start, end
    path = [
        (x1 + (x2 - x1) * n // _FLIGHT_PICTURES, y1 + (y2 - y1) * n // _FLIGHT_PICTURES)
        for n in range(_FLIGHT_PICTURES + 1)
    ]
    for n in range(1, _FLIGHT_PICTURES + 1):
        with screen.kept(_around(path[max(0, n - 3)], path[n])):
            with screen.viewport(MAP):
                screen.line(path[max(0, n - 3)], path[n], YELLOW)
                screen.fill_ellipse(*path[n], 1, 1, WHITE)
            yield 2


def explosion(screen: Canvas, centre: Point) -> Generator[int, None, None]:
    """Animate the fireball of a hit."""
    for discs in _FIREBALL:
        with screen.kept(_around(centre)):
            with screen.viewport(MAP):
                for radius, colour, fill in discs:
                    screen.fill_ellipse(*centre, radius, radius, colour, fill, None)
            yield 4


def near_miss(screen: Canvas, centre: Point) -> Generator[int, None, None]:
    """Animate the splash of a miss beside its target."""
    x, y = centre
    for radius, colour in ((2, WHITE), (4, WHITE), (6, GREY), (8, DARK_GREY)):
        with screen.kept(_around(centre)):
            with screen.viewport(MAP):
                screen.ellipse(x + 6, y + 5, radius, radius // 2, colour)
            yield 4


def banner(screen: Canvas, text: str, colour: int) -> Generator[int, None, None]:
    """Show a line of text over the top of the map for half a second."""
    box = MAP.centred(len(text) * 8 + 32, 28)._replace(top=MAP.top + 12, bottom=MAP.top + 39)
    with screen.kept(box):
        screen.bar(box, BLACK)
        screen.rectangle(box.inset(1), colour)
        centre_text(screen, box, text, colour)
        yield 30
