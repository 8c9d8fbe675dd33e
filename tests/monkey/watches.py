"""What must hold of one game's screens, whatever the monkey does."""

from unittest.mock import patch

from games.stratsys.screens.panel import Panel
from retro.ui.widgets import wrap

_instruct = Panel.instruct


def instructions_that_fit():
    """StratSys's box holds five lines, and drops the rest."""

    def instruct(panel, text, *colour):
        assert len(wrap(text, 26)) <= 5, f"too long for the box: {text}"
        _instruct(panel, text, *colour)

    return patch.object(Panel, "instruct", instruct)


def look_at(live):
    launch = live.runner.launch
    if launch.game == "strego" and launch.editing is None and not launch.choices:
        for label in live.pc.screen.labels():
            assert label.rect.top < 160 or label.rect.width == 8 * len(label.text), f"clipped in the panel: {label}"
