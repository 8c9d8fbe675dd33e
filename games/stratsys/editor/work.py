"""The scenario being edited: its document, and the game and pictures that it loads as."""

from collections.abc import Callable

from formats.errors import BadFile
from games.stratsys.draft import Draft
from games.stratsys.editor import checks, own_units
from games.stratsys.rules.scenario import bare_cause
from games.stratsys.screens.look import Look
from retro.ui.document import Document


class Work:
    """The scenario being edited. It takes only changes that the game would load.

    `draft`, `state` and `look` are the document's present value: as files, as a starting position, and as pictures.
    `warnings` say why a team cannot win it.
    """

    def __init__(self, draft: Draft) -> None:
        self.document = Document(draft)
        self.message = ""
        """What the status line says of the last command."""
        self._load(draft)

    def change(self, draft: Draft) -> None:
        """Take a changed draft as part of the current stroke, or refuse it with a message if it does not load."""
        if draft == self.draft:
            return
        try:
            self._load(draft)
        except BadFile as error:
            self.message = f"Not done: {bare_cause(error)}."
            return
        self.document.change(draft, stroke=True)

    def amend(self, file: str, change: Callable[..., bytes], *arguments: object) -> None:
        """Change a map, icon or unit file by a function of `formats.stratsys.amend`."""
        try:
            self.change(self.draft.amended(file, change, self.draft.layout, *arguments))
        except BadFile as error:
            self.message = f"Not done: {error.cause}."

    def separate_teams(self) -> None:
        """Give each team its own icons and figures, which start as they are now."""
        try:
            draft = own_units.separated(self.draft)
        except BadFile as error:
            self.message = f"Not done: {error.cause}."
            return
        self.message = "Each team now has its own icons and figures. Change them on those pages."
        self.change(draft)

    def refresh(self) -> None:
        """Follow the document after an undo or a redo."""
        if self.document.value is not self.draft:
            self._load(self.document.value)

    def _load(self, draft: Draft) -> None:
        self.state = draft.load()
        self.look = Look(self.state.art)
        self.warnings = checks.out_of_reach(self.state)
        self.draft = draft
