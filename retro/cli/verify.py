"""`retro verify`."""

import sys
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import click
import xxhash

from formats.errors import BadFile
from formats.files import write_file
from formats.text import printable
from retro.cli.common import BAD_INPUT, FAILED, FINE, in_parallel, warn
from retro.rules.options import BadUsage
from retro.runtime import home
from retro.verify import reports
from retro.verify.check import verify
from retro.verify.reports import Entry
from retro.verify.verdict import Verdict

PAGE = "index.html"
_WORDS = {"ok": "ok", "renewed": "renewed", "failed": "FAILED"}


def verify_all(
    paths: Sequence[Path],
    rules: bool,
    update: bool = False,
    force: bool = False,
    report: Path | None = None,
    junit: Path | None = None,
) -> int:
    if (force and not update) or (update and rules):
        raise BadUsage(
            "--force goes with --update" if not update else "--update renews pictures, which --rules leaves out"
        )
    files = list(dict.fromkeys(file for path in paths for file in _recordings_in(path)))
    entries = []
    for entry in _with_progress(in_parallel(partial(_one, rules, update, force), files), len(files)):
        _tell(entry, report or home.folder() / "differences")
        entries.append(entry)
    if len(files) > 1:
        renewed = f", {sum(entry.verdict.changed for entry in entries)} of them renewed" * update
        print(f"{sum(entry.verdict.ok for entry in entries)} of {len(files)} recordings verified{renewed}")
    if junit:
        write_file(junit, reports.junit(entries))
    if report:
        write_file(report / PAGE, reports.page(entries))
        print(f"Report: {report / PAGE}")
    return max(BAD_INPUT if entry.refused else FINE if entry.verdict.ok else FAILED for entry in entries)


def _recordings_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if files := sorted(file for file in path.rglob("*") if file.suffix.lower() == ".rec" and file.is_file()):
        return files
    raise BadFile(str(path), "", "there is no recording (.rec) in this folder")


def _one(rules: bool, update: bool, force: bool, path: Path) -> Entry:
    start = time.perf_counter()
    try:
        if update:
            from retro.verify.update import update as renew

            verdict = renew(path, force)
        else:
            verdict = verify(path, rules)
    except BadFile as error:
        return Entry(str(path), Verdict(False, str(error)), time.perf_counter() - start, refused=True)
    return Entry(str(path), verdict, time.perf_counter() - start)


def _with_progress(entries: Iterator[Entry], count: int) -> Iterator[Entry]:
    """On a terminal, the lines wait until the bar is full."""
    if count > 1 and sys.stderr.isatty():
        with click.progressbar(entries, count, label="Verifying", show_pos=True, file=sys.stderr) as bar:
            entries = iter(list(bar))
    return entries


def _tell(entry: Entry, folder: Path) -> None:
    verdict = entry.verdict
    if entry.refused:
        warn(verdict.message)
        return
    lines = [f"{_WORDS[entry.word]:<8}{entry.name}: {verdict.message}", *(" " * 8 + line for line in verdict.details)]
    # Recordings in two folders may have one name.
    path = Path(entry.name).absolute()
    folder /= f"{path.stem}-{xxhash.xxh3_64_hexdigest(bytes(path))[:4]}"
    try:
        if written := verdict.write_pictures(folder):
            lines.append(f"{' ' * 8}see {', '.join(file.name for file in written)} in {folder}")
    except BadFile as error:
        warn(f"The pictures of the difference were not written. {error}")
    print(*map(printable, lines), sep="\n", flush=True)
