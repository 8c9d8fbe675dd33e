"""What a program is given to run with, and the loop that connects its screens to a match."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol, TypeVar

from msgspec.structs import replace

from formats.errors import BadFile
from retro.machine.pc import PC
from retro.rules import saves
from retro.rules.game import Action, AnyGame, Event, Game, IllegalAction, Result, Setup, State, View
from retro.rules.match import Feed, LoggedAction, Match
from retro.rules.options import Value
from retro.rules.players import HUMAN, AnyPlayer
from retro.rules.report_line import SeatLog
from retro.rules.saves import Save
from retro.rules.turn_log import SeenAction
from retro.rules.undo import Undo
from retro.sdk.game_info import GameInfo, Launch
from retro.sdk.unsaved import Unsaved
from retro.ui.controls import Controls, Quit

SAVE_SUFFIX = ".SAV"

_View = TypeVar("_View", contravariant=True)
_Action = TypeVar("_Action", covariant=True)
_Event = TypeVar("_Event", contravariant=True)


class Loaded(Exception):
    """Raised by screens to drop what is being played for a game that was loaded."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game


class HostServices(NamedTuple):
    """What a program may ask of the real computer once nothing is recorded."""

    random_bytes: Callable[[int], bytes]
    path: Callable[[str], str]
    """Returns where a file of the home drive really lies."""


class Screens(Protocol[_View, _Action, _Event]):
    """A game's screens, as `Session.play` calls them. They get views and events, never the state.

    They may also have `async def wait(self, view, is_over)`. It is called while somebody at another PC is to move,
    keeps help and scrolling alive, and returns once `is_over()`. `Controls.until` reads the input for it.
    """

    async def begin(self, view: _View) -> None:
        """Draw everything, from any state between two actions."""

    async def ask(self, view: _View) -> _Action | Undo:
        """Get the action of a person at this PC, or his wish to undo. `show` then gets an `Undone` for each action."""

    async def refuse(self, reason: str) -> None:
        """Tell the person why his action was illegal."""

    async def watch(self, view: _View) -> None:
        """Show progress and read keys, before each action of a player that runs on this PC."""

    async def show(self, events: Sequence[_Event], view: _View) -> None:
        """Show what an action did. `view` is how things stand after it."""


class Recorder(Protocol):
    """Whatever runs a session, and records or replays its play."""

    @property
    def replay_player(self) -> AnyPlayer | None:
        """In a replay, the recording, which answers for every player but a person."""

    def game_started(self, match: Match) -> None:
        """Note that a game begins or goes on."""

    def action_taken(self, logged: LoggedAction) -> None:
        """Note an action, which the session's match has just applied."""

    def action_undone(self, logged: LoggedAction) -> None:
        """Note that the session's match has just taken an action back."""

    def bot_forfeited(self, seat: int, cause: str) -> None:
        """Have the host tell the user why a seat's bot has forfeited."""

    def breathe(self) -> None:
        """Keep the window alive during long thought."""

    def tell_path(self, name: str, words: str) -> None:
        """Have the host tell the user where a file of the home drive is."""

    def stop_recording(self) -> HostServices:
        """End the recording for good."""


class Session:
    """A program's link to the world: its PC and controls, how it was launched, its game in play, and its saves.

    With a `feed`, the PC is one screen of a match that is held elsewhere. Otherwise it holds its matches itself.
    """

    def __init__(
        self, pc: PC, controls: Controls, port: GameInfo, launch: Launch, recorder: Recorder, feed: Feed | None = None
    ) -> None:
        self.pc = pc
        self.controls = controls
        self.port = port
        self.launch = launch
        self._recorder = recorder
        self._joined = feed
        self._feed = feed
        if feed:
            feed.on_entry = pc.wake
        self._watched: AnyGame | None = None
        self._is_secret = feed is not None
        self._games_made = 0
        self._own_saves: list[Save] = []
        self._rescues: list[Callable[[], Unsaved | None]] = []
        self.offered_state: Callable[[], object] | None = None

    # Making and loading games.

    @property
    def has_game(self) -> bool:
        """Whether it was launched with a game to go on with, so that it needs no scenario and no title screen."""
        return self._joined is not None or self.launch.save is not None

    @property
    def skips_title(self) -> bool:
        """Whether to begin with `new_game()` at once, with no intro, title screen or questions, as the launcher asks.

        It holds until the first game has started. A program that ignores it begins as it always does.
        """
        return self.launch.skip_title and self.match is None and not self.has_game

    def first_game(self) -> AnyGame | None:
        """Return the game that it was launched with, if any."""
        if self._joined:
            return self._joined.match.game
        return self.restore(self.launch.save, "the saved game") if self.launch.save else None

    def new_game(
        self,
        seed: int | None = None,
        *,
        file: str | None = None,
        own: Mapping[str, bytes] | None = None,
        players: Sequence[str] | None = None,
        options: Mapping[str, Value] | None = None,
    ) -> AnyGame:
        """Make a game, or raise `BadFile`. What is not given is as launched, and the `players` are the last game's.

        `own` is for `Setup.own`. Unless a seed is given, each game after the first has the next.
        """
        if seed is None:
            seed = (self.launch.seed + self._games_made) % 2**64
        game = self._make(seed, file, own, players, dict(options or {}))
        self._games_made += 1
        return game

    def rematch(self) -> AnyGame:
        """Make a game with the scenario, players and options of the one in play, and other dice.

        It needs `can_rematch`, and raises `BadFile` if the scenario can no longer be read.
        """
        setup = self.match.game.first_setup if self.match else None
        assert setup is not None
        setup = replace(setup, seed=(setup.seed + 1) % 2**64, players=self.players)
        game = self.port.rules.new(setup, self.pc.disk.bundled if setup.bundled else self.pc.disk.given)
        self._games_made += 1
        return game

    @property
    def can_rematch(self) -> bool:
        """Whether this PC holds the game in play, and knows what it was made from."""
        return self.match is not None and self.match.game.first_setup is not None and not self.is_joined

    def preview(self, *, file: str | None = None, own: Mapping[str, bytes] | None = None) -> AnyGame:
        """Make a game for a title screen to show, which uses up no seed. Raise `BadFile` if none can be made."""
        return self._make(self.launch.seed, file, own, None, {})

    def _make(
        self,
        seed: int,
        file: str | None,
        own: Mapping[str, bytes] | None,
        players: Sequence[str] | None,
        options: dict[str, Value],
    ) -> AnyGame:
        launch, disk, names = self.launch, self.pc.disk, tuple(players or self.players)
        file = launch.file if file is None else file
        setup = Setup(file, launch.bundled, seed, len(names), launch.options | options, names, dict(own or {}))
        return self.port.rules.new(setup, disk.bundled if launch.bundled else disk.given)

    def saves(self, suffix: str = SAVE_SUFFIX) -> list[str]:
        """List the names of this user's saves, without the suffix. A game may have a suffix of its own."""
        names = self.pc.disk.home.listing()
        return [name[: -len(suffix)] for name in names if name.upper().endswith(suffix)]

    def read_save(self, name: str, suffix: str = SAVE_SUFFIX) -> AnyGame:
        """Return the game in one of this user's saves, or raise `BadFile`."""
        file = name + suffix
        return self.restore(saves.unpack(self.pc.disk.home.read(file), file), file)

    def restore(self, save: Save, file: str) -> AnyGame:
        """Return the game in a save, or raise `BadFile`, which calls it `file`."""
        return self.port.rules.restore(save, file)

    # The game in play.

    @property
    def match(self) -> Match | None:
        """The match that was last started, for whoever runs the session. Screens use the members below instead."""
        return self._feed.match if self._feed else None

    @property
    def feed(self) -> Feed | None:
        """What this PC has yet to show of that match, likewise for whoever runs the session."""
        return self._feed

    @property
    def players(self) -> tuple[str, ...]:
        """The label of each seat's player in the game in play, or else in the last game, or else as launched."""
        return self.match.names if self.match else self.launch.players

    @property
    def people(self) -> tuple[int, ...]:
        """The seats of the people at this PC. There are none while a game is watched again."""
        if self._watched:
            return ()
        if self._feed:
            return self._feed.seats
        return tuple(seat for seat, name in enumerate(self.players, 1) if name == HUMAN)

    @property
    def is_joined(self) -> bool:
        """Whether this PC is one screen of a match that is held elsewhere. It then cannot save, load or start one."""
        return self._joined is not None

    @property
    def is_secret(self) -> bool:
        """Whether the host must keep no copy of the game when the window closes."""
        return self._is_secret

    def start(self, game: AnyGame, players: Sequence[str] | None = None, *, secret: bool = False) -> None:
        """Make a game the one in play, unless it is already. `players` are by default those that it names.

        Screens that need `players` or `people` before they are drawn are made after this. `play` calls it otherwise.
        """
        if self.match and self.match.game is game:
            return
        if self._joined:
            raise Quit
        names = tuple(players or self._players_of(game))
        seed = game.setup.seed if game.setup else self.launch.seed
        seated = [self._player(name, seed, seat) for seat, name in enumerate(names, 1)]
        match = Match(
            game,
            seated,
            names,
            keep_turns=self.port.keeps_turns,
            reporter=self.port.reporter,
            limit_phases=self._recorder.replay_player is None,
            on_action=self._recorder.action_taken,
            on_undo=self._recorder.action_undone,
            on_forfeit=self._recorder.bot_forfeited,
        )
        self._feed, self._is_secret = match.open_feed(match.people), secret
        self._own_saves = [game.origin] if game.origin else []

    async def play(self, game: Game[State, View, Action, Event], screens: Screens[View, Action, Event]) -> Result:
        """Run a game on the screens until it is over: show what has happened, ask whoever is to move, or wait."""
        self.start(game)
        feed = self._feed
        assert feed is not None
        match = feed.match
        if not self._joined:
            # A recording knows nothing of a game from before its start.
            match.make_final()
            self._recorder.game_started(match)
        # What happened before now is in the first view.
        feed.entries.clear()
        await screens.begin(feed.view())
        while True:
            if feed.entries:
                with self.pc.polls.ignored():
                    await screens.show(*feed.entries.popleft())
            elif (result := game.result) is not None:
                return result
            elif (seat := game.to_move) in feed.seats:
                action = await screens.ask(feed.view())
                try:
                    if isinstance(action, Undo):
                        match.undo(seat, action.count)
                    else:
                        match.submit(seat, action)
                except IllegalAction as refusal:
                    await screens.refuse(str(refusal))
            elif self._joined:
                await self._wait(screens, feed)
            else:
                with self.pc.polls.ignored():
                    await screens.watch(feed.view())
                self._recorder.breathe()
                match.step(self._recorder.breathe)

    async def _wait(self, screens: object, feed: Feed) -> None:
        def is_over() -> bool:
            return bool(feed.entries)

        if wait := getattr(screens, "wait", None):
            await wait(feed.view(), is_over)
        while await self.controls.until(is_over):
            pass

    @property
    def result(self) -> Result | None:
        """How the game in play has ended, or None while it runs."""
        return self.match.game.result if self.match else None

    @property
    def undoable(self) -> list[Any]:
        """The actions that the person to move at this PC can take back, the latest last."""
        match = self.match
        return match.undoable(match.game.to_move) if match and match.game.to_move in self.people else []

    @property
    def can_undo(self) -> bool:
        """Whether `ask` may return `Undo()` now."""
        return bool(self.undoable)

    def view(self, seat: int) -> Any:
        """Return what a seat may know of the game in play."""
        assert self.match is not None
        return (self._watched or self.match.game).view(seat)

    def log(self, seat: int) -> SeatLog:
        """Return the report and the log of a person at this PC. Those of any other seat are empty."""
        reports = self.match.reports if self.match else None
        return reports.log(seat) if reports and seat in self.people else SeatLog()

    def losses(self) -> dict[int, Counter[str]]:
        """Return what each seat has lost, by name. It is empty until the game is over, and if no reports are kept."""
        reports = self.match.reports if self.match else None
        return reports.losses() if reports and self.result is not None else {}

    @property
    def is_watching(self) -> bool:
        """Whether the screens show a finished game again. They then offer Stop for Quit, and neither save nor load."""
        return self._watched is not None

    async def watch_again(self, new_screens: Callable[[], Screens[Any, Any, Any]]) -> None:
        """Show the match's actions again on fresh screens, as this PC saw them. The game in play stays what it is."""
        feed = self._feed
        assert feed is not None
        assert feed.match.first_position is not None
        self._watched = game = feed.match.first_position.copy()
        try:
            screens = new_screens()
            await screens.begin(game.view(feed.viewer(game.to_move)))
            for logged in feed.match.log:
                viewer = feed.viewer(logged.seat)
                await screens.watch(game.view(viewer))
                self._recorder.breathe()
                events = game.seen_by(viewer, game.apply(logged.action))
                await screens.show(events, game.view(viewer))
                if logged.ended_turn:
                    # A script's step ends here, so that its next one can hurry or stop the game.
                    self.pc.polls.note()
        finally:
            self._watched = None

    def last_turn(self, seat: int) -> Iterator[SeenAction]:
        """Replay the latest turn that was not the seat's own, as he saw it. It needs `GameInfo.keeps_turns`."""
        if self.match and self.match.turn_log:
            yield from self.match.turn_log.seen_by(seat)

    def snapshot(self) -> Save:
        """Return the game in play as a save."""
        assert self.match is not None
        return self.match.to_save()

    def save(self, name: str, suffix: str = SAVE_SUFFIX) -> None:
        """Write the game in play to the user's folder. Raise `BadFile`, and change nothing, if that fails."""
        if self._joined:
            raise BadFile(name + suffix, "", "a game that is held by another computer cannot be saved here")
        save = self.snapshot()
        self.pc.disk.home.write(name + suffix, saves.pack(save))
        self._own_saves.append(save)

    def is_own_save(self, name: str, suffix: str = SAVE_SUFFIX) -> bool:
        """Tell whether one of this user's saves is the one that the game in play came from, or one that it wrote."""
        file = name + suffix
        try:
            state = saves.unpack(self.pc.disk.home.read(file), file).state
        except BadFile:
            return False
        return any(save.state == state for save in self._own_saves)

    def _players_of(self, game: AnyGame) -> tuple[str, ...]:
        if game.setup and game.setup.players:
            return game.setup.players
        if game.origin is not None and game.origin is self.launch.save:
            return self.launch.players
        if game.origin and (saved := self.port.saved_players(game.origin, game.seats, self.launch.players)):
            return saved
        return self.players if len(self.players) == game.seats else self.port.default_players(game.seats)

    def _player(self, name: str, seed: int, seat: int) -> AnyPlayer | None:
        if name == HUMAN:
            return None
        return self._recorder.replay_player or self.port.player(name, seed, seat)

    # The host.

    def offer_state(self, state: Callable[[], object]) -> None:
        """Have what `state` returns hashed after each frame, and stored now and then. It is for programs without turns.

        It must be plain data: numbers, text, bytes, collections, dataclasses and numpy's arrays.
        """
        if not callable(state):
            raise TypeError(f"offer_state takes a function that returns the state, not a {type(state).__name__}")
        self.offered_state = state

    def stop_recording(self) -> HostServices:
        """End the recording for good, with the frame before this one. Call it before asking for a password."""
        return self._recorder.stop_recording()

    def tell_path(self, name: str, words: str = "Saved") -> None:
        """Have the host tell the user where a file of the home drive is, after those words.

        The program does not learn the path, since its pictures must be the same on every computer.
        """
        self._recorder.tell_path(name, words)

    @contextmanager
    def rescuing(self, unsaved: Callable[[], Unsaved | None]) -> Iterator[None]:
        """Have the host write what `unsaved` returns, should the window close or the program crash meanwhile."""
        self._rescues.append(unsaved)
        # After a crash it must still be there, so only the program's own ways out take it off.
        try:
            yield
        except (Quit, Loaded):
            self._rescues.remove(unsaved)
            raise
        self._rescues.remove(unsaved)

    def unsaved(self) -> list[Unsaved]:
        """List the work that would be lost if the program ended now."""
        return [work for rescue in self._rescues if (work := rescue())]
