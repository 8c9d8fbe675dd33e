"""What plays a seat: a person, a computer player, the random one, or a user's bot.

Saves and recordings name each seat's player by a label, such as "computer:hard". It need not be installed here.
"""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import Any, Generic, Protocol, TypeVar

from retro.rules.dice import Dice
from retro.rules.game import Action, View

HUMAN, COMPUTER, RANDOM = "human", "computer", "random"
BOT = "bot"
"""Begins the label of a user's bot, as in "bot:mybot.py"."""
RECORDED = "recorded"
"""The label of a seat whose actions a replay supplies."""

_Seen = TypeVar("_Seen", contravariant=True)
_Chosen = TypeVar("_Chosen", covariant=True)

Breathe = Callable[[], None]
"""Called now and then during long thought, so that the window stays alive. It takes no frames."""


class SeatKind(Enum):
    """What a player's label stands for."""

    PERSON = auto()
    COMPUTER = auto()
    """One of a game's own computer players, at any level."""
    OTHER = auto()
    """The random player, a bot, a replay, or a label that is not known here."""


def seat_kind(label: str) -> SeatKind:
    """Return the kind of player that a label stands for."""
    if label == HUMAN:
        return SeatKind.PERSON
    return SeatKind.COMPUTER if label.partition(":")[0] == COMPUTER else SeatKind.OTHER


def is_bot(label: str) -> bool:
    """Tell whether a label is that of a user's bot."""
    return label.startswith(f"{BOT}:")


def level_of(label: str) -> str:
    """Return a computer player's level, such as "hard". It is "" for the usual level and for any other player."""
    return label.partition(":")[2] if seat_kind(label) is SeatKind.COMPUTER else ""


class Player(Protocol[_Seen, _Chosen]):
    """Answers for a seat that is not a person's."""

    def choose(self, view: _Seen, breathe: Breathe) -> _Chosen:
        """Return the action to take, given only the seat's view."""


AnyPlayer = Player[Any, Any]


def do_nothing() -> None:
    """Serve as the `Breathe` when there is no window."""


class RandomPlayer(Generic[View, Action]):
    """Takes any legal action. It picks the verb first, or among thousands of placements it would never end a phase."""

    def __init__(self, legal_by_verb: Callable[[View], Mapping[str, Sequence[Action]]], dice: Dice) -> None:
        self.legal_by_verb = legal_by_verb
        self.dice = dice

    def choose(self, view: View, breathe: Breathe) -> Action:
        """Return a legal action at random."""
        groups = [group for group in self.legal_by_verb(view).values() if group]
        return self.dice.choice(self.dice.choice(groups))


class StandalonePlayer:
    """A computer player for use outside a match, as `retro.player` returns it."""

    def __init__(self, game: str, label: str, player: AnyPlayer) -> None:
        self._game, self._label, self._player = game, label, player

    def __repr__(self) -> str:
        return f"<{self._label} player of {self._game}>"

    def choose(self, view: Any, breathe: Breathe = do_nothing) -> Any:
        """Return its action for the view of the seat to move."""
        return self._player.choose(view, breathe)
