"""The editor's pages that one draws on: the map, the units on it, and the icons."""

from collections.abc import Sequence

from formats.stratsys import amend
from formats.stratsys.grid import SIDE
from formats.stratsys.icons import Icons
from formats.stratsys.layout import OWN_ICON_COUNT
from formats.stratsys.scenario import UNIT_TYPES, Code
from games.stratsys import grounds
from games.stratsys.editor import checks, own_units
from games.stratsys.editor.page import (
    FILL_KEY,
    GRID_BOX,
    PANEL,
    Cell,
    EditorPage,
    PageCommand,
    boxes,
    brush_boxes,
    flooded,
)
from games.stratsys.rules.state import MAX_UNITS, TEAMS, enemy_of
from games.stratsys.screens.look import BLACK, CYAN, DARK_GREY, GROUND_NAMES, WHITE, at_scale, pictures, rank_name
from retro.ui.sprites import enlarged, resized
from vga import FONT_8X8, Canvas, LineStyle, Pixels, Rect


class _MapGridPage(EditorPage):
    """A page whose grid is the map."""

    @property
    def area(self) -> Rect:
        """The map's rectangle on the screen."""
        return self.work.look.grid.area.moved(GRID_BOX.left, GRID_BOX.top)

    @property
    def size(self) -> Cell:
        """The map's size in squares."""
        return SIDE, SIDE

    def draw_map(self, screen: Canvas) -> str:
        """Draw the map and its units, and return a few words on the cursor's square."""
        state, look = self.work.state, self.work.look
        screen.put_image(self.area.left, self.area.top, look.map)
        for unit in state.units:
            square = self.rect_of((unit.x - 1, unit.y - 1))
            screen.sprite(square.left, square.top, look.on_board(unit))
        x, y = self.cursor[0] + 1, self.cursor[1] + 1
        here = state.unit_at(x, y)
        what = state.art.names[here.team - 1][here.type - 1] if here else GROUND_NAMES[state.ground_at(x, y)]
        return f"{x},{y}: {what[:18]}"


class MapPage(_MapGridPage):
    """The page that stamps ground on the map."""

    label, key = "Map", "M"
    _radius = 0

    @property
    def commands(self) -> Sequence[PageCommand]:
        """The buttons to fill, and to change the brush's size and its kind of ground."""
        return (
            PageCommand("Fill", FILL_KEY, self.fill),
            PageCommand("Brush size", "B", self._next_size),
            PageCommand("Kind", "K", self._next_kind),
        )

    @property
    def brushes(self) -> Sequence[Rect]:
        """A box for each background icon."""
        count = len(self.work.look.tiles)
        if count <= OWN_ICON_COUNT:
            return boxes(count, 4, 60, 50, 46)
        return brush_boxes(count, Rect.sized(PANEL.left, 60, 208, 188))

    def draw(self, screen: Canvas) -> None:
        """Draw the map, and the background icons with their kinds of ground."""
        work = self.work
        where = self.draw_map(screen)
        doubt = "?" if self.brush in work.state.art.guessed else ""
        self.draw_heading(screen, f"Icon {self.brush}: {GROUND_NAMES[work.state.art.grounds[self.brush]]}{doubt}")
        for n, box in enumerate(self.brushes):
            letter = grounds.kind_letter(work.draft.layout, n)[0]
            if len(work.look.tiles) <= OWN_ICON_COUNT:
                screen.put_image(box.left + 5, box.top + 8, at_scale(work.look.tiles[n], 3))
                screen.text(box.left + 38, box.top + 19, letter, CYAN, FONT_8X8)
            else:
                screen.put_image(box.left + 2, box.top + 2, resized(work.look.tiles[n], box.width - 4, box.height - 4))
                screen.text(box.right - 9, box.bottom - 9, letter, WHITE, FONT_8X8, shadow=BLACK)
        side = 2 * self._radius + 1
        self.draw_text(
            screen, 252, f"{where}\nBrush {side} x {side}\n\nClick or drag to stamp. The right button picks up."
        )

    async def apply_brush(self, cells: Sequence[Cell]) -> None:
        """Stamp the brush on and around the cells."""
        around = range(-self._radius, self._radius + 1)
        self._stamp([(x + dx, y + dy) for x, y in cells for dx in around for dy in around])

    def pick_or_remove(self) -> None:
        """Make the icon at the cursor the brush."""
        self.brush = self.work.state.art.map[self.cursor[1] * SIDE + self.cursor[0]]

    def fill(self) -> None:
        """Stamp the brush on the area of one icon that the cursor is in."""
        self._stamp(flooded(self.work.state.art.map, SIDE, self.cursor))

    def _next_size(self) -> None:
        self._radius = (self._radius + 1) % 3

    def _next_kind(self) -> None:
        draft = self.work.draft
        self.work.change(draft.with_layout(grounds.with_next_kind(draft.layout, self.brush)))

    def _stamp(self, cells: Sequence[Cell]) -> None:
        draft, now = self.work.draft, self.work.state.art.map
        cells = [(x, y) for x, y in cells if 0 <= x < SIDE and 0 <= y < SIDE and now[y * SIDE + x] != self.brush]
        if cells:
            self.work.amend(draft.scenario.last_file(Code.MAP), amend.squares, dict.fromkeys(cells, self.brush))


class UnitsPage(_MapGridPage):
    """The page that places and removes units."""

    label, key = "Units", "U"
    _both = False
    """Whether each unit gets an enemy of its type on the opposite square."""

    @property
    def commands(self) -> Sequence[PageCommand]:
        """The buttons that choose whose units are placed, and that give each team its own."""
        return (
            PageCommand("Other team", "O", self._switch_team),
            PageCommand("Both teams", "B", self._toggle_both),
            *self.own_units_command,
        )

    @property
    def brushes(self) -> Sequence[Rect]:
        """A box for each unit type, in a row for each team."""
        return boxes(len(TEAMS) * UNIT_TYPES, UNIT_TYPES, 60, 35, 38)

    def draw(self, screen: Canvas) -> None:
        """Draw the map, the unit types, and how many units each team has."""
        state = self.work.state
        where = self.draw_map(screen)
        team, kind = divmod(self.brush, UNIT_TYPES)
        self.draw_heading(screen, f"Team {team + 1}: {state.art.names[team][kind]}")
        for n, box in enumerate(self.brushes):
            screen.put_image(
                box.left + 2, box.top + 4, self.work.look.portrait(n // UNIT_TYPES + 1, n % UNIT_TYPES + 1, 3)
            )
        counts = " and ".join(str(len(state.team(each))) for each in TEAMS)
        how = "Click to place one for each team, opposite." if self._both else "Click to place."
        rank = rank_name(state.figures[team][kind].rank)
        words = [rank, "", where, f"{counts} units, of {MAX_UNITS}", "", f"{how} The right button removes."]
        self.draw_text(screen, 140, "\n".join(words + checks.leaderless(state)[:1]))

    async def apply_brush(self, cells: Sequence[Cell]) -> None:
        """Place a unit of the brush's type on each cell, in place of any other."""
        team, kind = self.brush // UNIT_TYPES + 1, self.brush % UNIT_TYPES + 1
        for x, y in cells:
            placements = [(team, (x + 1, y + 1))]
            if self._both:
                placements.append((enemy_of(team), (SIDE - x, SIDE - y)))
            draft = self.work.draft
            for owner, square in placements:
                there = self.work.state.unit_at(*square)
                if not there or (there.team, there.type) != (owner, kind):
                    draft = draft.amended(draft.script, amend.without_unit, *square)
                    draft = draft.amended(draft.script, amend.with_unit, owner, kind, *square)
            self.work.change(draft)

    def pick_or_remove(self) -> None:
        """Remove the unit at the cursor."""
        draft = self.work.draft
        x, y = self.cursor
        self.work.change(draft.amended(draft.script, amend.without_unit, x + 1, y + 1))

    def _switch_team(self) -> None:
        self.brush = (self.brush + UNIT_TYPES) % len(self.brushes)

    def _toggle_both(self) -> None:
        self._both = not self._both


class IconsPage(EditorPage):
    """The page that paints one icon at a time, of the ground or of the units."""

    label, key = "Icons", "I"
    _set = 0
    """The index in `_files` of the file being edited."""
    _icon = 0
    _copied: Icons | None = None

    @property
    def commands(self) -> Sequence[PageCommand]:
        """The buttons to choose an icon, to fill, and to copy and paste."""
        return (
            PageCommand("Other set", "O", self._next_set),
            PageCommand("Next icon", "X", self._next_icon),
            PageCommand("Fill", FILL_KEY, self.fill),
            PageCommand("Copy", "P", self._copy),
            PageCommand("Paste", "A", self._paste),
            *self.own_units_command,
        )

    @property
    def area(self) -> Rect:
        """The rectangle of the icon at the largest whole magnification."""
        width, height = self.size
        times = GRID_BOX.width // max(width, height)
        return GRID_BOX.centred(width * times, height * times)

    @property
    def size(self) -> Cell:
        """The icon's size in pixels."""
        return self._icons.width, self._icons.height

    @property
    def brushes(self) -> Sequence[Rect]:
        """A box for each of the 16 colours."""
        return boxes(16, 8, 140, 26, 22)

    @property
    def _choices(self) -> list[Rect]:
        """A box for each icon of the file."""
        count = len(self._icons.pixels)
        if count <= OWN_ICON_COUNT:
            return boxes(count, 8, 76, 26, 26)
        return brush_boxes(count, Rect.sized(PANEL.left, 74, 210, 64))

    @property
    def _files(self) -> list[tuple[str, str]]:
        """The title and name of each icon file."""
        draft = self.work.draft
        one, two = map(draft.scenario.icon_file, TEAMS)
        units = [("Units", one)] if own_units.shares_icons(draft) else [("Team 1", one), ("Team 2", two)]
        return [("Ground", draft.background), *units]

    @property
    def _icons(self) -> Icons:
        return self.work.draft.icons(self._files[self._set][1])

    @property
    def _pixels(self) -> bytes:
        return self._icons.pixels[self._icon]

    def adjust(self) -> None:
        """Keep the cursor, the brush and the chosen file and icon within bounds."""
        self._set = min(self._set, len(self._files) - 1)
        super().adjust()
        self._icon = min(self._icon, len(self._icons.pixels) - 1)

    def draw(self, screen: Canvas) -> None:
        """Draw the icon enlarged, the file's other icons, the colours and a preview."""
        icons = pictures(self._icons.pixels, self.size)
        self._draw_enlarged(screen, icons[self._icon])
        title, file = self._files[self._set]
        self.draw_heading(screen, f"{title}, icon {self._icon}")
        self.draw_text(screen, 56, file[-25:])
        for icon, box in zip(icons, self._choices, strict=True):
            inside = box.inset(box.width // 8)
            screen.put_image(inside.left, inside.top, resized(icon, inside.width, inside.height))
        screen.rectangle(self._choices[self._icon], WHITE)
        for colour, box in enumerate(self.brushes):
            screen.bar(box.inset(3), colour)
            screen.rectangle(box.inset(2), DARK_GREY)
        self._draw_preview(screen, icons[self._icon])

    def _draw_enlarged(self, screen: Canvas, icon: Pixels) -> None:
        area = self.area
        times = area.width // self.size[0]
        screen.put_image(area.left, area.top, enlarged(icon, times))
        for x in range(area.left, area.right, times):
            screen.line((x, area.top), (x, area.bottom), DARK_GREY, LineStyle.DOTTED)
        for y in range(area.top, area.bottom, times):
            screen.line((area.left, y), (area.right, y), DARK_GREY, LineStyle.DOTTED)

    def _draw_preview(self, screen: Canvas, icon: Pixels) -> None:
        """Draw a ground icon tiled, or a unit icon as each team has it."""
        types = self.work.draft.layout.unit_icons
        if self._set == 0:
            for box in boxes(12, 4, 192, 20, 20):
                screen.put_image(box.left, box.top, at_scale(icon, 2))
            self.draw_text(screen, 260, "Click or drag to paint. The right button picks up a colour.")
        elif self._icon in types:
            for team, box in zip(TEAMS, boxes(2, 2, 192, 70, 60), strict=True):
                screen.put_image(box.left + 5, box.top, self.work.look.portrait(team, types.index(self._icon) + 1, 6))
            self.draw_text(screen, 260, "Colour 0 is see-through. Above: each team's unit as it is in play.")
        else:
            self.draw_text(screen, 260, "No unit type has this icon.")

    async def apply_brush(self, cells: Sequence[Cell]) -> None:
        """Paint the pixels in the brush's colour."""
        self._paint(dict.fromkeys(cells, self.brush))

    def pick_or_remove(self) -> None:
        """Make the colour at the cursor the brush."""
        self.brush = self._pixels[self.cursor[1] * self.size[0] + self.cursor[0]]

    def click(self, x: int, y: int) -> None:
        """Choose the colour or the icon that was clicked."""
        super().click(x, y)
        self._icon = next((n for n, box in enumerate(self._choices) if box.holds(x, y)), self._icon)

    def fill(self) -> None:
        """Paint the area of one colour that the cursor is in."""
        self._paint(dict.fromkeys(flooded(self._pixels, self.size[0], self.cursor), self.brush))

    def _next_set(self) -> None:
        self._set = (self._set + 1) % len(self._files)
        self._icon = 0

    def _next_icon(self) -> None:
        self._icon = (self._icon + 1) % len(self._icons.pixels)

    def _copy(self) -> None:
        self._copied = self._icons._replace(pixels=(self._pixels,))
        self.work.message = "Copied."

    def _paste(self) -> None:
        if self._copied:
            [pixels] = self._copied.resized(*self.size).pixels
            width = self.size[0]
            self._paint({(at % width, at // width): colour for at, colour in enumerate(pixels)})

    def _paint(self, colours: dict[Cell, int]) -> None:
        now, width = self._pixels, self.size[0]
        changes = {(x, y): colour for (x, y), colour in colours.items() if now[y * width + x] != colour}
        if changes:
            self.work.amend(self._files[self._set][1], amend.pixels, self._icon, changes)
