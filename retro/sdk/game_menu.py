"""The commands that every game offers in play. A game gives them its own keys, buttons and look."""

from collections.abc import Awaitable, Callable, Mapping
from enum import Enum
from typing import NamedTuple

from retro.sdk import saving
from retro.sdk.session import Session
from retro.ui.controls import Quit
from retro.ui.popups import Popups


class MenuCommand(Enum):
    """A command of the game menu, with its usual label."""

    SAVE = "Save"
    LOAD = "Load"
    SOUND = "Sound"
    HELP = "Help"
    QUIT = "Quit"


class Questions(NamedTuple):
    """What the menu asks before a game in play is left."""

    quit_title: str = "Quit"
    quit: str = saving.LEAVING
    load: str = saving.UNSAVED


_USUAL_QUESTIONS = Questions()
_HELD_ELSEWHERE = "This game is held by another computer, which saves it."
_LEAVING_JOINED = "Do you want to leave this game?\nYour link leads back to it."
_WATCHED = "This game is over, and you are watching it again. Esc stops that."


def listed_controls(session: Session, when_joined: Mapping[str, tuple[str, str] | None]) -> list[tuple[str, str]]:
    """List the port's controls for its help. At a joined PC, `when_joined` replaces or drops some, by their keys."""
    changes = when_joined if session.is_joined else {}
    return [entry for usual in session.port.controls if (entry := changes.get(usual[0], usual))]


class GameMenu:
    """Carries out the game menu's commands, asking before anything is lost.

    `show_help` shows the game's help. A game whose saves have a `save_suffix` of their own lists those first.
    """

    def __init__(
        self,
        session: Session,
        popups: Popups,
        show_help: Callable[[], Awaitable[None]],
        save_suffix: str = "",
        questions: Questions = _USUAL_QUESTIONS,
    ) -> None:
        self._session, self._popups = session, popups
        self._show_help, self._save_suffix = show_help, save_suffix
        self._questions = questions
        self._save_name = ""

    @property
    def quit_question(self) -> str:
        """What is asked before quitting a game in play. At a joined PC it says that nothing is lost."""
        return _LEAVING_JOINED if self._session.is_joined else self._questions.quit

    def offers(self, command: MenuCommand) -> bool:
        """Tell whether a command can be used. A PC that has joined a match, or watches one, neither saves nor loads."""
        holds_game = not (self._session.is_joined or self._session.is_watching)
        return holds_game or command not in (MenuCommand.SAVE, MenuCommand.LOAD)

    async def run(self, command: MenuCommand, *, in_play: bool = True, save_name: str = "") -> str:
        """Carry out a command, and return a few words for the game's message line, or "".

        It raises `Loaded` or `Quit` if that is the outcome. Unless a game is `in_play`, nothing can be lost and nothing
        is asked. `save_name` is offered for the first save; later ones offer the name that was last used.
        """
        session, popups = self._session, self._popups
        if not self.offers(command):
            await popups.tell(command.value, _WATCHED if session.is_watching else _HELD_ELSEWHERE)
        elif command is MenuCommand.SAVE:
            if name := await saving.save_game(session, popups, self._save_name or save_name):
                self._save_name = name
                return f"Saved as {name}."
        elif command is MenuCommand.LOAD:
            await saving.load_game(session, popups, self._questions.load if in_play else "", self._save_suffix)
        elif command is MenuCommand.SOUND:
            session.pc.speaker.enabled = not session.pc.speaker.enabled
        elif command is MenuCommand.HELP:
            await self._show_help()
        elif not in_play or session.is_watching or await popups.confirm(self._questions.quit_title, self.quit_question):
            raise Quit
        return ""
