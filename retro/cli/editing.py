"""`retro edit`: a game's editor, or with --output its work without a window."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from formats.errors import BadFile
from formats.files import write_file
from retro import catalogue
from retro.cli import playing
from retro.cli.common import FINE, named_values, printable, warn
from retro.recording.live import Live
from retro.rules.options import BadUsage, parse_options
from retro.toolkit.port import Launch


def edit(game: str, files: Sequence[str], output: Path | None, options: Sequence[str], **running: Any) -> int:
    port = catalogue.port(game)
    if port.editor is None:
        raise BadUsage(f"{port.name} has no editor")
    values = parse_options(port.editor.options, named_values(options))
    found = catalogue.gather(port, files)
    if output is None:
        launch = Launch(port.name, "", False, 0, (), values, editing=found.names)
        return playing.run(Live(port, launch, found), **running)
    if (
        output.exists()
        and output.suffix.upper() != port.suffix
        and any(Path(file).exists() and output.samefile(file) for file in files)
    ):
        raise BadFile(str(output), "", "--output would write over the file that it is made from; give another name")
    product = port.editor.convert(found.drive, found.names, values)
    for warning in product.warnings:
        warn(warning)
    write_file(output, product.data)
    print(printable(f"Wrote {output}: {product.summary}"))
    return FINE
