"""unit Scores: the best gunners, in a text file with the shots and the name on each line."""

from typing import NamedTuple

from retro.dos import Crt

# const
FILE = "BEST.TXT"
PLACES = 5
NAME_LENGTH = 12


# type
class Score(NamedTuple):
    """A win. The fewer shots, the better."""

    shots: int
    name: str

    def __str__(self) -> str:
        return f"{self.name:<{NAME_LENGTH}} {self.shots:3} shots"


def load_scores(crt: Crt) -> list[Score]:
    """Read the table, passing over any line that is no score."""
    scores = []
    for line in crt.read_lines(FILE) or []:
        shots, _, name = line.strip().partition(" ")
        if shots.isdecimal():
            scores.append(Score(int(shots), name[:NAME_LENGTH]))
    return scores[:PLACES]


def is_good_enough(crt: Crt, shots: int) -> bool:
    """Tell whether a win with so many shots enters the table."""
    return sum(score.shots <= shots for score in load_scores(crt)) < PLACES


def add_score(crt: Crt, new: Score) -> None:
    """Enter a win in the table, after those that are as good."""
    scores = sorted([*load_scores(crt), new], key=lambda score: score.shots)
    crt.write_lines(FILE, [f"{score.shots} {score.name}" for score in scores[:PLACES]])
