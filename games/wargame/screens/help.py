"""The rules and the clicks, on three pages."""

from games.wargame.rules.state import STATS, ZONE_INCOME, ZONE_SLOTS
from retro.ui.popups import Popups

_TABLE = "\n".join(
    f"{kind} {unit.name:<16}{unit.cost or '-':>2}{unit.attack:>4}{unit.defence:>4}{unit.strength:>4}"
    for kind, unit in STATS.items()
)
_PAGES = {
    "How to play": f"""\
MOVE: click a zone of yours, a troop button, then a zone next to it. The right button sends the next unit at once. \
To enter a foreign zone is to attack it.

Click Done, and battles are fought.

RECRUIT: each zone pays {ZONE_INCOME} credit, while you hold your capital (the star). \
Pick a zone and buy units.""",
    "The units": f"""\
{"$":>20} Att Def Str
{_TABLE}

Att and Def are shots in a battle, and each shot takes 1 strength. A flies home after it. D never moves. \
A zone holds {ZONE_SLOTS} units.""",
    "Marks and buttons": """\
.  unmoved     -  moved
*  in battle   << fleeing
Violet is the only way for a unit.

Defend makes a zone fight its invaders in your own turn too.

Save works just after TURNS LEFT.

Click the message box for the title screen, to load or start anew.""",
}


async def show(popups: Popups) -> None:
    for n, (title, text) in enumerate(_PAGES.items(), 1):
        choices = [("More", "M")] * (n < len(_PAGES)) + [("Close", "C")]
        if await popups.choose(title, text, choices) == len(choices) - 1:
            return
