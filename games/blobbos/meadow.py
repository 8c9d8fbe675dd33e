"""Life in the world: blobbos wander, meet, are carried and breed (BL-7, BL-8). It knows no screen."""

from collections.abc import Callable, Iterable, Sequence

from formats.blobbos import MAX_BLOBBOS, Blobbo
from games.blobbos import genome
from games.blobbos.creature import CEILING, FRONT, GROUND, GROWN, LEFT, NEWBORN, RIGHT, Creature, Pose, on_ground
from games.blobbos.voice import Word
from retro.rules.dice import Dice

CARRIED_LIFT = 12
_ROAM, _STRIDE = (110, 50), (64, 28)
_TOUCHING, _EARSHOT = (38, 28), (90, 40)
_HOP_LENGTH = 34
_REST, _BLINKS, _CHAT_GAP = 140, 120, 160
_LOVE = 30


class Meadow:
    def __init__(self, records: Iterable[Blobbo], dice: Dice, sound: Callable[[Sequence[Word], int], None]) -> None:
        self.creatures: list[Creature] = []
        self.carried: Creature | None = None
        self.now = 0
        self._dice = dice
        self._sound = sound
        self._next_chat = 0
        self._answering: Creature | None = None
        """It says a word as soon as all is quiet."""
        for record in records:
            self._add(Creature(record))

    @property
    def records(self) -> tuple[Blobbo, ...]:
        return tuple(creature.record for creature in self.creatures)

    @property
    def full(self) -> bool:
        return len(self.creatures) >= MAX_BLOBBOS

    @property
    def lull(self) -> int:
        """The ticks until anything next changes."""
        if self._answering or any(creature.busy for creature in self.creatures):
            return 1
        due = min((min(each.next_hop, each.next_blink) for each in self.creatures), default=self.now + _REST)
        return max(1, due - self.now)

    def advance(self, ticks: int) -> None:
        """By no more than the `lull`."""
        self.now += ticks
        for creature in self.creatures:
            if creature.busy:
                self._move(creature)
            if creature.next_blink <= self.now:
                creature.blinking = not creature.blinking
                creature.next_blink = self.now + (3 if creature.blinking else 30 + self._dice.below(_BLINKS))
            if creature.next_hop <= self.now:
                creature.next_hop = self.now + 50 + self._dice.below(_REST)
                if not creature.busy and creature not in (self.carried, self._answering):
                    self._wander(creature)
        if self._answering and not any(creature.mouth or creature.loving for creature in self.creatures):
            self.speak(self._answering, [self._dice.choice(self._answering.traits.words)])

    def speak(self, speaker: Creature, words: Sequence[Word] = ()) -> None:
        """All its words, unless some are given. There is one loudspeaker, so the others fall silent."""
        for creature in self.creatures:
            creature.mouth.clear()
        speaker.say(words or speaker.traits.words)
        self._answering, self._next_chat = None, self.now + _CHAT_GAP
        self._sound(speaker.words, speaker.traits.pitch)

    def carry(self, creature: Creature, x: int, y: int) -> None:
        """Hold it with its feet there."""
        y = max(CEILING, min(FRONT - CARRIED_LIFT, y))
        below = on_ground(x, y + CARRIED_LIFT)
        creature.moves.clear()
        self.carried, creature.pose, creature.facing = creature, Pose(*below, below[1] - y, -2), 0

    def mate(self) -> Creature | None:
        """The one that the carried blobbo is held against."""
        return self._nearest(self.carried, self.carried.pose, _TOUCHING) if self.carried else None

    def put_down(self) -> Creature | None:
        """The baby, if there is one."""
        creature, mate, self.carried = self.carried, self.mate(), None
        if creature is None:
            return None
        if mate is None or self.full:
            creature.settle(*creature.pose[:2])
            creature.fall(creature.pose.lift)
            return None
        x, y = mate.pose[:2]
        side = 1 if x < LEFT + 52 or (creature.pose.x > x and x <= RIGHT - 52) else -1
        creature.settle(x + 52 * side, y)
        creature.fall(creature.pose.lift)
        mate.moves.clear()
        mate.hop(x, y)
        creature.facing, mate.facing = -side, side
        creature.loving = mate.loving = _LOVE
        genes = genome.cross(creature.record.genome, mate.record.genome, self._dice)
        baby = self._add(Creature(Blobbo(*on_ground(x + 26 * side, y + 24), genes), NEWBORN))
        baby.fall(40)
        self._answering, self._next_chat = baby, self.now + _CHAT_GAP
        return baby

    def invite(self) -> Creature | None:
        """A stranger falls from the sky, if there is room."""
        if self.full:
            return None
        x, y = LEFT + self._dice.below(RIGHT - LEFT), GROUND + self._dice.below(FRONT - GROUND)
        creature = self._add(Creature(Blobbo(x, y, genome.stranger(self._dice))))
        creature.fall(y)
        return creature

    def set_free(self, creature: Creature) -> None:
        self.creatures.remove(creature)
        self._answering = None

    def _add(self, creature: Creature) -> Creature:
        creature.next_hop = self.now + 30 + self._dice.below(_REST)
        creature.next_blink = self.now + 10 + self._dice.below(_BLINKS)
        self.creatures.append(creature)
        return creature

    def _move(self, creature: Creature) -> None:
        landing = len(creature.moves) == 1
        creature.tick()
        if landing and self.now >= self._next_chat and (other := self._nearest(creature, creature.pose, _EARSHOT)):
            creature.facing = 1 if other.pose.x > creature.pose.x else -1
            other.facing = -creature.facing
            self.speak(creature, [self._dice.choice(creature.traits.words)])
            self._answering = other

    def _wander(self, creature: Creature) -> None:
        x, y = creature.pose[:2]
        creature.size = min(GROWN, creature.size + 1)
        for _ in range(3):
            to_x, to_y = on_ground(
                *(
                    max(home - roam, min(home + roam, now - stride + self._dice.below(2 * stride + 1)))
                    for now, home, roam, stride in zip((x, y), creature.home, _ROAM, _STRIDE, strict=True)
                )
            )
            if not self._nearest(creature, Pose(to_x, to_y), _TOUCHING):
                break
        hops = abs(to_x - x) // _HOP_LENGTH + 1
        creature.facing = (to_x > x) - (to_x < x)
        for n in range(1, hops + 1):
            creature.hop(x + (to_x - x) * n // hops, y + (to_y - y) * n // hops)

    def _nearest(self, creature: Creature, place: Pose, reach: tuple[int, int]) -> Creature | None:
        x, y = place.x, place.y - place.lift
        near = [
            other
            for other in self.creatures
            if abs(other.pose.x - x) <= reach[0]
            and abs(other.pose.y - y) <= reach[1]
            and other not in (creature, self.carried)
        ]
        return min(near, key=lambda other: abs(other.pose.x - x) + abs(other.pose.y - y), default=None)
