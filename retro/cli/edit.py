"""`retro edit`: a game's editor, or with --output its work without a window."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from formats.errors import BadFile, within
from formats.files import write_file
from formats.text import printable
from retro.cli import playing
from retro.cli.common import FINE, named_values, warn
from retro.rules.options import BadUsage, parse_options
from retro.runtime import catalogue
from retro.runtime.live import LiveRun
from retro.sdk.game_info import Launch
from retro.sdk.port import Editor, Port


def launch(game: str, files: Sequence[str], options: Sequence[str] = ()) -> LiveRun:
    """The editor, ready to run. It raises `BadFile` or `BadUsage`."""
    port = catalogue.port(game)
    values = parse_options(_editor(port).options, named_values(options))
    found = catalogue.gather(port, files)
    return LiveRun(port, Launch(port.name, "", False, 0, (), values, editing=found.names), found)


def _editor(port: Port) -> Editor:
    if port.editor is None:
        raise BadUsage(f"{port.name} has no editor")
    return port.editor


def edit(game: str, files: Sequence[str], output: Path | None, options: Sequence[str], **running: Any) -> int:
    if output is None:
        return playing.run(launch(game, files, options), **running)
    port = catalogue.port(game)
    values = parse_options(_editor(port).options, named_values(options))
    found = catalogue.gather(port, files)
    wanted = _editor(port).output_suffix
    if wanted and output.suffix.upper() != wanted:
        raise BadUsage(f"--output writes a {wanted} file for {port.name}; give a name that ends so")
    if (
        output.exists()
        and output.suffix.upper() != port.suffix
        and any(source.exists() and output.samefile(source) for source in (found.place, *map(Path, files)))
    ):
        raise BadFile(str(output), "", "--output would write over the file that it is made from; give another name")
    with within(found.place):
        product = _editor(port).convert(found.drive, found.names, values)
    for warning in product.warnings:
        warn(warning)
    write_file(output, product.data)
    print(printable(f"Wrote {output}: {product.summary}"))
    return FINE
