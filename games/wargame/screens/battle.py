"""The battle display (WG-47)."""

from collections import Counter

import numpy as np

from games.wargame import look
from games.wargame.rules.events import Battle, Shot
from games.wargame.rules.state import STATS
from games.wargame.screens import art, sounds
from games.wargame.screens.layout import MAIN
from retro.machine.pc import PC
from retro.ui.pace import Pictures
from retro.ui.sprites import CLEAR
from retro.ui.widgets import right_text
from vga import FONT_8X8, Rect

_HORIZON = 35
_RECOIL = 3
_OPENING_FRAMES, _SHOT_FRAMES, _FLASH_FRAMES, _BLAST_FRAMES = 30, 5, 6, 14

_Place = tuple[bool, int]
"""Whether among the attackers, and where in that line-up."""


def _sides(shot: Shot) -> tuple[_Place, _Place]:
    return (shot.by_attacker, shot.shooter), (not shot.by_attacker, shot.target)


class Field:
    def __init__(self, pc: PC, battle: Battle) -> None:
        self._pc = pc
        self._battle = battle
        sides = ((True, battle.attackers), (False, battle.defenders))
        self._units = {(attacking, n): unit for attacking, units in sides for n, unit in enumerate(units)}
        self._hits: Counter[_Place] = Counter()
        art.landscape(pc.screen, MAIN, _HORIZON)
        self._ground = pc.screen.get_image(MAIN)

    def fight(self) -> Pictures:
        self._draw()
        yield _OPENING_FRAMES
        for shot in self._battle.shots:
            shooter, target = _sides(shot)
            self._pc.speaker.play(sounds.SHOTS[self._units[shooter].kind])
            self._draw(recoiling=shooter)
            self._tracer(shooter, target)
            yield _SHOT_FRAMES
            self._draw(flashing=target)
            yield _FLASH_FRAMES
            self._hits[target] += 1
            if not self._strength(target):
                self._pc.speaker.play(sounds.BLAST)
                self._draw()
                art.put(self._pc.screen, *self._spot(target), art.sprite("blast", look.WHITE, 3))
                yield _BLAST_FRAMES

    def end(self) -> str:
        """Draw who is left, and tell the losses."""
        self._hits = Counter(_sides(shot)[1] for shot in self._battle.shots)
        self._draw()
        lost = Counter(place[0] for place in self._units if not self._strength(place))
        sides = ((self._battle.attacker, True), (self._battle.defender, False))
        return "\n".join(
            f"{art.name_of(seat)} lost {lost[side]} of {sum(place[0] == side for place in self._units)}."
            for seat, side in sides
        )

    def _strength(self, place: _Place) -> int:
        return self._units[place].strength - self._hits[place]

    def _spot(self, place: _Place) -> tuple[int, int]:
        """Four to a rank, and the first rank in front."""
        attacking, n = place
        rank, file = divmod(n, 4)
        files = min(4, sum(other[0] == attacking for other in self._units) - 4 * rank)
        away = 44 + 40 * rank + 2 * file
        return MAIN.centre[0] + (-away if attacking else away), MAIN.top + _HORIZON + 15 * (5 - files) + 30 * file

    def _draw(self, recoiling: _Place | None = None, flashing: _Place | None = None) -> None:
        screen, battle = self._pc.screen, self._battle
        screen.put_image(MAIN.left, MAIN.top, self._ground)
        attacker, defender = battle.attacker, battle.defender
        screen.text(MAIN.left + 4, MAIN.top + 2, art.name_of(attacker), art.colour_of(attacker), FONT_8X8)
        right_text(screen, MAIN.right - 3, MAIN.top + 2, art.name_of(defender), art.colour_of(defender), FONT_8X8)
        for place, unit in self._units.items():
            (x, y), forwards = self._spot(place), 1 if place[0] else -1
            if not self._strength(place):
                art.put(screen, x, y + 6, art.sprite("wreck", look.WHITE, 2))
                continue
            picture = art.sprite(unit.kind, art.colour_of(unit.owner), 2)[:, ::forwards]
            if place == flashing:
                picture = np.where(picture == CLEAR, CLEAR, look.FLASH).astype(np.uint8)
            art.put(screen, x - forwards * _RECOIL * (place == recoiling), y, picture)
            most = STATS[unit.kind].strength
            gauge = Rect.sized(x - 3 * most // 2, y + 13, 3 * most + 1, 4)
            screen.bar(gauge, look.BLACK)
            for point in range(self._strength(place)):
                screen.bar(Rect.sized(gauge.left + 1 + 3 * point, gauge.top + 1, 2, 2), look.WHITE)

    def _tracer(self, shooter: _Place, target: _Place) -> None:
        x, y = self._spot(shooter)
        muzzle = x + (17 if shooter[0] else -17), y - 3
        self._pc.screen.line(muzzle, self._spot(target), look.WHITE, 0xF0F0)
        art.put(self._pc.screen, *muzzle, art.sprite("blast", look.WHITE))
