"""Starts what the user asks for: the game that was last played, the one that a file belongs to, or an editor."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from formats import container
from formats.disks import cd
from formats.errors import BadFile, MissingFile, notices_unless_failed, without_notices
from formats.files import is_file, locate, read_file
from formats.pictures.advice import PICTURE_ADVICE, is_named_as_picture
from formats.text import printable
from retro.recording.file import Recording
from retro.recording.limits import limited
from retro.rules.options import BadUsage, Value, parse_options
from retro.runtime import auto_recordings, catalogue, home
from retro.runtime.live import LiveRun, print_warning
from retro.runtime.resume import holds_a_game
from retro.sdk.game_info import Launch
from retro.sdk.port import Editor, Port

DEMO = "DEMO.REC"


def last_run() -> auto_recordings.RecordedRun | None:
    """Return the latest run in which a game was played. Unreadable ones are passed over."""
    for kept in auto_recordings.latest_first():
        try:
            with limited(str(kept.path)):
                if kept.path is None or holds_a_game(Recording(kept.path)):
                    return kept
        except BadFile as error:
            print_warning(f"{error}. Passing it over.")
    return None


def last_game(turn: int | None = None) -> LiveRun | None:
    """Go on with the game that was last played, or return None if there is none."""
    kept = last_run()
    if kept is None:
        return None
    if kept.path is None:
        return after_private_play(catalogue.port_of_file(kept.game, str(home.recordings())))
    print(printable(f"Going on from {kept.path}"))
    return resume_recording(kept.path, turn)


def after_private_play(port: Port) -> LiveRun:
    """Start a game at its title, and say how to go on from there with a game that was not recorded."""
    manner, advice = port.private_play
    print(f"The last game went {manner}, and so was not recorded. {advice}".rstrip())
    return LiveRun.launch(port.name)


def resume_recording(rec: Path, turn: int | None = None, options: Mapping[str, Value] | None = None) -> LiveRun:
    """Go on with the game in a recording, from its end or from the start of round `turn`."""
    recording = Recording(rec)
    port = catalogue.port_of_file(recording.header.launch.game, recording.name)
    return LiveRun.launch(port.name, rec, options=options, turn=turn)


def games_on_cd(path: Path) -> list[Port]:
    """Return the games that have files on a CD image, which are none for any other file."""
    ports = []
    if is_file(path) and cd.open_image(path):
        for port in catalogue.ports_with_files():
            with suppress(BadFile):
                catalogue.find(port, path)
                ports.append(port)
    return ports


def open_file(
    path: Path, preferred: str = "", options_for: Callable[[Port], Mapping[str, Value]] | None = None
) -> LiveRun:
    """Start the game that can open a file, which is `preferred` if several can. Raise the `BadFile` that says most."""
    path = locate(path)
    is_ours = is_file(path) and catalogue.kind_of(path) is not None
    is_cd = is_file(path) and cd.open_image(path) is not None
    owner = "" if is_cd else _owner_of(path)
    if is_ours and owner:
        ports = [catalogue.port_of_file(owner, str(path))]
    else:
        ports = _candidates(path, owner, preferred, is_cd)
    errors: list[BadFile] = []
    for port in ports:
        try:
            with notices_unless_failed():
                return LiveRun.launch(port.name, path, options=options_for(port) if options_for else None)
        except BadFile as refusal:
            errors.append(refusal)
        except BadUsage as refusal:
            errors.append(BadFile(str(path), "", str(refusal)))
    if errors:
        error = next((error for error in errors if not isinstance(error, MissingFile)), errors[0])
        if is_ours or error.file != str(path) or path.suffix.upper() == ports[0].suffix.upper():
            raise error
    # Imported late, since the launcher's first picture would wait for the readers of all formats.
    from retro.inspection.paths import summary

    advice = PICTURE_ADVICE if is_named_as_picture(path) else "No game here plays it; retro inspect says more"
    raise BadFile(str(path), "", f"{summary(path)}. {advice}")


def _owner_of(path: Path) -> str:
    """Return the name of the game that a file belongs to, or nothing if the file does not tell."""
    # Imported late, since the launcher's first picture would wait for the readers of all formats.
    from formats.identify import identify
    from retro.inspection.describe import added_formats, port_format_of

    with suppress(BadFile), without_notices():
        found = identify(read_file(path), str(path), added_formats())
        if listed := port_format_of(found):
            return listed.game
        kind = catalogue.kind_of(path)
        if kind == container.RECORDING:
            return Recording(path).header.launch.game
        if kind == container.SAVE:
            return catalogue.read_save(path).game
    return ""


def _candidates(path: Path, owner: str, preferred: str, is_cd: bool) -> list[Port]:
    """Return the games that might open a file, the likeliest first."""

    def rank(port: Port) -> tuple[bool, ...]:
        # A game's complaint about a file of its own, or with its own suffix, says more than another's. Of several on
        # one CD, a game is more likely meant than a program without turns.
        has_other_suffix = port.suffix.upper() != path.suffix.upper()
        return port.name != owner, has_other_suffix, port.name != preferred, is_cd and port.game is None

    return sorted((port for port in catalogue.ports() if port.default_file or port.name == owner), key=rank)


def editor_of(port: Port) -> Editor:
    """Return a game's editor, or raise `BadUsage` if it has none."""
    if port.editor is None:
        raise BadUsage(f"{port.name} has no editor")
    return port.editor


def open_editor(game: str, files: Sequence[str], options: Mapping[str, object] | None = None) -> LiveRun:
    """Start a game's editor on some files. Raise `BadFile` or `BadUsage` if it cannot take them."""
    port = catalogue.port(game)
    values = parse_options(editor_of(port).options, options or {})
    found = catalogue.gather(port, files)
    return LiveRun(port, Launch(port.name, "", False, 0, (), values, editing=found.names), found)


def port_with_demo() -> Port | None:
    """Return the first installed game that comes with a recording to show, if any does."""
    return next((port for port in catalogue.ports() if (port.data / DEMO).is_file()), None)
