"""What a game says of itself apart from its code for the screen, and what one run of it is started with."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path

import msgspec

from retro.rules.dice import Dice
from retro.rules.game import AnyGame
from retro.rules.options import ROUND_LIMIT_OPTION, BadUsage, Option, Value
from retro.rules.players import BOT, COMPUTER, HUMAN, RANDOM, AnyPlayer, RandomPlayer, is_bot
from retro.rules.reports import Reporter
from retro.rules.saves import Save

_NO_DATA = Path(__file__).with_name("no data")


class Launch(msgspec.Struct, frozen=True):
    """How one run of a program begins. A recording's header holds it, by these field names."""

    game: str
    file: str
    bundled: bool
    seed: int
    players: tuple[str, ...]
    options: dict[str, Value] = {}
    save: Save | None = None
    """A game to go on with, in place of a new one from `file`."""
    choices: tuple[str, ...] = ()
    """The files to choose `file` from, if the user named an archive or a folder that holds several."""
    editing: tuple[str, ...] | None = None
    """The files for the game's editor, if that is to run in place of the game."""
    skip_title: bool = False
    """Whether the first game is to begin at once, with these players and options. See `Session.skips_title`."""
    without_mail: bool = False
    """Whether the host cannot seal letters. It is recorded, so that a refusal is replayed alike on any host."""


@dataclass(frozen=True)
class GameInfo:
    """A game's name, rules, files, players and options: the part of a `Port` that its own program may need."""

    title: str
    author: str
    game: type[AnyGame] | None
    """The rules. A program without turns has none."""
    _: KW_ONLY
    program_name: str = ""
    """The name of a program without turns. Without one, it is called as its entry point is."""
    data: Path = _NO_DATA
    """The folder of bundled files. One that is not there is an empty drive."""
    default_file: str = ""
    """The bundled scenario or map for a player who names none. Others have the same suffix."""
    computers: Mapping[str, Callable[[Dice], AnyPlayer]] = field(default_factory=dict)
    """By label: "computer", and any levels such as "computer:hard"."""
    bots: Mapping[str, Callable[[Dice], AnyPlayer]] = field(default_factory=dict)
    """By label, the bots that the user has named for this run. A port leaves it empty."""
    own_options: Sequence[Option] = ()
    controls: Sequence[tuple[str, str]] = ()
    """Keys or gestures with what they do, for the game's help and the launcher's."""
    touch_keys: Sequence[str] = ("Esc", "Enter", "F1")
    """The keys that a touch screen offers as buttons: names such as "F1", or single characters."""
    side_names: Mapping[int, str] = field(default_factory=dict)
    """What the screens call each seat. A table shows that beside its player's name."""
    keeps_turns: bool = False
    """Whether a match keeps its last two turns, for the screens to show again."""
    reporter: Reporter | None = None
    """Words the events for the turn's report and the log. See `retro.rules.reports`."""

    @property
    def name(self) -> str:
        """What commands and files call it."""
        return self.game.name if self.game else self.program_name

    @property
    def rules(self) -> type[AnyGame]:
        """The rules. Raises `BadUsage` for a program that has none."""
        if self.game is None:
            raise BadUsage(f"{self.name} is a program without turns: it has no rules, players or winner")
        return self.game

    @property
    def seat_counts(self) -> range:
        """How many may play."""
        return self.game.seat_counts if self.game else range(1, 2)

    @property
    def suffix(self) -> str:
        """That of its scenarios or maps."""
        return Path(self.default_file).suffix

    @property
    def options(self) -> Sequence[Option]:
        """Its own options, and those that every game has."""
        return [*self.own_options, ROUND_LIMIT_OPTION] if self.game else self.own_options

    @property
    def player_names(self) -> list[str]:
        """The labels of the players that can be seated."""
        return [HUMAN, *self.computers, RANDOM] if self.game else [HUMAN]

    @property
    def default_opponent(self) -> str:
        """The player of a seat for which nobody was named."""
        return COMPUTER if COMPUTER in self.computers else RANDOM

    def default_players(self, seats: int) -> tuple[str, ...]:
        """Return a person, and the default opponent in every other seat."""
        return (HUMAN, *[self.default_opponent] * (seats - 1))

    def check_seats(self, seats: int) -> None:
        """Raise `BadUsage` unless so many may play."""
        counts = self.seat_counts
        if seats not in counts:
            wanted = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
            raise BadUsage(f"{self.name} takes {wanted} players, not {seats}")

    def parse_player(self, label: str, *, bots: bool = False) -> str:
        """Return a label that a user typed in its usual form. Raise `BadUsage` if there is no such player.

        With `bots` it may be a bot's, which is not loaded here.
        """
        kind, _, source = (part.strip() for part in label.partition(":"))
        if bots and self.game and kind.lower() == BOT:
            if not source:
                raise BadUsage("a bot is named as bot:FILE.py or bot:MODULE")
            return f"{BOT}:{source}"
        name = label.strip().lower()
        if bots and self.game and not source and name.endswith(".py"):
            raise BadUsage(f"there is no player {name!r}; a bot is named as {BOT}:{label.strip()}")
        if name not in self.player_names:
            raise BadUsage(f"there is no player {name!r}; {self.name} has {', '.join(self.player_names)}")
        return name

    def parse_players(self, players: str | Sequence[str], *, bots: bool = False) -> tuple[str, ...]:
        """Return each seat's player, from a list or from labels between commas. Raise `BadUsage` for a wrong one."""
        labels = players.split(",") if isinstance(players, str) else players
        names = tuple(self.parse_player(label, bots=bots) for label in labels)
        self.check_seats(len(names))
        return names

    def saved_players(self, save: Save, seats: int, named: Sequence[str] = ()) -> tuple[str, ...] | None:
        """Return who is to go on with a saved game, or None if it does not say who played.

        The default opponent takes the seat of a player who is not installed, and of a bot that is not among `named`.
        """
        if len(save.players) != seats:
            return None
        known = [*self.player_names, *filter(is_bot, named)]
        return tuple(name if name in known else self.default_opponent for name in save.players)

    def player(self, name: str, seed: int, seat: int) -> AnyPlayer:
        """Make the player of a seat that is not a person's, with dice of his own."""
        dice = Dice.for_player(seed, seat)
        if is_bot(name):
            return self.bots[name](dice)
        return RandomPlayer(self.rules.legal_by_verb, dice) if name == RANDOM else self.computers[name](dice)
