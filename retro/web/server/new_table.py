"""Sets up the game of a new table, and stores it."""

import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from msgspec.structs import replace

import retro
from formats import container
from formats.errors import BadFile
from formats.files import write_file
from retro.recording.actions_only import ActionWriter
from retro.recording.file import Recording, Writer
from retro.recording.limits import limited
from retro.recording.player import RecordedPlayer
from retro.recording.schema import DiskResult, Header
from retro.rules.game import AnyGame, Setup
from retro.rules.match import Match
from retro.rules.options import BadUsage, Value, parse_options
from retro.rules.players import HUMAN
from retro.runtime import catalogue, resume
from retro.runtime.catalogue import FileLocation, PathLike
from retro.runtime.series import set_up_from
from retro.sdk.game_info import Launch
from retro.sdk.port import Port
from retro.web.server import limits
from retro.web.server.store import Progress, Seat, Store, TableRecord, new_key


class TableRequest(NamedTuple):
    """What the host asks for. `players` are by default people, and `seat_names` their numbers."""

    game: str
    file: PathLike | None = None
    players: str | Sequence[str] | None = None
    options: Mapping[str, object] = {}
    seed: int | None = None
    name: str = ""
    seat_names: Sequence[str] = ()


class NewTable(NamedTuple):
    """A table that has been made, with anything that its host should know of its scenario."""

    id: str
    notice: str


def progress_of(game: AnyGame) -> Progress:
    """Return how far a game has come."""
    return Progress(game.round, game.to_move, game.result.winners if game.result else None)


def make_table(store: Store, request: TableRequest) -> NewTable:
    """Make a table, or raise `BadUsage` or `BadFile` and leave nothing behind. A bot cannot have a seat."""
    port = catalogue.port(request.game)
    fewest = port.rules.seat_counts[0]
    if len(store.ids()) >= limits.TABLES:
        raise BadUsage(f"a server holds at most {limits.TABLES:,} tables; delete some")
    players = None if request.players is None else port.parse_players(request.players)
    options = parse_options(port.options, request.options)
    seed = catalogue.choose_seed(request.seed)
    found = catalogue.find(port, request.file)
    disk: Sequence[DiskResult] = ()
    if found.kind:
        game, notice = _saved_game(port, found, options)
        players = players or (HUMAN,) * game.seats
        if len(players) != game.seats:
            raise BadFile(str(found.path), "", f"this game has {game.seats} seats, not {len(players)}")
        launch = Launch(port.name, port.default_file, True, seed, players, options, game.origin)
    else:
        players = players or (HUMAN,) * fewest
        own, notice = catalogue.prepare(port, found)
        game, disk = set_up_from(
            port, found, Setup(found.name, found.bundled, seed, len(players), options, players, own)
        )
        launch = Launch(port.name, found.name, found.bundled, seed, players, options)
    names = [*request.seat_names, *[""] * len(players)]
    now = time.time()
    record = TableRecord(
        game=port.name,
        name=_name(request.name) or port.title,
        scenario=PurePosixPath(found.name).stem,
        created=int(now),
        options=options,
        seats=tuple(Seat(_name(names[n]) or f"Seat {n + 1}", player, new_key()) for n, player in enumerate(players)),
        onlookers_key=new_key(),
        progress=progress_of(game),
    )
    table = store.new_id(now)
    try:
        header = Header(retro.__version__, game.state_version, launch, actions_only=True)
        writer = ActionWriter(Writer(store.recording(table), header, warn=lambda message: None))
        writer.game_started(Match(game, [None if it == HUMAN else RecordedPlayer() for it in players], players), disk)
        store.write(table, record)
    except BadFile:
        store.delete(table)
        raise
    return NewTable(table, notice)


def make_table_of_files(store: Store, request: TableRequest, files: Mapping[str, bytes]) -> NewTable:
    """Make a table from files that the host has sent. `request.file` names one of them, or is empty."""
    for name in files:
        if name in ("", ".", "..") or not name.isprintable() or set(name) & set("/\\:"):
            raise BadUsage(f"{name!r} cannot be the name of a file")
    chosen = request.file or (next(iter(files)) if len(files) == 1 else "")
    if (chosen and str(chosen).partition("/")[0] not in files) or ".." in Path(chosen).parts:
        raise BadUsage(f"{chosen!r} is not among the files")
    with tempfile.TemporaryDirectory(prefix="retro-") as temporary:
        folder = Path(temporary, "your files")
        try:
            for name, data in files.items():
                write_file(folder / name, data)
            table, notice = make_table(store, request._replace(file=folder / chosen))
        except BadFile as error:
            raise BadUsage(_without_folder(str(error), folder)) from None
    return NewTable(table, _without_folder(notice, folder))


def _without_folder(message: str, folder: Path) -> str:
    return message.replace(str(folder / "x")[:-1], "").replace(str(folder), folder.name)


def _saved_game(port: Port, found: FileLocation, options: Mapping[str, Value]) -> tuple[AnyGame, str]:
    """Return the game in a save or a recording, with any warning about it."""
    warnings: list[str] = []
    if found.kind == container.RECORDING:
        with limited(str(found.path)):
            save = resume.game_in(Recording(found.path), warnings.append)
    else:
        save = catalogue.read_save(found.path)
    if "max_rounds" in options:
        save = replace(save, max_rounds=int(options["max_rounds"]))
    return port.rules.restore(save, str(found.path)), " ".join(warnings)


def _name(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > limits.NAME_LENGTH:
        raise BadUsage(f"a name has at most {limits.NAME_LENGTH} characters")
    return name
