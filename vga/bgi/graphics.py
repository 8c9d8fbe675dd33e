"""The calls of Borland's `graphics.h`, and the settings that they share."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from formats import chr as chr_files
from vga import labels, stroked
from vga.adapter import Adapter
from vga.bgi import constants as c
from vga.bgi import curves, errors, images, modes, patterns, text
from vga.bgi.arguments import Data, Number, Points, Text, as_bytes, as_points, as_text, c_int, c_ints
from vga.bgi.modes import GraphMode
from vga.bgi.page import Brush, Page, Pen
from vga.bgi.palette import Palette
from vga.bgi.records import ArcCoords, FillSettings, LineSettings, PaletteSettings, TextSettings, ViewSettings
from vga.labels import Label
from vga.rect import Rect
from vga.shapes import Point

_MAX_RADIUS = 0x7FFF
_MAX_CHAR_SIZE = 10
_COMBINE: dict[int, np.ufunc] = {c.XOR_PUT: np.bitwise_xor, c.OR_PUT: np.bitwise_or, c.AND_PUT: np.bitwise_and}


def detectgraph() -> tuple[int, int]:
    """Return the best driver and its best mode."""
    return c.VGA, c.VGAHI


def initgraph(
    adapter: Adapter, graphdriver: int = c.DETECT, graphmode: int = 0, pathtodriver: str = ""
) -> "Graphics":
    """Start graphics by the numbers of a driver and its mode. No driver's file is needed."""
    driver, number = detectgraph() if graphdriver == c.DETECT else c_ints(graphdriver, graphmode)
    return Graphics(adapter, modes.numbered(driver, number).name)


class Graphics:
    """BGI on an adapter, as after `initgraph`. Coordinates count from the viewport's corner."""

    def __init__(self, adapter: Adapter, mode: str = "VGAHI") -> None:
        self._adapter = adapter
        self._labels = labels.drawn_on(adapter)
        self._text_mode = adapter.mode.number if adapter.mode.text else 0x03
        self._typefaces: dict[int, text.Typeface] = {}
        self._result = c.grOk
        self._start(modes.named(mode))

    def __repr__(self) -> str:
        return f"<BGI graphics in {self._mode.name}>"

    # Modes and pages.

    def _start(self, mode: GraphMode) -> None:
        adapter = self._adapter
        adapter.set_mode(mode.bios_mode)
        self._mode = mode
        self._pages = [Page(console.contents, mode.cga_driver) for console in adapter.bios.consoles[: mode.pages]]
        self._screen = self._pages[0].rect
        self._page_number = 0
        self._max_colour = adapter.mode.colours - 1
        self._palette = Palette(adapter, mode)
        self._aspect = mode.aspect, 10000
        self._arc = ArcCoords(0, 0, 0, 0, 0, 0)
        self.graphdefaults()

    def _page(self) -> Page:
        """Return the page that is drawn on."""
        if self._adapter.mode.number != self._mode.bios_mode:
            raise RuntimeError(
                f"the screen has left {self._mode.name} for mode {self._adapter.mode.number:02X}h; "
                "call setgraphmode before drawing"
            )
        return self._pages[self._page_number]

    def graphdefaults(self) -> None:
        """Reset the viewport, the position, the palette, the colours and the styles."""
        self._page()
        self._palette.reset()
        self.setviewport(*self._screen, 1)
        self._pen = Pen(self._max_colour)
        self._line = LineSettings(c.SOLID_LINE, 0, c.NORM_WIDTH)
        self._user_pattern = patterns.FILLS[c.SOLID_FILL]
        self.setfillstyle(c.SOLID_FILL, self._max_colour)
        self._text = TextSettings(c.DEFAULT_FONT, c.HORIZ_DIR, 1, c.LEFT_TEXT, c.TOP_TEXT)
        self._user_scale = Fraction(1), Fraction(1)
        self._line_so_far: tuple[Point, Label] | None = None
        """Where the last `outtext` ended on the screen, and what has been written up to there."""

    def setgraphmode(self, mode: Number | str) -> None:
        """Set a mode by its number in this driver, or by its name. It clears the screen and resets every setting."""
        self._start(modes.named(mode) if isinstance(mode, str) else modes.numbered(self._mode.driver, c_int(mode)))

    def restorecrtmode(self) -> None:
        """Go back to the text mode. `setgraphmode(getgraphmode())` returns to graphics."""
        self._adapter.set_mode(self._text_mode)

    def closegraph(self) -> None:
        """Go back to the text mode, and forget the fonts that were installed."""
        self.restorecrtmode()
        self._typefaces.clear()
        self._text = self._text._replace(font=c.DEFAULT_FONT)

    def getgraphmode(self) -> int:
        """Return the mode's number in its driver."""
        return self._mode.number

    def getmaxmode(self) -> int:
        """Return the number of the driver's last mode."""
        return self.getmoderange(self._mode.driver)[1]

    def getmoderange(self, graphdriver: Number = -1) -> tuple[int, int]:
        """Return the numbers of a driver's first and last modes. -1 means this driver."""
        driver = c_int(graphdriver)
        return 0, len(modes.of_driver(self._mode.driver if driver == -1 else driver)) - 1

    def getdrivername(self) -> str:
        """Return the name of the driver's file."""
        return "CGA" if self._mode.cga_driver else "EGAVGA"

    def getmodename(self, mode_number: Number) -> str:
        """Return the name of one of the driver's modes, as the constant has it."""
        return modes.numbered(self._mode.driver, c_int(mode_number)).name

    def getmaxx(self) -> int:
        """Return the x of the screen's last column."""
        return self._screen.right

    def getmaxy(self) -> int:
        """Return the y of the screen's last row."""
        return self._screen.bottom

    def setactivepage(self, page: Number) -> None:
        """Choose the page that is drawn on."""
        self._page_number = self._existing_page(page)

    def setvisualpage(self, page: Number) -> None:
        """Choose the page that is on the screen."""
        self._adapter.bios.show_page(self._existing_page(page))

    def _existing_page(self, page: Number) -> int:
        number = c_int(page)
        if not 0 <= number < len(self._pages):
            raise ValueError(f"{self._mode.name} has no page {number}; its last is {len(self._pages) - 1}")
        return number

    def graphresult(self) -> int:
        """Return the code of the last error, and forget it."""
        result, self._result = self._result, c.grOk
        return result

    def grapherrormsg(self, errorcode: Number) -> str:
        """Return what a code of `graphresult` means."""
        code = c_int(errorcode)
        return errors.MESSAGES.get(code, f"Graphics error {code}")

    def _accepts(self, valid: bool) -> bool:
        """Return `valid`, after noting an error if it is false. BGI then left the setting as it was."""
        if not valid:
            self._result = c.grError
        return valid

    # The viewport and the position.

    def setviewport(self, left: Number, top: Number, right: Number, bottom: Number, clip: Number) -> None:
        """Count from a rectangle's corner, move there, and clip to it if `clip` is true. It must lie on the screen."""
        view = ViewSettings(*c_ints(left, top, right, bottom, clip))
        rect = Rect(*view[:4])
        if self._accepts(not rect.empty and rect.within(self._screen) == rect):
            self._view = view
            self._left, self._top = view.left, view.top
            self._position = 0, 0
            for page in self._pages:
                page.clip = rect if view.clip else self._screen

    def getviewsettings(self) -> ViewSettings:
        """Return the viewport."""
        return self._view

    def clearviewport(self) -> None:
        """Clear the viewport, and move to its corner."""
        self._page().bar(*self._view[:4], Brush(0))
        self._position = 0, 0

    def cleardevice(self) -> None:
        """Clear the whole page, and move to the viewport's corner."""
        self._page().pixels[:] = 0
        self._position = 0, 0

    def moveto(self, x: Number, y: Number) -> None:
        """Move the position from which `lineto`, `linerel` and `outtext` start."""
        self._position = c_int(x), c_int(y)

    def moverel(self, dx: Number, dy: Number) -> None:
        """Move the position by a distance."""
        self.moveto(self.getx() + c_int(dx), self.gety() + c_int(dy))

    def getx(self) -> int:
        """Return the position's x."""
        return self._position[0]

    def gety(self) -> int:
        """Return the position's y."""
        return self._position[1]

    def _on_screen(self, x: Number, y: Number) -> Point:
        return c_int(x) + self._left, c_int(y) + self._top

    def _box(self, left: Number, top: Number, right: Number, bottom: Number) -> tuple[int, int, int, int]:
        """Return a rectangle on the screen, with its corners the right way round."""
        x1, y1, x2, y2 = c_ints(left, top, right, bottom)
        if x2 < x1:
            x1, x2 = x2, x1
        if y2 < y1:
            y1, y2 = y2, y1
        x, y = self._left, self._top
        return x1 + x, y1 + y, x2 + x, y2 + y

    # Colours.

    def setcolor(self, color: Number) -> None:
        """Set the colour of lines and text. Only as many bits count as the mode has."""
        self._pen = Pen(c_int(color) & self._max_colour, *self._pen[1:])

    def getcolor(self) -> int:
        """Return the colour of lines and text."""
        return self._pen.colour

    def getmaxcolor(self) -> int:
        """Return the highest pixel value."""
        return self._max_colour

    def setbkcolor(self, color: Number) -> None:
        """Show every pixel of value 0 in another colour."""
        self._palette.set_background(c_int(color))

    def getbkcolor(self) -> int:
        """Return what `setbkcolor` was given."""
        return self._palette.background

    def setpalette(self, colornum: Number, color: Number) -> None:
        """Show a pixel value in one of the EGA's 64 colours."""
        index, colour = c_ints(colornum, color)
        if self._accepts(0 <= index <= self._max_colour):
            self._palette.change(index, colour)

    def setallpalette(self, palette: PaletteSettings | Sequence[Number]) -> None:
        """Call `setpalette` with each colour of a list, or of what `getpalette` gave. -1 leaves one as it is."""
        colours = c_ints(*(palette.colors[: palette.size] if isinstance(palette, PaletteSettings) else palette))
        if self._accepts(len(colours) <= c.MAXCOLORS + 1):
            for index, colour in enumerate(colours[: self._max_colour + 1]):
                if colour != -1:
                    self._palette.change(index, colour)

    def getpalette(self) -> PaletteSettings:
        """Return the colour of each pixel value."""
        return PaletteSettings(self.getpalettesize(), self._palette.entries())

    def getdefaultpalette(self) -> PaletteSettings:
        """Return the palette that the mode began with."""
        return PaletteSettings(self.getpalettesize(), list(self._palette.defaults))

    def getpalettesize(self) -> int:
        """Return the number of pixel values."""
        return self._max_colour + 1

    def setrgbpalette(self, colornum: Number, red: Number, green: Number, blue: Number) -> None:
        """Set a DAC register, such as `getpalette().colors[n]`, to levels from 0 to 63."""
        self._adapter.dac[c_int(colornum)] = c_int(red), c_int(green), c_int(blue)

    # Styles.

    def setlinestyle(self, linestyle: Number, upattern: Number, thickness: Number) -> None:
        """Set the lines' pattern and thickness. `upattern` is the sixteen bits of `USERBIT_LINE`."""
        style, own, width = c_ints(linestyle, upattern, thickness)
        if self._accepts(0 <= style <= c.USERBIT_LINE and 0 <= width <= c.THICK_WIDTH):
            self._line = LineSettings(style, own & 0xFFFF, width)
            pattern = self._line.upattern if style == c.USERBIT_LINE else patterns.LINES[style]
            self._pen = self._pen._replace(pattern=pattern, thick=width == c.THICK_WIDTH)

    def getlinesettings(self) -> LineSettings:
        """Return the lines' style."""
        return self._line

    def setwritemode(self, mode: Number) -> None:
        """Choose `COPY_PUT` or `XOR_PUT` for `line`, `lineto`, `linerel`, `rectangle` and `drawpoly`."""
        self._pen = self._pen._replace(xor=bool(c_int(mode) & c.XOR_PUT))

    def setfillstyle(self, pattern: Number, color: Number) -> None:
        """Set the fill's pattern, by its number, and its colour."""
        number, colour = c_ints(pattern, color)
        if self._accepts(0 <= number <= c.USER_FILL and 0 <= colour <= self._max_colour):
            self._fill = FillSettings(number, colour)
            rows = self._user_pattern if number == c.USER_FILL else patterns.FILLS[number]
            self._brush = Brush(colour, patterns.in_four_colours(rows) if self._max_colour == 3 else rows)

    def setfillpattern(self, upattern: Data, color: Number) -> None:
        """Fill with eight rows of one's own, in which bit 7 is leftmost."""
        rows = as_bytes(upattern, "a fill pattern")
        if len(rows) < 8:
            raise ValueError(f"a fill pattern has 8 bytes, not {len(rows)}")
        if self._accepts(0 <= c_int(color) <= self._max_colour):
            self._user_pattern = rows[:8]
            self.setfillstyle(c.USER_FILL, color)

    def getfillsettings(self) -> FillSettings:
        """Return the fill's pattern and colour."""
        return self._fill

    def getfillpattern(self) -> bytes:
        """Return what `setfillpattern` was given."""
        return self._user_pattern

    def setaspectratio(self, xasp: Number, yasp: Number) -> None:
        """Set a circle's height against its width."""
        across, down = c_int(xasp) & 0xFFFF, c_int(yasp) & 0xFFFF
        if down == 0:
            raise ValueError("setaspectratio's yasp must not be 0")
        self._aspect = across, down

    def getaspectratio(self) -> tuple[int, int]:
        """Return `xasp` and `yasp`."""
        return self._aspect

    # Pixels and lines.

    def putpixel(self, x: Number, y: Number, color: Number) -> None:
        """Set one pixel."""
        page, (column, row), colour = self._page(), self._on_screen(x, y), c_int(color)
        if page.clip.holds(column, row):
            page.pixels[row, column] = colour & self._max_colour

    def getpixel(self, x: Number, y: Number) -> int:
        """Return a pixel's value, or 0 outside the screen."""
        page, (column, row) = self._page(), self._on_screen(x, y)
        return int(page.pixels[row, column]) if self._screen.holds(column, row) else 0

    def line(self, x1: Number, y1: Number, x2: Number, y2: Number) -> None:
        """Draw a line. The position stays where it is."""
        self._page().line(*self._on_screen(x1, y1), *self._on_screen(x2, y2), self._pen)

    def lineto(self, x: Number, y: Number) -> None:
        """Draw a line from the position, and move to its end."""
        self.line(*self._position, x, y)
        self.moveto(x, y)

    def linerel(self, dx: Number, dy: Number) -> None:
        """Draw a line from the position over a distance, and move to its end."""
        self.lineto(self.getx() + c_int(dx), self.gety() + c_int(dy))

    def rectangle(self, left: Number, top: Number, right: Number, bottom: Number) -> None:
        """Draw a rectangle's outline."""
        self._page().rectangle(*self._box(left, top, right, bottom), self._pen)

    def drawpoly(self, numpoints: Number | Points, polypoints: Points | None = None) -> None:
        """Draw lines from each point to the next. To close them, end with the first point."""
        points = [self._on_screen(x, y) for x, y in as_points(numpoints, polypoints)]
        self._page().polyline(points, self._pen)

    # Curves.

    def circle(self, x: Number, y: Number, radius: Number) -> None:
        """Draw a circle that is round on the monitor."""
        self.arc(x, y, 0, 360, radius)

    def arc(self, x: Number, y: Number, stangle: Number, endangle: Number, radius: Number) -> None:
        """Draw part of a circle, anticlockwise. Angles are degrees from three o'clock."""
        self.ellipse(x, y, stangle, endangle, radius, self._radius_down(radius))

    def ellipse(
        self, x: Number, y: Number, stangle: Number, endangle: Number, xradius: Number, yradius: Number
    ) -> None:
        """Draw part of an ellipse, or from 0 to 360 all of it."""
        column, row, start, end = c_ints(x, y, stangle, endangle)
        across, down = _radius(xradius), _radius(yradius)
        self._page().arc(*self._on_screen(x, y), start, end, across, down, self._pen)
        (x1, y1), (x2, y2) = curves.point(start, across, down), curves.point(end, across, down)
        self._arc = ArcCoords(column, row, column + x1, row + y1, column + x2, row + y2)

    def getarccoords(self) -> ArcCoords:
        """Return the centre and the ends of the last curve."""
        return self._arc

    def _radius_down(self, radius: Number) -> int:
        return min(c_int(radius) * self._aspect[0] // self._aspect[1], _MAX_RADIUS)

    # Filled shapes.

    def bar(self, left: Number, top: Number, right: Number, bottom: Number) -> None:
        """Fill a rectangle, with no outline."""
        x1, y1, x2, y2 = self._box(left, top, right, bottom)
        self._page().bar(x1, y1, x2, y2, self._brush)

    def bar3d(self, left: Number, top: Number, right: Number, bottom: Number, depth: Number, topflag: Number) -> None:
        """Draw a filled and outlined bar, with the outline of its right side and, if `topflag` is true, of its top."""
        page, pen = self._page(), self._outline()
        x1, y1, x2, y2 = self._box(left, top, right, bottom)
        across, has_top = c_ints(depth, topflag)
        page.bar(x1 + 1, y1 + 1, x2 - 1, y2 - 1, self._brush)
        page.rectangle(x1, y1, x2, y2, pen)
        if across:
            rise = across * 3 // 4
            back = x2 + across, y1 - rise
            page.polyline([(x2, y2), (x2 + across, y2 - rise), back], pen)
            if has_top:
                page.polyline([back, (x1 + across, y1 - rise), (x1, y1)], pen)
                page.line(x2, y1, *back, pen)

    def fillpoly(self, numpoints: Number | Points, polypoints: Points | None = None) -> None:
        """Fill a polygon, and outline it."""
        page, corners = self._page(), [self._on_screen(x, y) for x, y in as_points(numpoints, polypoints)]
        if corners:
            page.fill_polygon(corners, self._brush)
            is_closed = len(corners) > 1 and corners[-1] == corners[0]
            page.polyline(corners if is_closed else [*corners, corners[0]], self._outline())

    def fillellipse(self, x: Number, y: Number, xradius: Number, yradius: Number) -> None:
        """Fill an ellipse, and outline it."""
        self._page().fill_ellipse(*self._on_screen(x, y), _radius(xradius), _radius(yradius), self._brush)
        self.ellipse(x, y, 0, 360, xradius, yradius)

    def pieslice(self, x: Number, y: Number, stangle: Number, endangle: Number, radius: Number) -> None:
        """Fill a slice of a circle, and outline it. It runs from the smaller angle to the larger."""
        self.sector(x, y, stangle, endangle, radius, self._radius_down(radius))

    def sector(self, x: Number, y: Number, stangle: Number, endangle: Number, xradius: Number, yradius: Number) -> None:
        """Fill a slice of an ellipse, and outline it. It runs from the smaller angle to the larger."""
        page, centre = self._page(), self._on_screen(x, y)
        start, end = sorted(c_ints(stangle, endangle))
        page.fill_slice(*centre, start, end, _radius(xradius), _radius(yradius), self._brush)
        self.ellipse(x, y, start, end, xradius, yradius)
        for point in self._arc[2:4], self._arc[4:]:
            page.line(*centre, *self._on_screen(*point), self._outline())

    def floodfill(self, x: Number, y: Number, border: Number) -> None:
        """Fill outwards from a pixel up to the colour `border`."""
        self._page().flood(*self._on_screen(x, y), c_int(border) & self._max_colour, self._brush)

    def _outline(self) -> Pen:
        """Return the pen of filled shapes, which the write mode does not reach."""
        return self._pen._replace(xor=False) if self._pen.xor else self._pen

    # Images.

    def imagesize(self, left: Number, top: Number, right: Number, bottom: Number) -> int:
        """Return the size of the buffer that a program set aside for `getimage`."""
        rect = Rect(*self._box(left, top, right, bottom))
        return images.size(rect.width, rect.height, self._max_colour.bit_length())

    def getimage(
        self, left: Number, top: Number, right: Number, bottom: Number, bitmap: bytearray | None = None
    ) -> bytes:
        """Return a rectangle's pixels as BGI stored them, and put them at the start of `bitmap` too."""
        page, rect = self._page(), Rect(*self._box(left, top, right, bottom))
        if rect.width > self._screen.width or rect.height > self._screen.height:
            raise ValueError(f"an image of {rect.width} x {rect.height} is larger than the screen of {self._mode.name}")
        image, shown = np.zeros((rect.height, rect.width), np.uint8), rect.within(self._screen)
        if not shown.empty:
            image[shown.moved(-rect.left, -rect.top).slices] = page.pixels[shown.slices]
        buffer = images.pack(image, self._max_colour.bit_length())
        if bitmap is not None:
            bitmap[: len(buffer)] = buffer
        return buffer

    def putimage(self, left: Number, top: Number, bitmap: Data, op: Number) -> None:
        """Draw what `getimage` gave. It is cut at the screen's bottom, and left out if it crosses another edge."""
        page, (x, y), how = self._page(), self._on_screen(left, top), c_int(op)
        if not c.COPY_PUT <= how <= c.NOT_PUT:
            raise ValueError(f"putimage has no operation {how}; they go from COPY_PUT (0) to NOT_PUT (4)")
        image = images.unpack(as_bytes(bitmap, "an image"), self._max_colour.bit_length())
        if not (self._screen.holds(x, y) and x + image.shape[1] <= self._screen.width):
            return
        screen = page.pixels[y : y + image.shape[0], x : x + image.shape[1]]
        image = image[: len(screen)]
        if how in _COMBINE:
            _COMBINE[how](screen, image, out=screen)
        else:
            screen[:] = image ^ self._max_colour if how == c.NOT_PUT else image

    # Text.

    def settextstyle(self, font: Number, direction: Number, charsize: Number) -> None:
        """Set the font, the direction, and a size from 1 to 10 or `USER_CHAR_SIZE`."""
        number, turned, size = c_ints(font, direction, charsize)
        if not (c.DEFAULT_FONT <= number <= c.BOLD_FONT or number in self._typefaces):
            self._result = c.grInvalidFontNum
        elif self._accepts(size >= 0):
            direction = c.VERT_DIR if turned else c.HORIZ_DIR
            self._text = self._text._replace(font=number, direction=direction, charsize=min(size, _MAX_CHAR_SIZE))

    def settextjustify(self, horiz: Number, vert: Number) -> None:
        """Choose which part of a text lies on its point."""
        across, down = c_ints(horiz, vert)
        if self._accepts(c.LEFT_TEXT <= across <= c.RIGHT_TEXT and c.BOTTOM_TEXT <= down <= c.TOP_TEXT):
            self._text = self._text._replace(horiz=across, vert=down)

    def setusercharsize(self, multx: Number, divx: Number, multy: Number, divy: Number) -> None:
        """Scale stroked fonts by two fractions of their size 4, from now on and whenever the size is 0."""
        numbers = c_ints(multx, divx, multy, divy)
        if min(numbers) < 0 or 0 in numbers[1::2]:
            raise ValueError("setusercharsize cannot scale by {}/{} and {}/{}".format(*numbers))
        self._user_scale = Fraction(*numbers[:2]), Fraction(*numbers[2:])
        if self._text.font != c.DEFAULT_FONT:
            self._text = self._text._replace(charsize=c.USER_CHAR_SIZE)

    def gettextsettings(self) -> TextSettings:
        """Return the font, direction, size and justification."""
        return self._text

    def installuserfont(self, data: bytes, name: str = "the font") -> int:
        """Add the font of a .CHR file's bytes, and return its number. An error message calls the file `name`."""
        return self._install(_read_font(data, name), None)

    def registerbgifont(self, data: bytes, name: str = "the font") -> int:
        """Do as `installuserfont`, but let one of Borland's ten fonts take its own number, in place of ours."""
        font = _read_font(data, name)
        is_borlands = font.name in text.BORLANDS_FONTS
        return self._install(font, text.BORLANDS_FONTS.index(font.name) + 1 if is_borlands else None)

    def _install(self, font: stroked.StrokedFont, number: int | None) -> int:
        number = number or max([c.BOLD_FONT, *self._typefaces]) + 1
        self._typefaces[number] = text.Typeface(font)
        return number

    def textwidth(self, textstring: Text) -> int:
        """Return a text's length in pixels, whichever way it runs."""
        return self._style().size(as_text(textstring))[0]

    def textheight(self, textstring: Text) -> int:
        """Return a text's height in pixels, whichever way it runs."""
        return self._style().size(as_text(textstring))[1]

    def outtextxy(self, x: Number, y: Number, textstring: Text) -> None:
        """Write a text at a point. The position stays where it is."""
        self._remember(self._write(x, y, as_text(textstring)))

    def outtext(self, textstring: Text) -> None:
        """Write a text at the position, which moves on if the text is level and justified left."""
        words, start = as_text(textstring), self._on_screen(*self._position)
        label = self._write(*self._position, words)
        if self._text.direction == c.HORIZ_DIR and self._text.horiz == c.LEFT_TEXT:
            self.moverel(self.textwidth(words), 0)
            # A line that is written in parts reads as one string.
            if self._line_so_far and self._line_so_far[0] == start:
                label = text.joined(self._line_so_far[1], label, words)
            self._line_so_far = label and (self._on_screen(*self._position), label)
        self._remember(label)

    def _style(self) -> text.Style:
        font, direction, size, _, _ = self._text
        if font == c.DEFAULT_FONT:
            return text.BitmapStyle(size or 1, direction == c.VERT_DIR)
        typeface = self._typefaces.get(font) or text.our_typeface(font)
        return text.StrokedStyle(typeface, stroked.SCALES.get(size, self._user_scale), direction == c.VERT_DIR)

    def _write(self, x: Number, y: Number, words: str) -> Label | None:
        style = self._style()
        box = text.placed(style, words, *self._on_screen(x, y), self._text.horiz, self._text.vert)
        return style.draw(self._page(), box, words, self._pen.colour)

    def _remember(self, label: Label | None) -> None:
        """Let scripts read a text, unless it was written in its ground's colour, which is how programs erased one."""
        if label is not None and label.text.strip():
            pixels = self._page().pixels[label.rect.slices].tobytes()
            if pixels.strip(pixels[:1]):
                self._labels.add([(label, pixels)], self._page_number)


def _radius(radius: Number) -> int:
    """Return the radius that BGI drew, which is never 0."""
    whole = c_int(radius)
    if whole < 0:
        raise ValueError(f"a radius goes from 0 to {_MAX_RADIUS:,}, and cannot be {radius}")
    return whole or 1


def _read_font(data: bytes, name: str) -> stroked.StrokedFont:
    if not isinstance(data, bytes | bytearray | memoryview):
        raise TypeError(f"a font is installed from its file's bytes, not from {data!r:.40}")
    return chr_files.parse(bytes(data), name)
