"""The map editor's keys and mouse.

A key changes the cursor's hex at once, as in the original. A tool from the palette paints with the mouse.
"""

from contextlib import suppress
from typing import NamedTuple

from formats import boardwarfare
from formats.boardwarfare import COLUMNS, LABEL_LENGTH, MAX_LABELS, ROWS, Map
from games.boardwarfare.editor import edits, tools
from games.boardwarfare.editor.display import EditorDisplay
from games.boardwarfare.editor.saving import USER_FILE, save_user
from games.boardwarfare.editor.tools import POINT, Tool
from games.boardwarfare.rules.hexes import line, xy
from games.boardwarfare.ui import help
from games.boardwarfare.ui.context import Context
from games.boardwarfare.ui.help import Section
from games.boardwarfare.ui.parts import button_rows
from mouse import LEFT
from retro.machine.keyboard import Key
from retro.sdk.editing import EditorCommand, EditorShell, shortcut
from retro.sdk.unsaved import Unsaved
from retro.ui import widgets
from retro.ui.controls import Click, Control, Hover, Quit, Scroll, way
from retro.ui.document import Document
from retro.ui.widgets import Button

_MIDDLE = ROWS // 2 * COLUMNS + COLUMNS // 2
_EDGE_FRAMES, _BRUSH_SIZES, _MAX_TITLE_LENGTH = 6, 4, 30
_TEXT_CHARACTERS = "".join(map(chr, range(32, 127))) + "ÄÅÆÇÉÑÖÜ"
_SHELL_KEYS = {"U": EditorCommand.UNDO, "O": EditorCommand.REDO, "M": EditorCommand.QUIT}
_HELP = (
    Section(
        "MOUSE",
        (
            ("Palette, left button", "Take a tool, then click or drag on the map"),
            ("Two right clicks", "Mark a rectangle; the next key or tool fills it"),
            ("Edge, wheel", "Scroll; a click on the small map goes there"),
        ),
    ),
    Section(
        "KEYS THAT CHANGE THE CURSOR'S HEX, OR THE RECTANGLE",
        (
            ("1 to 0, -, =, +", "Terrain, as in the palette"),
            ("q w e", "A road section to the north-west, north, north-east"),
            ("a s d", "One to the south-west, south, south-east. With a"),
            ("", "rectangle, any of the six joins its two corners."),
            ("r", "Erase roads"),
            ("t, g", "Write a label, remove it"),
            ("h, j", "Blue's and Red's start hexes (dots), on or off"),
            ("k, l", "Their reinforcement hexes (squares), on or off"),
            ("i, b, f", "Airfield, mines, fortification, on or off"),
        ),
    ),
    Section(
        "OTHER KEYS",
        (
            ("Arrows, Space", "Move the cursor; mark a rectangle's corner"),
            ("Enter, z", "Use the tool; change the size of its brush"),
            ("Esc", "Drop the rectangle, or else the tool"),
            ("u, o", "Undo, redo (also Ctrl+Z, Ctrl+Y)"),
            ("n, c, v", "Name the map; clear it; see all of it"),
            ("x", "Save it as USER.BWM and leave; Ctrl+S only saves"),
            ("m", "Leave without saving; it asks first"),
        ),
    ),
    Section("PLAY", text="A team with no start hexes starts at a random spot. Cities score points."),
)


class _Version(NamedTuple):
    """The map after a change, and the hex where the change was made, which undo and redo bring into view."""

    map: Map
    hex: int


async def edit_map(context: Context, map_: Map, exit_label: str = "Menu", imported: bool = False) -> bool:
    """Run the editor on a map, and return whether it saved USER.BWM. An `imported` map is in no file yet."""
    return await _MapEditor(context, map_, exit_label, imported).run()


def _rescue(version: _Version) -> Unsaved:
    return Unsaved("RESCUE{}.BWM", boardwarfare.build(version.map))


class _MapEditor:
    """The editor's state: the document, the tool, and the rectangle or the stroke that is being made."""

    def __init__(self, context: Context, map_: Map, exit_label: str, imported: bool) -> None:
        self._context = context
        self._exit_label = exit_label
        self._display = EditorDisplay(context)
        self._display.cursor = _MIDDLE
        self._display.centre_on(*self._display.geometry.centre(_MIDDLE))
        self._document = Document(_Version(map_, _MIDDLE), saved=not imported, same=lambda a, b: a.map == b.map)
        self._shell = EditorShell(context.session, context.popups, self._document, self._save, _rescue)
        self._origin = None if imported else map_
        """The map in a file that this one is a new version of, if there is one."""
        self._has_saved = False
        self._tool = POINT
        self._brush_radius = 0
        self._corners: list[int] = []
        """The corners of the rectangle that are fixed so far."""
        self._before_stroke: Map | None = None
        """While the left button paints: the map as it was when the button went down."""
        self._stroke_adds: bool | None = None
        """Whether the stroke adds its feature or removes it."""
        self._message = ""

    async def run(self) -> bool:
        """Handle input until the user leaves, and return whether the map was saved."""
        with suppress(Quit), self._shell.running():
            while True:
                self._draw()
                await self._handle(await self._next_control())
        if self._has_saved:
            # A pop-up may follow, which must not stand on a screen that says "not saved".
            self._draw()
        return self._has_saved

    @property
    def _map(self) -> Map:
        return self._document.value.map

    @property
    def _cursor(self) -> int:
        return self._display.cursor or 0

    def _rectangle_ends(self) -> tuple[int, int]:
        """Return two opposite corners of the rectangle. The cursor stands in for any that is not fixed."""
        one, other = [*self._corners, self._cursor, self._cursor][:2]
        return one, other

    def _rectangle(self) -> list[int]:
        """Return the hexes of the rectangle, or without one the cursor's hex."""
        return edits.rectangle(*self._rectangle_ends())

    def _under_brush(self, hex_: int) -> list[int]:
        return edits.around(hex_, 0 if self._tool in (POINT, tools.ROAD, tools.LABEL) else self._brush_radius)

    def _tool_area(self) -> list[int]:
        """Return the hexes that the tool would change now."""
        return self._rectangle() if self._corners else self._under_brush(self._cursor)

    # The picture.

    def _buttons(self) -> list[Button]:
        choices = [("Undo", "U"), ("Redo", "O"), ("Name", "N"), ("Clear", "C"), ("View", "V"), ("Help F1", "F1")]
        buttons = button_rows(self._context.layout.buttons, [*choices, ("Save x", "X"), (self._exit_label, "M")])
        disabled = [key for key, command in _SHELL_KEYS.items() if not self._shell.offers(command)]
        return [button._replace(enabled=button.key not in disabled) for button in buttons]

    def _draw(self) -> None:
        display = self._display
        display.draw(self._map, self._tool_area(), is_rectangle=bool(self._corners))
        display.draw_palette(self._tool, self._brush_radius)
        headline = f"Map editor: {self._map.title}"
        if not self._document.is_saved:
            headline += " (not saved)"
        status = self._describe_cursor(), "Arrows move. Two right clicks mark a rectangle."
        display.draw_texts(headline, self._prompt(), self._message, status, self._buttons())

    def _prompt(self) -> str:
        if not self._corners:
            return self._tool.hint
        area = self._rectangle()
        left, top = xy(area[0])
        right, bottom = xy(area[-1])
        next_step = "Press a key or click a tool" if len(self._corners) == 2 else "Right click the other corner"
        return f"{right - left + 1} x {bottom - top + 1} hexes. {next_step}; Esc drops the rectangle."

    def _describe_cursor(self) -> str:
        """Return the cursor's column and row, and all that is on its hex."""
        map_, cursor = self._map, self._cursor
        things = [tools.TERRAINS[map_.terrain[cursor]].name]
        if map_.roads[cursor]:
            things.append("road")
        things += [tool.name for tool in tools.FEATURES if tool.feature and tool.feature.is_at(map_, cursor)]
        things += [f'"{text}"' for hex_, text in map_.labels if hex_ == cursor]
        x, y = xy(cursor)
        return f"{x},{y} {', '.join(things)}"

    # Input.

    async def _next_control(self) -> Control:
        """Wait for input. A pointer that rests at the edge scrolls the map, which counts as a move of the mouse."""
        mouse = self._context.session.pc.mouse
        while (control := await self._context.controls.within(_EDGE_FRAMES)) is None:
            if self._display.scroll_at_edge(*mouse.pixel, 1):
                return Hover(*mouse.pixel)
        return control

    async def _handle(self, control: Control) -> None:
        if isinstance(control, Hover):
            self._handle_hover(control)
            return
        self._message = ""
        self._end_stroke()
        if command := shortcut(control):
            await self._run_command(command)
        elif button := widgets.chosen(self._buttons(), control):
            await self._handle_key(button.key)
        elif isinstance(control, Scroll):
            self._display.scroll_by_wheel(*control)
        elif any(way(control)):
            self._display.move_cursor(*way(control))
        elif isinstance(control, Key):
            await self._handle_key(control.name)
        elif isinstance(control, Click):
            await self._handle_click(control)

    async def _handle_key(self, key: str) -> None:
        match key:
            case _ if key in _SHELL_KEYS:
                await self._run_command(_SHELL_KEYS[key])
            case "X":
                if await self._shell.run(EditorCommand.SAVE):
                    raise Quit
            case "Esc" if self._corners:
                self._corners = []
            case "Esc" if self._tool is not POINT:
                self._tool = POINT
            case "Esc":
                await self._run_command(EditorCommand.QUIT)
            case "N":
                if title := await self._ask_text("Name", "The map's title:", self._map.title, _MAX_TITLE_LENGTH):
                    self._change(self._map._replace(title=title))
            case "C":
                await self._clear()
            case "V":
                await self._display.show_whole_map(self._map)
            case "F1":
                await help.show(self._context, _HELP)
            case "Z":
                self._brush_radius = (self._brush_radius + 1) % _BRUSH_SIZES
                self._message = f"Hexes under the brush: {len(edits.around(_MIDDLE, self._brush_radius))}."
            case "Space":
                self._fix_corner()
            case "Enter":
                await self._use(self._tool, self._tool_area())
            case _ if key in tools.BY_KEY:
                await self._use(tools.BY_KEY[key], self._rectangle(), key)

    async def _handle_click(self, click: Click) -> None:
        if tool := self._display.tool_at(click.x, click.y):
            await self._take_tool(tool)
            return
        hex_ = self._display.click(click.x, click.y)
        if hex_ is None:
            return
        self._display.cursor = hex_
        if click.button != LEFT:
            self._fix_corner()
        elif self._corners:
            self._corners = []
        elif self._tool is tools.LABEL:
            await self._write_label()
        elif self._tool is not POINT:
            feature = self._tool.feature
            self._before_stroke = self._map
            self._stroke_adds = not feature.is_at(self._map, hex_) if feature else None
            self._paint(self._tool, self._under_brush(hex_), (hex_, hex_))

    def _handle_hover(self, hover: Hover) -> None:
        """Let the cursor follow the pointer while a tool or an open rectangle needs it, and go on with a stroke."""
        if not self._context.session.pc.mouse.buttons >> LEFT & 1:
            self._end_stroke()
        follows = len(self._corners) == 1 if self._corners else self._tool is not POINT
        last = self._cursor
        hex_ = self._display.hex_at(hover.x, hover.y)
        if not follows or hex_ is None or hex_ == last:
            return
        self._display.cursor = hex_
        if self._before_stroke:
            swept = [under for step in line(last, hex_) for under in self._under_brush(step)]
            self._paint(self._tool, swept, (last, hex_))

    async def _take_tool(self, tool: Tool) -> None:
        """Handle a click on the palette: fill the rectangle with the tool if there is one, or else take the tool."""
        if tool is tools.SIZE:
            await self._handle_key(tool.key)
        elif self._corners and tool is not POINT:
            await self._use(tool, self._rectangle())
        else:
            self._tool = tool
            self._corners = []

    # Commands.

    async def _run_command(self, command: EditorCommand) -> None:
        """Undo, redo, save or quit. What is undone or redone is brought into view."""
        before = self._document.value
        self._message = await self._shell.run(command)
        if self._document.value is before:
            return
        if command is EditorCommand.UNDO:
            self._display.reveal(before.hex, 0)
            self._message = "Undone."
        else:
            self._display.reveal(self._document.value.hex, 0)
            self._message = "Redone."

    async def _save(self, version: _Version) -> str:
        if not await save_user(self._context, version.map, self._origin):
            return ""
        self._has_saved = True
        self._origin = version.map
        return f"Saved as {USER_FILE}."

    async def _clear(self) -> None:
        if await self._context.popups.confirm("Clear", "Start again with a blank map?"):
            self._change(edits.BLANK)
            self._origin = None
            self._message = "The map is cleared. Undo brings it back."

    def _fix_corner(self) -> None:
        """Make the cursor the rectangle's second corner, or else the first of a new one."""
        self._corners = [*self._corners, self._cursor] if len(self._corners) == 1 else [self._cursor]

    def _end_stroke(self) -> None:
        self._before_stroke = None
        self._document.end_stroke()

    async def _use(self, tool: Tool, hexes: list[int], key: str = "") -> None:
        """Use a tool once on these hexes, and drop the rectangle. For a road, the `key` gives the direction."""
        if not self._corners:
            self._display.reveal(self._cursor, 0)
        one, other = self._rectangle_ends()
        self._corners = []
        if tool is tools.LABEL:
            await self._write_label()
        elif tool is tools.ROAD and key and one == other:
            self._change(edits.with_section(self._map, one, tools.ROAD_KEYS.index(key)))
        else:
            self._paint(tool, hexes, (one, other))

    def _paint(self, tool: Tool, hexes: list[int], ends: tuple[int, int]) -> None:
        """Apply a tool to these hexes, or for a road between the two `ends`."""
        before = self._map
        if tool.terrain is not None:
            self._change(edits.with_terrain(before, hexes, tool.terrain))
        elif tool.feature:
            adds = self._stroke_adds if self._before_stroke else None
            self._change(edits.with_feature(before, hexes, tool.feature, adds))
            if self._map is before and adds is not False and not tool.feature.is_at(before, hexes[0]):
                self._message = f"No {tool.name} on {tools.TERRAINS[before.terrain[hexes[0]]].name}."
        elif tool is tools.ROAD:
            self._change(edits.with_road(before, *ends))
        elif tool is tools.ERASE_ROAD:
            self._change(edits.without_roads(before, hexes))
        elif tool is tools.ERASE_LABEL:
            self._change(edits.without_labels(before, hexes))
            if self._map is (self._before_stroke or before):
                self._message = "No label is anchored here. Try the hex in the middle of one."

    def _change(self, map_: Map) -> None:
        self._document.change(_Version(map_, self._cursor), stroke=self._before_stroke is not None)

    async def _write_label(self) -> None:
        old = dict(self._map.labels).get(self._cursor)
        if old is None and len(self._map.labels) >= MAX_LABELS:
            self._message = f"A map may have {MAX_LABELS} labels. Remove one with g."
            return
        x, y = xy(self._cursor)
        if text := await self._ask_text("Label", f"Text for hex {x},{y}:", old or "", LABEL_LENGTH):
            self._change(edits.with_label(self._map, self._cursor, text))

    async def _ask_text(self, title: str, prompt: str, offer: str, max_length: int) -> str:
        """Ask for a line of text. Return "" if the user cancels."""
        self._draw()
        popups = self._context.popups
        text = await popups.ask_text(title, prompt, offer[:max_length], max_length, _TEXT_CHARACTERS, capitals=False)
        return (text or "").strip()
