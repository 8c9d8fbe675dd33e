"""The rules and keys on one page."""

from games.stratsys.rules import state as rules
from retro.ui.popups import Popups

_TEXT = f"""\
Destroy every enemy leader (rank 1), and protect your own.

A turn gives {rules.BASE_MP} move points (MP), plus {rules.COMMANDER_MP} for each commander (rank 2).
A step costs {rules.SLOWEST_STEP} less the unit's speed, and twice that off a rough square.
An attack costs {rules.ATTACK_MP} MP, and each unit has {rules.ATTACKS_A_TURN} a turn. One hit destroys.
The chance to hit is attack less defence, out of {rules.DIE}.
A leader can be attacked only from one of the 8 squares around it.

On the map, dots show where a unit can go, the dotted box is its
range, and a cross marks a unit that was just lost.

Click or Tab   select a unit
Cursor keys    move it; Enter when done
A              attack: click a framed enemy, or Tab and Enter
Esc            cancel; so does the right button
S, Q           skip the rest of the turn; quit
Space          hurry the computer's turn
"""


async def show(popups: Popups) -> None:
    await popups.tell("How to play", _TEXT, columns=72)
