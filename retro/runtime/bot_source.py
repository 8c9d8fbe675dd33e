"""Finds and runs the code of a bot that the user has named. Nothing else turns a label into code."""

import dataclasses
import inspect
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import cast

import xxhash

from formats.errors import BadFile
from formats.files import read_file
from retro.rules.bots import BotClass, BotPlayer, described
from retro.rules.players import BOT, is_bot
from retro.sdk.port import Port


@dataclasses.dataclass(frozen=True)
class BotSource:
    """A bot's code as plain data, which can be sent to a worker that cannot see its file."""

    label: str
    code: bytes
    file: str
    folder: str
    """Where its own imports are looked for, after the installed packages."""
    package: str = ""
    """What its relative imports start from."""

    def load(self) -> BotClass:
        """Run the code as a fresh module, and return its class `Bot`. Raise `BadFile` if that fails."""
        _import_from(self.folder)
        name = f"_retro_bot_{xxhash.xxh3_64_hexdigest(self.code)}"
        module = ModuleType(f"{self.package}.{name}" if self.package else name)
        module.__file__, module.__package__ = self.file, self.package
        # Dataclasses and pickle look a class's module up by its name.
        sys.modules[module.__name__] = module
        with _refusing_errors(self.label, self.file):
            exec(compile(self.code, self.file, "exec", dont_inherit=True), vars(module))
        bot_class = getattr(module, "Bot", None)
        if not inspect.isclass(bot_class):
            raise BadFile(self.label, "", "it has no class Bot")
        if not _takes(bot_class, 1):
            raise BadFile(self.label, "", "its class Bot needs __init__(self, seed)")
        act = inspect.getattr_static(bot_class, "act", None)
        if act is None or (inspect.isfunction(act) and not _takes(act, 3)):
            raise BadFile(self.label, "", "its class Bot needs act(self, view, actions)")
        return cast(BotClass, bot_class)


def read_bots(labels: Iterable[str]) -> tuple[BotSource, ...]:
    """Read the code of each bot among some players. Raise `BadFile` for one that is not there."""
    return tuple(_read(label) for label in dict.fromkeys(labels) if is_bot(label))


def with_bots(port: Port, sources: Sequence[BotSource]) -> Port:
    """Load some bots, and return a port that can seat them. Raise `BadFile` for one that cannot be loaded."""
    if not sources:
        return port
    bots = {source.label: partial(BotPlayer, source.load(), source.file, port.rules) for source in sources}
    return dataclasses.replace(port, bots=bots)


def _read(label: str) -> BotSource:
    name = label.removeprefix(f"{BOT}:")
    if name.lower().endswith(".py") or not all(part.isidentifier() for part in name.split(".")):
        # No shell expands a tilde after "bot:".
        path = Path.home() / name[2:] if name.startswith("~/") else Path(name)
        return BotSource(label, read_file(path), str(path.absolute()), str(path.absolute().parent))
    folder = str(Path.cwd())
    _import_from(folder)
    # This imports the packages that the module lies in.
    with _refusing_errors(label, ""):
        spec = find_spec(name)
    if spec is None:
        raise BadFile(label, "", "there is no such module; a file's name must end in .py")
    if spec.origin and spec.origin.endswith(".py") and Path(spec.origin).is_file():
        return BotSource(label, read_file(Path(spec.origin)), spec.origin, folder, spec.parent or "")
    # It is compiled, or lies in an archive.
    return BotSource(label, f"from {name} import Bot".encode(), f"<{label}>", folder)


def _import_from(folder: str) -> None:
    # It goes last, so that a user's games.py hides no package of ours.
    if folder not in sys.path:
        sys.path.append(folder)


@contextmanager
def _refusing_errors(label: str, file: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise BadFile(label, "", f"it cannot be loaded: {described(error, file)}") from error


def _takes(function: Callable[..., object], count: int) -> bool:
    """Tell whether a function may be called with so many arguments. A compiled one need not say, and is trusted."""
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:
        return True
    return True
