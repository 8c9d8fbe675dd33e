"""How the main menu looks, and where its parts lie (BW-120, BW-121)."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.boardwarfare import options
from games.boardwarfare.art import look
from games.boardwarfare.art.geometry import HEX_WIDTH, MAP_HEIGHT, MAP_WIDTH, centre
from games.boardwarfare.rules import score
from games.boardwarfare.rules.state import TEAM_NAMES, TEAMS, View
from games.boardwarfare.screens.menu import slots
from games.boardwarfare.ui.context import Context, well
from games.boardwarfare.ui.map_list import Entry, MapList
from retro.rules.options import Option
from retro.rules.players import COMPUTER, HUMAN
from retro.ui import widgets
from retro.ui.widgets import Button, centre_text, right_text
from vga import FONT_8X8, Rect

OPTIONS = {
    options.SKILL: ("Skill", "The size of the armies. From good up, the computer's is the larger."),
    options.SIGHT: ("Line of sight", "Full hides unseen enemies. Partial leaves them on the small map."),
    options.SIGHT_RULE: ("Sight rule", "Standard: some terrain blocks sight. Alternative: each hex dims it."),
    options.ZOC: ("Zones of control", "A unit stops beside an enemy. Loose lets tanks slip past the others."),
    options.CLIMATE: ("Climate", "Climate and season decide the chances of bad weather."),
    options.SEASON: ("Season", "With all, the season changes every 7 turns."),
    options.AIRCRAFT: ("Aircraft", "Fighters, bombers and transports can be bought."),
    options.PASSWORDS: ("Passwords", "Two people play by mail, each with a password."),
    options.SPEED: ("Speed", "The pace of units, and how long messages stay."),
    options.MONUMENTS: ("Monuments", "Flags and monuments mark where units fought and fell."),
    options.GRID: ("Hex grid", "Lines between the hexes."),
    options.SILENT: ("Sound", "The sounds of battle."),
}
PLAYERS = {
    HUMAN: "A person plays this colour.",
    COMPUTER: "The computer's usual play. Click again for its easy and hard levels.",
    f"{COMPUTER}:easy": "Easy: a keen beginner, fond of tanks and slow to take cities.",
    f"{COMPUTER}:hard": "Hard: it foresees your reply, sets traps and races you for the cities.",
}
_COMMANDS = (
    ("New Game", "N", "Begin on the chosen map, with these options and players."),
    ("Resume", "M", "Back to the game."),
    ("Save", "S", "Write the game to the chosen slot."),
    ("Restore", "R", "Go on with the game in the chosen slot."),
    ("Autosaves", "A", "Games that were broken off, and games by mail."),
    ("Edit Map", "E", "Change the chosen map. It is saved as USER."),
    ("Unit Figures", "U", "Change the units' figures, for new games."),
    ("Terrain", "T", "Change the terrain's costs and defence, for new games."),
    ("Help", "H", "The aim, a turn, and the keys."),
    ("Quit", "Q", "Leave Board Warfare."),
)
HINTS = {
    Button(label, key, Rect.sized(8, 103 + 24 * n, 136, 23)): hint for n, (label, key, hint) in enumerate(_COMMANDS)
} | {
    Button("Next Map", "X", Rect.sized(452, 320, 89, 23)): "Choose the next map of the list.",
    Button("Random", "D", Rect.sized(543, 320, 89, 23)): "Make a new map. The last one is kept as RANDOM.",
    Button("Copy User", "C", Rect.sized(452, 345, 180, 23)): "Keep the map USER under a name of its own.",
}
ROWS = {option: Rect.sized(154, 103 + 20 * n, 288, 19) for n, option in enumerate(OPTIONS)}
SEATS = {team: Rect.sized(452, 363 + 29 * team, 180, 26) for team in TEAMS}
SLOTS = {n: Rect.sized(9 + 218 * ((n - 1) // 4), 368 + 20 * ((n - 1) % 4), 214, 18) for n in slots.NUMBERS}

_BANNER, _NOTE = Rect.sized(0, 0, 640, 80), Rect.sized(8, 454, 624, 21)
_PREVIEW, _MAPS = Rect.sized(452, 104, 180, 120), Rect.sized(452, 229, 180, 86)
_HEADINGS = ((8, 86, "GAME"), (154, 86, "OPTIONS"), (452, 86, "MAP"), (8, 349, "SAVED GAMES"), (452, 374, "PLAYERS"))
_LISTED = 5


def map_rows(maps: MapList) -> dict[Entry, Rect]:
    """The chosen map, and its neighbours in the list."""
    first = max(0, min(len(maps.entries) - _LISTED, maps.entries.index(maps.chosen) - _LISTED // 2))
    shown = maps.entries[first : first + _LISTED]
    return {entry: Rect.sized(_MAPS.left, _MAPS.top + 17 * n, _MAPS.width, 17) for n, entry in enumerate(shown)}


def draw(
    context: Context, view: View | None, buttons: Sequence[Button], players: Sequence[str], saved: slots.Slots
) -> None:
    screen, maps = context.screen, context.maps
    screen.clear(look.DARK_GREY)
    _draw_banner(context, view)
    for left, top, heading in _HEADINGS:
        screen.text(left, top, heading, look.SAND)
    widgets.draw_buttons(screen, buttons, look.STYLE)
    for team, seat in SEATS.items():
        screen.bar(seat, look.TEAM_COLOURS[team])
        widgets.bevel(screen, seat, look.WHITE, look.BLACK)
        centre_text(screen, seat, f"{TEAM_NAMES[team]}: {players[team - 1]}", look.WHITE)
    for option, row in ROWS.items():
        well(screen, row.inset(1))
        screen.text(row.left + 8, row.top + 2, OPTIONS[option][0], look.WHITE)
        right_text(screen, row.right - 8, row.top + 2, _value(context, option), look.YELLOW)
    for n, row in SLOTS.items():
        chosen, text = n == context.slot, saved.description(n)
        well(screen, row, look.WHITE if chosen else look.LIGHT_GREY)
        screen.text(row.left + 4, row.top + 1, str(n), look.RED if chosen else look.DARK_BLUE)
        ink = look.GREY if not text else look.RED if chosen else look.BLACK
        screen.text(row.left + 19, row.top + 1, widgets.fit(text or "empty", 24), ink)
    well(screen, _PREVIEW)
    if view:
        screen.put_image(_PREVIEW.left, _PREVIEW.top, context.painter.master_map(view))
    well(screen, _MAPS, look.LIGHT_GREY)
    place = f"{maps.entries.index(maps.chosen) + 1} of {len(maps.entries)}"
    right_text(screen, _PREVIEW.right, 86, place, look.LIGHT_GREY)
    for entry, row in map_rows(maps).items():
        chosen = entry == maps.chosen
        screen.bar(row, look.WHITE if chosen else look.LIGHT_GREY)
        screen.text(row.left + 8, row.top + 1, widgets.fit(entry.title, 21), look.RED if chosen else look.BLACK)


def draw_note(context: Context, note: str, warning: bool) -> None:
    well(context.screen, _NOTE, look.DARK_RED if warning else look.BLACK)
    centre_text(context.screen, _NOTE, note, look.WHITE)


def _draw_banner(context: Context, view: View | None) -> None:
    screen = context.screen
    if view:
        x, y = centre(max(score.cities(view.terrain), key=len, default=(0,))[0])
        left, top = max(0, min(MAP_WIDTH - 640 - HEX_WIDTH, x - 70)), max(0, min(MAP_HEIGHT - _BANNER.height, y - 40))
        unlabelled = replace(view, art=replace(view.art, labels=()))
        screen.put_image(0, 0, context.painter.scene(unlabelled, left, top, 640, _BANNER.height))
    plate = _BANNER.centred(360, 68)
    screen.bar(plate.moved(3, 3), look.BLACK)
    screen.bar(plate, look.DARK_BLUE)
    screen.rectangle(plate.inset(2), look.SAND)
    screen.text(plate.left + 24, plate.top + 4, "BOARD WARFARE", look.YELLOW, scale=3, shadow=look.BLACK)
    credit = "After the game by Mike Cozart, 1994-2007"
    centre_text(screen, plate._replace(top=plate.top + 42), credit, look.WHITE, FONT_8X8)
    screen.bar(Rect.sized(0, _BANNER.height, 640, 2), look.SAND)


def _value(context: Context, option: Option) -> str:
    value = context.preferences[option]
    return ("on" if value != (option is options.SILENT) else "off") if isinstance(value, bool) else str(value)
