"""Our tunes for the speaker, as (hertz, frames)."""

from retro.machine.speaker import Note

REFUSAL: list[Note] = [(165, 4), (0, 1), (147, 6)]
ORDER: list[Note] = [(440, 1), (660, 1)]
CREDITS: list[Note] = [(988, 3), (1319, 7)]
TURN: list[Note] = [(392, 4), (0, 1), (392, 2), (523, 7)]
ALARM: list[Note] = [(587, 4), (440, 4)] * 2
SHOTS: dict[str, list[Note]] = {
    "G": [(900, 1), (0, 1), (800, 1)],
    "T": [(260, 1), (170, 1), (110, 2)],
    "A": [(1800, 1), (1400, 1), (1000, 1), (700, 1)],
    "D": [(150, 1), (100, 2), (70, 2)],
    "N": [(190, 1), (120, 2), (85, 2)],
}
BLAST: list[Note] = [(hertz, 1) for hertz in (140, 60, 190, 70, 110, 50, 85, 45, 60, 38)]
CONQUEST: list[Note] = [(523, 4), (659, 4), (784, 9)]
FANFARE: list[Note] = [(523, 8), (0, 1), (523, 4), (698, 12), (659, 4), (698, 4), (880, 8), (1047, 24)]
