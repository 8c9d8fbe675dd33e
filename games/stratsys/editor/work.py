"""The draft with its past and its future, for undo and redo."""

from collections.abc import Callable

from formats.errors import BadFile
from games.stratsys.draft import Draft
from games.stratsys.rules.scenario import bare_cause
from games.stratsys.screens.look import Look
from retro.ui.document import History


class Work:
    def __init__(self, draft: Draft) -> None:
        self.saved = draft
        self.note = ""
        """What the last command has to say."""
        self._history = History(draft)
        self._in_stroke = False
        self._show(draft)

    def is_saved(self) -> bool:
        return self.draft == self.saved

    def end_stroke(self) -> None:
        """All changes up to here are undone as one."""
        self._in_stroke = False

    def change(self, draft: Draft) -> None:
        """One that the game would not load is refused."""
        if draft == self.draft:
            return
        try:
            self._show(draft)
        except BadFile as error:
            self.note = f"Not done: {bare_cause(error)}."
            return
        self._history.add(draft, merge=self._in_stroke)
        self._in_stroke = True

    def amend(self, file: str, change: Callable[..., bytes], *arguments: object) -> None:
        """Change a map, icon or unit file by a function of `formats.stratsys.amend`."""
        try:
            self.change(self.draft.amended(file, change, self.draft.layout, *arguments))
        except BadFile as error:
            self.note = f"Not done: {error.cause}."

    def undo(self) -> None:
        self.note = self.note if self._history.can_undo else "There is nothing to undo."
        self._history.undo()
        self._show(self._history.now)

    def redo(self) -> None:
        self.note = self.note if self._history.can_redo else "There is nothing to redo."
        self._history.redo()
        self._show(self._history.now)

    def _show(self, draft: Draft) -> None:
        self.state = draft.load()
        self.draft, self.look = draft, Look(self.state.art)
