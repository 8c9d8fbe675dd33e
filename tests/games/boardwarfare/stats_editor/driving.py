"""An editor on a machine of its own, and the files that it writes."""

from unittest.mock import patch

import retro
from games.boardwarfare import stats_file
from games.boardwarfare.art.theme import set_mode
from games.boardwarfare.rules import stats
from games.boardwarfare.screens import program
from games.boardwarfare.ui.context import Context


def boot_editor(editor):
    """Boot a program that runs only this editor, and ends when it is left."""

    async def run(session):
        set_mode(session)
        await editor(Context(session))

    with patch.object(program, "run", run):
        return retro.boot("boardwarfare", seed=1)


def keys(pc, names):
    for name in names.split():
        pc.key(name)


def with_lines(layout, **lines):
    """Return a default file with other stats in these lines."""
    usual = stats.bundled_file(layout.file)
    return stats_file.rewrite(layout, usual, stats_file.parse(layout, usual) | lines)
