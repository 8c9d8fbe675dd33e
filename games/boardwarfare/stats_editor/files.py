"""The user's own files of stats in the home folder: reading them, saving them, and unsaved drafts (BW-158, BW-160)."""

from itertools import count

from formats.errors import BadFile, MissingFile
from formats.files import Files
from games.boardwarfare import stats_file
from games.boardwarfare.rules.stats import ODDS, TERRAINS, UNITS, WEATHER, bundled_file
from games.boardwarfare.stats_file import ForeignFile, Layout, Sheet
from games.boardwarfare.ui.context import Context
from retro.sdk.unsaved import Unsaved

_COLUMNS = 60


def own_files(home: Files) -> dict[str, bytes]:
    """Return the files of stats that the user has, by their names in capitals."""
    found = {layout.file: _read_if_present(home, layout.file) for layout in (UNITS, TERRAINS, WEATHER, ODDS)}
    return {name: data for name, data in found.items() if data is not None}


def _read_if_present(home: Files, name: str) -> bytes | None:
    try:
        return home.read(name)
    except MissingFile:
        return None


def _backup_name(home: Files, name: str) -> str:
    """Return a free name for a copy of a file: NAME.OLD, or else NAME.001 and so on."""
    stem = name.partition(".")[0]
    names = (f"{stem}.{n:03}" if n else f"{stem}.OLD" for n in count())
    return next(name for name in names if _read_if_present(home, name) is None)


class UserFile:
    """One of the user's files of stats, as an editor opens and saves it, asking before anything is lost.

    Its draft, NAME.NEW, holds the changes that were unsaved when the window was closed.
    """

    def __init__(self, context: Context, layout: Layout) -> None:
        self._popups = context.popups
        self._home = context.session.pc.disk.home
        self._layout = layout
        self.defaults = stats_file.parse(layout, bundled_file(layout.file))
        self._data: bytes | None = None
        """The user's file as it was last read or written, if it was sound."""
        self._draft_name = layout.file.removesuffix(".DAT") + ".NEW"
        self._draft_is_taken = False
        """Whether the draft was restored or discarded, so that its file is to be emptied."""

    async def read(self) -> Sheet | None:
        """Return the stats in the file, or the defaults if it is missing or bad. Return None if the user cancels."""
        try:
            data = _read_if_present(self._home, self._layout.file)
            sheet = self.defaults if data is None else stats_file.parse(self._layout, data)
        except BadFile as error:
            title = "Not one of our files" if isinstance(error, ForeignFile) else "The file cannot be used"
            text = f"{error}.\n\nYou can edit from the usual figures. Save asks before it replaces the file."
            choice = await self._popups.choose(title, text, [("Edit", "E"), ("Cancel", "C")], _COLUMNS)
            return self.defaults if choice == 0 else None
        self._data = data
        return sheet

    async def offer_draft(self, saved: Sheet) -> Sheet | None:
        """Return the draft's stats if there is one and the user wants it, or else `saved`, or None if he cancels."""
        draft = None
        try:
            data = _read_if_present(self._home, self._draft_name)
            if not data:
                return saved
            draft = stats_file.parse(self._layout._replace(file=self._draft_name), data)
            text = f"This editor was closed with unsaved changes. They were kept in {self._draft_name}."
        except BadFile as error:
            text = f"Unsaved changes were kept, but cannot be read.\n\n{error}."
        if draft != saved:
            choices = [("Restore", "R") if draft else ("Ignore", "I"), ("Discard", "D"), ("Cancel", "C")]
            choice = await self._popups.choose("Unsaved changes", text, choices, _COLUMNS)
            if choice == 2:
                return None
            if choice == 0:
                # The file stays until the changes are saved or given up.
                self._draft_is_taken = draft is not None
                return draft or saved
        self._draft_is_taken = True
        await self.drop_draft()
        return saved

    async def save(self, sheet: Sheet) -> str:
        """Write the stats, and return a line that says so. Return "" if they were not written."""
        file, data = self._layout.file, self._to_bytes(sheet)
        message = f"Saved as {file}, for new games."
        try:
            on_disk = _read_if_present(self._home, file)
            if on_disk is not None and on_disk != self._data:
                backup = _backup_name(self._home, file)
                why = "has changed since it was read" if self._data else "is not what this editor began from"
                text = f"{file} {why}. Replace it, and keep a copy as {backup}?"
                if await self._popups.choose("Replace the file?", text, [("Replace", "R"), ("Cancel", "C")], 44) == 1:
                    return ""
                self._home.write(backup, on_disk)
                message += f" The old file is {backup}."
            self._home.write(file, data)
        except BadFile as error:
            await self._popups.tell("Not saved", f"{error}.\n\nYour changes are still in the editor.", _COLUMNS)
            return ""
        self._data = data
        await self.drop_draft()
        return message

    def as_draft(self, sheet: Sheet) -> Unsaved:
        """Return the draft that the host is to write if the window closes on these stats."""
        return Unsaved(self._draft_name, self._to_bytes(sheet))

    async def drop_draft(self) -> None:
        """Empty the draft's file if its changes were taken, since a drive cannot delete it."""
        if not self._draft_is_taken:
            return
        self._draft_is_taken = False
        try:
            self._home.write(self._draft_name, b"")
        except BadFile as error:
            await self._popups.tell("Unsaved changes", f"{error}.\n\nIt will be offered again.", _COLUMNS)

    def _to_bytes(self, sheet: Sheet) -> bytes:
        return stats_file.rewrite(self._layout, self._data or bundled_file(self._layout.file), sheet)
