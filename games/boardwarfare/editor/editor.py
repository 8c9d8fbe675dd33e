"""The editor's keys and mouse. A key changes the cursor's hex at once, as in the original; the palette arms a brush."""

from contextlib import suppress

from formats import boardwarfare
from formats.boardwarfare import COLUMNS, LABEL_LENGTH, MAX_LABELS, ROWS, Map
from games.boardwarfare.art.geometry import centre
from games.boardwarfare.editor import edits, tools
from games.boardwarfare.editor.display import Display, tool_at
from games.boardwarfare.editor.help import PAGE
from games.boardwarfare.editor.saving import save_user
from games.boardwarfare.editor.tools import POINT, Tool
from games.boardwarfare.rules.hexes import line, xy
from games.boardwarfare.ui import help, layout
from games.boardwarfare.ui.context import Context, spread
from mouse import LEFT
from retro.machine.keyboard import Key
from retro.sdk.saving import quit_editor
from retro.sdk.unsaved import Unsaved
from retro.ui import widgets
from retro.ui.controls import Click, Control, Hover, Quit, Scroll, way
from retro.ui.document import History
from retro.ui.widgets import Button

_MIDDLE = ROWS // 2 * COLUMNS + COLUMNS // 2
_EDGE_FRAMES, _BRUSHES, _TITLE_LENGTH = 6, 4, 30
_WRITING = "".join(map(chr, range(32, 127))) + "ÄÅÆÇÉÑÖÜ"
_ALSO = {"Ctrl+Z": "U", "Ctrl+Y": "O"}


class Editor:
    def __init__(self, context: Context, map_: Map, way_out: str, imported: bool = False) -> None:
        self._context, self._way_out = context, way_out
        self._display = Display(context)
        self._history = History((map_, _MIDDLE))
        """Each map, and where it differs from the one before."""
        self._opened = None if imported else map_
        """The map as it is in a file. An imported one is in none yet."""
        self._cleared = False
        self._saved = False
        self._tool, self._brush = POINT, 0
        self._corners: list[int] = []
        self._stroke: Map | None = None
        """While the button is down: the map before the stroke, which is undone as one."""
        self._adding: bool | None = None
        self._news = ""
        self._display.cursor = _MIDDLE
        self._display.centre_on(*centre(_MIDDLE))

    @property
    def _map(self) -> Map:
        return self._history.now[0]

    @property
    def _at(self) -> int:
        return self._display.cursor or 0

    @property
    def _safe(self) -> bool:
        return self._saved or self._map == self._opened

    async def run(self) -> bool:
        """True if the map was saved."""
        controls, mouse = self._context.controls, self._context.session.pc.mouse
        with self._context.session.rescuing(self._unsaved), suppress(Quit):
            while not self._saved:
                self._draw()
                while (control := await controls.within(_EDGE_FRAMES)) is None:
                    if self._display.push_edge(*mouse.pixel, 1):
                        control = Hover(*mouse.pixel)
                        break
                await self._obey(control)
        return self._saved

    def _unsaved(self) -> Unsaved | None:
        return None if self._safe else Unsaved("RESCUE{}.BWM", boardwarfare.build(self._map))

    def _area(self) -> list[int]:
        """The rectangle, whose second corner is the cursor until it is fixed; or else the cursor's hex."""
        return edits.rectangle(*self._ends())

    def _ends(self) -> tuple[int, int]:
        one, other, *_ = *self._corners, self._at, self._at
        return one, other

    def _under_brush(self, hex_: int) -> list[int]:
        return edits.around(hex_, 0 if self._tool in (POINT, tools.ROAD, tools.LABEL) else self._brush)

    def _buttons(self) -> list[Button]:
        choices = [("Undo", "U"), ("Redo", "O"), ("Name", "N"), ("Clear", "C"), ("View", "V"), ("Help F1", "F1")]
        able = {"U": self._history.can_undo, "O": self._history.can_redo}
        buttons = spread(layout.BUTTONS, [*choices, ("Save x", "X"), (self._way_out, "M")])
        return [button._replace(enabled=able.get(button.key, True)) for button in buttons]

    def _draw(self) -> None:
        display, map_, at, area = self._display, self._map, self._at, self._area()
        display.draw(map_, area if self._corners else self._under_brush(at), bool(self._corners))
        display.draw_palette(self._tool, self._brush)
        prompt = self._tool.hint
        if self._corners:
            (left, top), (right, bottom) = xy(area[0]), xy(area[-1])
            ask = "Press a key or click a tool" if self._corners[1:] else "Right click the other corner"
            prompt = f"{right - left + 1} x {bottom - top + 1} hexes. {ask}; Esc drops the rectangle."
        things = [tools.TERRAINS[map_.terrain[at]].name] + ["road"] * bool(map_.roads[at])
        things += [tool.name for tool in tools.FEATURES if tool.feature and tool.feature.is_at(map_, at)]
        things += [f'"{text}"' for hex_, text in map_.labels if hex_ == at]
        status = "{},{} ".format(*xy(at)) + ", ".join(things), "Arrows move. Two right clicks mark a rectangle."
        headline = f"Map editor: {map_.title}" + " (not saved)" * (not self._safe)
        display.draw_words(headline, prompt, self._news, status, self._buttons())

    async def _obey(self, control: Control) -> None:
        if isinstance(control, Hover):
            self._hover(*control)
            return
        self._news, self._stroke = "", None
        if button := widgets.chosen(self._buttons(), control):
            await self._press(button.key)
        elif isinstance(control, Scroll):
            self._display.roll(*control)
        elif any(way(control)):
            self._display.move_cursor(*way(control))
        elif isinstance(control, Key):
            await self._press(_ALSO.get(control.name, control.name))
        elif isinstance(control, Click):
            await self._click(*control)

    async def _press(self, key: str) -> None:
        history, display = self._history, self._display
        match key:
            case "U" | "O" if history.can_undo if key == "U" else history.can_redo:
                undone = history.now[1]
                (history.undo if key == "U" else history.redo)()
                display.reveal(undone if key == "U" else history.now[1], 0)
                self._news = "Undone." if key == "U" else "Redone."
            case "U" | "O":
                self._news = f"There is nothing to {'undo' if key == 'U' else 'redo'}."
            case "N":
                if title := await self._ask("Name", "The map's title:", self._map.title, _TITLE_LENGTH):
                    self._change(self._map._replace(title=title))
            case "C" if await self._context.popups.confirm("Clear", "Start again with a blank map?"):
                self._change(edits.BLANK)
                self._cleared, self._news = True, "The map is cleared. Undo brings it back."
            case "V":
                await display.show_all(self._map)
            case "F1":
                await help.show(self._context, PAGE)
            case "X":
                await self._save()
            case "Esc" if self._corners or self._tool is not POINT:
                self._tool, self._corners = self._tool if self._corners else POINT, []
            case "M" | "Esc":
                await quit_editor(self._context.popups, lambda: self._safe, self._save)
            case "Z":
                self._brush = (self._brush + 1) % _BRUSHES
                self._news = f"Hexes under the brush: {len(edits.around(_MIDDLE, self._brush))}."
            case "Space":
                self._mark_corner()
            case "Enter":
                await self._use(self._tool, self._area() if self._corners else self._under_brush(self._at))
            case _ if tool := tools.BY_KEY.get(key):
                await self._use(tool, self._area(), key)

    async def _save(self) -> None:
        # A map begun afresh is no new version of the one that was opened.
        self._saved = await save_user(self._context, self._map, None if self._cleared else self._opened)
        self._draw()

    async def _click(self, x: int, y: int, button: int) -> None:
        display = self._display
        if tool := tool_at(x, y):
            if tool is tools.SIZE:
                await self._press(tool.key)
            elif self._corners and tool is not POINT:
                await self._use(tool, self._area())
            else:
                self._tool, self._corners = tool, []
        elif layout.MASTER.holds(x, y):
            display.centre_by(layout.MASTER, x, y)
        elif layout.MAP.holds(x, y) and not display.push_edge(x, y, 4) and (hex_ := display.hex_at(x, y)) is not None:
            display.cursor = hex_
            if button != LEFT:
                self._mark_corner()
            elif self._corners:
                self._corners = []
            elif self._tool is tools.LABEL:
                await self._label()
            elif self._tool is not POINT:
                feature = self._tool.feature
                self._stroke, self._adding = self._map, not feature.is_at(self._map, hex_) if feature else None
                self._paint(self._tool, self._under_brush(hex_), (hex_, hex_))

    def _hover(self, x: int, y: int) -> None:
        if not self._context.session.pc.mouse.buttons >> LEFT & 1:
            self._stroke = None
        hex_, last = self._display.hex_at(x, y) if layout.MAP.holds(x, y) else None, self._at
        if hex_ is None or hex_ == last or self._corners[1:] or (self._tool is POINT and not self._corners):
            return
        self._display.cursor = hex_
        if self._stroke:
            swept = [under for step in line(last, hex_) for under in self._under_brush(step)]
            self._paint(self._tool, swept, (last, hex_))

    def _mark_corner(self) -> None:
        self._corners = [*self._corners, self._at] if len(self._corners) == 1 else [self._at]

    async def _use(self, tool: Tool, hexes: list[int], key: str = "") -> None:
        if not self._corners:
            self._display.reveal(self._at, 0)
        (one, other), self._corners = self._ends(), []
        if tool is tools.LABEL:
            await self._label()
        elif tool is tools.ROAD and key and one == other:
            self._change(edits.with_section(self._map, one, tools.ROAD_KEYS.index(key)))
        else:
            self._paint(tool, hexes, (one, other))

    def _paint(self, tool: Tool, hexes: list[int], ends: tuple[int, int]) -> None:
        before, adding = self._map, self._adding if self._stroke else None
        if tool.terrain is not None:
            self._change(edits.painted(before, hexes, tool.terrain))
        elif tool.feature:
            self._change(edits.switched(before, hexes, tool.feature, adding))
            if self._map is before and adding is not False and not tool.feature.is_at(before, hexes[0]):
                self._news = f"No {tool.name} on {tools.TERRAINS[before.terrain[hexes[0]]].name}."
        elif tool is tools.ROAD:
            self._change(edits.with_road(before, *ends))
        elif tool is tools.NO_ROAD:
            self._change(edits.without_roads(before, hexes))
        elif tool is tools.NO_LABEL:
            self._change(edits.without_labels(before, hexes))
            if self._map is (self._stroke or before):
                self._news = "No label is anchored here. Try the hex in the middle of one."

    def _change(self, map_: Map) -> None:
        if map_ != self._map:
            self._history.add((map_, self._at), merge=self._stroke is not None and self._stroke is not self._map)

    async def _label(self) -> None:
        old = dict(self._map.labels).get(self._at)
        if old is None and len(self._map.labels) >= MAX_LABELS:
            self._news = f"A map may have {MAX_LABELS} labels. Remove one with g."
        elif text := await self._ask("Label", "Text for hex {},{}:".format(*xy(self._at)), old or "", LABEL_LENGTH):
            self._change(edits.labelled(self._map, self._at, text))

    async def _ask(self, title: str, prompt: str, offer: str, most: int) -> str:
        self._draw()
        text = await self._context.popups.ask_text(title, prompt, offer[:most], most, _WRITING, capitals=False)
        return (text or "").strip()
