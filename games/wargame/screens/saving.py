"""Saving as WAR GAME does it: with one click, under the name that was last used (WG-7)."""

from itertools import count

from formats.errors import BadFile
from games.wargame.screens.menu import SAVE_NAME, SAVE_SUFFIX
from retro.sdk.saving import save_by_name
from retro.sdk.session import Session
from retro.ui.popups import Popups

_CHOICES = ("New name", "N"), ("Replace", "R"), ("Cancel", "Esc")


class Saver:
    """Saves one game, and asks before it replaces another's save."""

    def __init__(self, session: Session, popups: Popups) -> None:
        self._session, self._popups = session, popups
        self._name = SAVE_NAME

    @property
    def file(self) -> str:
        """The name of the file that `save` writes."""
        return self._name + SAVE_SUFFIX

    async def save(self) -> bool:
        """Save under the name that was last used, and return whether the game was saved."""
        try:
            if self._name in self._taken_names() and not self._session.is_own_save(self._name, SAVE_SUFFIX):
                choice = await self._popups.choose("Save", f"{self.file} holds another game.", _CHOICES)
                if choice != 1:
                    return choice == 0 and await self.save_as()
            self._write(self._name)
        except BadFile as error:
            await self._tell_failure(error)
            return False
        return True

    async def save_as(self) -> bool:
        """Ask for a name, offering a free one, and return whether the game was saved."""
        try:
            taken = self._taken_names()
        except BadFile as error:
            await self._tell_failure(error)
            return False
        offer = next(name for n in count(1) if (name := f"GAME{n}") not in taken)
        return await save_by_name(self._session, self._popups, "game", SAVE_SUFFIX, offer, self._write) is not None

    def _taken_names(self) -> set[str]:
        return {name.upper() for name in self._session.saves(SAVE_SUFFIX)}

    def _write(self, name: str) -> None:
        self._session.save(name, SAVE_SUFFIX)
        self._name = name

    async def _tell_failure(self, error: BadFile) -> None:
        await self._popups.tell("Not saved", f"{error}.\n\nNothing was lost. You can play on.")
