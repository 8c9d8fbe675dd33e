"""Shows the meadow, and repaints only where it differs from the last time."""

from typing import NamedTuple

import numpy as np

from games.blobbos import voice
from games.blobbos.creature import Creature
from games.blobbos.meadow import Meadow
from games.blobbos.screens import backdrop, colours, figure
from games.blobbos.screens.colours import INK, WHITE
from games.blobbos.screens.figure import Look, Sprite
from retro.machine.pc import PC
from vga import Canvas, Rect

AREA = Rect.sized(0, 0, backdrop.WIDTH, backdrop.HEIGHT)
_MOST_PATCHES = 16
"""With more, it is quicker to paint everything once."""
_TAIL = 9


class Placed(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int
    sprite: Sprite

    @classmethod
    def standing(cls, sprite: Sprite, x: int, y: int) -> "Placed":
        left = x - sprite.width // 2
        return cls(left, y - sprite.height + 1, left + sprite.width - 1, y, sprite)


class Bubble(NamedTuple):
    box: Rect
    lines: tuple[str, ...]
    tip: int

    @classmethod
    def over(cls, creature: Creature, body: Placed) -> "Bubble":
        lines = tuple(voice.spelt(word) for word in creature.words)
        width, height = 8 * max(map(len, lines)) + 20, 16 * len(lines) + 10
        left = max(2, min(AREA.right - 1 - width, creature.pose.x - width // 2))
        top = creature.pose.y - creature.pose.lift - 48 * creature.size // 16 - _TAIL - height
        return cls(Rect.sized(left, max(2, top), width, height), lines, (body.left + body.right) // 2)

    @property
    def rect(self) -> Rect:
        return self.box._replace(bottom=self.box.bottom + _TAIL)

    def draw(self, screen: Canvas) -> None:
        box = self.box
        for rect, colour in ((box, INK), (box.inset(1), WHITE)):
            for side, down in ((0, 4), (1, 2), (2, 1), (4, 0)):
                screen.bar(Rect(rect.left + side, rect.top + down, rect.right - side, rect.bottom - down), colour)
        tail = [(self.tip - 3, box.bottom), (self.tip - 2, box.bottom + _TAIL), (self.tip + 7, box.bottom)]
        screen.fill_polygon(tail, WHITE, outline=INK)
        screen.bar(Rect(self.tip - 2, box.bottom, self.tip + 6, box.bottom), WHITE)
        for n, line in enumerate(self.lines):
            screen.text(box.centre[0] - 4 * len(line), box.top + 5 + 16 * n, line, INK)


class Stage:
    def __init__(self, pc: PC, meadow: Meadow) -> None:
        self._pc = pc
        self._meadow = meadow
        self._genomes: list[bytes] | None = None
        self._tables: list[bytes] = []
        self._scene: list[Placed] = []
        self._bodies: list[tuple[Placed, Creature]] = []
        self._bubble: Bubble | None = None

    def at(self, x: int, y: int) -> Creature | None:
        """The foremost blobbo that shows there."""
        for (left, top, right, bottom, sprite), creature in reversed(self._bodies):
            if left <= x <= right and top <= y <= min(bottom, AREA.bottom) and sprite.ink[y - top, x - left]:
                return creature
        return None

    def show(self, chosen: Creature | None) -> None:
        creatures, screen = self._meadow.creatures, self._pc.screen
        genomes = [creature.record.genome for creature in creatures]
        if fresh := genomes != self._genomes:
            self._genomes = genomes
            self._tables = colours.share_out(self._pc.adapter.dac, [creature.traits for creature in creatures])
        before, old_bubble = self._scene, self._bubble
        self._compose(chosen)
        changed = [placed[:4] for placed in set(before).symmetric_difference(self._scene)]
        if old_bubble and old_bubble != self._bubble:
            changed.append(old_bubble.rect)
        # Every patch is painted whole from the same scene, so their order cannot matter.
        for patch in [AREA] if fresh or len(changed) > _MOST_PATCHES else changed:
            self._paint(Rect(*patch).within(AREA))
        if self._bubble and (fresh or changed or old_bubble != self._bubble):
            with screen.viewport(AREA):
                self._bubble.draw(screen)

    def _compose(self, chosen: Creature | None) -> None:
        meadow, mate = self._meadow, self._meadow.mate()
        shadows, hearts, self._bodies, self._bubble = [], [], [], None
        cast = zip(meadow.creatures, self._tables, strict=True)
        for creature, table in sorted(cast, key=lambda pair: (pair[0] is meadow.carried, pair[0].pose.y)):
            x, y, lift, squash = creature.pose
            mouth = creature.mouth[0] if creature.mouth else int(creature is meadow.carried)
            shut = creature.blinking or creature.loving > 0
            look = Look(creature.traits.pattern, creature.size, squash or -(mouth == 2), creature.facing, shut, mouth)
            body = Placed.standing(figure.blobbo(look, table), x, y - lift)
            self._bodies.append((body, creature))
            across = max(8, 25 * creature.size // 16 - lift // 3)
            shadows.append(Placed.standing(figure.shadow(across, creature is chosen), x, y + 6))
            if creature.loving or (creature is mate and not meadow.full):
                hearts.append(Placed.standing(figure.heart(), x, y - (82 - creature.loving if creature.loving else 58)))
            if creature.mouth:
                self._bubble = Bubble.over(creature, body)
        self._scene = shadows + [body for body, _ in self._bodies] + hearts

    def _paint(self, patch: Rect) -> None:
        if patch.empty:
            return
        pixels, (west, north, east, south) = self._pc.screen.pixels, patch
        pixels[patch.slices] = backdrop.landscape()[patch.slices]
        for left, top, right, bottom, sprite in self._scene:
            if left <= east and right >= west and top <= south and bottom >= north:
                x, y, end_x, end_y = max(left, west), max(top, north), min(right, east) + 1, min(bottom, south) + 1
                part = slice(y - top, end_y - top), slice(x - left, end_x - left)
                np.copyto(pixels[y:end_y, x:end_x], sprite.pixels[part], where=sprite.ink[part])
