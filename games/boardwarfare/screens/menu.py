"""The main menu (BW-20, BW-120, BW-121)."""

from msgspec.structs import replace

from formats.errors import BadFile
from games.boardwarfare import options
from games.boardwarfare.art import look
from games.boardwarfare.art.geometry import MAP_HEIGHT, MAP_WIDTH, centre
from games.boardwarfare.rules import score, sight
from games.boardwarfare.rules.state import TEAM_NAMES, TEAMS, View, Weather
from games.boardwarfare.screens import help
from games.boardwarfare.screens.kit import Kit, is_press, well
from mouse import RIGHT
from retro.rules.game import ONLOOKER
from retro.rules.options import Option
from retro.rules.players import COMPUTER, HUMAN
from retro.toolkit import saving, widgets
from retro.toolkit.controls import Click, Control, Hover, is_key
from retro.toolkit.program import nobody_comes
from retro.toolkit.session import Loaded, Quit
from retro.toolkit.widgets import Button, centre_text, right_text
from vga import FONT_8X8, Rect

_BANNER, _NOTE = Rect.sized(0, 0, 640, 132), Rect.sized(8, 452, 624, 22)
_PREVIEW, _MAPS = Rect.sized(452, 166, 180, 120), Rect.sized(452, 294, 180, 114)
_LISTED = 6
_OPTIONS = {
    options.SKILL: ("Skill", "The size of the armies. From good up, the computer's is the larger."),
    options.SIGHT: ("Line of sight", "Full hides unseen enemies. Partial leaves them on the small map."),
    options.SIGHT_RULE: ("Sight rule", "Standard: some terrain blocks sight. Alternative: each hex dims it."),
    options.ZOC: ("Zones of control", "A unit stops beside an enemy. Loose lets tanks slip past the others."),
    options.CLIMATE: ("Climate", "Climate and season decide the chances of bad weather."),
    options.SEASON: ("Season", "With all, the season changes every 7 turns."),
    options.AIRCRAFT: ("Aircraft", "Fighters, bombers and transports can be bought."),
    options.SPEED: ("Speed", "The pace of units, and how long messages stay."),
    options.MONUMENTS: ("Monuments", "Flags and monuments mark where units fought and fell."),
    options.GRID: ("Hex grid", "Lines between the hexes."),
    options.SILENT: ("Sound", "The sounds of battle."),
}
_ROWS = {option: Rect.sized(180, 166 + 25 * n, 260, 23) for n, option in enumerate(_OPTIONS)}
_SEATS = {team: Rect.sized(8, 354 + 30 * team, 160, 26) for team in TEAMS}
_NEXT_MAP = Button("Next Map", "X", Rect.sized(452, 414, 180, 26))
_LOSING = ("New Game", "Restore", "Quit")


class NewGame(Exception):
    """The menu's answer when one is wanted. The session holds its map and players."""


class Menu:
    def __init__(self, kit: Kit, playing: bool) -> None:
        self._kit, self._session, self._playing = kit, kit.session, playing
        self._players, self._warned = list(kit.session.players), ""
        self._note = kit.painter.replaced or "Click an option to change it. Then choose New Game."
        commands = (("New Game", "N"), ("Resume", "M"), ("Save", "S"), ("Restore", "R"), ("Help", "H"), ("Quit", "Q"))
        self._buttons = [
            Button(label, key, Rect.sized(8, 166 + 31 * n, 160, 27), playing or key not in "MS")
            for n, (label, key) in enumerate(commands)
        ] + [_NEXT_MAP]
        launch, suffix = kit.session.launch, kit.session.port.suffix
        bundled = [name for name in kit.session.pc.disk.bundled.listing() if name.upper().endswith(suffix)]
        self._maps = sorted(bundled if launch.bundled else launch.choices or [kit.session.file])
        self._view = self._preview()

    async def run(self, unattended: bool = False) -> None:
        """Returns to resume the game. Raises `NewGame`, `Loaded` or `Quit`."""
        kit = self._kit
        while True:
            self._draw()
            if trouble := kit.preferences.trouble:
                kit.preferences.trouble, self._note = "", trouble.partition("\n")[0]
                if not unattended:
                    await kit.popups.tell("Options", trouble, 60)
                continue
            if unattended and await nobody_comes(self._session):
                raise NewGame
            unattended = False
            while not is_press(control := await kit.controls.next()):
                self._explain(control)
            button = widgets.chosen(self._buttons, control)
            label = button.label if button else "Help" * is_key(control, "F1")
            if is_key(control, "Enter", "Esc"):
                label = "Resume" if self._playing else "New Game" * is_key(control, "Enter")
            warned, self._warned = self._warned, ""
            if button and not button.enabled:
                self._note = "No game is being played."
            elif label == "Resume":
                return
            elif label in _LOSING and self._playing and kit.unsaved and warned != label:
                self._warned, self._note = label, f"This game is not saved. Choose {label} again to give it up."
            else:
                self._note = ""
                await self._obey(label, control)

    async def _obey(self, label: str, control: Control) -> None:
        kit, session = self._kit, self._session
        if label == "New Game":
            if self._preview():
                session.players = tuple(self._players)
                raise NewGame
        elif label == "Quit":
            raise Quit
        elif label == "Save":
            if name := await saving.save_game(session, kit.popups, "BATTLE"):
                kit.unsaved, self._note = False, f"Saved as {name}."
        elif label == "Restore":
            try:
                await saving.load_game(session, kit.popups)
            except Loaded:
                kit.unsaved = False
                raise
        elif label == "Help":
            await help.show(kit)
        elif label == "Next Map" and self._maps:
            self._choose_map((self._chosen() + 1) % len(self._maps))
        elif isinstance(control, Click):
            self._click(control)

    def _click(self, click: Click) -> None:
        for option, row in _ROWS.items():
            if row.holds(click.x, click.y):
                self._kit.preferences.step(option, -1 if click.button == RIGHT else 1)
                later = self._playing and option in options.RULE_OPTIONS
                self._note = "This counts from the next new game." if later else _OPTIONS[option][1]
        for team, seat in _SEATS.items():
            if seat.holds(click.x, click.y):
                self._players[team - 1] = COMPUTER if self._players[team - 1] == HUMAN else HUMAN
        for n, row in self._map_rows().items():
            if row.holds(click.x, click.y):
                self._choose_map(n)

    def _explain(self, control: Control) -> None:
        for option, row in _ROWS.items():
            if isinstance(control, Hover) and row.holds(*control) and not self._warned:
                self._note = _OPTIONS[option][1]
                self._draw_note()

    def _chosen(self) -> int:
        names, file = [name.upper() for name in self._maps], self._session.file.upper()
        return names.index(file) if file in names else -1

    def _choose_map(self, n: int) -> None:
        self._session.file = self._maps[n]
        self._view = self._preview()

    def _map_rows(self) -> dict[int, Rect]:
        first = max(0, self._chosen()) // _LISTED * _LISTED
        shown = range(first, min(len(self._maps), first + _LISTED))
        return {n: Rect.sized(_MAPS.left, _MAPS.top + 3 + 18 * (n - first), _MAPS.width, 18) for n in shown}

    def _preview(self) -> View | None:
        try:
            view: View = self._session.preview().view(ONLOOKER)
        except BadFile as error:
            self._note = f"{error}."
            return None
        return replace(view, seen=sight.ALL, weather=Weather.FAIR)

    def _draw(self) -> None:
        screen = self._kit.screen
        screen.clear(look.DARK_GREY)
        self._draw_banner()
        for left, top, heading in ((8, 144, "GAME"), (180, 144, "OPTIONS"), (452, 144, "MAP"), (8, 363, "PLAYERS")):
            screen.text(left, top, heading, look.SAND)
        widgets.draw_buttons(screen, self._buttons, look.STYLE)
        for team, seat in _SEATS.items():
            screen.bar(seat, look.TEAM_COLOURS[team])
            widgets.bevel(screen, seat, look.WHITE, look.BLACK)
            centre_text(screen, seat, f"{TEAM_NAMES[team]}: {self._players[team - 1]}", look.WHITE)
        for option, row in _ROWS.items():
            well(screen, row.inset(1))
            screen.text(row.left + 8, row.top + 4, _OPTIONS[option][0], look.WHITE)
            right_text(screen, row.right - 8, row.top + 4, self._value(option), look.YELLOW)
        well(screen, _PREVIEW)
        if self._view:
            screen.put_image(_PREVIEW.left, _PREVIEW.top, self._kit.painter.master_map(self._view))
        well(screen, _MAPS, look.LIGHT_GREY)
        for n, row in self._map_rows().items():
            name = widgets.fit(self._maps[n].rpartition("/")[2].rpartition(".")[0].upper(), 19)
            chosen = n == self._chosen()
            screen.bar(row, look.WHITE if chosen else look.LIGHT_GREY)
            screen.text(row.left + 8, row.top + 1, name, look.RED if chosen else look.BLACK)
        self._draw_note()

    def _draw_banner(self) -> None:
        screen = self._kit.screen
        if view := self._view:
            x, y = centre(max(score.cities(view.terrain), key=len, default=(0,))[0])
            left, top = max(0, min(MAP_WIDTH - 640, x - 70)), max(0, min(MAP_HEIGHT - _BANNER.height, y - 66))
            unlabelled = replace(view, art=replace(view.art, labels=()))
            screen.put_image(0, 0, self._kit.painter.scene(unlabelled, left, top, 640, _BANNER.height))
        plate = _BANNER.centred(360, 88)
        screen.bar(plate.moved(4, 4), look.BLACK)
        screen.bar(plate, look.DARK_BLUE)
        screen.rectangle(plate.inset(2), look.SAND)
        screen.text(plate.left + 24, plate.top + 8, "BOARD WARFARE", look.YELLOW, scale=3, shadow=look.BLACK)
        centre_text(
            screen, plate._replace(top=plate.top + 56), "After the game by Mike Cozart, 1994-2007", look.WHITE, FONT_8X8
        )
        screen.bar(Rect.sized(0, _BANNER.height, 640, 2), look.SAND)

    def _draw_note(self) -> None:
        well(self._kit.screen, _NOTE, look.DARK_RED if self._warned else look.BLACK)
        centre_text(self._kit.screen, _NOTE, self._note, look.WHITE)

    def _value(self, option: Option) -> str:
        value = self._kit.preferences[option]
        return ("on" if value != (option is options.SILENT) else "off") if isinstance(value, bool) else str(value)
