"""`retro verify`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from formats.errors import BadFile
from retro.cli.common import BAD_INPUT, FAILED, FINE, in_parallel, warn
from retro.recording.verify import verify


def verify_all(paths: Sequence[Path], rules: bool) -> int:
    files = [file for path in paths for file in _recordings_in(path)]
    statuses = []
    for status, message in in_parallel(partial(_verify_one, rules), files):
        (warn if status == BAD_INPUT else print)(message)
        statuses.append(status)
    if len(files) > 1:
        print(f"{statuses.count(FINE)} of {len(files)} recordings verified")
    return max(statuses)


def _recordings_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if files := sorted(file for file in path.rglob("*") if file.suffix.lower() == ".rec" and file.is_file()):
        return files
    raise BadFile(str(path), "", "there is no recording (.rec) in this folder")


def _verify_one(rules: bool, path: Path) -> tuple[int, str]:
    try:
        verdict = verify(path, rules)
    except BadFile as error:
        return BAD_INPUT, str(error)
    return (
        (FINE, f"ok      {path}: {verdict.message}") if verdict.ok else (FAILED, f"FAILED  {path}: {verdict.message}")
    )
