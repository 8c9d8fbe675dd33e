"""The Map Maker's program and screen."""

from enum import Enum, auto

from formats.errors import BadFile
from games.wargame import look
from games.wargame.editor import importing, loading
from games.wargame.editor.areas import Point
from games.wargame.editor.draft import Draft
from games.wargame.editor.map_view import VIEW, MapView
from games.wargame.editor.zoning import Problem, colour_at, is_black
from retro.machine.keyboard import Key
from retro.sdk.editing import EditorCommand, EditorShell, shortcut
from retro.sdk.saving import save_map
from retro.sdk.session import Session
from retro.sdk.unsaved import Unsaved
from retro.ui import widgets
from retro.ui.controls import Click, Control, Scroll, is_back, is_key
from retro.ui.document import Document
from retro.ui.importing.foreign import read_once
from retro.ui.importing.grid import GridImport
from retro.ui.importing.screen import import_grid
from retro.ui.popups import Popups
from retro.ui.widgets import Button
from retro.ui.words import counted
from vga import FONT_8X8, Rect

_HEAD, _FOOT = Rect(0, 0, 319, VIEW.top - 2), Rect(0, VIEW.bottom + 2, 319, 199)
_PANEL = Rect(VIEW.right + 2, VIEW.top, 319, VIEW.bottom)
_COLUMNS, _LINES = 39, 3
_BUTTON_PITCH = 18
_SCROLL_PIXELS = 32
_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_HELP = """Purple is the zone pointed at, and violet its neighbours. Red zones cannot be reached. A ring marks a \
mistake in the picture.

A click centres the map; arrow keys and the wheel scroll it.

Lane: add or remove a sea lane.
Sea: pick the sea's colour.
Problem: go to the next one.
Ctrl+Z, Ctrl+Y: undo, redo.
Ctrl+S: save."""


class _Tool(Enum):
    """What a click on the map does."""

    LOOK = auto()
    LANE = auto()
    SEA = auto()


class _MapCommand(Enum):
    """A command that only the Map Maker has, with its label."""

    ZOOM = "Zoom"
    WHOLE = "Whole"
    LANE = "Lane"
    SEA = "Sea"
    PROBLEM = "Problem"
    HELP = "Help"


_Command = _MapCommand | EditorCommand


async def run(session: Session) -> None:
    """Open the files that were named, importing one of unknown format first, and edit the map."""
    names, options = session.launch.editing or (), session.launch.options
    files = read_once(session.pc.disk.given, names)
    if foreign := loading.foreign_data(files, names, options):
        grid = GridImport(foreign, names[0], importing.TARGET)
        draft = await import_grid(session, grid, lambda grid: loading.imported_draft(grid, options))
    else:
        draft = loading.open_draft(files, names, options)
    look.set_mode(session)
    await MapMaker(session, draft, loading.common_stem(names), imported=bool(foreign)).run()


class MapMaker:
    """The Map Maker's screen, on which a draft gets its sea and its lanes. `name` is offered for saving it."""

    def __init__(self, session: Session, draft: Draft, name: str, imported: bool) -> None:
        self._session = session
        self._imported = imported
        self._popups = Popups(session, look.STYLE)
        self._map_view = MapView(session.pc)
        self._document = Document(draft, saved=draft.picture is None and not session.launch.options)
        self._shell = EditorShell(session, self._popups, self._document, self._save, self._rescue)
        self._name = name
        self._tool = _Tool.LOOK
        self._lane_start: int | None = None
        self._problem: Problem | None = None
        self._message = ""

    async def run(self) -> None:
        """Draw and handle input, until the user quits."""
        with self._shell.running():
            while True:
                self._draw()
                control = await self._session.controls.next()
                try:
                    await self._handle(control)
                except BadFile as refusal:
                    await self._popups.tell("Not changed", f"{refusal.cause[0].upper()}{refusal.cause[1:]}.")

    @property
    def _draft(self) -> Draft:
        return self._document.value

    def _buttons(self) -> dict[Button, _Command]:
        """Return the buttons from top to bottom, each with its command."""
        rows: list[tuple[_Command, str, bool]] = [
            (_MapCommand.ZOOM, "Z", True) if self._map_view.whole else (_MapCommand.WHOLE, "W", True),
            (_MapCommand.LANE, "L", True),
            (_MapCommand.SEA, "E", self._draft.picture is not None),
            (_MapCommand.PROBLEM, "P", bool(self._draft.problems)),
            (EditorCommand.UNDO, "U", self._shell.offers(EditorCommand.UNDO)),
            (EditorCommand.REDO, "R", self._shell.offers(EditorCommand.REDO)),
            (EditorCommand.SAVE, "S", True),
            (_MapCommand.HELP, "H", True),
            (EditorCommand.QUIT, "Q", True),
        ]
        buttons = {}
        for n, (command, key, enabled) in enumerate(rows):
            rect = Rect.sized(_PANEL.left, _PANEL.top + n * _BUTTON_PITCH, _PANEL.width, _BUTTON_PITCH - 2)
            buttons[Button(command.value, key, rect, enabled)] = command
        return buttons

    def _draw(self) -> None:
        screen, draft = self._session.pc.screen, self._draft
        point = self._map_view.pixel_at(*self._session.pc.mouse.pixel)
        pointed = draft.zone_at(*point) if point else None
        screen.clear(look.BLACK)
        if self._tool is _Tool.SEA and draft.picture is not None:
            self._map_view.draw_picture(draft.picture)
        else:
            self._map_view.draw(draft, pointed, self._lane_start, self._problem)
        screen.bar(_HEAD, look.NAVY)
        title = widgets.fit(draft.title, _COLUMNS - len(draft.summary) - 2)
        if not self._document.is_saved:
            title += "*"
        screen.text(4, 1, title, look.YELLOW, FONT_8X8)
        widgets.right_text(screen, _HEAD.right - 4, 1, draft.summary, look.WHITE, FONT_8X8)
        widgets.draw_buttons(screen, self._buttons(), look.STYLE)
        screen.bar(_FOOT, look.NAVY)
        lines = [(line, look.YELLOW) for line in widgets.wrap(self._status(), _COLUMNS)]
        room = _LINES - len(lines)
        if point and room > 0:
            words = widgets.wrap(self._describe(point, pointed), _COLUMNS)
            words[room - 1 :] = [widgets.fit(" ".join(words[room - 1 :]), _COLUMNS)]
            lines += [(line, look.WHITE) for line in words]
        for n, (line, colour) in enumerate(lines):
            screen.text(4, _FOOT.top + 1 + 9 * n, line, colour, FONT_8X8)

    def _status(self) -> str:
        """Return what the lines under the map say first."""
        problems = self._draft.problems
        if self._tool is _Tool.SEA:
            return "Click on the sea. Right click: cancel."
        if self._tool is _Tool.LANE:
            if self._lane_start is None:
                return "Click a zone at one end of the lane. Right click: cancel."
            return "Click the zone at its other end. A lane that is there is removed."
        if self._problem:
            kind, x, y = self._problem
            return f"{problems.index(self._problem) + 1} of {len(problems)}: {kind.name} at {x},{y}: {kind.advice}."
        if self._message:
            return self._message
        return f"{counted(len(problems), 'problem')}: click Problem." if problems else "No problems."

    def _describe(self, point: Point, zone: int | None) -> str:
        """Return the pixel under the pointer in words, with its zone's neighbours."""
        if zone is None or self._tool is _Tool.SEA:
            return "{},{}".format(*point)
        neighbours = " ".join(map(str, self._draft.zones[zone].neighbours)) or "none"
        return "{},{}: ".format(*point) + f"zone {zone}, next to {neighbours}"

    async def _handle(self, control: Control) -> None:
        buttons = self._buttons()
        if button := widgets.chosen(buttons, control):
            if button.enabled:
                await self._carry_out(buttons[button])
        elif command := shortcut(control):
            await self._carry_out(command)
        elif is_key(control, "F1"):
            await self._carry_out(_MapCommand.HELP)
        elif is_back(control):
            await self._go_back(may_quit=is_key(control, "Esc"))
        elif isinstance(control, Click) and (point := self._map_view.pixel_at(control.x, control.y)):
            self._click(*point)
        elif isinstance(control, Scroll):
            self._scroll(control.right, control.down)
        elif isinstance(control, Key) and control.name in _ARROWS:
            self._scroll(*_ARROWS[control.name])

    async def _carry_out(self, command: _Command) -> None:
        match command:
            case _MapCommand.ZOOM | _MapCommand.WHOLE:
                self._map_view.whole = command is _MapCommand.WHOLE
            case _MapCommand.LANE:
                self._use_tool(_Tool.LOOK if self._tool is _Tool.LANE else _Tool.LANE)
            case _MapCommand.SEA:
                await self._ask_sea()
            case _MapCommand.PROBLEM:
                problems = self._draft.problems
                following = problems.index(self._problem) + 1 if self._problem else 0
                self._go_to(problems[following % len(problems)])
            case _MapCommand.HELP:
                await self._popups.tell("Map Maker", _HELP)
            case EditorCommand.UNDO:
                self._use_tool(_Tool.LOOK, await self._shell.run(command) or "Undone.")
            case EditorCommand.REDO:
                self._use_tool(_Tool.LOOK, await self._shell.run(command) or "Redone.")
            case EditorCommand.SAVE | EditorCommand.QUIT:
                if message := await self._shell.run(command):
                    self._use_tool(_Tool.LOOK, message)

    async def _go_back(self, may_quit: bool) -> None:
        """Put down the tool, or else show the whole map, or else quit."""
        if self._tool is _Tool.LOOK:
            if self._map_view.whole and may_quit:
                await self._shell.run(EditorCommand.QUIT)
            self._map_view.whole = True
        self._use_tool(_Tool.LOOK)

    def _scroll(self, right: int, down: int) -> None:
        self._map_view.scroll(right * _SCROLL_PIXELS, down * _SCROLL_PIXELS)

    def _use_tool(self, tool: _Tool, message: str = "") -> None:
        """Change to a tool, forgetting any half-made lane and the problem that was shown."""
        self._tool = tool
        self._lane_start = None
        self._problem = None
        self._message = message

    def _change(self, draft: Draft, message: str) -> None:
        self._document.change(draft)
        self._use_tool(_Tool.LOOK, f"{message} {counted(len(draft.problems), 'problem')} left.")

    def _go_to(self, problem: Problem) -> None:
        self._use_tool(_Tool.LOOK)
        self._problem = problem
        self._map_view.centre(problem.x, problem.y)

    def _click(self, x: int, y: int) -> None:
        draft = self._draft
        zone = draft.zone_at(x, y)
        if self._tool is _Tool.SEA and draft.picture is not None:
            if is_black(draft.picture)[y, x]:
                raise BadFile(draft.file, "", "that pixel is black, and black is for borders")
            self._change(draft.with_sea(colour_at(draft.picture, x, y)), "Sea picked.")
        elif self._tool is _Tool.LANE and zone is not None and self._lane_start is not None:
            new = draft.with_lane_switched(self._lane_start, zone)
            self._change(new, "Lane added." if new.lanes > draft.lanes else "Lane removed.")
        else:
            if self._tool is _Tool.LANE and zone is not None:
                self._lane_start = zone
            # A lane is easiest to draw while both of its ends show.
            if self._tool is _Tool.LOOK or not self._map_view.whole:
                self._map_view.centre(x, y)

    async def _ask_sea(self) -> None:
        choices = [("Pick", "P"), ("No sea", "N"), ("Cancel", "C")]
        choice = await self._popups.choose("Sea", "One colour of the picture is sea. The rest is land.", choices)
        if choice == 0:
            self._use_tool(_Tool.SEA)
        elif choice == 1:
            self._change(self._draft.with_sea(None), "All is land.")

    async def _save(self, draft: Draft) -> str:
        """Ask for a name and write the map, unless a zone is cut off. Return a message if it was written."""
        if draft.cut_off:
            self._go_to(draft.cut_off[0])
            self._draw()
            await self._popups.tell("Not saved", "The red zones cannot be reached. Join them to the others with Lane.")
            return ""
        name = await save_map(self._session, self._popups, draft.build(), self._name)
        if not name:
            return ""
        self._name = name
        return f"Saved. Play it with:\nretro play {self._session.port.name} {name}"

    def _rescue(self, draft: Draft) -> Unsaved | None:
        """Return the file to write if the window closes. A picture that was only looked at is no work to keep."""
        if self._imported or self._document.can_undo or self._document.saved_value is not None:
            return Unsaved("RESCUE{}.WGM", draft.build())
        return None
