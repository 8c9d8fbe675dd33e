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
_MAX_PATCHES = 8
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


class Actor(NamedTuple):
    """How one blobbo shows. `signs` is all that this depends on, and `box` holds its parts."""

    signs: object
    shadow: Placed
    body: Placed
    hearts: list[Placed]
    box: Rect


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

    def touches(self, patch: Rect) -> bool:
        return not self.rect.within(patch).empty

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
        self._actors: dict[Creature, Actor] = {}
        """From the back to the front."""
        self._scene: list[Placed] = []
        self._bubble: Bubble | None = None

    def at(self, x: int, y: int) -> Creature | None:
        """The foremost blobbo that shows there."""
        for creature, actor in reversed(self._actors.items()):
            left, top, right, bottom, sprite = actor.body
            if left <= x <= right and top <= y <= min(bottom, AREA.bottom) and sprite.ink[y - top, x - left]:
                return creature
        return None

    def show(self, chosen: Creature | None) -> None:
        creatures, screen = self._meadow.creatures, self._pc.screen
        genomes = [creature.record.genome for creature in creatures]
        if fresh := genomes != self._genomes:
            self._genomes = genomes
            self._tables = colours.share_out(self._pc.adapter.dac, [creature.traits for creature in creatures])
        old_bubble = self._bubble
        changed = self._compose(chosen)
        if old_bubble and old_bubble != self._bubble:
            changed.append(old_bubble.rect)
        patches = [AREA] if fresh or len(changed) > _MAX_PATCHES else changed
        # Every patch is painted whole from the same scene, so their order cannot matter.
        for patch in patches:
            self._paint(patch.within(AREA))
        if (bubble := self._bubble) and (bubble != old_bubble or any(map(bubble.touches, patches))):
            with screen.viewport(AREA):
                bubble.draw(screen)

    def _compose(self, chosen: Creature | None) -> list[Rect]:
        """Returns where the scene has changed."""
        meadow, changed = self._meadow, []
        carried, courted = meadow.carried, None if meadow.full else meadow.mate()
        before, self._actors, self._bubble = self._actors, {}, None
        cast = zip(meadow.creatures, self._tables, strict=True)
        for creature, table in sorted(cast, key=lambda pair: (pair[0] is carried, pair[0].pose.y)):
            mouth = creature.mouth[0] if creature.mouth else int(creature is carried)
            roles = creature is chosen, creature is courted, creature is carried
            face = creature.size, creature.facing, creature.blinking, creature.loving, mouth
            signs = creature.pose, face, roles, creature.traits.pattern, table
            actor = old = before.pop(creature, None)
            if actor is None or actor.signs != signs:
                actor = _actor(signs, creature, table, mouth, *roles[:2])
                changed.append(_around(actor.box, (old or actor).box))
            self._actors[creature] = actor
            if creature.mouth:
                self._bubble = Bubble.over(creature, actor.body)
        actors = self._actors.values()
        self._scene = [each.shadow for each in actors] + [each.body for each in actors]
        self._scene += [heart for each in actors for heart in each.hearts]
        return changed + [gone.box for gone in before.values()]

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


def _actor(signs: object, creature: Creature, table: bytes, mouth: int, chosen: bool, courted: bool) -> Actor:
    (x, y, lift, squash), loving = creature.pose, creature.loving
    shut = creature.blinking or loving > 0
    look = Look(creature.traits.pattern, creature.size, squash or -(mouth == 2), creature.facing, shut, mouth)
    body = Placed.standing(figure.blobbo(look, table), x, y - lift)
    shadow = Placed.standing(figure.shadow(max(8, 25 * creature.size // 16 - lift // 3), chosen), x, y + 6)
    hearts = [Placed.standing(figure.heart(), x, y - (82 - loving if loving else 58))] if loving or courted else []
    return Actor(signs, shadow, body, hearts, _around(shadow, body, *hearts))


def _around(*parts: Placed | Rect) -> Rect:
    lefts, tops, rights, bottoms, *_ = zip(*parts, strict=False)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))
