"""Our tunes for the speaker, as (hertz, frames) (SG-102)."""

from retro.machine.speaker import Note

REFUSAL: list[Note] = [(196, 7)]
CLICK: list[Note] = [(1200, 1)]
COIN: list[Note] = [(1568, 1), (2093, 2)]
STEP: list[Note] = [(220, 1)]
CRASH: list[Note] = [(hertz, 1) for hertz in (1900, 90, 1300, 70, 800, 110, 55, 80, 45)]
CAPTURE: list[Note] = [(587, 3), (740, 3), (880, 6)]
FANFARE: list[Note] = [(392, 6), (523, 6), (659, 6), (784, 12), (659, 6), (784, 24)]
DIRGE: list[Note] = [(294, 14), (262, 14), (233, 14), (220, 28)]
