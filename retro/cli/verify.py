"""`retro verify`: replays recordings without a window, and reports where each differs."""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import xxhash

from formats.errors import BadFile
from formats.files import is_folder, locate, os_errors
from formats.names import is_mac_metadata
from formats.outputs import JUNIT, check_output, write_output
from formats.text import printable
from retro.cli.common import (
    BAD_INPUT,
    FAILED,
    FINE,
    in_parallel,
    shows_progress,
    stopping_workers_on_signal,
    warn,
    with_progress,
)
from retro.rules.options import BadUsage
from retro.runtime import home
from retro.verify import reports
from retro.verify.compare import verify
from retro.verify.reports import PAGE, Entry
from retro.verify.verdict import Verdict


def verify_all(
    paths: Sequence[Path],
    rules: bool,
    update: bool = False,
    force: bool = False,
    report: Path | None = None,
    junit: Path | None = None,
) -> int:
    """Verify or update recordings and folders of them, and write any reports. Return the worst exit status."""
    if force and not update:
        raise BadUsage("--force goes with --update")
    if update and rules:
        raise BadUsage("--update replaces pictures, which --rules leaves out")
    if junit:
        check_output(junit, JUNIT)
    if report:
        check_output(report / PAGE, reports.PAGE_KIND)
    files = list(dict.fromkeys(file for path in paths for file in _recordings_in(path, update)))
    entries = []
    with stopping_workers_on_signal():
        done = with_progress(in_parallel(partial(_verify_one, rules, update, force), files), len(files), "Verifying")
        # A verdict would break into the progress bar, so they are held back until that is full.
        for entry in list(done) if shows_progress(len(files)) else done:
            _print_verdict(entry, report or home.folder() / "differences")
            entries.append(entry)
    if len(files) > 1:
        updated = f", {sum(entry.verdict.changed for entry in entries)} of them updated" if update else ""
        print(f"{sum(entry.verdict.ok for entry in entries)} of {len(files)} recordings verified{updated}")
    if junit:
        write_output(junit, reports.junit(entries), JUNIT)
    if report:
        write_output(report / PAGE, reports.page(entries), reports.PAGE_KIND)
        print(printable(f"Report: {report / PAGE}"))
    return max(map(_status, entries))


def _status(entry: Entry) -> int:
    if entry.refused:
        return BAD_INPUT
    return FINE if entry.verdict.ok else FAILED


def _recordings_in(path: Path, with_new_scripts: bool) -> list[Path]:
    path = locate(path)
    if not is_folder(path):
        return [path]
    every = sorted(_walk(path, set()))
    if files := [file for file in every if file.suffix.lower() == ".rec" or (with_new_scripts and _is_new(file))]:
        return files
    raise BadFile(str(path), "", "there is no recording (.rec) in this folder")


def _is_new(path: Path) -> bool:
    # Imported late, since it brings in all that live play needs.
    from retro.verify.scripts import is_new_script

    return is_new_script(path)


def _walk(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """Yield the files under a folder, through links too. Raise `BadFile` for a folder that cannot be read."""
    with os_errors(str(folder), "read"):
        if folder.resolve() in seen:
            return
        seen.add(folder.resolve())
        paths = sorted(path for path in folder.iterdir() if not is_mac_metadata(path.name))
    for path in paths:
        if is_folder(path):
            yield from _walk(path, seen)
        else:
            yield path


def _verify_one(rules: bool, update: bool, force: bool, path: Path) -> Entry:
    start = time.perf_counter()
    try:
        if update:
            # Imported late, since it brings in all that live play needs.
            from retro.verify.update import update as update_recording

            verdict = update_recording(path, force)
        else:
            verdict = verify(path, rules)
    except BadFile as error:
        return Entry(str(path), Verdict(False, str(error)), time.perf_counter() - start, refused=True)
    return Entry(str(path), verdict, time.perf_counter() - start)


def _print_verdict(entry: Entry, folder: Path) -> None:
    """Print a recording's verdict, and write the pictures of any difference under `folder`."""
    verdict = entry.verdict
    if entry.refused:
        warn(verdict.message)
        return
    word = entry.status if verdict.ok else "FAILED"
    lines = [f"{word:<8}{entry.name}: {verdict.message}", *(" " * 8 + line for line in verdict.details)]
    # Recordings in two folders may have one name.
    path = Path(entry.name).absolute()
    folder /= f"{path.stem}-{xxhash.xxh3_64_hexdigest(bytes(path))[:4]}"
    try:
        if written := verdict.write_pictures(folder):
            lines.append(f"{' ' * 8}see {', '.join(file.name for file in written)} in {folder}")
    except BadFile as error:
        warn(f"The pictures of the difference were not written. {error}")
    print(*map(printable, lines), sep="\n", flush=True)
