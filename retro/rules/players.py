"""Players who are not people, and the table that seats them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, Protocol, TypeVar

from retro.rules.dice import Dice
from retro.rules.game import Action, AnyGame, Result, View
from retro.rules.options import UNATTENDED_ROUNDS

HUMAN, COMPUTER, RANDOM = "human", "computer", "random"
RECORDED = "recorded"
"""The name of a seat whose actions a replay supplies."""
MAX_ACTIONS_IN_A_PHASE = 1000

_Seen = TypeVar("_Seen", contravariant=True)
_Chosen = TypeVar("_Chosen", covariant=True)

Breathe = Callable[[], None]
"""Called now and then during long thought, so that the window stays alive. It takes no frames."""


class Player(Protocol[_Seen, _Chosen]):
    def choose(self, view: _Seen, breathe: Breathe) -> _Chosen:
        """Given my view, which action?"""


AnyPlayer = Player[Any, Any]


def hold_breath() -> None:
    """The `Breathe` for when there is no window."""


class RandomPlayer(Generic[View, Action]):
    """Picks a verb, then an action: among thousands of placements it would otherwise never end a phase."""

    def __init__(self, legal_by_verb: Callable[[View], Mapping[str, Sequence[Action]]], dice: Dice) -> None:
        self.legal_by_verb = legal_by_verb
        self.dice = dice

    def choose(self, view: View, breathe: Breathe) -> Action:
        groups = [group for group in self.legal_by_verb(view).values() if group]
        return self.dice.choice(self.dice.choice(groups))


class Table:
    """A game and who plays each seat. `None` is a person, whom the screens ask."""

    def __init__(self, game: AnyGame, players: Sequence[AnyPlayer | None]) -> None:
        self.game = game
        self.players = players
        self.people = [seat for seat, player in enumerate(players, 1) if player is None]
        if not self.people and game.max_rounds is None:
            game.max_rounds = game.round - 1 + UNATTENDED_ROUNDS
        self._phase: tuple[int, int, str] | None = None
        self._actions = 0

    def choose(self, breathe: Breathe = hold_breath) -> Any:
        """The action of the seat to move, which must not be a person's."""
        game = self.game
        phase = (game.round, game.to_move, game.phase)
        self._actions = self._actions + 1 if phase == self._phase else 1
        self._phase = phase
        if self._actions > MAX_ACTIONS_IN_A_PHASE:
            return game.end_of_phase()
        player = self.players[game.to_move - 1]
        assert player is not None
        return player.choose(game.view(game.to_move), breathe)

    def play_out(self) -> Result:
        """Play to the end, with no person at the table and no screens."""
        while (result := self.game.result) is None:
            self.game.apply(self.choose())
        return result
