"""The game menu as WAR GAME has it: the name of its save, and its help pages."""

from games.wargame.rules.state import STATS, ZONE_INCOME, ZONE_SLOTS
from retro.rules.options import has_aids
from retro.sdk.game_menu import GameMenu, listed_controls
from retro.sdk.session import Session
from retro.ui.help import HelpPage, show_help
from retro.ui.popups import Popups

SAVE_NAME, SAVE_SUFFIX = "WAR_GAME", ".GAM"

_UNIT_TABLE = "\n".join(
    f"{kind} {stats.name:<16}{stats.cost or '-':>2}{stats.attack:>4}{stats.defence:>4}{stats.strength:>4}"
    for kind, stats in STATS.items()
)
_ON_SAVING = "\n\nSave works just after TURNS LEFT."
_HELP = (
    HelpPage(
        "How to play",
        "MOVE: click a zone of yours, a troop button, then a zone next to it. "
        "To enter a foreign zone is to attack it.\n\n"
        "Click Done, and battles are fought.\n\n"
        f"RECRUIT: each zone pays {ZONE_INCOME} credit, while you hold your capital (the star). "
        "Pick a zone and buy units.",
    ),
    HelpPage(
        "The units",
        f"{'$':>20} Att Def Str\n{_UNIT_TABLE}\n\n"
        "Att and Def are shots in a battle, and each shot takes 1 strength. A flies home after it. D never moves. "
        f"A zone holds {ZONE_SLOTS} units.",
    ),
    HelpPage(
        "Marks and buttons",
        ".  unmoved     -  moved\n"
        "*  in battle   << fleeing\n"
        "Violet is the only way for a unit.\n\n"
        "Defend makes a zone fight its invaders in your own turn too." + _ON_SAVING,
    ),
)
_AIDS_PAGE = HelpPage(
    "Quick orders",
    "Map puts the whole map in play.\n\n"
    "Drag from a zone to its neighbour, or use All, to send all its units.\n\n"
    "A right click on a zone sends one unit there, or buys again there.\n\n"
    "Next finds units that can move.\n\n"
    "Click a line of the report under the map, or of the Log, to go there.",
)
_AID_CONTROLS = ("Drag a zone", "Right click", "All, price", "N, M")
"""The lines of the port's controls that `controls=original` leaves out."""
_JOINED_CONTROLS = {"Message box": None, "S, F2, Q": ("Q", "Quit")}


def game_menu(session: Session, popups: Popups) -> GameMenu:
    """Return the menu that loads, shows the help and quits, on the title screen and in play."""
    pages, controls = [*_HELP, _AIDS_PAGE], listed_controls(session, _JOINED_CONTROLS)
    if not has_aids(session.launch.options):
        pages, controls = [*_HELP], [control for control in controls if control[0] not in _AID_CONTROLS]
    if session.is_joined:
        pages = [page._replace(text=page.text.removesuffix(_ON_SAVING)) for page in pages]
    return GameMenu(session, popups, lambda: show_help(popups, pages, controls), SAVE_SUFFIX)
