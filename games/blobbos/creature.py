"""One living blobbo: where it is, how it is squashed, and what it is saying. Time is in ticks."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from formats.blobbos import Blobbo, Traits
from games.blobbos import voice
from games.blobbos.voice import Word

TICK = 3
"""The frames in one tick of the simulation."""
LEFT, RIGHT, GROUND, FRONT, CEILING = 28, 611, 202, 430, 48
"""The limits for feet. The ground starts at the y of the manual's samples, and runs towards the viewer (BL-7)."""
GROWN, NEWBORN = 16, 9
"""Sizes, in sixteenths of a grown blobbo's."""
_HOP = ((0, 1), (0, 2), (7, -2), (13, -1), (16, -1), (16, 0), (13, 0), (7, -1), (0, 2), (0, 1), (0, 0))
"""The lift and squash in each tick of a hop."""
_FLIGHT = range(2, 9)
"""The ticks of a hop in which the blobbo moves along."""
_LANDING = (3, 2, 0, -1, 0, 1, 0)
"""The squash in each tick after a fall."""
_GRAVITY = 3
_SYLLABLE_MOUTH = (1, 2, 2)[: voice.SYLLABLE_FRAMES // TICK]
_GAP_MOUTH = (0,) * (voice.GAP_FRAMES // TICK)
_GAPS_AFTER_SPEECH = 5


class Pose(NamedTuple):
    """Where a blobbo is in one tick: its place on the ground, its height above that, and its shape."""

    x: int
    y: int
    lift: int = 0
    squash: int = 0
    """Wide and flat above 0, tall and thin below."""


def on_ground(x: int, y: int) -> tuple[int, int]:
    """Return the place on the ground that is nearest to x, y."""
    return max(LEFT, min(RIGHT, x)), max(GROUND, min(FRONT, y))


class Creature:
    """A blobbo in the running world: its record in the file, and its animation."""

    def __init__(self, record: Blobbo, size: int = GROWN) -> None:
        self.record = record
        """What is written to the file. Wandering leaves it alone, so its place is the blobbo's home (BL-6)."""
        self.traits = Traits.of(record.genome)
        self.size = size
        self.pose = Pose(*self.home)
        self.facing = 0
        self.blinking = False
        self.words: Sequence[Word] = ()
        self.mouth: deque[int] = deque()
        """How far it is open in each tick that is left of the speech."""
        self.moves: deque[Pose] = deque()
        self.next_hop = self.next_blink = 0
        self.heart_ticks = 0
        """The ticks for which a heart still shows over it."""
        if record.y < GROUND:
            self.fall(GROUND - max(CEILING, record.y))

    @property
    def home(self) -> tuple[int, int]:
        """The place on the ground that it wanders round."""
        return on_ground(int(self.record.x), self.record.y)

    @property
    def name(self) -> str:
        """Its name, which is its third word."""
        return voice.spelt(self.traits.words[-1]).capitalize()

    @property
    def busy(self) -> bool:
        """True while it is moving, speaking or showing a heart."""
        return bool(self.moves or self.mouth or self.heart_ticks)

    @property
    def goal(self) -> Pose:
        """The pose that it will have when its queued moves are done."""
        return self.moves[-1] if self.moves else self.pose

    def set_genome(self, genome: bytes) -> None:
        """Replace its genome, and with that its looks and voice."""
        self.record = self.record._replace(genome=genome)
        self.traits = Traits.of(genome)

    def move_home(self, x: int, y: int) -> None:
        """Make the nearest place on the ground its home."""
        x, y = on_ground(x, y)
        self.record = self.record._replace(x=x, y=y)

    def hop(self, to_x: int, to_y: int) -> None:
        """Queue one hop, from wherever the moves already queued end."""
        x, y = self.goal[:2]
        for n, (lift, squash) in enumerate(_HOP):
            done = max(0, min(len(_FLIGHT), n + 1 - _FLIGHT.start))
            place = x + (to_x - x) * done // len(_FLIGHT), y + (to_y - y) * done // len(_FLIGHT)
            self.moves.append(Pose(*place, lift, squash))

    def fall(self, height: int) -> None:
        """Drop it from a height on to its home, in place of any queued moves."""
        x, y = self.home
        self.pose = Pose(x, y, height, -1)
        self.moves.clear()
        speed = _GRAVITY
        while height > speed:
            height -= speed
            speed += _GRAVITY
            self.moves.append(Pose(x, y, height, -2))
        self.moves.extend(Pose(x, y, 0, squash) for squash in _LANDING)

    def say(self, words: Sequence[Word]) -> None:
        """Start the movements of the mouth for some words. The sound is the caller's business."""
        self.words = words
        self.mouth = deque()
        for word in words:
            self.mouth.extend(_SYLLABLE_MOUTH * len(word) + _GAP_MOUTH)
        self.mouth.extend(_GAP_MOUTH * _GAPS_AFTER_SPEECH)

    def tick(self) -> None:
        """Advance its animation by one tick."""
        if self.moves:
            self.pose = self.moves.popleft()
        if self.mouth:
            self.mouth.popleft()
        self.heart_ticks = max(0, self.heart_ticks - 1)
