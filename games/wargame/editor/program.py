"""The Map Maker's program and screen."""

from enum import Enum, auto

from formats.errors import BadFile
from games.wargame import look
from games.wargame.editor import importing, loading, pen
from games.wargame.editor.areas import Mask, Point
from games.wargame.editor.draft import Draft
from games.wargame.editor.map_view import VIEW, MapView
from games.wargame.editor.zoning import Problem
from games.wargame.screens.program import try_map
from retro.sdk.editing import EditorCommand, EditorShell, shortcut
from retro.sdk.saving import save_map
from retro.sdk.session import Session
from retro.sdk.unsaved import Unsaved
from retro.ui import widgets
from retro.ui.controls import Click, Control, Scroll, is_back, is_key, way
from retro.ui.document import Document
from retro.ui.help import HelpPage, show_help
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
_BUTTON_PITCH = 14
_SCROLL_PIXELS = 32
_POINTER_STEP = 4
_HELP = (
    HelpPage(
        "Map Maker",
        "Purple is the zone pointed at, and violet its neighbours. Red zones cannot be reached. A ring marks a "
        "mistake in the picture.\n\n"
        "Lane: add or remove a sea lane.\n"
        "Pen: close a gap, draw a border.\n"
        "Sea: pick the sea's colour.\n"
        "Problem: go to the next one.\n"
        "Play: try the map.",
    ),
    HelpPage(
        "Mouse and keys",
        "A click centres the map, and the wheel scrolls it.\n\n"
        "Arrows: move the pointer, or scroll at full size.\n"
        "Tab: point at the next zone.\n"
        "Enter: click.\n"
        "Esc: put the tool down.\n"
        "Ctrl+Z, Ctrl+Y: undo, redo.\n"
        "Ctrl+S: save.",
    ),
)


class _Tool(Enum):
    """What a click on the map does."""

    LOOK = auto()
    LANE = auto()
    PEN = auto()
    SEA = auto()


class _MapCommand(Enum):
    """A command that only the Map Maker has, with its label."""

    ZOOM = "Zoom"
    WHOLE = "Whole"
    LANE = "Lane"
    PEN = "Pen"
    SEA = "Sea"
    PROBLEM = "Problem"
    PLAY = "Play"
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
    """The Map Maker's screen, on which a draft gets its sea, borders and lanes. `name` is offered for saving it."""

    def __init__(self, session: Session, draft: Draft, name: str, imported: bool) -> None:
        self._session = session
        self._imported = imported
        self._popups = Popups(session, look.STYLE)
        self._map_view = MapView(session.pc)
        self._document = Document(draft, saved=draft.drawing is None and not session.launch.options)
        self._shell = EditorShell(session, self._popups, self._document, self._save, self._rescue)
        self._name = name
        self._tool = _Tool.LOOK
        self._lane_start: int | None = None
        self._pen_start: Point | None = None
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

    @property
    def _pointed_pixel(self) -> Point | None:
        return self._map_view.pixel_at(*self._session.pc.mouse.pixel)

    def _buttons(self) -> dict[Button, _Command]:
        """Return the buttons from top to bottom, each with its command."""
        rows: list[tuple[_Command, str, bool]] = [
            (_MapCommand.ZOOM, "Z", True) if self._map_view.whole else (_MapCommand.WHOLE, "W", True),
            (_MapCommand.LANE, "L", True),
            (_MapCommand.PEN, "N", self._draft.drawing is not None),
            (_MapCommand.SEA, "E", self._draft.drawing is not None),
            (_MapCommand.PROBLEM, "P", bool(self._draft.problems)),
            (EditorCommand.UNDO, "U", self._shell.offers(EditorCommand.UNDO)),
            (EditorCommand.REDO, "R", self._shell.offers(EditorCommand.REDO)),
            (_MapCommand.PLAY, "Y", True),
            (EditorCommand.SAVE, "S", True),
            (_MapCommand.HELP, "H", True),
            (EditorCommand.QUIT, "Q", True),
        ]
        buttons = {}
        for n, (command, key, enabled) in enumerate(rows):
            rect = Rect.sized(_PANEL.left, _PANEL.top + 3 + n * _BUTTON_PITCH, _PANEL.width, _BUTTON_PITCH)
            buttons[Button(command.value, key, rect, enabled)] = command
        return buttons

    def _draw(self) -> None:
        screen, draft = self._session.pc.screen, self._draft
        point = self._pointed_pixel
        pointed = draft.zone_at(*point) if point else None
        screen.clear(look.BLACK)
        if self._tool is _Tool.SEA and draft.drawing is not None:
            self._map_view.draw_picture(draft.drawing.rgb)
        else:
            self._map_view.draw(draft, pointed, self._lane_start, self._problem)
        if self._pen_start:
            self._map_view.draw_pen(self._pen_start, point or self._pen_start)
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
            return "Click on the sea, or Sea to cancel."
        if self._tool is _Tool.PEN:
            if self._pen_start is None:
                return "Click a ring to close its gap, or where a border starts. Pen cancels."
            return "Click where the border ends."
        if self._tool is _Tool.LANE:
            if self._lane_start is None:
                return "Click a zone at one end of the lane. Lane cancels."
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
            if self._problem and not isinstance(control, Click):
                self._point_at(self._problem.x, self._problem.y)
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
        elif is_key(control, "Enter", "Space") and (point := self._pointed_pixel):
            self._click(*point)
            self._point_at(*point)
        elif is_key(control, "Tab"):
            self._point_at_next_zone()
        elif way(control) != (0, 0):
            self._move(*way(control))

    async def _carry_out(self, command: _Command) -> None:
        match command:
            case _MapCommand.ZOOM | _MapCommand.WHOLE:
                self._map_view.whole = command is _MapCommand.WHOLE
            case _MapCommand.LANE:
                self._use_tool(_Tool.LOOK if self._tool is _Tool.LANE else _Tool.LANE)
            case _MapCommand.PEN:
                self._use_tool(_Tool.LOOK if self._tool is _Tool.PEN else _Tool.PEN)
            case _MapCommand.SEA if self._tool is _Tool.SEA:
                self._use_tool(_Tool.LOOK)
            case _MapCommand.PLAY:
                await self._play()
            case _MapCommand.SEA:
                await self._ask_sea()
            case _MapCommand.PROBLEM:
                problems = self._draft.problems
                following = problems.index(self._problem) + 1 if self._problem else 0
                self._go_to(problems[following % len(problems)])
            case _MapCommand.HELP:
                await show_help(self._popups, _HELP)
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

    def _move(self, right: int, down: int) -> None:
        """Answer an arrow key: move the pointer, and scroll when it is at the view's edge or has nothing to do."""
        mouse = self._session.pc.mouse
        x, y = mouse.pixel[0] + right * _POINTER_STEP, mouse.pixel[1] + down * _POINTER_STEP
        if self._tool is _Tool.LOOK and not self._map_view.whole:
            self._scroll(right, down)
        elif self._pointed_pixel is None:
            mouse.point_at(*VIEW.centre)
        elif VIEW.holds(x, y):
            mouse.point_at(x, y)
        else:
            self._scroll(right, down)

    def _point_at(self, x: int, y: int) -> None:
        """Put the pointer on a pixel of the map, scrolling there if need be."""
        if not VIEW.holds(*self._map_view.to_screen(x, y)):
            self._map_view.centre(x, y)
        self._session.pc.mouse.point_at(*self._map_view.to_screen(x, y))

    def _point_at_next_zone(self) -> None:
        zones, point = self._draft.zones, self._pointed_pixel
        pointed = self._draft.zone_at(*point) if point else None
        following = 0 if pointed is None else (pointed + 1) % len(zones)
        self._point_at(*zones[following][:2])
        # The whole map's view may have no pixel of a narrow zone there.
        if (point := self._pointed_pixel) and self._draft.zone_at(*point) != following:
            self._map_view.centre(*zones[following][:2])
            self._point_at(*zones[following][:2])

    def _use_tool(self, tool: _Tool, message: str = "") -> None:
        """Change to a tool, forgetting any half-made lane or line and the problem that was shown."""
        self._tool = tool
        self._lane_start = None
        self._pen_start = None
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
        if self._tool is _Tool.SEA and draft.drawing is not None:
            if draft.drawing.black[y, x]:
                raise BadFile(draft.file, "", "that pixel is black, and black is for borders")
            self._change(draft.with_sea(draft.drawing.colour_at(x, y)), "Sea picked.")
        elif self._tool is _Tool.PEN and draft.drawing is not None:
            self._use_pen(draft.drawing.black, (x, y))
        elif self._tool is _Tool.LANE and zone is not None and self._lane_start is not None:
            new = draft.with_lane_switched(self._lane_start, zone)
            self._change(new, "Lane added." if new.lanes > draft.lanes else "Lane removed.")
        else:
            if self._tool is _Tool.LANE and zone is not None:
                self._lane_start = zone
            # A lane is easiest to draw while both of its ends show.
            if self._tool is _Tool.LOOK or not self._map_view.whole:
                self._map_view.centre(x, y)

    def _use_pen(self, black: Mask, point: Point) -> None:
        """End the line that was begun, or close the gap at a pixel, or else begin a line there."""
        if self._pen_start:
            new = self._draft.with_border(pen.line(black, self._pen_start, point))
            parts = len(new.zones) > len(self._draft.zones)
            self._change(new, "Border drawn." if parts else "The line parts no zone yet, and shows only at full size.")
        elif (gap := pen.gap_at(self._draft.zoning, point)) is not None:
            self._change(self._draft.with_border(gap), "Gap closed.")
        else:
            self._pen_start = point

    async def _play(self) -> None:
        """Try the map against the computer, and come back when the player quits."""
        if await self._is_joined_up("Not ready"):
            await try_map(self._session, self._draft.build())
            look.set_mode(self._session)
            self._use_tool(_Tool.LOOK, "Back from the test game.")

    async def _is_joined_up(self, refusal: str) -> bool:
        """Tell whether every zone can be reached. If not, show one that cannot, under the title `refusal`."""
        if cut_off := self._draft.cut_off:
            self._go_to(cut_off[0])
            self._draw()
            await self._popups.tell(refusal, "The red zones cannot be reached. Join them to the others with Lane.")
        return not cut_off

    async def _ask_sea(self) -> None:
        choices = [("Pick", "P"), ("No sea", "N"), ("Cancel", "C")]
        choice = await self._popups.choose("Sea", "One colour of the picture is sea. The rest is land.", choices)
        if choice == 0:
            self._use_tool(_Tool.SEA)
        elif choice == 1:
            self._change(self._draft.with_sea(None), "All is land.")

    async def _save(self, draft: Draft) -> str:
        """Ask for a name and write the map, unless a zone is cut off. Return a message if it was written."""
        if not await self._is_joined_up("Not saved"):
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
