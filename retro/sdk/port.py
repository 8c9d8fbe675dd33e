"""What a game hands to `retro`, through the entry-point group `retro.games`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from formats.files import Files
from retro.rules.dice import Dice
from retro.rules.options import Option, Value
from retro.rules.players import COMPUTER, AnyPlayer
from retro.sdk.game_info import GameInfo

if TYPE_CHECKING:  # These bring in the whole machine, which play by the rules alone does not need.
    from retro.machine.scheduler import Program
    from retro.sdk.inspection import FileFormat
    from retro.sdk.preview import Preview
    from retro.sdk.session import Session


def lazy_import(module: str, function: str) -> Callable[..., Any]:
    """Return a function whose module is imported at its first call, since playing by the rules needs no screens."""
    return lambda *arguments: getattr(import_module(module), function)(*arguments)


def three_levels(module: str) -> dict[str, Callable[[Dice], AnyPlayer]]:
    """Return a module's `Easy`, `Computer` and `Hard` for `Port.computers`. It is imported when one is to play."""
    classes = {f"{COMPUTER}:easy": "Easy", COMPUTER: "Computer", f"{COMPUTER}:hard": "Hard"}
    return {name: lazy_import(module, player) for name, player in classes.items()}


class ConvertResult(NamedTuple):
    """What an editor makes without a window: the file, a few words on it, and what the user should look at."""

    data: bytes
    summary: str
    warnings: Sequence[str] = ()


class Prepared(NamedTuple):
    """What a game adds to a user's scenario before it plays: the files for `Setup.own`, and a notice for the user."""

    own: dict[str, bytes]
    notice: str = ""


class PrivatePlay(NamedTuple):
    """The words for a way of playing that is not recorded, since passwords are typed in it."""

    manner: str = "in private"
    """It completes "The last game went ..."."""
    advice: str = ""
    """A sentence on how to go on with such a game."""


@dataclass(frozen=True)
class Editor:
    """A game's editor, and which files it takes."""

    program: Callable[["Session"], "Program"]
    """It finds the user's files named in `launch.editing`, on the drive `given`, and saves to `home`."""
    convert: Callable[[Files, Sequence[str], Mapping[str, Value]], ConvertResult]
    """Does its work for --output. It raises `BadFile` or `BadUsage`."""
    options: Sequence[Option] = ()
    whole_drive: bool = False
    """Whether it opens one file that names others. `given` is then that file's folder or archive, and
    `launch.editing` lists all to choose from, if the user named one that holds several."""
    output_suffix: str = ""
    """What the name after --output must end in, if the result is not of the kind that is edited."""
    blank: bool = True
    """Whether it can begin with no file."""
    parts: int = 1
    """How many files it can join into one."""
    original_file: str = ""
    """The name of the original game's map, which it imports from a disk that has no map of ours."""


@dataclass(frozen=True)
class Port(GameInfo):
    """A game as `retro` runs it: its `GameInfo`, its program, and what the launcher and the commands need of it."""

    program: Callable[["Session"], "Program"]
    _: KW_ONLY
    editor: Editor | None = None
    about: str = ""
    """A few sentences for the launcher."""
    title_of: Callable[[bytes, str], str] | None = None
    """Returns what a scenario or map calls itself, from its bytes and its name. It may raise `BadFile`."""
    preview: Callable[[Any, Files], "Preview"] | None = None
    """Returns a scenario's picture and description for the launcher, from a new game of it and its drive."""
    file_pattern: str = ""
    """How the names of its files end in an archive or a folder, where the suffix alone would find others too."""
    prepare: Callable[[Files, Files, str], Prepared] | None = None
    """Readies a scenario for play with nobody to ask, from its drive, the game's home folder and its name."""
    formats: Callable[[], Sequence["FileFormat"]] = tuple
    """Returns the formats of the game's own files, for `retro inspect`."""
    reread: Callable[[Files, Files, str, Sequence[str]], object] | None = None
    """Reads a file for `retro inspect` in the light of the others in its folder, whose names it gets as well."""
    guide_option: Option | None = None
    """The flag that starts a guided first game, which the launcher then offers in a row of its own."""
    private_play: PrivatePlay = PrivatePlay()  # noqa: RUF009 - it is immutable
