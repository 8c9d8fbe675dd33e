"""Finding what to start: the game that a file belongs to, or the one that was last played."""

from contextlib import suppress
from pathlib import Path

from formats.disks import cd
from formats.errors import BadFile, MissingFile
from retro.cli.common import warn
from retro.recording.file import Recording
from retro.recording.limits import limited
from retro.rules.options import BadUsage
from retro.runtime import auto_recordings, catalogue, home
from retro.runtime.live import LiveRun
from retro.runtime.resume import holds_a_game
from retro.sdk.port import Port


def last_run(game: str | None = None) -> auto_recordings.RecordedRun | None:
    """The latest that holds a game, of one game or of any."""
    for kept in auto_recordings.latest_first():
        try:
            if kept.path is None:
                found = game in (None, kept.game)
            else:
                with limited(str(kept.path)):
                    recording = Recording(kept.path)
                    found = game in (None, recording.header.launch.game) and holds_a_game(recording)
        except BadFile as error:
            warn(f"{error}. Passing it over.")
        else:
            if found:
                return kept
    return None


def last_game(turn: int | None = None, game: str | None = None) -> LiveRun | None:
    if (kept := last_run(game)) is None:
        return None
    if kept.path is None:
        print("The last game went by mail, and so was not recorded. It goes on from the menu's Autosaves.")
        return LiveRun.launch(catalogue.port_of_file(kept.game, str(home.recordings())).name)
    print(f"Going on from {kept.path}")
    return going_on(kept.path, turn)


def going_on(rec: Path, turn: int | None = None) -> LiveRun:
    recording = Recording(rec)
    return LiveRun.launch(catalogue.port_of_file(recording.header.launch.game, recording.name).name, rec, turn=turn)


def games_on_cd(path: Path) -> list[Port]:
    """Give the games that have files on a CD image; none for any other file."""
    ports = []
    if path.is_file() and cd.open_image(path):
        for port in catalogue.ports_with_files():
            with suppress(BadFile):
                catalogue.find(port, path)
                ports.append(port)
    return ports


def in_its_game(path: Path, rather: str = "") -> LiveRun:
    """Where several games could open it, `rather` does. Raises the `BadFile` that says most."""
    from formats.files import read_file
    from formats.identify import identify
    from retro.cli.inspecting import summary

    owner, ours = "", path.is_file() and catalogue.kind_of(path)
    is_cd = path.is_file() and cd.open_image(path) is not None
    if not is_cd:
        with suppress(BadFile):
            content = identify(read_file(path), str(path))
            owner = content.format.game
            if ours:
                owner = _game_named_in(path, content.content)
    ports = [port for port in map(catalogue.port, catalogue.names()) if port.default_file or port.name == owner]
    if is_cd:
        # Of several on one CD, a game is more likely meant than a program without rules.
        ports.sort(key=lambda port: port.game is None)
    # A game's complaint about a file of its own, or with its own suffix, says more than another's about a stranger.
    ports.sort(key=lambda port: (port.name != owner, port.suffix.upper() != path.suffix.upper(), port.name != rather))
    if ours and owner not in ("", "retro"):
        ports = [catalogue.port_of_file(owner, str(path))]
    errors: list[BadFile] = []
    for port in ports:
        try:
            return LiveRun.launch(port.name, path)
        except BadFile as refusal:
            errors.append(refusal)
        except BadUsage as refusal:
            errors.append(BadFile(str(path), "", str(refusal)))
    error = next((error for error in errors if not isinstance(error, MissingFile)), errors[0] if errors else None)
    if error and (ours or error.file != str(path) or path.suffix.upper() == ports[0].suffix.upper()):
        raise error
    raise BadFile(str(path), "", f"{summary(path)}. No game here plays it; retro inspect says more")


def _game_named_in(path: Path, content: object) -> str:
    from formats import container, mail

    if isinstance(content, mail.Letter):
        return content.envelope.game
    if catalogue.kind_of(path) == container.RECORDING:
        return Recording(path).header.launch.game
    return catalogue.read_save(path).game
