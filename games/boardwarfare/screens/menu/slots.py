"""The eight save slots, their descriptions, and the autosaves (BW-140, BW-141, BW-160)."""

import re
from typing import NoReturn

from formats import container, mail, toml
from formats.boardwarfare import SLOTS, slot_file
from formats.errors import BadFile, MissingFile
from games.boardwarfare import mail_game
from games.boardwarfare.rules.state import View
from games.boardwarfare.screens.menu import mail_dialogs
from games.boardwarfare.ui.context import Context
from retro.rules import saves
from retro.rules.game import ONLOOKER, AnyGame
from retro.sdk.session import Loaded

DESCRIPTIONS, VERSION = "GAMEDESC.DAT", 1
NUMBERS = range(1, SLOTS + 1)
_MAX_DESCRIPTION = 40
_NO_DESCRIPTION = "(no description)"
_FOREIGN = "this is not one of our saves; if it is the original game's, its layout is not known"


def slot_of(file: str) -> int | None:
    """Return the slot that a file's name stands for, if any."""
    found = re.fullmatch(r"savegame\.0([1-8])", file.rpartition("/")[2], re.IGNORECASE)
    return int(found[1]) if found else None


def check(data: bytes, file: str) -> None:
    """Raise `BadFile` unless a file is a whole save or turn by mail of ours."""
    if container.is_foreign(data):
        raise BadFile(file, "", _FOREIGN)
    if container.resembles(data, container.MAIL):
        mail.parse(data, file)
    else:
        saves.unpack(data, file)


async def open_file(context: Context, data: bytes, file: str) -> None:
    """Open a save or a turn by mail, and raise `Loaded` with its game. Return if it stays shut, or raise `BadFile`."""
    if container.resembles(data, container.MAIL):
        mail_game.check_host(context.session, file)
        context.session.stop_recording()
    check(data, file)
    if mail.recognise(data):
        await mail_dialogs.open_letter(context, data, file)
    else:
        _switch_to(context, context.session.restore(saves.unpack(data, file), file))


def _switch_to(context: Context, game: AnyGame) -> NoReturn:
    """Drop whatever is being played for a restored game that does not go by mail."""
    context.mail = None
    raise Loaded(game)


class Slots:
    """Saves to the slots and restores from them. Its commands return a line for the menu, or raise `BadFile`.

    What is listed comes from the file of descriptions alone, since opening a turn by mail would end the recording.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        self._home = context.session.pc.disk.home
        self.error = ""
        """Why the descriptions cannot be read, if they cannot."""
        self._filled: set[int | None] = set()
        self._descriptions: dict[int, str] = {}
        self._read()

    def description(self, slot: int) -> str:
        """Return a slot's description, or "" if the slot is empty."""
        return self._descriptions.get(slot, _NO_DESCRIPTION) if slot in self._filled else ""

    async def save(self) -> str:
        """Ask for a description, and write the game to the chosen slot."""
        context, slot, by_mail = self._context, self._context.slot, self._context.mail
        self._read()
        old = self.description(slot)
        text = await self._ask_description(slot, replacing=bool(old))
        if text is None:
            return "Not saved."
        # Another window may have saved while the description was typed.
        self._read()
        if self.description(slot) != old:
            return f"Not saved: another window has just saved in slot {slot}."
        file = slot_file(slot)
        snapshot = context.session.snapshot()
        self._home.write(file, by_mail.seal(snapshot) if by_mail else saves.pack(snapshot))
        context.unsaved = False
        error = self._write_description(slot, text)
        if by_mail and by_mail.for_opponent:
            opponent, path = by_mail.opponent, by_mail.host_path(file)
            how = f"{opponent} drops it on the window, or runs: retro play boardwarfare {file}"
            await context.popups.tell("Ready to send", f"Send this file to {opponent}:\n\n{path}\n\n{how}", 72)
            return f"Send {file} to {opponent}."
        return f"Saved in slot {slot}. {error}" if error else f"Saved in slot {slot}."

    async def restore(self) -> str:
        """Raise `Loaded` with the game in the chosen slot, or return why there is none."""
        file = slot_file(self._context.slot)
        try:
            data = self._home.read(file)
        except MissingFile:
            return f"Slot {self._context.slot} is empty. Click a saved game, then Restore."
        await open_file(self._context, data, file)
        return "Not restored."

    async def restore_autosave(self) -> str:
        """List the autosaves, and raise `Loaded` with the one that is picked, or return why there is none."""
        context, session = self._context, self._context.session
        plain = session.saves()
        by_mail = mail_game.game_names(session)
        if not plain and not by_mail:
            return "There are none. Closing the window makes one, and so does a game by mail."
        index = await context.popups.pick("Autosaves", plain + [f"By mail: {name}" for name in by_mail])
        if index is not None and index < len(plain):
            _switch_to(context, session.read_save(plain[index]))
        if index is not None:
            await mail_dialogs.open_autosave(context, by_mail[index - len(plain)])
        return "Not restored."

    async def _ask_description(self, slot: int, replacing: bool) -> str | None:
        context = self._context
        if replacing and slot in self._descriptions:
            offer = self._descriptions[slot]
        elif context.mail:
            offer = f"By mail: {context.mail.name}"
        else:
            view: View = context.session.view(ONLOOKER)
            offer = f"{view.art.title}, turn {view.round}".lstrip(", ")
        prompt = "It replaces the game there. Description:" if replacing else "Description:"
        return await context.popups.ask_text(
            f"Save in slot {slot}", prompt, offer[:_MAX_DESCRIPTION], _MAX_DESCRIPTION, "", capitals=False
        )

    def _read(self) -> None:
        """Read which slots are filled, and their descriptions."""
        try:
            self._filled = {slot_of(name) for name in self._home.listing()}
            table = toml.table(self._home.read(DESCRIPTIONS), DESCRIPTIONS)
            if table.get("version") != VERSION:
                raise BadFile(DESCRIPTIONS, "", f"version must be {VERSION}")
            self._descriptions = {n: str(table[str(n)])[:_MAX_DESCRIPTION] for n in NUMBERS if str(n) in table}
            self.error = ""
        except MissingFile:
            pass
        except BadFile as error:
            self.error = f"{error}."

    def _write_description(self, slot: int, text: str) -> str:
        """Store a slot's description. Return what went wrong, or ""."""
        self._filled.add(slot)
        self._descriptions[slot] = text
        if self.error:
            return f"{DESCRIPTIONS} cannot be read, so it is left alone."
        import tomlkit  # It is slow to import, and most runs save nothing.

        table = {"version": VERSION} | {str(n): text for n, text in sorted(self._descriptions.items())}
        try:
            self._home.write(DESCRIPTIONS, tomlkit.dumps(table).encode())
        except BadFile as error:
            return f"{error}."
        return ""
