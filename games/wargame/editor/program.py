"""The Map Maker on the machine."""

from enum import Enum, auto

from formats.errors import BadFile
from games.wargame import look
from games.wargame.editor import importing, loading
from games.wargame.editor.areas import Point
from games.wargame.editor.draft import Draft
from games.wargame.editor.map_view import VIEW, MapView
from games.wargame.editor.zoning import Problem, colour_at, is_black
from retro.machine.keyboard import Key
from retro.sdk.saving import quit_editor, save_map
from retro.sdk.session import Session
from retro.sdk.unsaved import Unsaved
from retro.ui import widgets
from retro.ui.controls import Click, Control, Scroll, is_back, is_key
from retro.ui.document import History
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
_STEP = 32
_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_HELP = """Purple is the zone pointed at, and violet its neighbours. Red zones cannot be reached. A ring marks a slip \
in the picture.

A click centres the map; arrow keys and the wheel scroll it.

Lane: add or remove a sea lane.
Sea: pick the sea's colour.
Problem: go to the next one."""


class Tool(Enum):
    LOOK = auto()
    LANE = auto()
    SEA = auto()


async def run(session: Session) -> None:
    names, options = session.launch.editing or (), session.launch.options
    files = read_once(session.pc.disk.given, names)
    if foreign := loading.foreign_data(files, names, options):
        grid = GridImport(foreign, names[0], importing.TARGET)
        draft = await import_grid(session, grid, lambda grid: loading.imported_draft(grid, options))
    else:
        draft = loading.open_draft(files, names, options)
    look.set_mode(session)
    maker = MapMaker(session, draft, loading.common_stem(names), imported=bool(foreign))
    with session.rescuing(maker.unsaved):
        while True:
            maker.draw()
            await maker.obey(await session.controls.next())


class MapMaker:
    def __init__(self, session: Session, draft: Draft, name: str, imported: bool) -> None:
        self._session = session
        self._imported = imported
        self._popups = Popups(session, look.STYLE)
        self._map_view = MapView(session.pc)
        self._history = History(draft)
        self._saved = draft if draft.picture is None and not session.launch.options else None
        self._name = name
        self._tool = Tool.LOOK
        self._lane_start: int | None = None
        self._problem: Problem | None = None
        self._news = ""

    @property
    def _draft(self) -> Draft:
        return self._history.now

    def unsaved(self) -> Unsaved | None:
        """A picture that was only looked at is no work to keep."""
        changed = self._draft is not self._saved and (
            self._imported or self._history.can_undo or self._saved is not None
        )
        return Unsaved("RESCUE{}.WGM", self._draft.build()) if changed else None

    def _buttons(self) -> list[Button]:
        choices = [
            ("Zoom" if self._map_view.whole else "Whole", "Z" if self._map_view.whole else "W", True),
            ("Lane", "L", True),
            ("Sea", "E", self._draft.picture is not None),
            ("Problem", "P", bool(self._draft.problems)),
            ("Undo", "U", self._history.can_undo),
            ("Save", "S", True),
            ("Help", "H", True),
            ("Quit", "Q", True),
        ]
        pitch = _PANEL.height // len(choices)
        return [
            Button(label, key, Rect.sized(_PANEL.left, _PANEL.top + n * pitch + 1, _PANEL.width, pitch - 2), enabled)
            for n, (label, key, enabled) in enumerate(choices)
        ]

    def draw(self) -> None:
        screen, draft = self._session.pc.screen, self._draft
        point = self._map_view.pixel_at(*self._session.pc.mouse.pixel)
        pointed = draft.zone_at(*point) if point else None
        screen.clear(look.BLACK)
        if self._tool is Tool.SEA and draft.picture is not None:
            self._map_view.draw_picture(draft.picture)
        else:
            self._map_view.draw(draft, pointed, self._lane_start, self._problem)
        screen.bar(_HEAD, look.NAVY)
        title = widgets.fit(draft.title, _COLUMNS - len(draft.summary) - 2) + "*" * (draft is not self._saved)
        screen.text(4, 1, title, look.YELLOW, FONT_8X8)
        widgets.right_text(screen, _HEAD.right - 4, 1, draft.summary, look.WHITE, FONT_8X8)
        widgets.draw_buttons(screen, self._buttons(), look.STYLE)
        screen.bar(_FOOT, look.NAVY)
        lines = [(line, look.YELLOW) for line in widgets.wrap(self._message(), _COLUMNS)]
        if point and (room := _LINES - len(lines)) > 0:
            words = widgets.wrap(self._about(point, pointed), _COLUMNS)
            words[room - 1 :] = [widgets.fit(" ".join(words[room - 1 :]), _COLUMNS)]
            lines += [(line, look.WHITE) for line in words]
        for n, (line, colour) in enumerate(lines):
            screen.text(4, _FOOT.top + 1 + 9 * n, line, colour, FONT_8X8)

    def _message(self) -> str:
        problems = self._draft.problems
        if self._tool is Tool.SEA:
            return "Click on the sea. Right click: cancel."
        if self._tool is Tool.LANE:
            if self._lane_start is None:
                return "Click a zone at one end of the lane. Right click: cancel."
            return "Click the zone at its other end. A lane that is there is removed."
        if self._problem:
            kind, x, y = self._problem
            return f"{problems.index(self._problem) + 1} of {len(problems)}: {kind.name} at {x},{y}: {kind.advice}."
        return self._news or (f"{counted(len(problems), 'problem')}: click Problem." if problems else "No problems.")

    def _about(self, point: Point, zone: int | None) -> str:
        if zone is None or self._tool is Tool.SEA:
            return "{},{}".format(*point)
        neighbours = " ".join(map(str, self._draft.zones[zone].neighbours)) or "none"
        return "{},{}: ".format(*point) + f"zone {zone}, next to {neighbours}"

    async def obey(self, control: Control) -> None:
        try:
            if button := widgets.chosen(self._buttons(), control):
                if button.enabled:
                    await self._press(button.label)
            elif is_key(control, "F1"):
                await self._press("Help")
            elif is_back(control):
                if self._tool is Tool.LOOK and self._map_view.whole and is_key(control, "Esc"):
                    await self._quit()
                self._map_view.whole |= self._tool is Tool.LOOK
                self._take(Tool.LOOK)
            elif isinstance(control, Click) and (point := self._map_view.pixel_at(control.x, control.y)):
                self._click(*point)
            elif isinstance(control, Scroll):
                self._map_view.scroll(control.right * _STEP, control.down * _STEP)
            elif isinstance(control, Key) and control.name in _ARROWS:
                await self.obey(Scroll(*_ARROWS[control.name]))
        except BadFile as refusal:
            await self._popups.tell("Not changed", f"{refusal.cause[0].upper()}{refusal.cause[1:]}.")

    async def _press(self, label: str) -> None:
        match label:
            case "Zoom" | "Whole":
                self._map_view.whole = label == "Whole"
            case "Lane":
                self._take(Tool.LOOK if self._tool is Tool.LANE else Tool.LANE)
            case "Sea":
                await self._ask_sea()
            case "Problem":
                problems = self._draft.problems
                self._go_to(problems[(problems.index(self._problem) + 1) % len(problems) if self._problem else 0])
            case "Undo":
                self._history.undo()
                self._take(Tool.LOOK, "Undone.")
            case "Save":
                await self._save()
            case "Help":
                await self._popups.tell("Map Maker", _HELP)
            case "Quit":
                await self._quit()

    def _take(self, tool: Tool, news: str = "") -> None:
        self._tool, self._lane_start, self._problem, self._news = tool, None, None, news

    def _change(self, draft: Draft, news: str) -> None:
        self._history.add(draft)
        self._take(Tool.LOOK, f"{news} {counted(len(draft.problems), 'problem')} left.")

    def _go_to(self, problem: Problem) -> None:
        self._take(Tool.LOOK)
        self._problem = problem
        self._map_view.centre(problem.x, problem.y)

    def _click(self, x: int, y: int) -> None:
        draft, zone = self._draft, self._draft.zone_at(x, y)
        if self._tool is Tool.SEA and draft.picture is not None:
            if is_black(draft.picture)[y, x]:
                raise BadFile(draft.file, "", "that pixel is black, and black is for borders")
            self._change(draft.with_sea(colour_at(draft.picture, x, y)), "Sea picked.")
        elif self._tool is Tool.LANE and zone is not None and self._lane_start is not None:
            new = draft.with_lane_switched(self._lane_start, zone)
            self._change(new, "Lane added." if new.lanes > draft.lanes else "Lane removed.")
        else:
            if self._tool is Tool.LANE and zone is not None:
                self._lane_start = zone
            # A lane is easiest to draw while both of its ends show.
            if self._tool is Tool.LOOK or not self._map_view.whole:
                self._map_view.centre(x, y)

    async def _ask_sea(self) -> None:
        choices = [("Pick", "P"), ("No sea", "N"), ("Cancel", "C")]
        choice = await self._popups.choose("Sea", "One colour of the picture is sea. The rest is land.", choices)
        if choice == 0:
            self._take(Tool.SEA)
        elif choice == 1:
            self._change(self._draft.with_sea(None), "All is land.")

    async def _save(self) -> None:
        if self._draft.cut_off:
            self._go_to(self._draft.cut_off[0])
            self.draw()
            await self._popups.tell("Not saved", "The red zones cannot be reached. Join them to the others with Lane.")
        elif name := await save_map(self._session, self._popups, self._draft.build(), self._name):
            self._name, self._saved = name, self._draft
            self._take(Tool.LOOK, f"Saved. Play it with:\nretro play {self._session.port.name} {name}")

    async def _quit(self) -> None:
        await quit_editor(self._popups, lambda: self._draft is self._saved, self._save)
