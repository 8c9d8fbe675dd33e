"""What must hold of one game's screens, whatever the monkey does."""

from contextlib import nullcontext
from unittest.mock import patch

from games.stratsys.screens.panel import Panel
from retro.toolkit.widgets import wrap
from vga.labels import Labels

_instruct, _add = Panel.instruct, Labels.add


def _instructions_fit_their_box(panel, text, *colour):
    assert len(wrap(text, 26)) <= 5, f"too long for the box: {text}"
    _instruct(panel, text, *colour)


def _nothing_is_clipped_in_the_panel(labels, label, *where):
    assert label.rect.top < 160 or label.rect.width == 8 * len(label.text), f"clipped: {label}"
    _add(labels, label, *where)


def watching(name, editor):
    if name == "stratsys":
        return patch.object(Panel, "instruct", _instructions_fit_their_box)
    if name == "strego" and not editor:
        return patch.object(Labels, "add", _nothing_is_clipped_in_the_panel)
    return nullcontext()
