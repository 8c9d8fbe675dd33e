"""The battle display (WG-47)."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from games.wargame import look
from games.wargame.rules.events import Battle, Shot
from games.wargame.rules.state import STATS
from games.wargame.rules.view import View
from games.wargame.screens import art, map_view, sounds
from games.wargame.screens.layout import MAIN
from retro.machine.pc import PC
from retro.ui.pace import Pictures
from retro.ui.sprites import CLEAR
from retro.ui.widgets import right_text
from vga import FONT_8X8, Rect

_HORIZON = 35
_RECOIL = 3
_OPENING_FRAMES, _SHOT_FRAMES, _FLASH_FRAMES, _BLAST_FRAMES = 30, 5, 6, 14


class _Combatant(NamedTuple):
    """One unit of a battle: its side, and its position in that side's line-up."""

    attacking: bool
    number: int


def _shooter_and_target(shot: Shot) -> tuple[_Combatant, _Combatant]:
    return _Combatant(shot.by_attacker, shot.shooter), _Combatant(not shot.by_attacker, shot.target)


class BattleDisplay:
    """Shows one battle in the main display, with the attacker on the left."""

    def __init__(self, pc: PC, battle: Battle, view: View) -> None:
        self._pc = pc
        self._battle = battle
        sides = ((True, battle.attackers), (False, battle.defenders))
        self._units = {_Combatant(attacking, n): unit for attacking, units in sides for n, unit in enumerate(units)}
        self._hits: Counter[_Combatant] = Counter()
        art.landscape(pc.screen, MAIN, _HORIZON)
        map_view.draw_locator(pc.screen, view, battle.zone)
        self._background = pc.screen.get_image(MAIN)

    def fight(self) -> Pictures:
        """Animate the battle shot by shot."""
        self._draw()
        yield _OPENING_FRAMES
        for shot in self._battle.shots:
            shooter, target = _shooter_and_target(shot)
            self._pc.speaker.play(sounds.SHOTS[self._units[shooter].kind])
            self._draw(recoiling=shooter)
            self._draw_tracer(shooter, target)
            yield _SHOT_FRAMES
            self._draw(flashing=target)
            yield _FLASH_FRAMES
            self._hits[target] += 1
            if not self._strength(target):
                self._pc.speaker.play(sounds.BLAST)
                self._draw()
                art.put_centred(self._pc.screen, *self._position(target), art.sprite("blast", look.WHITE, 3))
                yield _BLAST_FRAMES

    def end(self) -> str:
        """Draw the survivors, and return both sides' losses in words."""
        self._hits = Counter(_shooter_and_target(shot)[1] for shot in self._battle.shots)
        self._draw()
        lost = Counter(combatant.attacking for combatant in self._units if not self._strength(combatant))
        sides = ((self._battle.attacker, True), (self._battle.defender, False))
        return "\n".join(
            f"{art.name_of(seat)} lost {lost[side]} of {sum(combatant.attacking == side for combatant in self._units)}."
            for seat, side in sides
        )

    def _strength(self, combatant: _Combatant) -> int:
        return self._units[combatant].strength - self._hits[combatant]

    def _position(self, combatant: _Combatant) -> tuple[int, int]:
        """Return where a unit stands on the screen: four to a rank, and the first rank in front."""
        attacking, n = combatant
        rank, file = divmod(n, 4)
        files = min(4, sum(other.attacking == attacking for other in self._units) - 4 * rank)
        away = 44 + 40 * rank + 2 * file
        return MAIN.centre[0] + (-away if attacking else away), MAIN.top + _HORIZON + 15 * (5 - files) + 30 * file

    def _draw(self, recoiling: _Combatant | None = None, flashing: _Combatant | None = None) -> None:
        screen, battle = self._pc.screen, self._battle
        screen.put_image(MAIN.left, MAIN.top, self._background)
        attacker, defender = battle.attacker, battle.defender
        screen.text(MAIN.left + 4, MAIN.top + 2, art.name_of(attacker), art.colour_of(attacker), FONT_8X8)
        right_text(screen, MAIN.right - 3, MAIN.top + 2, art.name_of(defender), art.colour_of(defender), FONT_8X8)
        for combatant, unit in self._units.items():
            x, y = self._position(combatant)
            forwards = 1 if combatant.attacking else -1
            if not self._strength(combatant):
                art.put_centred(screen, x, y + 6, art.sprite("wreck", look.WHITE, 2))
                continue
            picture = art.sprite(unit.kind, art.colour_of(unit.owner), 2)[:, ::forwards]
            if combatant == flashing:
                picture = np.where(picture == CLEAR, CLEAR, look.FLASH).astype(np.uint8)
            recoil = _RECOIL if combatant == recoiling else 0
            art.put_centred(screen, x - forwards * recoil, y, picture)
            full_strength = STATS[unit.kind].strength
            gauge = Rect.sized(x - 3 * full_strength // 2, y + 13, 3 * full_strength + 1, 4)
            screen.bar(gauge, look.BLACK)
            for point in range(self._strength(combatant)):
                screen.bar(Rect.sized(gauge.left + 1 + 3 * point, gauge.top + 1, 2, 2), look.WHITE)

    def _draw_tracer(self, shooter: _Combatant, target: _Combatant) -> None:
        x, y = self._position(shooter)
        muzzle = x + (17 if shooter.attacking else -17), y - 3
        self._pc.screen.line(muzzle, self._position(target), look.WHITE, 0xF0F0)
        art.put_centred(self._pc.screen, *muzzle, art.sprite("blast", look.WHITE))
