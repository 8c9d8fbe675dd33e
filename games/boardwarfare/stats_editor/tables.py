"""What each editor shows: where its stats lie on the screen, and the headings around them (BW-156, BW-157)."""

from abc import ABC, abstractmethod
from contextlib import suppress
from typing import NamedTuple

from formats.boardwarfare import Terrain
from formats.errors import BadFile
from games.boardwarfare import stats_file
from games.boardwarfare.art import theme
from games.boardwarfare.editor import tools
from games.boardwarfare.editor.icons import icon
from games.boardwarfare.rules import stats
from games.boardwarfare.rules.state import TEAM_NAMES, TEAMS, Morale
from games.boardwarfare.rules.stats import GROUND, MP, STATS_PER_TEAM, Kind
from games.boardwarfare.stats_file import Layout, Sheet
from games.boardwarfare.ui.context import Context
from games.boardwarfare.ui.parts import Choice, left_text
from retro.ui.sprites import CLEAR
from retro.ui.widgets import centre_text
from vga import Rect


class Cell(NamedTuple):
    """One editable stat on the screen: where it lies, the file's line that holds it, and its texts."""

    rect: Rect
    line: str
    indexes: tuple[int, ...]
    """The stats of that line which the cell stands for. The first is shown, and a change goes to all."""
    title: str
    about: str
    barred: bool = False
    """Whether it is a cost that keeps the unit out of the terrain."""

    def value_in(self, sheet: Sheet) -> int:
        """Return the value that the cell shows."""
        return sheet[self.line][self.indexes[0]]


class Table(ABC):
    """The cells and headings of one editor, on one page or more."""

    title: str
    layout: Layout
    pages = 2
    help_keys: tuple[tuple[str, str], ...] = ()
    help_text: str
    """With `help_keys`, its part of the help page."""

    def __init__(self, context: Context) -> None:
        self.screen = context.screen
        self._screen_layout = context.layout
        self.page = 0
        self.teams: tuple[int, ...] = TEAMS
        self._painter = context.painter

    @property
    def extra_buttons(self) -> list[Choice]:
        """Its buttons, beside those that every editor has."""
        return []

    @abstractmethod
    def rows(self, sheet: Sheet) -> list[list[Cell]]:
        """Return the cells of the current page, row by row."""

    @abstractmethod
    def draw_headings(self, sheet: Sheet) -> None:
        """Draw all of the table but its cells."""

    def _draw_name(self, row: Rect, left: int, name: str, colour: int) -> None:
        """Write a name level with a cell. `left` counts on a page of 640 x 480."""
        left_text(self.screen, row._replace(left=0), self._screen_layout.scale(left), name, colour)

    def _draw_marker(self, x: int, y: int, team: int, kind: Kind, strength: int) -> None:
        """Draw a type's marker with its middle at a pixel."""
        picture = self._painter.marker_of(team, kind, strength, Morale.STEADY, False)
        self.screen.sprite(x - picture.shape[1] // 2, y - picture.shape[0] // 2, picture, CLEAR)


_UNIT_COLUMNS = {
    "Move": "Its movement points (MP) for a turn.",
    "Attack": "Its attack at full strength.",
    "Defence": "Its defence, which is also its full strength.",
    "Range": "How many hexes it fires.",
    "Air": "Its air points for a flight.",
    "Loose": "With loose zones of control, it slips past enemies that have none.",
}


class UnitTable(Table):
    """The units' stats, for both teams or for one: a row for each type."""

    title = "Unit editor"
    layout = stats.UNITS
    help_keys = (("T", "Edit both teams, Blue or Red"),)
    help_text = """\
With both teams, Blue's figures are shown, and a change sets that one figure
for both. A red corner marks where Red's differs. The cost follows from the
figures. Of the ground units only four can fly, and aircraft never walk."""

    @property
    def extra_buttons(self) -> list[Choice]:
        """The button that changes the team."""
        return [(f"Team: {'both' if self.teams == TEAMS else TEAM_NAMES[self.teams[0]]:4}", "T")]

    def next_team(self) -> None:
        """Go on from both teams to Blue, to Red, and to both again."""
        order = [TEAMS, *((team,) for team in TEAMS)]
        self.teams = order[(order.index(self.teams) + 1) % len(order)]

    def rows(self, sheet: Sheet) -> list[list[Cell]]:
        """Return a row for each of the page's ten types."""
        return [
            [
                Cell(self._rect(x, y), kind.word, self._indexes(x), f"{kind.title}, {column.lower()}", about)
                for x, (column, about) in enumerate(_UNIT_COLUMNS.items())
            ]
            for y, kind in enumerate(self._kinds)
        ]

    def draw_headings(self, sheet: Sheet) -> None:
        """Draw the columns' names, and each type's marker, name and cost."""
        team = self.teams[0]
        for x, column in enumerate([*_UNIT_COLUMNS, "Cost"]):
            centre_text(self.screen, self._rect(x, 0).moved(0, -self._screen_layout.scale(25)), column, theme.SAND)
        for y, kind in enumerate(self._kinds):
            rect = self._rect(len(_UNIT_COLUMNS), y)
            unit = stats.unit_type(sheet, team, kind)
            self._draw_marker(self._screen_layout.scale(17), rect.centre[1], team, kind, unit.defence)
            self._draw_name(rect, 34, kind.title, theme.WHITE)
            costs = dict.fromkeys(stats.unit_type(sheet, each, kind).cost(kind) for each in self.teams)
            centre_text(self.screen, rect, "/".join(map(str, costs)), theme.SAND)

    @property
    def _kinds(self) -> list[Kind]:
        return list(Kind)[10 * self.page : 10 * self.page + 10]

    def _indexes(self, column: int) -> tuple[int, ...]:
        return tuple((team - 1) * STATS_PER_TEAM + column for team in self.teams)

    def _rect(self, x: int, y: int) -> Rect:
        return self._screen_layout.place(Rect.sized(192 + 64 * x, 64 + 33 * y, 60, 28))


_SHORT = "Inf Mech Armor Art Eng AirAs Airb Marine Ranger Cav ArmCav AirCav AT Supply AA"
_SHORT_NAMES = dict(zip(GROUND, _SHORT.split(), strict=True))
_GLOBAL_STATS = (
    (Rect.sized(184, 373, 52, 18), "air_cost", "Air cost per hex", "The air points that each hex of a flight costs."),
    (Rect.sized(408, 373, 52, 18), "passing", "Passing a friend", "The extra MP for going through a friend's hex."),
)


class TerrainTable(Table):
    """The terrain's defence and each type's cost to enter it: a row for each terrain."""

    title = "Terrain editor"
    layout = stats.TERRAINS
    help_keys = (("W", "Edit the chances of the weather"),)
    help_text = """\
Each column holds one type's MP to enter, for both teams. A cost on red is
above its move, which bars that terrain to it, even in a retreat. Defence
multiplies a defender's strength. The two figures below hold for all units."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        side = self._rect(0, 0).height
        self._icons = [icon(context.painter, tool, side) for tool in (*tools.TERRAINS, tools.ROAD)]
        self._units = stats_file.parse(stats.UNITS, stats.bundled_file(stats.UNITS.file))
        # The moves only colour the costs here; the unit editor and New Game report a fault in their file.
        with suppress(BadFile):
            self._units = stats_file.parse(stats.UNITS, context.session.pc.disk.home.read(stats.UNITS.file))

    @property
    def extra_buttons(self) -> list[Choice]:
        """The button that opens the weather editor."""
        return [("Weather", "W")]

    def rows(self, sheet: Sheet) -> list[list[Cell]]:
        """Return a row for each terrain, and a last one with the two stats that hold for all units."""
        about = "A defender's strength is multiplied by this."
        rows = []
        for terrain in Terrain:
            defence = Cell(self._rect(0, terrain), "defence", (terrain,), f"{_title(terrain)}, defence", about)
            costs = [self._entry_cost_cell(sheet, x, kind, terrain) for x, kind in enumerate(self._kinds, 1)]
            rows.append([defence, *costs])
        rows.append(
            [
                Cell(self._screen_layout.place(rect), line, (0,), title, about)
                for rect, line, title, about in _GLOBAL_STATS
            ]
        )
        return rows

    def draw_headings(self, sheet: Sheet) -> None:
        """Draw the types' markers above the columns, and a picture and a name for each terrain."""
        screen = self.screen
        centre_text(
            screen,
            self._rect(0, 0).moved(0, -self._screen_layout.scale(17)),
            "Def.",
            theme.SAND,
            self._screen_layout.font,
        )
        for x, kind in enumerate(self._kinds, 1):
            rect = self._rect(x, 0)
            self._draw_marker(rect.centre[0], self._screen_layout.scale(51), TEAMS[0], kind, 0)
            centre_text(
                screen,
                rect.moved(0, -self._screen_layout.scale(17)),
                _SHORT_NAMES[kind],
                theme.SAND,
                self._screen_layout.font,
            )
        for terrain, picture in zip(Terrain, self._icons, strict=True):
            row = self._rect(0, terrain)
            screen.put_image(self._screen_layout.scale(8), row.top, picture)
            self._draw_name(row, 32, _title(terrain), theme.WHITE)
        for rect, _, title, _ in _GLOBAL_STATS:
            left_text(screen, self._screen_layout.place(rect), -136, title, theme.SAND)

    @property
    def _kinds(self) -> tuple[Kind, ...]:
        return GROUND[8 * self.page : 8 * self.page + 8]

    def _entry_cost_cell(self, sheet: Sheet, x: int, kind: Kind, terrain: Terrain) -> Cell:
        cost = sheet[kind.word][terrain]
        barred = [TEAM_NAMES[team] for team in TEAMS if cost > stats.unit_type(self._units, team, kind).move * MP]
        about = "The MP to enter."
        if barred:
            about += f" It is above the move of {' and '.join(barred)}: no way in."
        return Cell(
            self._rect(x, terrain), kind.word, (terrain,), f"{kind.title}, {_title(terrain)}", about, bool(barred)
        )

    def _rect(self, x: int, y: int) -> Rect:
        return self._screen_layout.place(Rect.sized(128 + 56 * x, 76 + 21 * y, 52, 18))


def _title(terrain: Terrain) -> str:
    return terrain.name.replace("_", " ").title()


_WEATHERS = {
    "Overcast": "only helicopters fly",
    "Fog": "nothing flies, and sight is shortest",
    "Rain": "nothing flies, and MP and sight shrink",
    "Snow": "nothing flies, and MP and sight shrink",
    "Dust": "nothing flies, and MP and sight shrink",
}


class WeatherTable(Table):
    """The chances of each kind of weather: a row for each climate and season."""

    title = "Weather editor"
    layout = stats.WEATHER
    pages = 1
    help_text = """\
Each figure is the chance in per cent of that weather in a turn. What a row
leaves of 100 is fair. Save writes WEATHER.DAT even if nothing is changed, so
that you have a file to start from in a text editor."""

    def rows(self, sheet: Sheet) -> list[list[Cell]]:
        """Return a row for each climate and season."""
        return [
            [
                Cell(
                    self._rect(x, y),
                    line,
                    (x,),
                    f"{line.capitalize()}, {kind.lower()}",
                    f"Its chance in %. Then {what}.",
                )
                for x, (kind, what) in enumerate(_WEATHERS.items())
            ]
            for y, line in enumerate(self.layout.lines)
        ]

    def draw_headings(self, sheet: Sheet) -> None:
        """Draw the names of the columns and rows, and the chance of fair weather that each row leaves."""
        for x, column in enumerate([*_WEATHERS, "Fair"]):
            centre_text(self.screen, self._rect(x, 0).moved(0, -self._screen_layout.scale(19)), column, theme.SAND)
        for y, line in enumerate(self.layout.lines):
            rect = self._rect(len(_WEATHERS), y)
            climate, season = line.title().split()
            if y % len(stats.SEASONS) == 0:
                self._draw_name(rect, 12, climate, theme.SAND)
            self._draw_name(rect, 104, season, theme.WHITE)
            centre_text(self.screen, rect, str(100 - sum(sheet[line])), theme.SAND)

    def _rect(self, x: int, y: int) -> Rect:
        return self._screen_layout.place(Rect.sized(172 + 77 * x, 60 + 20 * y + 4 * (y // 4), 72, 17))
