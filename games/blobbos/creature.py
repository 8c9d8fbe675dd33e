"""One living blobbo: where it is, how it is squashed, and what it is saying. Time is in ticks."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from formats.blobbos import Blobbo, Traits
from games.blobbos import voice
from games.blobbos.voice import Word

TICK = 3
"""Frames."""
LEFT, RIGHT, GROUND, FRONT, CEILING = 28, 611, 202, 430, 48
"""Where feet can be. The ground starts at the y of the manual's samples, and runs towards the viewer (BL-7)."""
GROWN, NEWBORN = 16, 9
_HOP = ((0, 1), (0, 2), (7, -2), (13, -1), (16, -1), (16, 0), (13, 0), (7, -1), (0, 2), (0, 1), (0, 0))
_FLIGHT = range(2, 9)
_LANDING = (3, 2, 0, -1, 0, 1, 0)


class Pose(NamedTuple):
    x: int
    y: int
    lift: int = 0
    squash: int = 0
    """Wide and flat above 0, tall and thin below."""


def on_ground(x: int, y: int) -> tuple[int, int]:
    return max(LEFT, min(RIGHT, x)), max(GROUND, min(FRONT, y))


class Creature:
    def __init__(self, record: Blobbo, size: int = GROWN) -> None:
        self.record = record
        """What the file gets. Wandering leaves it alone, so its place is where the blobbo lives (BL-6)."""
        self.traits = Traits.of(record.genome)
        self.size = size
        self.pose = Pose(*self.home)
        self.facing = 0
        self.blinking = False
        self.words: Sequence[Word] = ()
        self.mouth: deque[int] = deque()
        """How far it is open in each tick that is left of the speech."""
        self.moves: deque[Pose] = deque()
        self.next_hop = self.next_blink = self.loving = 0
        if record.y < GROUND:
            self.fall(GROUND - max(CEILING, record.y))

    @property
    def home(self) -> tuple[int, int]:
        return on_ground(int(self.record.x), self.record.y)

    @property
    def name(self) -> str:
        return voice.spelt(self.traits.words[-1]).capitalize()

    @property
    def busy(self) -> bool:
        return bool(self.moves or self.mouth or self.loving)

    @property
    def goal(self) -> Pose:
        return self.moves[-1] if self.moves else self.pose

    def tailor(self, genome: bytes) -> None:
        self.record, self.traits = self.record._replace(genome=genome), Traits.of(genome)

    def settle(self, x: int, y: int) -> None:
        x, y = on_ground(x, y)
        self.record = self.record._replace(x=x, y=y)

    def hop(self, to_x: int, to_y: int) -> None:
        x, y = self.goal[:2]
        for n, (lift, squash) in enumerate(_HOP):
            done = max(0, min(len(_FLIGHT), n + 1 - _FLIGHT.start))
            place = x + (to_x - x) * done // len(_FLIGHT), y + (to_y - y) * done // len(_FLIGHT)
            self.moves.append(Pose(*place, lift, squash))

    def fall(self, height: int) -> None:
        """On to its home."""
        (x, y), speed = self.home, 0
        self.pose = Pose(x, y, height, -1)
        self.moves.clear()
        while (height := height - (speed := speed + 3)) > 0:
            self.moves.append(Pose(x, y, height, -2))
        self.moves.extend(Pose(x, y, 0, squash) for squash in _LANDING)

    def say(self, words: Sequence[Word]) -> None:
        syllable, gap = (1, 2, 2)[: voice.SYLLABLE_FRAMES // TICK], (0,) * (voice.GAP_FRAMES // TICK)
        self.words = words
        self.mouth = deque([*(wide for word in words for wide in syllable * len(word) + gap), *gap * 5])

    def tick(self) -> None:
        if self.moves:
            self.pose = self.moves.popleft()
        if self.mouth:
            self.mouth.popleft()
        self.loving = max(0, self.loving - 1)
