import msgspec

from retro.porting import SimpleGame

WAYS = (1, 0), (0, 1), (1, 1), (1, -1)
HOLES = [(x, y) for x in range(7) for y in range(6)]
FOURS = [[(x + n * dx, y + n * dy) for n in range(4)] for x, y in HOLES for dx, dy in WAYS]
THROUGH = {hole: [four for four in FOURS if hole in four and four[3] in HOLES] for hole in HOLES}


class State(msgspec.Struct):
    columns: list[list[int]] = msgspec.field(default_factory=lambda: [[] for _ in range(7)])  # seats, from below
    to_move: int = 1
    round: int = 1
    winners: tuple[int, ...] | None = None


def fours(columns, x):
    """The holes of every row of four that the top disc of a column is in."""
    held = [four for four in THROUGH[x, len(columns[x]) - 1] if all(j < len(columns[i]) for i, j in four)]
    return [hole for four in held if all(columns[i][j] == columns[x][-1] for i, j in four) for hole in four]


class FourInARow(SimpleGame):
    name, seat_counts, state_type = "fourinarow", range(2, 3), State

    @staticmethod
    def legal(view):
        return [f"drop {x + 1}" for x in range(7) if len(view.columns[x]) < 6]

    def carry_out(self, action):
        state, x = self.state, int(action[-1]) - 1
        state.columns[x].append(state.to_move)
        if fours(state.columns, x):
            state.winners = (state.to_move,)
        elif not self.legal(state):
            state.winners = ()
        else:
            state.round, state.to_move = state.round + (state.to_move == 2), 3 - state.to_move
        return [x]


def worth(columns, x, seat, depth):
    """A disc is worth the rows that its hole lies in, less the best reply. A win outweighs all, and sooner more."""
    columns = [[*column, seat] if i == x else column for i, column in enumerate(columns)]
    if fours(columns, x):
        return 1000 * (depth + 1)
    replies = [worth(columns, i, 3 - seat, depth - 1) for i in range(7) if depth and len(columns[i]) < 6]
    return len(THROUGH[x, len(columns[x]) - 1]) - max(replies, default=0)


class Computer:
    def __init__(self, dice):
        self.dice = dice

    def choose(self, view, breathe):
        actions = FourInARow.legal(view)
        self.dice.shuffle(actions)
        return max(actions, key=lambda action: worth(view.columns, int(action[-1]) - 1, view.to_move, 3))
