"""What a program is given to run with, and the turn loop that serves every game."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, Protocol, TypeVar

import msgspec

from retro.machine.pc import PC
from retro.rules import saves
from retro.rules.game import ONLOOKER, Action, AnyGame, Event, Game, IllegalAction, Result, Setup, State, View
from retro.rules.options import Value
from retro.rules.players import HUMAN, RECORDED, AnyPlayer, Table
from retro.rules.saves import Save
from retro.rules.turn_log import TurnLog
from retro.sdk.port import Launch, Port
from retro.sdk.unsaved import Unsaved
from retro.ui.controls import Controls, Quit

SAVE_SUFFIX = ".SAV"

_View = TypeVar("_View", contravariant=True)
_Action = TypeVar("_Action", covariant=True)
_Event = TypeVar("_Event", contravariant=True)


class Loaded(Exception):
    """Raised by screens to drop what is being played for a game that was loaded."""

    def __init__(self, game: AnyGame, players: tuple[str, ...]) -> None:
        self.game = game
        self.players = players


class HostServices(NamedTuple):
    """What a program may know once nothing is recorded."""

    random_bytes: Callable[[int], bytes]
    path: Callable[[str], str]
    """Where a file of the home drive really lies."""


class Screens(Protocol[_View, _Action, _Event]):
    """A game's screens, as the turn loop uses them. They get views and events, never the state."""

    async def begin(self, view: _View) -> None:
        """Draw everything, from any state between two actions."""

    async def ask(self, view: _View) -> _Action:
        """Get a person's action."""

    async def refuse(self, reason: str) -> None:
        """Tell the person why his action was illegal."""

    async def watch(self, view: _View) -> None:
        """Show progress and read keys, before each action that is not a person's."""

    async def show(self, events: Sequence[_Event], view: _View) -> None:
        """Show what happened. `view` is how things stand after it."""


class Recorder(Protocol):
    """Whoever records the play, or replays it."""

    @property
    def replay_player(self) -> AnyPlayer | None:
        """In a replay, the recording, which answers for every player but a person."""

    def began(self, game: AnyGame, players: tuple[str, ...]) -> None: ...

    def acted(self, game: AnyGame, seat: int, line: str, new_turn: bool) -> None: ...

    def stop_recording(self) -> HostServices: ...


class Session:
    def __init__(self, pc: PC, port: Port, launch: Launch, witness: Recorder) -> None:
        self.pc = pc
        self.port = port
        self.launch = launch
        self.controls = Controls(pc)
        self.file = launch.file
        self.players = launch.players
        self.own: dict[str, bytes] = {}
        """For the next game's `Setup.own`."""
        self.secret = False
        """While set, the host keeps no copy of the game when the window closes."""
        self.trail: TurnLog | None = None
        self._witness = witness
        self._games_made = 0
        self._game: AnyGame | None = None
        self._opened: tuple[AnyGame, Save] | None = None
        self._rescues: list[Callable[[], Unsaved | None]] = []

    def stop_recording(self) -> HostServices:
        """End the recording for good, with the frame before this one. Call it before asking for a password."""
        return self._witness.stop_recording()

    @contextmanager
    def rescuing(self, unsaved: Callable[[], Unsaved | None]) -> Iterator[None]:
        """Should the window close or the program crash meanwhile, the host writes what `unsaved` gives."""
        self._rescues.append(unsaved)
        # After a crash it must still be there, so only the program's own ways out take it off.
        try:
            yield
        except (Quit, Loaded):
            self._rescues.remove(unsaved)
            raise
        self._rescues.remove(unsaved)

    def unsaved(self) -> list[Unsaved]:
        return [work for rescue in self._rescues if (work := rescue())]

    def first_game(self) -> AnyGame | None:
        """The game that the user asked to go on with, if any."""
        return self.open(self.launch.save, "the saved game").game if self.launch.save else None

    def new_game(self, seed: int | None = None, /, **options: Value) -> AnyGame:
        """A game of `file` for `players`. Unless a seed is given, each one after the first has the next."""
        game = self._make(self.file, (self.launch.seed + self._games_made) % 2**64 if seed is None else seed, options)
        self._games_made += 1
        return game

    def check_file(self) -> None:
        """Raises `BadFile` unless a game can be made of `file`."""
        self.preview()

    def preview(self) -> AnyGame:
        """A game of `file` for a title screen to show, which uses up no seed."""
        return self._make(self.file, self.launch.seed, {})

    def _make(self, file: str, seed: int, options: dict[str, Value]) -> AnyGame:
        launch, disk = self.launch, self.pc.disk
        setup = Setup(file, launch.bundled, seed, len(self.players), launch.options | options, self.players, self.own)
        return self.port.rules.new(setup, disk.bundled if launch.bundled else disk.given)

    def hold(self, game: AnyGame, trail: bool = False) -> None:
        """Make it the game that `save` writes. With `trail`, its last two turns are kept too."""
        earlier = self._opened[1].trail if self._opened and self._opened[0] is game else ()
        if game is not self._game:
            self._game, self.trail = game, TurnLog(game, earlier) if trail else None

    async def play(self, game: Game[State, View, Action, Event], screens: Screens[View, Action, Event]) -> Result:
        """Ask the seat to move and apply its answer, until the game is over."""
        seed = game.setup.seed if game.setup else self.launch.seed
        table = Table(game, [self._player(name, seed, seat) for seat, name in enumerate(self.players, 1)])
        # With several people at the screen, none of them may be shown his secrets while the computer moves.
        watcher = table.people[0] if len(table.people) == 1 else ONLOOKER
        told = self._told_from(game.seats)
        self.hold(game)
        self._witness.began(game, self.players)
        await screens.begin(game.view(game.to_move if game.to_move in table.people else told(game.to_move) or watcher))
        while (result := game.result) is None:
            seat, round_ = game.to_move, game.round
            person = seat in table.people
            viewer = seat if person else told(seat) or watcher
            if person:
                action = await screens.ask(game.view(seat))
            else:
                await screens.watch(game.view(viewer))
                self.pc.breathe()
                action = table.choose(self.pc.breathe)
            try:
                events = game.apply(action)
            except IllegalAction as refusal:
                if not person:
                    raise
                await screens.refuse(str(refusal))
                continue
            if self.trail:
                self.trail.note(str(action))
            self._witness.acted(
                game, seat, str(action), (game.to_move, game.round, game.result) != (seat, round_, None)
            )
            await screens.show(game.seen_by(viewer, events), game.view(viewer))
        return result

    def _told_from(self, seats: int) -> Callable[[int], int | None]:
        """A replay by actions shows what the one person saw, or with several, what the one who moves saw."""
        seated = self.launch.save.players[:seats] if self.launch.save and RECORDED in self.players else ()
        people = [seat for seat, name in enumerate(seated, 1) if name == HUMAN]
        return lambda mover: mover if mover in people else people[0] if len(people) == 1 else None

    def _player(self, name: str, seed: int, seat: int) -> AnyPlayer | None:
        return None if name == HUMAN else self._witness.replay_player or self.port.player(name, seed, seat)

    # Saves. Each raises `BadFile` and then has changed nothing. A game may have a suffix of its own.

    def saves(self, suffix: str = SAVE_SUFFIX) -> list[str]:
        """The names of this user's saves, without the suffix."""
        names = self.pc.disk.home.listing()
        return [name[: -len(suffix)] for name in names if name.upper().endswith(suffix)]

    def snapshot(self) -> Save:
        assert self._game is not None
        trail = tuple(self.trail.stretches) if self.trail else ()
        return msgspec.structs.replace(self._game.to_save(self.players), trail=trail)

    def save(self, name: str, suffix: str = SAVE_SUFFIX) -> None:
        self.pc.disk.home.write(name + suffix, saves.pack(self.snapshot()))

    def load(self, name: str, suffix: str = SAVE_SUFFIX) -> Loaded:
        file = name + suffix
        return self.open(saves.unpack(self.pc.disk.home.read(file), file), file)

    def open(self, save: Save, file: str) -> Loaded:
        game = self.port.rules.restore(save, file)
        self._opened = game, save
        usual = self.players if len(self.players) == game.seats else self.port.default_players(game.seats)
        return Loaded(game, self.port.saved_players(save, game.seats) or usual)
