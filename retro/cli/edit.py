"""`retro edit`: opens a game's editor, or with --output does its work without a window."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from formats.errors import BadFile, within, without_notices
from formats.files import locate, read_file, status_of, write_file
from formats.outputs import other_kind, would_replace
from formats.text import printable
from retro.app import opening
from retro.cli.common import FINE, warn
from retro.cli.play import run_program
from retro.rules.options import BadUsage, named_values, parse_options
from retro.runtime import catalogue
from retro.sdk.port import Port


def edit(game: str, files: Sequence[str], output: Path | None, options: Sequence[str], **running: Any) -> int:
    """Run a game's editor on some files, or convert them to `output`. Return the exit status."""
    if output is None:
        return run_program(opening.open_editor(game, files, named_values(options)), **running)
    _convert(catalogue.port(game), files, output, named_values(options))
    return FINE


def _convert(port: Port, files: Sequence[str], output: Path, options: Mapping[str, str]) -> None:
    editor = opening.editor_of(port)
    values = parse_options(editor.options, options)
    found = catalogue.gather(port, files)
    if editor.output_suffix and output.suffix.upper() != editor.output_suffix:
        raise BadUsage(f"--output writes a {editor.output_suffix} file for {port.name}; give a name that ends so")
    sources = [found.place, *(locate(Path(file)) for file in files)]
    if (
        status_of(output, "written")
        and output.suffix.upper() != port.suffix
        and any(status_of(source) and output.samefile(source) for source in sources)
    ):
        raise BadFile(str(output), "", "--output would write over the file that it is made from; give another name")
    with within(found.place):
        result = editor.convert(found.drive, found.names, values)
    if would_replace(output) and not _is_same_format(output, result.data):
        raise other_kind(output, "a file of the kind that this editor writes")
    for warning in result.warnings:
        warn(warning)
    write_file(output, result.data)
    print(printable(f"Wrote {output}: {result.summary}"))


def _is_same_format(path: Path, data: bytes) -> bool:
    """Tell whether a file is of the format of some new data. Formats that we do not know count as one."""
    # Imported late, since an editor's first picture would wait for the readers of all formats.
    from formats.identify import identify

    try:
        with without_notices():
            return identify(read_file(path), path.name).format == identify(data, path.name).format
    except BadFile:
        return False
