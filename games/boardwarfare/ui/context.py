"""What all screens and editors of one run share."""

from collections.abc import Callable

from formats.boardwarfare import Map
from games.boardwarfare.art import theme
from games.boardwarfare.art.painter import Painter
from games.boardwarfare.art.sounds import Sounds
from games.boardwarfare.mail_game import MailGame
from games.boardwarfare.options import GUIDED, RULE_OPTIONS, SCREEN_OPTIONS, SILENT, SPEED, TURNS
from games.boardwarfare.rules.state import Unit, View
from games.boardwarfare.ui import layout, screenshot
from games.boardwarfare.ui.map_list import MapList
from retro.machine.keyboard import Key
from retro.rules.options import Option, Value
from retro.sdk.preferences import Preferences
from retro.sdk.session import Session
from retro.ui.controls import Click, Control, Hover, is_key
from retro.ui.popups import Popups
from retro.ui.sprites import CLEAR

_KEPT_OPTIONS = [option for option in (*RULE_OPTIONS, *SCREEN_OPTIONS) if option is not TURNS]
_STEP_FRAMES = {"slow": 12, "medium": 6, "fast": 2, "instant": 0}


def is_press(control: Control | None) -> bool:
    """Return whether a control is a key or a click."""
    return isinstance(control, Key | Click)


class Context:
    """The session with its pictures, sounds and options, and what the menu remembers from one visit to the next.

    With `named_a_map`, the file of the launch is a map, and the menu starts with that one chosen.
    """

    def __init__(self, session: Session, named_a_map: bool = False) -> None:
        self.session = session
        self.screen = session.pc.screen
        self.layout = layout.chosen(session.launch.options)
        self.controls = session.controls
        self.preferences = Preferences(session, _KEPT_OPTIONS, {} if session.people else {SPEED.name: "fast"})
        self.painter = Painter(session, self.layout.geometry)
        self.sounds = Sounds(session)
        self.popups = Popups(session, theme.STYLE)
        self.maps = MapList(session, named_a_map)
        self.slot = 1
        """The save slot that is chosen in the menu."""
        self.game_map: Map | None = None
        """The map that the game began with, while there is a game to save."""
        self.mail: MailGame | None = None
        """Set while that game goes by mail."""
        self.unsaved = False
        """Whether that game has changed since it was started, restored or saved."""
        self._switch_speaker()

    @property
    def has_game(self) -> bool:
        """Whether there is a game in play, or a finished turn that has yet to be mailed."""
        return self.game_map is not None

    @property
    def rule_options(self) -> dict[str, Value]:
        """The menu's options for the rules of a new game (BW-121)."""
        chosen = {option.name: self.preferences[option] for option in RULE_OPTIONS if option in _KEPT_OPTIONS}
        return chosen | {GUIDED.name: False}

    @property
    def step_frames(self) -> int:
        """The frames of one step of an animation, at the chosen speed. Every pause is a number of steps (BW-122)."""
        return _STEP_FRAMES[str(self.preferences[SPEED])]

    def step_option(self, option: Option, by: int) -> None:
        """Give an option its next value, or with -1 the one before, and keep it for later runs."""
        self.preferences.step(option, by)
        self._switch_speaker()

    def draw_marker(self, x: int, y: int, unit: Unit, view: View) -> None:
        """Draw a unit's marker with its middle at a pixel."""
        picture = self.painter.marker(unit, view)
        self.screen.sprite(x - picture.shape[1] // 2, y - picture.shape[0] // 2, picture, CLEAR)

    async def next_press(self, on_hover: Callable[[Hover], None] | None = None) -> Key | Click:
        """Wait for a key or a click. Moves of the mouse meanwhile go to `on_hover`."""
        while not isinstance(control := await self.controls.next(), Key | Click):
            if on_hover and isinstance(control, Hover):
                on_hover(control)
        return control

    async def next_press_or_screenshot(self) -> Key | Click:
        """Wait for a key or a click on a page that has no keys of its own. The key p saves the screen meanwhile."""
        while is_key(press := await self.next_press(), "P") and not self.session.is_joined:
            await self.popups.tell("Screen", screenshot.save(self.session.pc))
        return press

    def _switch_speaker(self) -> None:
        self.session.pc.speaker.enabled = not self.preferences[SILENT]
