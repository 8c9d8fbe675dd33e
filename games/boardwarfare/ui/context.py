"""What all screens of one run share, and a few ways of drawing."""

from collections.abc import Sequence

from games.boardwarfare.art import look
from games.boardwarfare.art.painter import Painter
from games.boardwarfare.art.sounds import Sounds
from games.boardwarfare.mail_game import MailGame
from games.boardwarfare.rules.game import BoardWarfare
from games.boardwarfare.rules.state import Unit, View
from games.boardwarfare.ui.map_list import MapList
from games.boardwarfare.ui.preferences import Preferences
from retro.machine.keyboard import Key
from retro.sdk.session import Loaded, Session
from retro.ui import widgets
from retro.ui.controls import Click, Control
from retro.ui.popups import Popups
from retro.ui.sprites import CLEAR
from retro.ui.widgets import Button
from vga import Canvas, Rect

Choice = tuple[str, str]
"""A button's label and key."""


class Context:
    def __init__(self, session: Session, named_a_map: bool = False) -> None:
        self.session = session
        self.screen = session.pc.screen
        self.controls = session.controls
        self.preferences = Preferences(session)
        self.painter = Painter(session)
        self.sounds = Sounds(session)
        self.popups = Popups(session, look.STYLE)
        self.maps = MapList(session, named_a_map)
        self.game: BoardWarfare | None = None
        """What Save would write."""
        self.post: MailGame | None = None
        """Set while that game goes by mail."""
        self.slot = 1
        self.unsaved = False

    def take(self, loaded: Loaded, post: MailGame | None = None) -> Loaded:
        """Before it is raised, for a game that takes the place of the last."""
        self.post, self.unsaved, self.session.secret = post, False, post is not None
        return loaded

    def marker(self, x: int, y: int, unit: Unit, view: View) -> None:
        """With its middle at that pixel."""
        picture = self.painter.marker(unit, view)
        self.screen.sprite(x - picture.shape[1] // 2, y - picture.shape[0] // 2, picture, CLEAR)

    async def any_key(self) -> None:
        while not is_press(await self.controls.next()):
            pass


def is_press(control: Control | None) -> bool:
    return isinstance(control, Key | Click)


def well(screen: Canvas, rect: Rect, colour: int = look.BLACK) -> None:
    widgets.well(screen, rect, colour, look.BLACK, look.GREY)


def spread(area: Rect, choices: Sequence[Choice]) -> list[Button]:
    """Buttons as wide as their labels, from the left."""
    buttons, left = [], area.left + 2
    for label, key in choices:
        buttons.append(Button(label, key, Rect.sized(left, area.top + 2, 8 * len(label) + 14, area.height - 3)))
        left = buttons[-1].rect.right + 3
    return buttons
