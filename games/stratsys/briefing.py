"""A scenario's briefing: the first paragraph of a NAME.TXT that lies beside NAME.SCN (SS-51)."""

from pathlib import PurePosixPath

from formats import text
from formats.errors import BadFile
from formats.files import Files


def file_of(scenario: str) -> str:
    """Return the name of the file that holds a scenario's briefing."""
    return str(PurePosixPath(scenario).with_suffix(".TXT"))


def read(files: Files, scenario: str) -> str:
    """Return a scenario's briefing as one line. It is empty if the file is missing or is no text."""
    try:
        words = text.decode(files.read(file_of(scenario)), "")
    except BadFile:
        return ""
    lines = [line.strip() for line in words.strip().splitlines()]
    paragraph = "\n".join(lines).partition("\n\n")[0]
    return text.tidy(" ".join(paragraph.split()))
