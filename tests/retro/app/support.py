"""Running the launcher by a script, and looking at what it started."""

from pathlib import Path

from retro.recording.file import Recording
from tests.support import cli


def run(steps):
    (script := Path("../steps.txt")).write_text(steps, "utf-8")
    outcome = cli("--headless", "--script", script)
    assert outcome.status == 0, outcome.err
    return outcome


def launches(home):
    paths = sorted((home / "recordings").glob("*.rec"), key=lambda path: path.stat().st_mtime_ns)
    return [Recording(path).header.launch for path in paths]
