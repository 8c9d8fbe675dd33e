"""The Map Maker's view of the map."""

import numpy as np

from formats.picture import Bytes
from formats.wargame import BORDER, HEIGHT, SEA, WIDTH
from games.wargame import look
from games.wargame.editor import areas
from games.wargame.editor.areas import Point
from games.wargame.editor.draft import Draft
from games.wargame.editor.zoning import Problem
from retro.machine.pc import PC
from vga import FONT_8X8, LineStyle, Rect

VIEW = Rect.sized(0, 11, 256, 160)
_ROWS = np.arange(VIEW.height) * HEIGHT // VIEW.height + 1
_COLUMNS = np.arange(VIEW.width) * WIDTH // VIEW.width + 1
_MAX_RINGS = 100


class MapView:
    """Draws a draft, whole or a scrollable part at full size, and finds the map's pixel under the pointer."""

    def __init__(self, pc: PC) -> None:
        self._pc = pc
        self.whole = True
        """Whether the whole map shows, and not a part at full size."""
        self._left, self._top = (WIDTH - VIEW.width) // 2, (HEIGHT - VIEW.height) // 2
        self._zoomed_cache: tuple[Bytes, Bytes] | None = None

    def centre(self, x: int, y: int) -> None:
        """Show a pixel of the map in the middle, at full size."""
        self.whole = False
        self.scroll(x - self._left - VIEW.width // 2, y - self._top - VIEW.height // 2)

    def scroll(self, right: int, down: int) -> None:
        """Move the full-size part by so many pixels, as far as the map's edges."""
        self._left = max(0, min(WIDTH - VIEW.width, self._left + right))
        self._top = max(0, min(HEIGHT - VIEW.height, self._top + down))

    def pixel_at(self, x: int, y: int) -> Point | None:
        """Return the pixel of the map at a pixel of the screen, or None outside the view."""
        if not VIEW.holds(x, y):
            return None
        x, y = x - VIEW.left, y - VIEW.top
        return (int(_COLUMNS[x]), int(_ROWS[y])) if self.whole else (self._left + x, self._top + y)

    def draw_picture(self, rgb: Bytes) -> None:
        """Draw the picture as it was painted, in the nearest of our colours."""
        part = rgb[np.ix_(_ROWS, _COLUMNS)] if self.whole else rgb[self._part.slices]
        palette = self._pc.adapter.palette()[:16].astype(np.int16)
        apart = sum(abs(part[..., channel, None] - palette[:, channel]) for channel in range(3))
        self._pc.screen.put_image(VIEW.left, VIEW.top, np.argmin(apart, axis=-1).astype(np.uint8))

    def draw(self, draft: Draft, pointed: int | None, lane_start: int | None, problem: Problem | None) -> None:
        """Draw the zones, lanes and problems, highlighting the zone pointed at, a new lane's start and one problem."""
        screen, pixels = self._pc.screen, draft.zoning.pixels
        colours = np.full(256, look.LAND, np.uint8)
        colours[[SEA, BORDER]] = look.SEA, look.BLACK
        colours[[zone for group in draft.cut_off_groups for zone in group]] = look.RED
        if pointed is not None:
            colours[list(draft.zones[pointed].neighbours)] = look.VIOLET
            colours[pointed] = look.PURPLE
        if lane_start is not None:
            colours[lane_start] = look.YELLOW
        with screen.viewport(VIEW):
            screen.put_image(0, 0, colours[self._zoomed_out(pixels) if self.whole else pixels[self._part.slices]])
            anchors = [self._in_view(zone.x, zone.y) for zone in draft.zones]
            for one, other in sorted(draft.lanes):
                screen.line(anchors[one], anchors[other], look.WHITE, LineStyle.DOTTED)
            if not self.whole:
                for zone, (x, y) in enumerate(anchors):
                    box = Rect(x, y, x, y).centred(len(str(zone)) * FONT_8X8.width, FONT_8X8.height)
                    screen.bar(box, colours[zone])
                    screen.text(box.left, box.top, str(zone), look.WHITE if zone == pointed else look.BLACK, FONT_8X8)
            for _, x, y in draft.zoning.problems[:_MAX_RINGS]:
                screen.circle(*self._in_view(x, y), 4 if self.whole else 9, look.YELLOW)
            if problem:
                screen.circle(*self._in_view(problem.x, problem.y), 7 if self.whole else 13, look.WHITE, thick=True)

    def draw_pen(self, start: Point, end: Point) -> None:
        """Draw the line that the pen would make between two pixels of the map."""
        with self._pc.screen.viewport(VIEW):
            self._pc.screen.line(self._in_view(*start), self._in_view(*end), look.WHITE)
            self._pc.screen.circle(*self._in_view(*start), 2, look.WHITE)

    @property
    def _part(self) -> Rect:
        return Rect.sized(self._left, self._top, VIEW.width, VIEW.height)

    def to_screen(self, x: int, y: int) -> Point:
        """Return where a pixel of the map is on the screen, which may be outside the view."""
        x, y = self._in_view(x, y)
        return VIEW.left + x, VIEW.top + y

    def _in_view(self, x: int, y: int) -> Point:
        if self.whole:
            return x * VIEW.width // WIDTH, y * VIEW.height // HEIGHT
        return x - self._left, y - self._top

    def _zoomed_out(self, pixels: Bytes) -> Bytes:
        """Return the whole map at the view's size. Sampling would leave holes in thin borders, so they are redrawn."""
        if not self._zoomed_cache or self._zoomed_cache[0] is not pixels:
            border = pixels == BORDER
            small = areas.grow((pixels.astype(np.int32) + 1) * ~border, border, 2)[np.ix_(_ROWS, _COLUMNS)]
            edge = small == 0
            for here, there in (areas.ACROSS, areas.DOWN):
                edge[here] |= (small[here] != small[there]) & (small[there] != 0)
            self._zoomed_cache = pixels, np.where(edge, BORDER, small - 1).astype(np.uint8)
        return self._zoomed_cache[1]
