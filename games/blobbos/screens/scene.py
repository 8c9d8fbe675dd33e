"""Draws the meadow, repainting only where it differs from the last time."""

from typing import NamedTuple

from games.blobbos import voice
from games.blobbos.creature import Creature
from games.blobbos.meadow import Meadow
from games.blobbos.screens import backdrop, colours, sprites
from games.blobbos.screens.colours import INK, WHITE
from games.blobbos.screens.sprites import Appearance, Sprite
from retro.machine.pc import PC
from vga import Canvas, Rect

AREA = Rect.sized(0, 0, backdrop.WIDTH, backdrop.HEIGHT)
_MAX_PATCHES = 8
"""With more changed rectangles than this, it is quicker to paint everything once."""
_TAIL = 9


class Placed(NamedTuple):
    """A sprite and its rectangle on the screen."""

    left: int
    top: int
    right: int
    bottom: int
    sprite: Sprite

    @classmethod
    def standing(cls, sprite: Sprite, x: int, y: int) -> "Placed":
        """Place a sprite with the middle of its bottom row at x, y."""
        left = x - sprite.width // 2
        return cls(left, y - sprite.height + 1, left + sprite.width - 1, y, sprite)


class SpriteGroup(NamedTuple):
    """The sprites that show one blobbo. `key` is all that they depend on, and `box` encloses them."""

    key: object
    shadow: Placed
    body: Placed
    hearts: list[Placed]
    box: Rect


class Bubble(NamedTuple):
    """A speech bubble. `tip` is the x of its tail."""

    box: Rect
    lines: tuple[str, ...]
    tip: int

    @classmethod
    def over(cls, creature: Creature, body: Placed) -> "Bubble":
        """Return the bubble for what a blobbo is saying, above its body and inside the screen."""
        lines = tuple(voice.spelt(word) for word in creature.words)
        width, height = 8 * max(map(len, lines)) + 20, 16 * len(lines) + 10
        left = max(2, min(AREA.right - 1 - width, creature.pose.x - width // 2))
        top = creature.pose.y - creature.pose.lift - 48 * creature.size // 16 - _TAIL - height
        return cls(Rect.sized(left, max(2, top), width, height), lines, (body.left + body.right) // 2)

    @property
    def rect(self) -> Rect:
        """The rectangle of the bubble with its tail."""
        return self.box._replace(bottom=self.box.bottom + _TAIL)

    def touches(self, patch: Rect) -> bool:
        """Tell whether the bubble overlaps a rectangle."""
        return not self.rect.within(patch).empty

    def draw(self, screen: Canvas) -> None:
        """Draw the bubble and its words."""
        box = self.box
        for rect, colour in ((box, INK), (box.inset(1), WHITE)):
            for side, down in ((0, 4), (1, 2), (2, 1), (4, 0)):
                screen.bar(Rect(rect.left + side, rect.top + down, rect.right - side, rect.bottom - down), colour)
        tail = [(self.tip - 3, box.bottom), (self.tip - 2, box.bottom + _TAIL), (self.tip + 7, box.bottom)]
        screen.fill_polygon(tail, WHITE, outline=INK)
        screen.bar(Rect(self.tip - 2, box.bottom, self.tip + 6, box.bottom), WHITE)
        for n, line in enumerate(self.lines):
            screen.text(box.centre[0] - 4 * len(line), box.top + 5 + 16 * n, line, INK)


class Scene:
    """Draws a meadow, and remembers what is on the screen."""

    def __init__(self, pc: PC, meadow: Meadow) -> None:
        self._pc = pc
        self._meadow = meadow
        self._genomes: list[bytes] | None = None
        self._tables: list[bytes] = []
        self._groups: dict[Creature, SpriteGroup] = {}
        """Each blobbo's sprites, from the back to the front."""
        self._draw_order: list[Placed] = []
        self._bubble: Bubble | None = None

    def at(self, x: int, y: int) -> Creature | None:
        """Return the foremost blobbo that shows at a pixel, if any does."""
        for creature, group in reversed(self._groups.items()):
            left, top, right, bottom, sprite = group.body
            if left <= x <= right and top <= y <= min(bottom, AREA.bottom) and sprite.mask[y - top, x - left]:
                return creature
        return None

    def show(self, chosen: Creature | None) -> None:
        """Bring the screen up to date. The `chosen` blobbo gets a ring."""
        creatures, screen = self._meadow.creatures, self._pc.screen
        genomes = [creature.record.genome for creature in creatures]
        has_new_colours = genomes != self._genomes
        if has_new_colours:
            self._genomes = genomes
            self._tables = colours.share_out(self._pc.adapter.dac, [creature.traits for creature in creatures])
        old_bubble = self._bubble
        changed = self._compose(chosen)
        if old_bubble and old_bubble != self._bubble:
            changed.append(old_bubble.rect)
        patches = [AREA] if has_new_colours or len(changed) > _MAX_PATCHES else changed
        # Every patch is painted whole from the same scene, so their order cannot matter.
        for patch in patches:
            self._paint(patch.within(AREA))
        bubble = self._bubble
        if bubble and (bubble != old_bubble or any(map(bubble.touches, patches))):
            with screen.viewport(AREA):
                bubble.draw(screen)

    def _compose(self, chosen: Creature | None) -> list[Rect]:
        """Work out the sprites to draw, and return the rectangles in which they have changed."""
        meadow = self._meadow
        carried = meadow.carried
        mate = None if meadow.full else meadow.mate()
        before = self._groups
        self._groups = {}
        self._bubble = None
        changed = []
        with_tables = zip(meadow.creatures, self._tables, strict=True)
        for creature, table in sorted(with_tables, key=lambda pair: (pair[0] is carried, pair[0].pose.y)):
            mouth = 0
            if creature.mouth:
                mouth = creature.mouth[0]
            elif creature is carried:
                mouth = 1
            roles = creature is chosen, creature is mate, creature is carried
            face = creature.size, creature.facing, creature.blinking, creature.heart_ticks, mouth
            key = creature.pose, face, roles, creature.traits.pattern, table
            group = old = before.pop(creature, None)
            if group is None or group.key != key:
                group = _sprite_group(key, creature, table, mouth, creature is chosen, creature is mate)
                changed.append(_around(group.box, old.box) if old else group.box)
            self._groups[creature] = group
            if creature.mouth:
                self._bubble = Bubble.over(creature, group.body)
        groups = self._groups.values()
        self._draw_order = [each.shadow for each in groups] + [each.body for each in groups]
        self._draw_order += [heart for each in groups for heart in each.hearts]
        return changed + [gone.box for gone in before.values()]

    def _paint(self, patch: Rect) -> None:
        """Repaint a rectangle: the landscape, and then every sprite that overlaps it."""
        if patch.empty:
            return
        screen = self._pc.screen
        west, north, east, south = patch
        with screen.viewport(patch):
            screen.put_image(-west, -north, backdrop.landscape())
            for left, top, right, bottom, sprite in self._draw_order:
                if left <= east and right >= west and top <= south and bottom >= north:
                    screen.put_masked(left - west, top - north, sprite.pixels, sprite.mask)


def _sprite_group(
    key: object, creature: Creature, table: bytes, mouth: int, is_chosen: bool, is_mate: bool
) -> SpriteGroup:
    """Make and place the sprites of one blobbo."""
    x, y, lift, squash = creature.pose
    if squash == 0 and mouth == 2:
        squash = -1  # It stretches as it opens its mouth wide.
    eyes_shut = creature.blinking or creature.heart_ticks > 0
    appearance = Appearance(creature.traits.pattern, creature.size, squash, creature.facing, eyes_shut, mouth)
    body = Placed.standing(sprites.blobbo(appearance, table), x, y - lift)
    shadow = Placed.standing(sprites.shadow(max(8, 25 * creature.size // 16 - lift // 3), is_chosen), x, y + 6)
    hearts = []
    if creature.heart_ticks:
        hearts.append(Placed.standing(sprites.heart(), x, y - 82 + creature.heart_ticks))
    elif is_mate:
        hearts.append(Placed.standing(sprites.heart(), x, y - 58))
    return SpriteGroup(key, shadow, body, hearts, _around(shadow, body, *hearts))


def _around(*parts: Placed | Rect) -> Rect:
    """Return the smallest rectangle that encloses some others."""
    lefts, tops, rights, bottoms, *_ = zip(*parts, strict=False)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))
