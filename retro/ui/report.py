"""The box that shows a turn's report, and the window that shows a game's log.

box = ReportBox(screen, rect, style)
box.show(session.log(seat).report)       # as a person's turn begins
box.draw()                               # whenever the screen is drawn
if box.takes(control):                   # a click in it, or the key for the next place
    place = box.handle(control)          # scroll there unless it is (), and draw again
place = await show_log(popups, session.log(seat).lines)
"""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from mouse import LEFT
from retro.rules.report_line import LineKind, Place, ReportLine
from retro.ui import widgets
from retro.ui.controls import Click, Control, Scroll, is_back, is_key, way
from retro.ui.popups import Popups, strips
from retro.ui.stick import FIRE, Push
from retro.ui.widgets import Style
from vga import Canvas, Rect

Colours = Mapping[LineKind, int]
"""The colour of each kind's text. One that is left out has the style's."""

_MARKS = {LineKind.LOST: "-", LineKind.WON: "+", LineKind.SEEN: "·"}
"""Each line begins with one, so that the kinds differ in more than colour."""
_MARGIN = 2
_PAGER_COLUMNS = 3
_LOG_COLUMNS, _LOG_ROWS = 52, 16


class _Row(NamedTuple):
    """One row of text. `line` is the index of the line that it is a part of, or None for a heading."""

    line: int | None
    text: str
    colour: int
    mark: str = ""


class ReportBox:
    """A report in a part of the screen, a page at a time. It never waits, so it needs no dismissing.

    It fills `rect` with the style's background, and needs room for one row at least. A click on a line visits its
    place, and `next_key` visits one place after another. If there are several pages, a button turns them.
    `leading` is the least number of pixels between rows.
    """

    def __init__(
        self,
        screen: Canvas,
        rect: Rect,
        style: Style,
        colours: Colours | None = None,
        next_key: str = "R",
        leading: int = 1,
    ) -> None:
        self.rect = rect
        self.lines: Sequence[ReportLine] = ()
        self._screen, self._style, self._colours, self._next_key = screen, style, colours or {}, next_key
        self._rows = max(1, rect.height // (style.font.height + leading))
        self._row_height = min(rect.height // self._rows, style.line + 1)
        self._pager = rect._replace(left=rect.right - _PAGER_COLUMNS * style.font.width - 1)
        self._pages: list[list[_Row]] = [[]]
        self._page = 0
        self._visited: int | None = None

    def show(self, lines: Sequence[ReportLine]) -> None:
        """Take a new report, from its first page. Nothing is drawn until `draw`."""
        self.lines, self._page, self._visited = lines, 0, None
        self._pages = self._paged(self.rect.width)
        if len(self._pages) > 1:
            self._pages = self._paged(self.rect.width - self._pager.width)

    def draw(self, empty: str = "Nothing to report.") -> None:
        """Draw the page that is open, or `empty` if the report has no lines."""
        screen, style, rect = self._screen, self._style, self.rect
        screen.bar(rect, style.background)
        rows = self._pages[self._page] or [_Row(None, widgets.fit(empty, _columns(rect.width, style)), style.text)]
        if len(self._pages) > 1:
            rect = rect._replace(right=self._pager.left - 1)
            self._draw_pager()
        _draw_rows(screen, rect, self._row_height, rows, self._visited, style)

    def takes(self, control: Control) -> bool:
        """Tell whether a control is meant for the box. None is while the report has no lines."""
        is_click = isinstance(control, Click) and control.button == LEFT and self.rect.holds(control.x, control.y)
        return bool(self.lines) and (is_click or is_key(control, self._next_key))

    def handle(self, control: Control) -> Place:
        """Act on a control that the box `takes`. Return the place to visit, or () if there is none."""
        if not isinstance(control, Click):
            return self.next_place()
        if len(self._pages) > 1 and self._pager.holds(control.x, control.y):
            self._page, self._visited = (self._page + 1) % len(self._pages), None
            return ()
        rows, at = self._pages[self._page], (control.y - self.rect.top) // self._row_height
        self._visited = rows[at].line if at < len(rows) else None
        return () if self._visited is None else self.lines[self._visited].place

    def next_place(self) -> Place:
        """Mark the next line, or the first after the last, turn to its page, and return its place."""
        if not self.lines:
            return ()
        first_on_page = self._pages[self._page][0].line or 0
        self._visited = at = first_on_page if self._visited is None else (self._visited + 1) % len(self.lines)
        self._page = next(n for n, page in enumerate(self._pages) if any(row.line == at for row in page))
        return self.lines[at].place

    def _paged(self, width: int) -> list[list[_Row]]:
        """Lay the lines out on pages of that width. None is split between two, and one longer than a page is cut."""
        columns = _columns(width, self._style)
        pages: list[list[_Row]] = [[]]
        for n, line in enumerate(self.lines):
            rows = _rows_of(n, line, columns, self._rows, self._colours.get(line.kind, self._style.text))
            if len(pages[-1]) + len(rows) > self._rows:
                pages.append([])
            pages[-1] += rows
        return pages

    def _draw_pager(self) -> None:
        """Draw the button that turns the page, with the number of lines that are still to come."""
        screen, style, pager = self._screen, self._style, self._pager
        to_come = len(self.lines) - 1 - (self._pages[self._page][-1].line or 0)
        labels = [str(min(to_come, 999)), "▼"] if to_come else ["▲"]
        screen.bar(pager, style.face)
        widgets.bevel(screen, pager, style.light, style.shade)
        labels = labels[-self._rows :]
        area = pager.centred(pager.width, len(labels) * style.font.height)
        for n, label in enumerate(labels):
            row = Rect.sized(area.left, area.top + n * style.font.height, area.width, style.font.height)
            widgets.centre_text(screen, row, label, style.ink, style.font)


async def show_log(popups: Popups, lines: Sequence[ReportLine], colours: Colours | None = None) -> Place:
    """Show a log in a window, from its end. Return the place of the line that is chosen, or () if none is."""
    if not lines:
        await popups.tell("Log", "Nothing has happened yet.")
        return ()
    screen, style = popups.screen, popups.style
    bar_width = 3 * style.font.width // 2
    width = min(_LOG_COLUMNS, popups.max_columns) * style.font.width
    height = min(_LOG_ROWS, popups.max_lines)
    colours = {kind: popups.readable(colour) for kind, colour in (colours or {}).items()}
    rows = _log_rows(lines, _columns(width - bar_width, style), height - 1, style, colours)
    height = min(height, len(rows))
    log = _LogPosition(rows, height)
    with popups.window("Log", width, height * style.line, [("Go there", "G"), ("Close", "C")]) as (room, buttons):
        bar = room._replace(left=room.right + 1 - (bar_width if len(rows) > height else 0))
        listed = room._replace(right=bar.left - 1)
        pad_places = [*strips(listed, height), *(button.rect for button in buttons)]
        if not bar.empty:
            pad_places += strips(bar, min(bar.height, len(rows) // height + 1))
        while True:
            screen.bar(listed, style.background)
            _draw_rows(screen, listed, style.line, rows[log.first : log.first + height], log.marked, style)
            popups.draw_scroll_bar(bar, log.first, height, len(rows))
            place = lines[log.marked].place
            widgets.draw_buttons(screen, [buttons[0]._replace(enabled=bool(place))], style)
            with popups.controls.offering(pad_places.copy):
                control = await popups.controls.next()
            button = widgets.chosen(buttons, control)
            # A stick cannot reach the buttons, since up and down move the mark.
            if button is buttons[1] or is_back(control) or (isinstance(control, Push) and way(control)[0]):
                return ()
            if button or is_key(control, "Enter", "Space", FIRE):
                if place:
                    return place
            elif isinstance(control, Click) and bar.holds(control.x, control.y):
                log.scroll_to((control.y - bar.top) * len(rows) // bar.height - height // 2)
            elif isinstance(control, Click) and listed.holds(control.x, control.y):
                if (clicked := rows[log.first + (control.y - room.top) // style.line].line) is not None:
                    log.mark(clicked)
                    if lines[clicked].place:
                        return lines[clicked].place
            elif isinstance(control, Scroll):
                log.scroll_to(log.first + control.down)
            else:
                log.move(control)


class _LogPosition:
    """Which of a log's rows are in the window, and which line is marked. The marked line is always in sight."""

    def __init__(self, rows: Sequence[_Row], height: int) -> None:
        self._rows, self._height = rows, height
        self._last_line = rows[-1].line or 0
        self.first = len(rows) - height
        self.marked = self._last_line

    def move(self, control: Control) -> None:
        """Follow a cursor key or a push. Any other control does nothing."""
        if is_key(control, "PageUp", "PageDown"):
            self.scroll_to(self.first + (1 if is_key(control, "PageDown") else -1) * (self._height - 1))
        elif is_key(control, "Home", "End"):
            self.mark(self._last_line if is_key(control, "End") else 0)
        elif down := way(control)[1]:
            self.mark(max(0, min(self._last_line, self.marked + down)))

    def mark(self, line: int) -> None:
        """Mark a line, and scroll as little as shows it whole with the row above, which may be its heading."""
        self.marked = line
        its_rows = [n for n, row in enumerate(self._rows) if row.line == line]
        self.first = max(its_rows[-1] + 1 - self._height, min(self.first, its_rows[0] - 1))

    def scroll_to(self, first: int) -> None:
        """Scroll to a row, and take the mark along if it would go out of sight."""
        self.first = max(0, min(len(self._rows) - self._height, first))
        shown = [row.line for row in self._rows[self.first : self.first + self._height] if row.line is not None]
        self.marked = max(shown[0], min(shown[-1], self.marked))


def _log_rows(lines: Sequence[ReportLine], columns: int, most: int, style: Style, colours: Colours) -> list[_Row]:
    """Return the rows of a log, under a heading for each round."""
    rows = []
    for round_, group in groupby(enumerate(lines), lambda numbered: numbered[1].round):
        rows.append(_Row(None, f"Round {round_} ".ljust(columns, "─"), style.text))
        for n, line in group:
            rows += _rows_of(n, line, columns, most, colours.get(line.kind, style.text))
    return rows


def _columns(width: int, style: Style) -> int:
    """Return how many characters fit into a row of so many pixels, beside a line's mark."""
    return max(1, (width - 2 * _MARGIN) // style.font.width - 1)


def _rows_of(index: int, line: ReportLine, columns: int, most: int, colour: int) -> list[_Row]:
    """Wrap a line into at most so many rows."""
    texts = widgets.wrap(line.text, columns)
    if len(texts) > most:
        texts[most - 1 :] = [widgets.fit(" ".join(texts[most - 1 :]), columns)]
    return [_Row(index, text, colour, "" if n else _MARKS[line.kind]) for n, text in enumerate(texts)]


def _draw_rows(screen: Canvas, area: Rect, height: int, rows: Sequence[_Row], marked: int | None, style: Style) -> None:
    """Draw rows of that height from the top of an area, with the marked line's colours swapped."""
    font = style.font
    for n, row in enumerate(rows):
        rect, ink = Rect.sized(area.left, area.top + n * height, area.width, height), row.colour
        if row.line is not None and row.line == marked:
            screen.bar(rect, row.colour)
            ink = style.background
        left, top = rect.left + _MARGIN, rect.top + (height + 1 - font.height) // 2
        if row.mark:
            screen.text(left, top, row.mark, ink, font)
        screen.text(left if row.line is None else left + font.width + _MARGIN, top, row.text, ink, font)
