"""What every editor does round its document: undo and redo, saving, quitting, and rescuing unsaved work."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager
from enum import Enum
from typing import Generic, TypeVar

from retro.machine.keyboard import Key
from retro.sdk.session import Session
from retro.sdk.unsaved import Unsaved
from retro.ui.controls import Control, Quit
from retro.ui.document import Document
from retro.ui.popups import Popups

T = TypeVar("T")


class EditorCommand(Enum):
    """A command that every editor has, with its usual label."""

    UNDO = "Undo"
    REDO = "Redo"
    SAVE = "Save"
    QUIT = "Quit"


_SHORTCUTS = {"Ctrl+Z": EditorCommand.UNDO, "Ctrl+Y": EditorCommand.REDO, "Ctrl+S": EditorCommand.SAVE}


def shortcut(control: Control) -> EditorCommand | None:
    """Return the command that a key means in every editor, if any."""
    return _SHORTCUTS.get(control.name) if isinstance(control, Key) else None


class EditorShell(Generic[T]):
    """Carries out the commands that every editor has. An editor gives them its own keys, buttons and look.

    `save` asks for whatever it needs and writes the work. It returns a few words for the user, or "" if nothing was
    written. `rescue` returns what the host is to write if the window closes on unsaved work.
    """

    def __init__(
        self,
        session: Session,
        popups: Popups,
        document: Document[T],
        save: Callable[[T], Awaitable[str]],
        rescue: Callable[[T], Unsaved | None],
    ) -> None:
        self._session, self._popups, self._document = session, popups, document
        self._write, self._rescue = save, rescue

    def running(self) -> AbstractContextManager[None]:
        """Return the context that the editor's loop runs in, so that its unsaved work is rescued."""
        return self._session.rescuing(self._unsaved)

    def offers(self, command: EditorCommand) -> bool:
        """Tell whether a command would do anything now."""
        if command is EditorCommand.UNDO:
            return self._document.can_undo
        return self._document.can_redo if command is EditorCommand.REDO else True

    async def run(self, command: EditorCommand) -> str:
        """Carry out a command, and return a few words for the status line, or "". Quitting raises `Quit`."""
        if command is EditorCommand.UNDO:
            return "" if self._document.undo() else "There is nothing to undo."
        if command is EditorCommand.REDO:
            return "" if self._document.redo() else "There is nothing to redo."
        return await (self._save() if command is EditorCommand.SAVE else self._quit())

    async def _save(self) -> str:
        value = self._document.value
        message = await self._write(value)
        if message:
            self._document.mark_saved(value)
        return message

    async def _quit(self) -> str:
        if self._document.is_saved:
            raise Quit
        choices = [("Save", "S"), ("Discard", "D"), ("Cancel", "C")]
        choice = await self._popups.choose("Quit", "Your work has not been saved.", choices)
        if choice == 1 or (choice == 0 and await self._save()):
            raise Quit
        return ""

    def _unsaved(self) -> Unsaved | None:
        return None if self._document.is_saved else self._rescue(self._document.value)
