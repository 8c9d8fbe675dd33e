"""Seats a user's bot, and turns whatever it does wrong into a forfeit. `retro.runtime.bot_source` loads one."""

import traceback
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from retro.rules.dice import Dice
from retro.rules.game import AnyGame, IllegalAction
from retro.rules.lazy import joined
from retro.rules.players import Breathe

_SEEDS = 2**32
"""Every library of random numbers takes a seed below this."""
_MAX_QUOTED = 200


class Bot(Protocol):
    """What a user writes. One is made for each seat of each game."""

    def act(self, view: Any, actions: Sequence[Any]) -> object:
        """Return one of the legal actions, or an action's line."""


BotClass = Callable[[int], Bot]
"""Makes a bot from its seed."""


class BotFailed(Exception):
    """Raised when a bot raises, or answers with something that is no action. The message is the cause."""


def shortened(text: str) -> str:
    """Return a bot's own words on one line, and cut short if they are long."""
    line = " ".join(text.split())
    return line if len(line) <= _MAX_QUOTED else f"{line[:_MAX_QUOTED]}..."


def described(error: BaseException, file: str) -> str:
    """Return an exception's type and message, with the last line of `file` that it passed through."""
    # The traceback module copes with an exception whose own `__str__` raises.
    summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
    words = shortened(f"{type(error).__name__}: {summary}".removesuffix(": "))
    lines = [frame.lineno for frame in summary.stack if frame.filename == file]
    return f"{words} (line {lines[-1]})" if lines else words


class BotPlayer:
    """The player who asks a bot. `file` is the one that holds the bot's code."""

    def __init__(self, bot_class: BotClass, file: str, rules: type[AnyGame], dice: Dice) -> None:
        self._bot_class, self._file, self._rules = bot_class, file, rules
        self._seed = dice.below(_SEEDS)
        self._bot: Bot | None = None

    def choose(self, view: Any, breathe: Breathe) -> Any:
        """Return the bot's action, which the rules may yet refuse, or raise `BotFailed`."""
        actions = joined(self._rules.legal_by_verb(view).values())
        try:
            # It is made only now, so that an error in its `__init__` is a forfeit like any other.
            if self._bot is None:
                self._bot = self._bot_class(self._seed)
            # Only the line is taken, so the rules never get an object that the bot has made.
            line = str(self._bot.act(view, actions))
        except (Exception, SystemExit) as error:
            raise BotFailed(f"it raised {described(error, self._file)}") from error
        try:
            return self._rules.parse(line)
        except IllegalAction:
            raise BotFailed(f'it returned "{shortened(line)}", which is no action of {self._rules.name}') from None
