"""Help pages, and the table of a game's controls that they share with the launcher."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from retro.ui.popups import Popups

_GAP = 2
PAD_CONTROLS = (
    ("Stick", "Move the pointer"),
    ("Tap on text", "Go to the next text"),
    ("Fire", "Click; hold to drag"),
    ("Fire 2", "Right click"),
    ("Hold fire 2", "Show a keyboard"),
    ("Fire 2 + tap", "Go to the nearest text"),
)


class HelpPage(NamedTuple):
    """A page of help, whose text is wrapped to fit."""

    title: str
    text: str


def controls_table(controls: Sequence[tuple[str, str]], columns: int) -> list[str]:
    """Lay out keys and their meanings as lines of at most so many characters, the meanings under one another."""
    indent = max((len(keys) for keys, _ in controls), default=0) + _GAP
    lines = []
    for keys, meaning in controls:
        first, *rest = textwrap.wrap(meaning, max(columns - indent, columns // 3)) or [""]
        lines += [keys.ljust(indent) + first, *(" " * indent + line for line in rest)]
    return lines


async def show_help(
    popups: Popups, pages: Sequence[HelpPage], controls: Sequence[tuple[str, str]] = (), columns: int = 36
) -> None:
    """Show the pages one after another, and then the controls, which are `Port.controls`, on as many as they need."""
    columns = min(columns, popups.max_columns)
    lines, room = controls_table(controls, columns), popups.max_lines
    every = [*pages, *(HelpPage("Controls", "\n".join(lines[at : at + room])) for at in range(0, len(lines), room))]
    if popups.controls.uses_pad:
        every.append(HelpPage("Pad", "\n".join(controls_table(PAD_CONTROLS, columns))))
    for page in every[:-1]:
        if await popups.choose(page.title, page.text, [("More", "M"), ("Close", "C")], columns) == 1:
            return
    await popups.choose(every[-1].title, every[-1].text, [("Close", "C")], columns)
