"""The simulation: blobbos wander, meet, are carried and breed (BL-7, BL-8). It knows no screen."""

from collections.abc import Callable, Iterable, Sequence

from formats.blobbos import MAX_BLOBBOS, Blobbo
from games.blobbos import genome
from games.blobbos.creature import CEILING, FRONT, GROUND, GROWN, LEFT, NEWBORN, RIGHT, Creature, Pose, on_ground
from games.blobbos.voice import Word
from retro.rules.dice import Dice

CARRIED_LIFT = 12

# Distances in pixels. A pair is across and down.
_MAX_FROM_HOME = (110, 50)
_MAX_STRIDE = (64, 28)
_TOUCHING = (38, 28)
_EARSHOT = (90, 40)
_HOP_LENGTH = 34
_PARENTS_APART = 52

# Times in ticks.
_MAX_REST = 140
_MAX_BLINK_GAP = 120
_CHAT_GAP = 160
_HEART_TICKS = 30


class Meadow:
    """The world and all its blobbos. It calls `sound` with the words and pitch whenever one speaks."""

    def __init__(self, records: Iterable[Blobbo], dice: Dice, sound: Callable[[Sequence[Word], int], None]) -> None:
        self.creatures: list[Creature] = []
        self.carried: Creature | None = None
        self.now = 0
        self._dice = dice
        self._sound = sound
        self._next_chat = 0
        self._answering: Creature | None = None
        """The blobbo that will say a word as soon as all is quiet."""
        for record in records:
            self._add(Creature(record))

    @property
    def records(self) -> tuple[Blobbo, ...]:
        """Every blobbo as the file stores it."""
        return tuple(creature.record for creature in self.creatures)

    @property
    def full(self) -> bool:
        """True if there is no room for another blobbo."""
        return len(self.creatures) >= MAX_BLOBBOS

    @property
    def idle_ticks(self) -> int:
        """The number of ticks until anything next changes."""
        if self._answering or any(creature.busy for creature in self.creatures):
            return 1
        due = min((min(each.next_hop, each.next_blink) for each in self.creatures), default=self.now + _MAX_REST)
        return max(1, due - self.now)

    def advance(self, ticks: int) -> None:
        """Let time pass, by no more ticks than `idle_ticks`."""
        self.now += ticks
        for creature in self.creatures:
            if creature.busy:
                self._move(creature)
            if creature.next_blink <= self.now:
                creature.blinking = not creature.blinking
                if creature.blinking:
                    creature.next_blink = self.now + 3
                else:
                    creature.next_blink = self.now + 30 + self._dice.below(_MAX_BLINK_GAP)
            if creature.next_hop <= self.now:
                creature.next_hop = self.now + 50 + self._dice.below(_MAX_REST)
                if not creature.busy and creature not in (self.carried, self._answering):
                    self._wander(creature)
        if self._answering and not any(creature.mouth or creature.heart_ticks for creature in self.creatures):
            self.speak(self._answering, [self._dice.choice(self._answering.traits.words)])

    def speak(self, speaker: Creature, words: Sequence[Word] = ()) -> None:
        """Make a blobbo say some words, or all its own. There is one loudspeaker, so the others fall silent."""
        for creature in self.creatures:
            creature.mouth.clear()
        speaker.say(words or speaker.traits.words)
        self._answering = None
        self._next_chat = self.now + _CHAT_GAP
        self._sound(speaker.words, speaker.traits.pitch)

    def carry(self, creature: Creature, x: int, y: int) -> None:
        """Hold a blobbo in the air, with its feet at x, y."""
        y = max(CEILING, min(FRONT - CARRIED_LIFT, y))
        below = on_ground(x, y + CARRIED_LIFT)
        creature.moves.clear()
        creature.pose = Pose(*below, lift=below[1] - y, squash=-2)
        creature.facing = 0
        self.carried = creature

    def mate(self) -> Creature | None:
        """Return the blobbo that the carried one is held against, if there is one."""
        return self._nearest(self.carried, self.carried.pose, _TOUCHING) if self.carried else None

    def put_down(self) -> Creature | None:
        """Put the carried blobbo down. If it is held against another, return their baby."""
        creature = self.carried
        if creature is None:
            return None
        mate = self.mate()
        self.carried = None
        if mate is None or self.full:
            creature.move_home(*creature.pose[:2])
            creature.fall(creature.pose.lift)
            return None
        return self._breed(creature, mate)

    def _breed(self, creature: Creature, mate: Creature) -> Creature:
        """Land a blobbo beside its mate, and drop their baby between them."""
        x, y = mate.pose[:2]
        has_room_left, has_room_right = x >= LEFT + _PARENTS_APART, x <= RIGHT - _PARENTS_APART
        side = 1 if not has_room_left or (creature.pose.x > x and has_room_right) else -1
        creature.move_home(x + _PARENTS_APART * side, y)
        creature.fall(creature.pose.lift)
        mate.moves.clear()
        mate.hop(x, y)
        creature.facing, mate.facing = -side, side
        creature.heart_ticks = mate.heart_ticks = _HEART_TICKS
        genes = genome.cross(creature.record.genome, mate.record.genome, self._dice)
        home = on_ground(x + _PARENTS_APART // 2 * side, y + 24)
        baby = self._add(Creature(Blobbo(*home, genes), NEWBORN))
        baby.fall(40)
        self._answering = baby
        self._next_chat = self.now + _CHAT_GAP
        return baby

    def add_random(self) -> Creature | None:
        """Drop a random blobbo from the sky and return it, or return None if the world is full."""
        if self.full:
            return None
        x, y = LEFT + self._dice.below(RIGHT - LEFT), GROUND + self._dice.below(FRONT - GROUND)
        creature = self._add(Creature(Blobbo(x, y, genome.random_genome(self._dice))))
        creature.fall(y)
        return creature

    def set_free(self, creature: Creature) -> None:
        """Take a blobbo out of the world."""
        self.creatures.remove(creature)
        self._answering = None

    def _add(self, creature: Creature) -> Creature:
        creature.next_hop = self.now + 30 + self._dice.below(_MAX_REST)
        creature.next_blink = self.now + 10 + self._dice.below(_MAX_BLINK_GAP)
        self.creatures.append(creature)
        return creature

    def _move(self, creature: Creature) -> None:
        """Animate a blobbo by a tick. If it lands near another, the two exchange a word."""
        is_landing = len(creature.moves) == 1
        creature.tick()
        if not is_landing or self.now < self._next_chat:
            return
        if other := self._nearest(creature, creature.pose, _EARSHOT):
            creature.facing = 1 if other.pose.x > creature.pose.x else -1
            other.facing = -creature.facing
            self.speak(creature, [self._dice.choice(creature.traits.words)])
            self._answering = other

    def _wander(self, creature: Creature) -> None:
        """Queue hops to a place nearby, which is a free one if three tries find that. A baby grows."""
        x, y = creature.pose[:2]
        creature.size = min(GROWN, creature.size + 1)
        for _ in range(3):
            to_x, to_y = on_ground(self._stride(creature, 0), self._stride(creature, 1))
            if not self._nearest(creature, Pose(to_x, to_y), _TOUCHING):
                break
        hops = abs(to_x - x) // _HOP_LENGTH + 1
        if to_x == x:
            creature.facing = 0
        else:
            creature.facing = 1 if to_x > x else -1
        for n in range(1, hops + 1):
            creature.hop(x + (to_x - x) * n // hops, y + (to_y - y) * n // hops)

    def _stride(self, creature: Creature, axis: int) -> int:
        """Return a random x (axis 0) or y (axis 1) within a stride of a blobbo, and not too far from its home."""
        home, limit, stride = creature.home[axis], _MAX_FROM_HOME[axis], _MAX_STRIDE[axis]
        wanted = creature.pose[axis] - stride + self._dice.below(2 * stride + 1)
        return max(home - limit, min(home + limit, wanted))

    def _nearest(self, creature: Creature, place: Pose, reach: tuple[int, int]) -> Creature | None:
        """Return the blobbo nearest to a place and within reach of it, other than `creature` and the carried one."""
        x, y = place.x, place.y - place.lift
        near = [
            other
            for other in self.creatures
            if abs(other.pose.x - x) <= reach[0]
            and abs(other.pose.y - y) <= reach[1]
            and other not in (creature, self.carried)
        ]
        return min(near, key=lambda other: abs(other.pose.x - x) + abs(other.pose.y - y), default=None)
