"""How the main menu looks: its commands and texts, where its parts lie, and drawing it (BW-120, BW-121).

The rectangles are those of a page of 640 x 480, which `Layout.place` grows to the screen.
"""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from games.boardwarfare import options
from games.boardwarfare.art import theme
from games.boardwarfare.rules import score
from games.boardwarfare.rules.state import TEAM_NAMES, TEAMS, View
from games.boardwarfare.screens.menu.slots import NUMBERS, Slots
from games.boardwarfare.ui.context import Context
from games.boardwarfare.ui.layout import Layout
from games.boardwarfare.ui.map_list import MapEntry, MapList
from games.boardwarfare.ui.parts import left_text, team_bar, well
from retro.rules.options import Option
from retro.rules.players import COMPUTER, HUMAN
from retro.ui import widgets
from retro.ui.widgets import Button, centre_text, right_text
from vga import FONT_8X14, FONT_8X16, Rect

Item = TypeVar("Item")


def _row(n: int) -> Rect:
    """Return where a button of the left column lies."""
    return Rect.sized(8, 103 + 24 * n, 136, 23)


class MenuItem(Enum):
    """A command of the main menu, with its button and the hint that shows while the pointer is on it."""

    NEW_GAME = "New Game", "N", _row(0), "Begin on the chosen map, with these options and players."
    RESUME = "Resume", "M", _row(1), "Back to the game."
    SAVE = "Save", "S", _row(2), "Write the game to the chosen slot."
    RESTORE = "Restore", "R", _row(3), "Go on with the game in the chosen slot."
    AUTOSAVES = "Autosaves", "A", _row(4), "Games that were broken off, and games by mail."
    EDIT_MAP = "Edit Map", "E", _row(5), "Change the chosen map. It is saved as USER."
    EDIT_UNITS = "Unit Figures", "U", _row(6), "Change the units' figures, for new games."
    EDIT_TERRAIN = "Terrain", "T", _row(7), "Change the terrain's costs and defence, for new games."
    GUIDED = "First Battle", "F", _row(8), "A short game that teaches you step by step."
    HELP = "Help", "H", _row(9)._replace(right=74), "The aim, a turn, and the keys."
    QUIT = "Quit", "Q", _row(9)._replace(left=77), "Leave Board Warfare."
    NEXT_MAP = "Next Map", "X", Rect.sized(452, 320, 89, 23), "Choose the next map of the list."
    RANDOM_MAP = "Random", "D", Rect.sized(543, 320, 89, 23), "Make a new map. The last one is kept as RANDOM."
    COPY_USER = "Copy User", "C", Rect.sized(452, 345, 180, 23), "Keep the map USER under a name of its own."

    def __init__(self, label: str, key: str, rect: Rect, hint: str) -> None:
        self.button = Button(label, key, rect)
        self.hint = hint


class OptionText(NamedTuple):
    """An option's label in the menu, and its hint."""

    label: str
    hint: str


OPTIONS = {
    options.SKILL: OptionText("Skill", "The size of the armies. From good up, the computer's is the larger."),
    options.SIGHT: OptionText("Line of sight", "Full hides unseen enemies. Partial leaves them on the small map."),
    options.SIGHT_RULE: OptionText("Sight rule", "Standard: some terrain blocks sight. Alternative: each hex dims it."),
    options.ZOC: OptionText("Zones of control", "A unit stops beside an enemy. Loose lets tanks slip past the others."),
    options.CLIMATE: OptionText("Climate", "Climate and season decide the chances of bad weather."),
    options.SEASON: OptionText("Season", "With all, the season changes every 7 turns."),
    options.AIRCRAFT: OptionText("Aircraft", "Fighters, bombers and transports can be bought."),
    options.PASSWORDS: OptionText("Passwords", "Two people play by mail, each with a password."),
    options.SPEED: OptionText("Speed", "The pace of units, and how long messages stay."),
    options.MONUMENTS: OptionText("Monuments", "Flags and monuments mark where units fought and fell."),
    options.GRID: OptionText("Hex grid", "Lines between the hexes."),
    options.SILENT: OptionText("Sound", "The sounds of battle."),
}
PLAYER_HINTS = {
    HUMAN: "A person plays this colour.",
    COMPUTER: "The computer's usual play. Click again for its easy and hard levels.",
    f"{COMPUTER}:easy": "Easy: a keen beginner, fond of tanks and slow to take cities.",
    f"{COMPUTER}:hard": "Hard: it foresees your reply, sets traps and races you for the cities.",
}
OPTION_RECTS = {option: Rect.sized(154, 103 + 20 * n, 288, 19) for n, option in enumerate(OPTIONS)}
SEAT_RECTS = {team: Rect.sized(452, 363 + 29 * team, 180, 26) for team in TEAMS}
SLOTS_IN_A_COLUMN = 4
SLOT_RECTS = {
    slot: Rect.sized(9 + 218 * (n // SLOTS_IN_A_COLUMN), 368 + 20 * (n % SLOTS_IN_A_COLUMN), 214, 18)
    for n, slot in enumerate(NUMBERS)
}

_BANNER, _NOTE = Rect.sized(0, 0, 640, 80), Rect.sized(8, 454, 624, 21)
_PREVIEW, _MAPS = Rect.sized(452, 104, 180, 120), Rect.sized(452, 229, 180, 86)
_HEADINGS = ((8, 86, "GAME"), (154, 86, "OPTIONS"), (452, 86, "MAP"), (8, 349, "SAVED GAMES"), (452, 374, "PLAYERS"))


def rects(layout: Layout, on_page: Mapping[Item, Rect]) -> dict[Item, Rect]:
    """Return where the options, the seats or the slots lie on a screen."""
    return {item: layout.place(rect) for item, rect in on_page.items()}


def map_rects(layout: Layout, maps: MapList) -> dict[MapEntry, Rect]:
    """Return where the chosen map and its neighbours are listed."""
    area = layout.place(_MAPS)
    pitch = 19 if layout.is_large else 14
    count = area.height // pitch
    first = max(0, min(len(maps.entries) - count, maps.entries.index(maps.chosen) - count // 2))
    shown = maps.entries[first : first + count]
    return {entry: Rect.sized(area.left, area.top + pitch * n, area.width, pitch) for n, entry in enumerate(shown)}


def draw(
    context: Context, preview: View | None, buttons: Sequence[Button], players: Sequence[str], slots: Slots
) -> None:
    """Draw all of the menu but its note. `preview` shows the chosen map, if that can be read."""
    screen, layout = context.screen, context.layout
    screen.clear(theme.DARK_GREY)
    _draw_banner(context, preview)
    for left, top, heading in _HEADINGS:
        screen.text(layout.scale(left), layout.scale(top + 16) - 16, heading, theme.SAND)
    widgets.draw_buttons(screen, buttons, theme.STYLE)
    for team, rect in rects(layout, SEAT_RECTS).items():
        screen.bar(rect, theme.TEAM_COLOURS[team])
        widgets.bevel(screen, rect, theme.WHITE, theme.BLACK)
        centre_text(screen, rect, f"{TEAM_NAMES[team]}: {players[team - 1]}", theme.WHITE)
    for option, rect in rects(layout, OPTION_RECTS).items():
        well(screen, rect.inset(1))
        left_text(screen, rect, 8, OPTIONS[option].label, theme.WHITE)
        right_text(
            screen, rect.right - 8, rect.top + (rect.height - 15) // 2, value_text(context, option), theme.YELLOW
        )
    _draw_slots(context, slots)
    _draw_maps(context, preview)


def draw_note(context: Context, note: str, is_warning: bool) -> None:
    """Draw the line at the bottom of the menu, on red if it is a warning."""
    area = context.layout.place(_NOTE)
    well(context.screen, area, theme.DARK_RED if is_warning else theme.BLACK)
    centre_text(context.screen, area, note, theme.WHITE)


def _draw_banner(context: Context, preview: View | None) -> None:
    """Draw the game's name on a strip of the chosen map, around its largest city."""
    screen, layout = context.screen, context.layout
    banner, geometry = layout.place(_BANNER), layout.geometry
    if preview:
        x, y = geometry.centre(max(score.cities(preview.terrain), key=len, default=(0,))[0])
        left = max(geometry.step, min(geometry.map_width - banner.width - geometry.hex_width, x - layout.scale(70)))
        top = max(geometry.hex_height, min(geometry.map_height - banner.height, y - banner.height // 2))
        unlabelled = replace(preview, art=replace(preview.art, labels=()))
        screen.put_image(0, 0, context.painter.scene(unlabelled, left, top, banner.width, banner.height))
    plate, scale = layout.place(_BANNER.centred(360, 68)), 5 if layout.is_large else 3
    screen.bar(plate.moved(3, 3), theme.BLACK)
    team_bar(screen, layout, plate, TEAMS[0])
    screen.rectangle(plate.inset(2), theme.SAND)
    title = "BOARD WARFARE"
    left = plate.left + (plate.width - 8 * scale * len(title)) // 2
    screen.text(left, plate.top + 4, title, theme.YELLOW, scale=scale, shadow=theme.BLACK)
    credit = "After the game by Mike Cozart, 1994-2007"
    centre_text(screen, plate._replace(top=plate.top + 14 * scale), credit, theme.WHITE, layout.font)
    screen.bar(Rect.sized(0, banner.height, banner.width, 2), theme.SAND)


def _draw_slots(context: Context, slots: Slots) -> None:
    screen, layout = context.screen, context.layout
    for slot, rect in rects(layout, SLOT_RECTS).items():
        is_chosen = slot == context.slot
        well(screen, rect, theme.WHITE if is_chosen else theme.LIGHT_GREY)
        left_text(screen, rect, 4, str(slot), theme.RED if is_chosen else theme.DARK_BLUE)
        if text := slots.description(slot):
            left_text(
                screen, rect, 19, widgets.fit(text, (rect.width - 22) // 8), theme.RED if is_chosen else theme.BLACK
            )
        else:
            left_text(screen, rect, 19, "empty", theme.GREY)


def _draw_maps(context: Context, preview: View | None) -> None:
    screen, layout, maps = context.screen, context.layout, context.maps
    area = layout.place(_PREVIEW)
    well(screen, area)
    if preview:
        master = area.centred(layout.master.width, layout.master.height)
        screen.put_image(master.left, master.top, context.painter.master_map(preview))
    well(screen, layout.place(_MAPS), theme.LIGHT_GREY)
    position = f"{maps.entries.index(maps.chosen) + 1} of {len(maps.entries)}"
    right_text(screen, area.right, layout.scale(102) - 16, position, theme.LIGHT_GREY)
    for entry, rect in map_rects(layout, maps).items():
        is_chosen = entry == maps.chosen
        screen.bar(rect, theme.WHITE if is_chosen else theme.LIGHT_GREY)
        font = FONT_8X16 if layout.is_large else FONT_8X14
        top = rect.top + (rect.height - font.height) // 2
        screen.text(rect.left + 8, top, widgets.fit(entry.title, 21), theme.RED if is_chosen else theme.BLACK, font)


def value_text(context: Context, option: Option) -> str:
    """Return an option's value as a menu shows it."""
    value = context.preferences[option]
    if not isinstance(value, bool):
        return str(value)
    # The menu calls this option Sound.
    is_on = not value if option is options.SILENT else value
    return "on" if is_on else "off"
