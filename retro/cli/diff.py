"""`retro diff`: shows what differs between two recordings."""

from pathlib import Path

from formats.files import locate
from formats.outputs import check_output, write_output
from formats.text import printable
from retro.cli.common import FAILED, FINE
from retro.recording.file import Recording
from retro.recording.limits import limited
from retro.verify import reports
from retro.verify.diff import diff as compare

_GITS_NO_FILE = Path("/dev/null")
"""What git passes for the missing side of a file that was added or deleted, on every system."""


def diff(old: Path, new: Path, report: Path | None) -> int:
    """Print the differences, and write any report. Return 0 if the two show and do the same, and else 1."""
    if report:
        check_output(report / reports.PAGE, reports.PAGE_KIND)
    if _GITS_NO_FILE in (old, new):
        print("The recording is new." if old == _GITS_NO_FILE else "The recording is gone.")
        return FAILED
    with limited(str(new)):
        found = compare(Recording(locate(old)), Recording(locate(new)))
    for heading, lines in found.sections.items():
        print(f"{heading}:", *(f"  {printable(line)}" for line in lines), sep="\n")
    if found.is_same:
        print("They show and do the same.")
    if report:
        write_output(report / reports.PAGE, reports.diff_page(str(old), str(new), found), reports.PAGE_KIND)
        print(printable(f"Report: {report / reports.PAGE}"))
    return FINE if found.is_same else FAILED
