"""The rules of Four in a Row, and a computer player."""

import msgspec

from retro.porting import Breathe, Dice, SimpleGame

WIDTH, HEIGHT = 7, 6
SEARCH_DEPTH = 3
WIN = 1000

Hole = tuple[int, int]
Columns = list[list[int]]
"""For each column, the seat of each disc, from the bottom up."""

HOLES = [(x, y) for x in range(WIDTH) for y in range(HEIGHT)]
DIRECTIONS = (1, 0), (0, 1), (1, 1), (1, -1)
LINES = [[(x + n * dx, y + n * dy) for n in range(4)] for x, y in HOLES for dx, dy in DIRECTIONS]
LINES_THROUGH = {hole: [line for line in LINES if hole in line and line[-1] in HOLES] for hole in HOLES}


class State(msgspec.Struct):
    """A position. Nothing in it is secret, so it is each seat's view too."""

    columns: Columns = msgspec.field(default_factory=lambda: [[] for _ in range(WIDTH)])
    to_move: int = 1
    round: int = 1
    winners: tuple[int, ...] | None = None


def column_of(action: str) -> int:
    """Return the column, from 0, that an action such as "drop 4" names."""
    return int(action.split()[1]) - 1


def open_columns(columns: Columns) -> list[int]:
    """List the columns that have room."""
    return [x for x in range(WIDTH) if len(columns[x]) < HEIGHT]


def winning_holes(columns: Columns, x: int) -> list[Hole]:
    """List the holes of every line of four that the top disc of a column completes."""
    seat = columns[x][-1]
    holes = []
    for line in LINES_THROUGH[x, len(columns[x]) - 1]:
        if all(j < len(columns[i]) and columns[i][j] == seat for i, j in line):
            holes += line
    return holes


class FourInARow(SimpleGame[State]):
    """Two seats drop discs in turn, and the first with four in a line wins."""

    name = "fourinarow"
    seat_counts = range(2, 3)
    state_type = State

    @staticmethod
    def legal(view: State) -> list[str]:
        """List a drop for each column that has room."""
        return [f"drop {x + 1}" for x in open_columns(view.columns)]

    def carry_out(self, action: str) -> list[int]:
        """Drop a disc. The one event is its column."""
        state, x = self.state, column_of(action)
        state.columns[x].append(state.to_move)
        if winning_holes(state.columns, x):
            state.winners = (state.to_move,)
        elif not open_columns(state.columns):
            state.winners = ()
        elif state.to_move == 1:
            state.to_move = 2
        else:
            state.to_move = 1
            state.round += 1
        return [x]


def score(columns: Columns, x: int, seat: int, depth: int) -> int:
    """Score a drop: the lines that its hole lies in, less the best reply. A win outweighs all, and sooner more."""
    after = columns.copy()
    after[x] = [*columns[x], seat]
    if winning_holes(after, x):
        return WIN * (depth + 1)
    lines = len(LINES_THROUGH[x, len(after[x]) - 1])
    if depth == 0:
        return lines
    return lines - max((score(after, reply, 3 - seat, depth - 1) for reply in open_columns(after)), default=0)


class Computer:
    """Looks a few drops ahead, and lets its dice choose among equals."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice

    def choose(self, view: State, breathe: Breathe) -> str:
        """Return the drop with the best score."""
        actions = FourInARow.legal(view)
        self.dice.shuffle(actions)
        return max(actions, key=lambda action: score(view.columns, column_of(action), view.to_move, SEARCH_DEPTH))
