"""The pages that one draws on: the map, the units on it, and the icons."""

from collections.abc import Sequence

from formats.stratsys import amend
from formats.stratsys.grid import SIDE
from formats.stratsys.icons import Icons
from formats.stratsys.layout import OWN_ICON_COUNT
from formats.stratsys.scenario import UNIT_TYPES, Code
from games.stratsys import grounds
from games.stratsys.draft import key_of
from games.stratsys.editor import storing
from games.stratsys.editor.page import FIELD, PANEL, Cell, Page, boxes, brush_boxes, flooded
from games.stratsys.rules.state import MAX_UNITS, TEAMS
from games.stratsys.screens.look import BLACK, CYAN, DARK_GREY, GROUND_NAMES, WHITE, at_scale, pictures, rank_name
from retro.ui.sprites import enlarged, resized
from vga import FONT_8X8, Canvas, LineStyle, Rect


class _OnMap(Page):
    @property
    def area(self) -> Rect:
        return self.work.look.grid.area.moved(FIELD.left, FIELD.top)

    @property
    def size(self) -> Cell:
        return SIDE, SIDE

    def draw_map(self, screen: Canvas) -> str:
        """Gives a few words on the cursor's square."""
        state, look = self.work.state, self.work.look
        screen.put_image(self.area.left, self.area.top, look.map)
        for unit in state.units:
            square = self.rect_of((unit.x - 1, unit.y - 1))
            screen.sprite(square.left, square.top, look.on_board(unit))
        x, y = self.cursor[0] + 1, self.cursor[1] + 1
        here = state.unit_at(x, y)
        what = state.art.names[here.team - 1][here.type - 1] if here else GROUND_NAMES[state.ground_at(x, y)]
        return f"{x},{y}: {what[:18]}"


class MapPage(_OnMap):
    label, key = "Map", "M"
    commands = (("Fill", "F"), ("Brush size", "B"), ("Kind", "K"))
    _reach = 0

    @property
    def brushes(self) -> Sequence[Rect]:
        count = len(self.work.look.tiles)
        if count <= OWN_ICON_COUNT:
            return boxes(count, 4, 60, 50, 46)
        return brush_boxes(count, Rect.sized(PANEL.left, 60, 208, 188))

    def draw(self, screen: Canvas) -> None:
        where, work = self.draw_map(screen), self.work
        doubt = "?" if self.brush in work.state.art.guessed else ""
        self.heading(screen, f"Icon {self.brush}: {GROUND_NAMES[work.state.art.grounds[self.brush]]}{doubt}")
        for n, box in enumerate(self.brushes):
            mark = grounds.mark(work.draft.layout, n)[0]
            if len(work.look.tiles) <= OWN_ICON_COUNT:
                screen.put_image(box.left + 5, box.top + 8, at_scale(work.look.tiles[n], 3))
                screen.text(box.left + 38, box.top + 19, mark, CYAN, FONT_8X8)
            else:
                screen.put_image(box.left + 2, box.top + 2, resized(work.look.tiles[n], box.width - 4, box.height - 4))
                screen.text(box.right - 9, box.bottom - 9, mark, WHITE, FONT_8X8, shadow=BLACK)
        side = 2 * self._reach + 1
        self.say(screen, 252, f"{where}\nBrush {side} x {side}\n\nClick or drag to stamp. The right button picks up.")

    async def put(self, cells: Sequence[Cell]) -> None:
        around = range(-self._reach, self._reach + 1)
        self._stamp([(x + dx, y + dy) for x, y in cells for dx in around for dy in around])

    def take(self) -> None:
        self.brush = self.work.state.art.map[self.cursor[1] * SIDE + self.cursor[0]]

    def obey(self, key: str) -> None:
        draft = self.work.draft
        if key == "F":
            self._stamp(flooded(self.work.state.art.map, SIDE, self.cursor))
        elif key == "B":
            self._reach = (self._reach + 1) % 3
        else:
            self.work.change(draft.laid_out(grounds.with_next_kind(draft.layout, self.brush)))

    def _stamp(self, cells: Sequence[Cell]) -> None:
        draft, now = self.work.draft, self.work.state.art.map
        cells = [(x, y) for x, y in cells if 0 <= x < SIDE and 0 <= y < SIDE and now[y * SIDE + x] != self.brush]
        if cells:
            self.work.amend(draft.scenario.last_file(Code.MAP), amend.squares, dict.fromkeys(cells, self.brush))


class UnitsPage(_OnMap):
    label, key = "Units", "U"
    commands = (("Other team", "O"), ("Both teams", "B"))
    _both = False

    @property
    def brushes(self) -> Sequence[Rect]:
        return boxes(len(TEAMS) * UNIT_TYPES, UNIT_TYPES, 60, 35, 38)

    def draw(self, screen: Canvas) -> None:
        where, state = self.draw_map(screen), self.work.state
        team, kind = divmod(self.brush, UNIT_TYPES)
        self.heading(screen, f"Team {team + 1}: {state.art.names[team][kind]}")
        for n, box in enumerate(self.brushes):
            screen.put_image(
                box.left + 2, box.top + 4, self.work.look.portrait(n // UNIT_TYPES + 1, n % UNIT_TYPES + 1, 3)
            )
        counts = " and ".join(str(len(state.team(each))) for each in TEAMS)
        how = "Click to place one for each team, opposite." if self._both else "Click to place."
        rank = rank_name(state.figures[team][kind].rank)
        words = [rank, "", where, f"{counts} units, of {MAX_UNITS}", "", f"{how} The right button removes."]
        self.say(screen, 140, "\n".join(words + storing.leaderless(state)[:1]))

    async def put(self, cells: Sequence[Cell]) -> None:
        team, kind = self.brush // UNIT_TYPES + 1, self.brush % UNIT_TYPES + 1
        for x, y in cells:
            draft = self.work.draft
            for owner, *square in [(team, x + 1, y + 1), *[(3 - team, SIDE - x, SIDE - y)] * self._both]:
                there = self.work.state.unit_at(*square)
                if not there or (there.team, there.type) != (owner, kind):
                    draft = draft.amended(draft.script, amend.without_unit, *square)
                    draft = draft.amended(draft.script, amend.with_unit, owner, kind, *square)
            self.work.change(draft)

    def take(self) -> None:
        draft, (x, y) = self.work.draft, self.cursor
        self.work.change(draft.amended(draft.script, amend.without_unit, x + 1, y + 1))

    def obey(self, key: str) -> None:
        if key == "O":
            self.brush = (self.brush + UNIT_TYPES) % len(self.brushes)
        else:
            self._both = not self._both


class IconsPage(Page):
    label, key = "Icons", "I"
    commands = (("Other set", "O"), ("Next icon", "X"), ("Fill", "F"), ("Copy", "P"), ("Paste", "A"))
    _set = _icon = 0
    _copied: Icons | None = None

    @property
    def area(self) -> Rect:
        width, height = self.size
        times = FIELD.width // max(width, height)
        return FIELD.centred(width * times, height * times)

    @property
    def size(self) -> Cell:
        return self._icons.width, self._icons.height

    @property
    def brushes(self) -> Sequence[Rect]:
        return boxes(16, 8, 140, 26, 22)

    @property
    def _choices(self) -> list[Rect]:
        count = len(self._icons.pixels)
        if count <= OWN_ICON_COUNT:
            return boxes(count, 8, 76, 26, 26)
        return brush_boxes(count, Rect.sized(PANEL.left, 74, 210, 64))

    @property
    def _files(self) -> list[tuple[str, str]]:
        draft = self.work.draft
        one, two = map(draft.scenario.icon_file, TEAMS)
        units = [("Units", one)] if key_of(one) == key_of(two) else [("Team 1", one), ("Team 2", two)]
        return [("Ground", draft.background), *units]

    @property
    def _icons(self) -> Icons:
        return self.work.draft.icons(self._files[self._set][1])

    @property
    def _pixels(self) -> bytes:
        return self._icons.pixels[self._icon]

    def adjust(self) -> None:
        super().adjust()
        self._icon = min(self._icon, len(self._icons.pixels) - 1)

    def draw(self, screen: Canvas) -> None:
        icons, (what, file), area = pictures(self._icons.pixels, self.size), self._files[self._set], self.area
        times = area.width // self.size[0]
        screen.put_image(area.left, area.top, enlarged(icons[self._icon], times))
        for x in range(area.left, area.right, times):
            screen.line((x, area.top), (x, area.bottom), DARK_GREY, LineStyle.DOTTED)
        for y in range(area.top, area.bottom, times):
            screen.line((area.left, y), (area.right, y), DARK_GREY, LineStyle.DOTTED)
        self.heading(screen, f"{what}, icon {self._icon}")
        self.say(screen, 56, file[-25:])
        for icon, box in zip(icons, self._choices, strict=True):
            inside = box.inset(box.width // 8)
            screen.put_image(inside.left, inside.top, resized(icon, inside.width, inside.height))
        screen.rectangle(self._choices[self._icon], WHITE)
        for colour, box in enumerate(self.brushes):
            screen.bar(box.inset(3), colour)
            screen.rectangle(box.inset(2), DARK_GREY)
        types = self.work.draft.layout.unit_icons
        if not self._set:
            for box in boxes(12, 4, 192, 20, 20):
                screen.put_image(box.left, box.top, at_scale(icons[self._icon], 2))
            self.say(screen, 260, "Click or drag to paint. The right button picks up a colour.")
        elif self._icon in types:
            for team, box in zip(TEAMS, boxes(2, 2, 192, 70, 60), strict=True):
                screen.put_image(box.left + 5, box.top, self.work.look.portrait(team, types.index(self._icon) + 1, 6))
            self.say(screen, 260, "Colour 0 is see-through. Above: each team's unit as it is in play.")
        else:
            self.say(screen, 260, "No unit type has this icon.")

    async def put(self, cells: Sequence[Cell]) -> None:
        self._paint(dict.fromkeys(cells, self.brush))

    def take(self) -> None:
        self.brush = self._pixels[self.cursor[1] * self.size[0] + self.cursor[0]]

    def click(self, x: int, y: int) -> None:
        super().click(x, y)
        self._icon = next((n for n, box in enumerate(self._choices) if box.holds(x, y)), self._icon)

    def obey(self, key: str) -> None:
        if key == "O":
            self._set, self._icon = (self._set + 1) % len(self._files), 0
        elif key == "X":
            self._icon = (self._icon + 1) % len(self._icons.pixels)
        elif key == "F":
            self._paint(dict.fromkeys(flooded(self._pixels, self.size[0], self.cursor), self.brush))
        elif key == "P":
            self._copied, self.work.note = self._icons._replace(pixels=(self._pixels,)), "Copied."
        elif self._copied:
            [pixels], width = self._copied.resized(*self.size).pixels, self.size[0]
            self._paint({(at % width, at // width): colour for at, colour in enumerate(pixels)})

    def _paint(self, colours: dict[Cell, int]) -> None:
        now, width = self._pixels, self.size[0]
        if changes := {(x, y): colour for (x, y), colour in colours.items() if now[y * width + x] != colour}:
            self.work.amend(self._files[self._set][1], amend.pixels, self._icon, changes)
