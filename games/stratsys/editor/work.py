"""The draft with its past and its future, for undo and redo."""

from formats.errors import BadFile
from games.stratsys.editor.draft import Draft
from games.stratsys.screens.look import Look


class Work:
    def __init__(self, draft: Draft) -> None:
        self.saved = draft
        self.note = ""
        """What the last command has to say."""
        self._past: list[Draft] = []
        self._future: list[Draft] = []
        self._in_stroke = False
        self._show(draft)

    def is_saved(self) -> bool:
        return self.draft == self.saved

    def end_stroke(self) -> None:
        """All changes up to here are undone as one."""
        self._in_stroke = False

    def change(self, draft: Draft) -> None:
        """One that the game would not load is refused."""
        before = self.draft
        if draft == before:
            return
        try:
            self._show(draft)
        except BadFile as error:
            self.note = f"Not done: {error.cause.partition('. Named in')[0]}."
            return
        if not self._in_stroke:
            self._past.append(before)
        self._in_stroke = True
        self._future.clear()

    def undo(self) -> None:
        self._travel(self._past, self._future, "undo")

    def redo(self) -> None:
        self._travel(self._future, self._past, "redo")

    def _travel(self, source: list[Draft], sink: list[Draft], what: str) -> None:
        if source:
            sink.append(self.draft)
            self._show(source.pop())
        else:
            self.note = f"There is nothing to {what}."

    def _show(self, draft: Draft) -> None:
        self.state = draft.load()
        self.draft, self.look = draft, Look(self.state.art)
