"""The map editor's screen: its tools, its commands and its input loop."""

from enum import Enum
from pathlib import PurePosixPath

from formats import strego
from formats.strego import CAPITAL_RADIUS, CASTLE_RADIUS, WIDTH, Map, Terrain
from games.strego import palette
from games.strego.editor import importing, tools
from games.strego.editor.checks import Condition, Point, check_map, faults
from games.strego.editor.map_view import SMALL_MAP, VIEW, MapView
from games.strego.rules.setup import MAP_FILE
from games.strego.tiles import TILE, Tiles
from mouse import LEFT
from retro.sdk.editing import EditorCommand, EditorShell, shortcut
from retro.sdk.saving import save_map
from retro.sdk.session import Session
from retro.sdk.unsaved import Unsaved
from retro.ui import widgets
from retro.ui.controls import Click, Control, Hover, Scroll, is_key, way
from retro.ui.devices import start_devices
from retro.ui.document import Document
from retro.ui.importing.foreign import foreign_file, read_once
from retro.ui.importing.grid import GridImport
from retro.ui.importing.screen import import_grid
from retro.ui.popups import Popups
from retro.ui.widgets import Button
from vga import FONT_8X8, Rect

_BRUSHES = (1, 3, 5, 9)
_COLUMNS = 39
_CHECK_COLUMNS = 35
_FOOT = Rect(0, VIEW.bottom + 1, 319, 199)
_SWATCHES = [
    Button(terrain.name.lower(), str(terrain + 1), Rect.sized(246 + terrain % 2 * 38, 1 + terrain // 2 * 18, 30, 18))
    for terrain in Terrain
]
_BUTTONS_TOP, _BUTTON_GAP = 185, 3
_SCROLL_TILES = 2
_HELP = """1 to 6 choose a terrain. Click or drag to paint; Brush again changes the size.

Arrow keys move the frame, and Space acts there. The wheel scrolls, and so does a click on the small map.

A right click picks up a terrain, or zooms in from the whole map.

Ctrl+Z, Y and S: undo, redo, save."""


class Tool(Enum):
    """What a click on the map does. The value is the tool's key."""

    BRUSH = "B"
    FILL = "F"
    CAPITAL = "P"
    CASTLE = "L"


class Command(Enum):
    """A button in the bottom row. The value is its key."""

    ZOOM = "Z"
    WHOLE = "W"
    UNDO = "U"
    REDO = "R"
    CHECK = "C"
    SAVE = "S"
    HELP = "H"
    QUIT = "Q"


_SHELL_COMMANDS = {
    Command.UNDO: EditorCommand.UNDO,
    Command.REDO: EditorCommand.REDO,
    Command.SAVE: EditorCommand.SAVE,
    Command.QUIT: EditorCommand.QUIT,
}


async def run(session: Session) -> None:
    """Run the editor on the map that was named, after importing it if it is in a foreign format."""
    names = session.launch.editing or ()
    files = read_once(session.pc.disk.given, names)
    if data := foreign_file(files, names):
        grid = GridImport(data, names[0], importing.TARGET)
        # Once the cursor keys stand in for the stick they go on doing so, and so the editor reads it too.
        with session.controls.stick():
            await _edit(session, await import_grid(session, grid, importing.to_map), names[0], saved=False)
    else:
        await _edit(session, tools.open_map(files, names), names[0] if names else MAP_FILE, saved=True)


async def _edit(session: Session, map_: Map, file: str, saved: bool) -> None:
    palette.set_mode(session)
    if session.controls.has_stick:
        session.controls.start_mouse()
    else:
        start_devices(session)
    editor = Editor(session, map_, file, saved)
    with editor.shell.running():
        while True:
            editor.draw()
            await editor.handle(await session.controls.next())


class Editor:
    """The editor's state and screen: a map with its history, the chosen tool and terrain, and the view."""

    def __init__(self, session: Session, map_: Map, file: str, saved: bool) -> None:
        self._session = session
        self._popups = Popups(session, palette.STYLE)
        self._tiles = Tiles(session)
        self._view = MapView(session.pc.screen, self._tiles, map_.palace)
        self._document = Document(map_, saved=saved)
        self.shell = EditorShell(session, self._popups, self._document, self._save, _rescue_file)
        self._name = PurePosixPath(file).stem.upper()
        self._tool = Tool.BRUSH
        self._terrain = Terrain.WOOD
        self._brush = _BRUSHES[0]
        self._dragging = False
        """Whether the brush is down. All that it paints in one drag is undone as one."""
        self._message = ""

    @property
    def _map(self) -> Map:
        return self._document.value

    def _tool_buttons(self) -> list[Button]:
        labels = [f"Brush {self._brush}", "Fill", "Capital", "Castle"]
        return [
            Button(label, tool.value, Rect.sized(245, 58 + 15 * n, 70, 13))
            for n, (label, tool) in enumerate(zip(labels, Tool, strict=True))
        ]

    def _command_buttons(self) -> list[Button]:
        """Lay out the bottom row. Each button is as wide as its label: seven of one width would not fit."""
        hidden = Command.WHOLE if self._view.whole else Command.ZOOM
        style = palette.STYLE
        buttons: list[Button] = []
        left = _FOOT.left + 3
        for command in Command:
            if command is not hidden:
                label = command.name.capitalize()
                # The first keeps its width when Whole becomes Zoom, so that the others stay where they are.
                columns = len(label) if buttons else len("Whole")
                rect = Rect.sized(left, _BUTTONS_TOP, (columns + 1) * style.font.width, style.button_height)
                enabled = command not in _SHELL_COMMANDS or self.shell.offers(_SHELL_COMMANDS[command])
                buttons.append(Button(label, command.value, rect, enabled))
                left += rect.width + _BUTTON_GAP
        return buttons

    def draw(self) -> None:
        """Draw the whole screen."""
        screen = self._session.pc.screen
        screen.clear(palette.BLACK)
        sizes = {Tool.BRUSH: self._brush, Tool.CAPITAL: 2 * CAPITAL_RADIUS + 1, Tool.CASTLE: 2 * CASTLE_RADIUS + 1}
        self._view.draw(self._map, sizes.get(self._tool, 1))
        for terrain, (_, key, rect, _) in zip(Terrain, _SWATCHES, strict=True):
            chosen = terrain == self._terrain
            screen.bar(rect, palette.YELLOW if chosen else palette.BLACK)
            screen.put_image(rect.right - TILE, rect.top + 1, self._tiles.terrain(terrain))
            screen.text(rect.left + 3, rect.top + 5, key, palette.BLACK if chosen else palette.WHITE, FONT_8X8)
        tool_buttons = self._tool_buttons()
        widgets.draw_buttons(screen, tool_buttons + self._command_buttons(), palette.STYLE)
        for by in (-1, -2):
            screen.rectangle(tool_buttons[list(Tool).index(self._tool)].rect.inset(by), palette.YELLOW)
        x, y = self._view.cursor
        title = widgets.fit(self._name, 18)
        if not self._document.is_saved:
            title += "*"
        lines = widgets.wrap(self._message or self._prompt(), _COLUMNS)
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

    async def handle(self, control: Control) -> None:
        """Act on one input."""
        if isinstance(control, Hover):
            self._hover(control)
            return
        view = self._view
        self._message = ""
        self._end_drag()
        if button := widgets.chosen(_SWATCHES, control):
            self._take_terrain(Terrain(_SWATCHES.index(button)))
        elif button := widgets.chosen(self._tool_buttons(), control):
            if Tool(button.key) is Tool.BRUSH and self._tool is Tool.BRUSH:
                self._brush = _BRUSHES[(_BRUSHES.index(self._brush) + 1) % len(_BRUSHES)]
            self._tool = Tool(button.key)
        elif button := widgets.chosen(self._command_buttons(), control):
            await self._run_command(Command(button.key))
        elif command := shortcut(control):
            await self._run_in_shell(command)
        elif is_key(control, "F1"):
            await self._run_command(Command.HELP)
        elif isinstance(control, Click):
            self._click(control)
        elif isinstance(control, Scroll):
            view.scroll(control.right * _SCROLL_TILES, control.down * _SCROLL_TILES)
        elif any(way(control)):
            view.step(*way(control))
        elif is_key(control, "Space", "Enter"):
            self._use_tool()
        elif is_key(control, "Esc"):
            await self._run_command(Command.QUIT)

    def _end_drag(self) -> None:
        self._dragging = False
        self._document.end_stroke()

    def _take_terrain(self, terrain: Terrain) -> None:
        self._terrain = terrain
        if self._tool is not Tool.FILL:
            self._tool = Tool.BRUSH

    def _hover(self, hover: Hover) -> None:
        if not self._session.pc.mouse.buttons >> LEFT & 1:
            self._end_drag()
        if tile := self._view.tile_under(*hover):
            if self._dragging:
                self._change(tools.painted(self._map, self._view.cursor, tile, self._brush, self._terrain))
            self._view.cursor = tile

    def _click(self, click: Click) -> None:
        view = self._view
        if SMALL_MAP.holds(click.x, click.y):
            view.go_by_small_map(click.x, click.y)
        elif tile := view.tile_under(click.x, click.y):
            view.cursor = tile
            if click.button == LEFT:
                self._dragging = self._tool is Tool.BRUSH
                self._use_tool()
            elif view.whole:
                self._zoom()
            else:
                self._take_terrain(self._terrain_at(tile))

    def _zoom(self) -> None:
        self._view.whole = False
        self._view.go_to(self._view.cursor)

    def _use_tool(self) -> None:
        map_, at = self._map, self._view.cursor
        try:
            match self._tool:
                case Tool.BRUSH:
                    self._change(tools.painted(map_, at, at, self._brush, self._terrain))
                case Tool.FILL:
                    self._change(tools.filled(map_, at, self._terrain))
                case Tool.CAPITAL:
                    self._change(tools.with_capital(map_, at))
                case Tool.CASTLE:
                    self._change(tools.with_castle(map_, at))
        except tools.Refused as refusal:
            self._message = str(refusal)

    def _change(self, map_: Map) -> None:
        self._document.change(map_, stroke=self._dragging)

    async def _run_command(self, command: Command) -> None:
        match command:
            case Command.ZOOM:
                self._zoom()
            case Command.WHOLE:
                self._view.whole = True
            case Command.CHECK:
                await self._check()
            case Command.HELP:
                await self._popups.tell("Map editor", _HELP)
            case _:
                await self._run_in_shell(_SHELL_COMMANDS[command])

    async def _run_in_shell(self, command: EditorCommand) -> None:
        # A save that is given up for a check returns nothing, and leaves that check's advice standing.
        if message := await self.shell.run(command):
            self._message = message

    async def _check(self) -> None:
        fault = await _show_checks(self._popups, self._map)
        if fault and fault.tile:
            self._view.cursor = fault.tile
            self._zoom()
            self._message = fault.advice

    async def _save(self, map_: Map) -> str:
        """Ask for a name and write a map, after a warning if it is not fit. Return a message, or "" if not saved."""
        if failed := faults(map_):
            text = "This map is not fit for play:\n" + "\n".join(f"- {fault.name}" for fault in failed)
            choice = await self._popups.choose("Save", text, [("Check", "K"), ("Save", "S"), ("Cancel", "C")])
            if choice == 0:
                await self._check()
            if choice != 1:
                return ""
        name = await save_map(self._session, self._popups, strego.build(map_), self._name)
        if not name:
            return ""
        self._name = name
        return f"Saved. Play it with:\nretro play {self._session.port.name} {name}"


def _rescue_file(map_: Map) -> Unsaved:
    return Unsaved("RESCUE{}.SGM", strego.build(map_))


async def _show_checks(popups: Popups, map_: Map) -> Condition | None:
    """Show every check of SG-12 in a pop-up. Return the fault that the user asks to be taken to, if any."""
    conditions, style = check_map(map_), popups.style
    failed = [condition for condition in conditions if not condition.met]
    located = next((condition for condition in failed if condition.tile), None)
    choices = [("Go there", "G"), ("Close", "C")] if located else [("OK", "O")]
    lines = [(f"{'':16}{'has':>5}{'needs':>6}", palette.CYAN)]
    for condition in conditions:
        line = f"{condition.name:17}{condition.found:4}{condition.limit:6} {_verdict(condition)}"
        lines.append((line, palette.WHITE if condition.met else palette.YELLOW))
    title = "Not fit for play" if failed else "Fit for play"
    with popups.window(title, _CHECK_COLUMNS * style.font.width, len(lines) * style.line, choices) as (room, buttons):
        for n, (line, colour) in enumerate(lines):
            popups.screen.text(room.left, room.top + n * style.line, line, colour, style.font)
        return located if await popups.button(buttons) == 0 else None


def _verdict(condition: Condition) -> str:
    if condition.met:
        return "ok"
    return "{},{}".format(*condition.tile) if condition.tile else "too few"
