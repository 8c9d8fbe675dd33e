"""The map editor on the machine."""

from enum import Enum
from pathlib import PurePosixPath

from formats import strego
from formats.strego import CAPITAL_RADIUS, CASTLE_RADIUS, WIDTH, Map, Terrain
from games.strego import palette
from games.strego.editor import importing, report
from games.strego.editor import tools as draft
from games.strego.editor.checks import Point, faults
from games.strego.editor.display import SMALL_MAP, VIEW, Display
from games.strego.rules.setup import MAP_FILE
from games.strego.tiles import TILE, Tiles
from mouse import LEFT
from retro.sdk.saving import quit_editor, save_map
from retro.sdk.session import Session
from retro.sdk.unsaved import Unsaved
from retro.ui import widgets
from retro.ui.controls import Click, Control, Hover, Scroll, is_key, way
from retro.ui.document import History
from retro.ui.importing.foreign import foreign_file, read_once
from retro.ui.importing.grid import GridImport
from retro.ui.importing.screen import import_grid
from retro.ui.popups import Popups
from retro.ui.widgets import Button
from vga import FONT_8X8, Rect

_BRUSHES = (1, 3, 5, 9)
_COLUMNS = 39
_FOOT = Rect(0, VIEW.bottom + 1, 319, 199)
_SWATCHES = [
    Button(terrain.name.lower(), str(terrain + 1), Rect.sized(246 + terrain % 2 * 38, 1 + terrain // 2 * 18, 30, 18))
    for terrain in Terrain
]
_SCROLL_TILES = 2
_HELP = """1 to 6 choose a terrain. Click or drag to paint; Brush again changes the size.

Arrow keys move the frame, and Space acts there. The wheel scrolls, and so does a click on the small map.

A right click picks up a terrain, or zooms in from the whole map."""


class Tool(Enum):
    """By their keys."""

    BRUSH = "B"
    FILL = "F"
    CAPITAL = "P"
    CASTLE = "L"


async def run(session: Session) -> None:
    names = session.launch.editing or ()
    files = read_once(session.pc.disk.given, names)
    if data := foreign_file(files, names):
        grid = GridImport(data, names[0], importing.TARGET)
        # Once the cursor keys stand in for the stick they go on doing so, and so the editor reads it too.
        with session.controls.stick():
            await _edit(session, await import_grid(session, grid, importing.to_map), names[0], saved=False)
    else:
        await _edit(session, draft.open_map(files, names), names[0] if names else MAP_FILE, saved=True)


async def _edit(session: Session, map_: Map, file: str, saved: bool) -> None:
    palette.set_mode(session)
    session.controls.start_mouse()
    editor = Editor(session, map_, file, saved)
    with session.rescuing(editor.unsaved):
        while True:
            editor.draw()
            await editor.obey(await session.controls.next())


class Editor:
    def __init__(self, session: Session, map_: Map, file: str, saved: bool) -> None:
        self._session = session
        self._popups = Popups(session, palette.STYLE)
        self._tiles = Tiles(session)
        self._display = Display(session.pc.screen, self._tiles, map_.palace)
        self._history, self._saved = History(map_), map_ if saved else None
        self._name = PurePosixPath(file).stem.upper()
        self._tool, self._terrain, self._brush = Tool.BRUSH, Terrain.WOOD, _BRUSHES[0]
        self._stroke_from: Map | None = None
        """While the button is down: the map before the stroke, which is undone as one."""
        self._news = ""

    @property
    def _map(self) -> Map:
        return self._history.now

    def unsaved(self) -> Unsaved | None:
        return Unsaved("RESCUE{}.SGM", strego.build(self._map)) if self._map != self._saved else None

    def _tool_buttons(self) -> list[Button]:
        labels = [f"Brush {self._brush}", "Fill", "Capital", "Castle"]
        return [
            Button(label, tool.value, Rect.sized(245, 58 + 15 * n, 70, 13))
            for n, (label, tool) in enumerate(zip(labels, Tool, strict=True))
        ]

    def _commands(self) -> list[Button]:
        labels = ["Zoom" if self._display.whole else "Whole", "Undo", "Check", "Save", "Help", "Quit"]
        row = widgets.button_row(_FOOT._replace(top=_FOOT.bottom - 15), [(n, n[0]) for n in labels], palette.STYLE, 49)
        return [button._replace(enabled=button.label != "Undo" or self._history.can_undo) for button in row]

    def draw(self) -> None:
        screen = self._session.pc.screen
        screen.clear(palette.BLACK)
        sizes = {Tool.BRUSH: self._brush, Tool.CAPITAL: 2 * CAPITAL_RADIUS + 1, Tool.CASTLE: 2 * CASTLE_RADIUS + 1}
        self._display.draw(self._map, sizes.get(self._tool, 1))
        for terrain, (_, key, rect, _) in zip(Terrain, _SWATCHES, strict=True):
            chosen = terrain == self._terrain
            screen.bar(rect, palette.YELLOW if chosen else palette.BLACK)
            screen.put_image(rect.right - TILE, rect.top + 1, self._tiles.terrain(terrain))
            screen.text(rect.left + 3, rect.top + 5, key, palette.BLACK if chosen else palette.WHITE, FONT_8X8)
        tools = self._tool_buttons()
        widgets.draw_buttons(screen, tools + self._commands(), palette.STYLE)
        for by in (-1, -2):
            screen.rectangle(tools[list(Tool).index(self._tool)].rect.inset(by), palette.YELLOW)
        x, y = self._display.cursor
        title = widgets.fit(self._name, 18) + "*" * (self._map != self._saved)
        lines = widgets.wrap(self._news or self._prompt(), _COLUMNS)
        if len(lines) == 1:
            screen.text(4, _FOOT.top + 3, title, palette.CYAN, FONT_8X8)
            under = f"{x},{y} {self._terrain_at((x, y)).name.lower()}"
            widgets.right_text(screen, _FOOT.right - 4, _FOOT.top + 3, under, palette.WHITE, FONT_8X8)
        for n, line in enumerate(lines, 2 - len(lines)):
            screen.text(4, _FOOT.top + 3 + palette.STYLE.line * n, line, palette.YELLOW, FONT_8X8)

    def _prompt(self) -> str:
        if self._tool in (Tool.CAPITAL, Tool.CASTLE):
            return f"Click where the {self._tool.name.lower()} is to stand."
        verb = "Click to fill an area with" if self._tool is Tool.FILL else "Click or drag to paint"
        return f"{verb} {self._terrain.name.lower()}."

    def _terrain_at(self, tile: Point) -> Terrain:
        return Terrain(self._map.terrain[tile[1] * WIDTH + tile[0]])

    async def obey(self, control: Control) -> None:
        if isinstance(control, Hover):
            self._hover(control)
            return
        display, self._news, self._stroke_from = self._display, "", None
        if button := widgets.chosen(_SWATCHES, control):
            self._take_terrain(Terrain(_SWATCHES.index(button)))
        elif button := widgets.chosen(self._tool_buttons(), control):
            if self._tool is Tool(button.key) is Tool.BRUSH:
                self._brush = _BRUSHES[(_BRUSHES.index(self._brush) + 1) % len(_BRUSHES)]
            self._tool = Tool(button.key)
        elif button := widgets.chosen(self._commands(), control):
            await self._press(button.label)
        elif is_key(control, "F1"):
            await self._press("Help")
        elif isinstance(control, Click):
            self._click(control)
        elif isinstance(control, Scroll):
            display.scroll(control.right * _SCROLL_TILES, control.down * _SCROLL_TILES)
        elif any(way(control)):
            display.step(*way(control))
        elif is_key(control, "Space", "Enter"):
            self._use_tool()
        elif is_key(control, "Esc"):
            await self._quit()

    def _take_terrain(self, terrain: Terrain) -> None:
        self._terrain = terrain
        if self._tool is not Tool.FILL:
            self._tool = Tool.BRUSH

    def _hover(self, hover: Hover) -> None:
        if not self._session.pc.mouse.buttons >> LEFT & 1:
            self._stroke_from = None
        if tile := self._display.under(*hover):
            if self._stroke_from:
                self._change(draft.painted(self._map, self._display.cursor, tile, self._brush, self._terrain))
            self._display.cursor = tile

    def _click(self, click: Click) -> None:
        display = self._display
        if SMALL_MAP.holds(click.x, click.y):
            display.go_by_small_map(click.x, click.y)
        elif tile := display.under(click.x, click.y):
            display.cursor = tile
            if click.button == LEFT:
                self._stroke_from = self._map if self._tool is Tool.BRUSH else None
                self._use_tool()
            elif display.whole:
                self._zoom()
            else:
                self._take_terrain(self._terrain_at(tile))

    def _zoom(self) -> None:
        self._display.whole = False
        self._display.go_to(self._display.cursor)

    def _use_tool(self) -> None:
        map_, at = self._map, self._display.cursor
        try:
            match self._tool:
                case Tool.BRUSH:
                    self._change(draft.painted(map_, at, at, self._brush, self._terrain))
                case Tool.FILL:
                    self._change(draft.filled(map_, at, self._terrain))
                case Tool.CAPITAL:
                    self._change(draft.with_capital(map_, at))
                case Tool.CASTLE:
                    self._change(draft.with_castle(map_, at))
        except draft.Refused as refusal:
            self._news = str(refusal)

    def _change(self, map_: Map) -> None:
        if map_ != self._map:
            self._history.add(map_, merge=self._stroke_from is not None and self._stroke_from is not self._map)

    async def _press(self, label: str) -> None:
        match label:
            case "Zoom":
                self._zoom()
            case "Whole":
                self._display.whole = True
            case "Undo" if self._history.can_undo:
                self._history.undo()
                self._news = "Undone."
            case "Check":
                await self._check()
            case "Save":
                await self._save()
            case "Help":
                await self._popups.tell("Map editor", _HELP)
            case "Quit":
                await self._quit()

    async def _check(self) -> None:
        if (fault := await report.check(self._popups, self._map)) and fault.place:
            self._display.cursor = fault.place
            self._zoom()
            self._news = fault.advice

    async def _save(self) -> None:
        if failed := faults(self._map):
            text = "This map is not fit for play:\n" + "\n".join(f"- {fault.name}" for fault in failed)
            choice = await self._popups.choose("Save", text, [("Check", "K"), ("Save", "S"), ("Cancel", "C")])
            if choice == 0:
                await self._check()
            if choice != 1:
                return
        if name := await save_map(self._session, self._popups, strego.build(self._map), self._name):
            self._name, self._saved = name, self._map
            self._news = f"Saved. Play it with:\nretro play {self._session.port.name} {name}"

    async def _quit(self) -> None:
        await quit_editor(self._popups, lambda: self._map == self._saved, self._save)
