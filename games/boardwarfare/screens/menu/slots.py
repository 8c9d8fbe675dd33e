"""The eight save slots, their descriptions, and the autosaves (BW-140, BW-141, BW-160)."""

import json
import re

from formats import container, mail, toml
from formats.boardwarfare import SLOTS, slot_file
from formats.errors import BadFile, MissingFile
from games.boardwarfare import mail_game
from games.boardwarfare.screens.menu import mail_dialogs
from games.boardwarfare.ui.context import Context
from retro.rules import saves

DESCRIPTIONS, VERSION = "GAMEDESC.DAT", 1
NUMBERS = range(1, SLOTS + 1)
LONGEST = 40
_UNDESCRIBED = "(no description)"
_FOREIGN = "this is not one of our saves; if it is the original game's, its layout is not known"


def slot_of(name: str) -> int | None:
    found = re.fullmatch(r"savegame\.0([1-8])", name.rpartition("/")[2], re.IGNORECASE)
    return int(found[1]) if found else None


def check(data: bytes, name: str) -> None:
    """Raises `BadFile` unless it is a whole save or mail turn of ours."""
    if container.is_foreign(data):
        raise BadFile(name, "", _FOREIGN)
    if container.resembles(data, container.MAIL):
        mail.parse(data, name)
    else:
        saves.unpack(data, name)


class Slots:
    """What is listed comes from the descriptions alone, since opening a mail file would end the recording."""

    def __init__(self, context: Context) -> None:
        self._context, self._home = context, context.session.pc.disk.home
        self.trouble = ""
        self._filled: set[int | None] = set()
        self._descriptions: dict[int, str] = {}
        self._read()

    def description(self, slot: int) -> str:
        """Empty for an empty slot."""
        return self._descriptions.get(slot, _UNDESCRIBED) if slot in self._filled else ""

    async def save(self) -> str:
        """A few words for the menu. Raises `BadFile`."""
        context, slot = self._context, self._context.slot
        self._read()
        assert context.game is not None
        game, file, old = context.game, slot_file(slot), self.description(slot)
        fresh = (
            f"By mail: {context.post.match}"
            if context.post
            else f"{game.state.art.title}, turn {game.round}".lstrip(", ")
        )
        prompt = "It replaces the game there. Description:" if old else "Description:"
        offer = self._descriptions.get(slot, fresh) if old else fresh
        text = await context.popups.ask_text(
            f"Save in slot {slot}", prompt, offer[:LONGEST], LONGEST, "", capitals=False
        )
        if text is None:
            return "Not saved."
        # Another copy may have saved while the description was typed.
        self._read()
        if self.description(slot) != old:
            return f"Not saved: another window has just saved in slot {slot}."
        snapshot = context.session.snapshot()
        self._home.write(file, context.post.file(snapshot) if context.post else saves.pack(snapshot))
        context.unsaved = False
        said = f"Saved in slot {slot}." + self._describe(slot, text)
        if context.post and context.post.over_to_you:
            whom, path = context.post.opponent, context.post.path(file)
            how = f"{whom} drops it on the window, or runs: retro play boardwarfare {file}"
            await context.popups.tell("Ready to send", f"Send this file to {whom}:\n\n{path}\n\n{how}", 72)
            return f"Send {file} to {context.post.opponent}."
        return said

    async def restore(self) -> str:
        """Raises `Loaded` or `BadFile`, or returns a few words for the menu."""
        file = slot_file(self._context.slot)
        try:
            data = self._home.read(file)
        except MissingFile:
            return f"Slot {self._context.slot} is empty. Click a saved game, then Restore."
        await open_file(self._context, data, file)
        return "Not restored."

    async def restore_autosave(self) -> str:
        context = self._context
        plain, by_mail = context.session.saves(), mail_game.matches(context.session)
        if not plain + by_mail:
            return "There are none. Closing the window makes one, and so does a game by mail."
        place = await context.popups.pick("Autosaves", plain + [f"By mail: {match}" for match in by_mail])
        if place is not None and place < len(plain):
            raise context.take(context.session.load(plain[place]))
        if place is not None:
            await mail_dialogs.open_autosave(context, by_mail[place - len(plain)])
        return "Not restored."

    def _read(self) -> None:
        try:
            self._filled = {slot_of(name) for name in self._home.listing()}
            table = toml.table(self._home.read(DESCRIPTIONS), DESCRIPTIONS)
            if table.get("version") != VERSION:
                raise BadFile(DESCRIPTIONS, "", f"version must be {VERSION}")
            self._descriptions = {n: str(table[str(n)])[:LONGEST] for n in NUMBERS if str(n) in table}
            self.trouble = ""
        except MissingFile:
            pass
        except BadFile as error:
            self.trouble = f"{error}."

    def _describe(self, slot: int, text: str) -> str:
        self._filled.add(slot)
        self._descriptions[slot] = text
        if self.trouble:
            return f" {DESCRIPTIONS} cannot be read, so it is left alone."
        lines = [f"{n} = {json.dumps(text, ensure_ascii=False)}\n" for n, text in sorted(self._descriptions.items())]
        try:
            self._home.write(DESCRIPTIONS, "".join([f"version = {VERSION}\n", *lines]).encode())
        except BadFile as error:
            return f" {error}."
        return ""


async def open_file(context: Context, data: bytes, name: str) -> None:
    """Raises `Loaded` or `BadFile`, or returns if a mail turn stays shut."""
    if container.resembles(data, container.MAIL):
        context.session.stop_recording()
    check(data, name)
    if mail.recognise(data):
        await mail_dialogs.open_letter(context, data, name)
    else:
        raise context.take(context.session.open(saves.unpack(data, name), name))
