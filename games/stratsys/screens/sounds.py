"""Our tunes for the speaker, as (hertz, frames). The manual says only that attacks and illegal acts sound."""

from retro.machine.speaker import Note

REFUSAL: list[Note] = [(220, 7)]
STEP: list[Note] = [(130, 1)]
SHOT: list[Note] = [(1500 - 150 * n, 1) for n in range(8)]
HIT: list[Note] = [(hertz, 1) for hertz in (180, 70, 240, 90, 150, 60, 200, 55, 120, 50, 100, 45, 80, 40, 60, 35)]
MISS: list[Note] = [(330, 2), (0, 1), (250, 3)]
TURN: list[Note] = [(523, 3), (0, 1), (784, 4)]
VICTORY: list[Note] = [(392, 7), (523, 7), (659, 7), (784, 12), (0, 2), (659, 6), (784, 24)]
DEFEAT: list[Note] = [(392, 12), (370, 12), (349, 12), (330, 30)]
