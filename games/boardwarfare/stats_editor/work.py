"""The figures in an editor, and their ways from and to the home folder (BW-158)."""

from formats.errors import BadFile
from games.boardwarfare import stats_file
from games.boardwarfare.rules.figures import usual
from games.boardwarfare.stats_editor.files import held, spare_name
from games.boardwarfare.stats_file import Foreign, Layout
from games.boardwarfare.ui.context import Context
from retro.sdk.unsaved import Unsaved

_COLUMNS = 60


class Work:
    def __init__(self, context: Context, layout: Layout) -> None:
        self._popups, self._home = context.popups, context.session.pc.disk.home
        self.layout = layout
        self.usual = stats_file.parse(layout, usual(layout.file))
        self.saved, self.sheet = self.usual, dict(self.usual)
        self._text: bytes | None = None
        """The user's file as we last saw it, if it was sound."""
        self._draft = layout.file.replace(".DAT", ".NEW")
        self._drafted = False

    @property
    def changed(self) -> bool:
        return self.sheet != self.saved

    def unsaved(self) -> Unsaved | None:
        return Unsaved(self._draft, self._bytes()) if self.changed else None

    async def open(self) -> bool:
        """False if the user would rather not go on."""
        try:
            if (data := held(self._home, self.layout.file)) is not None:
                self.saved = stats_file.parse(self.layout, data)
                self.sheet, self._text = dict(self.saved), data
        except BadFile as error:
            title = "Not one of our files" if isinstance(error, Foreign) else "The file cannot be used"
            text = f"{error}.\n\nYou can edit from the usual figures. Save asks before it replaces the file."
            if await self._popups.choose(title, text, [("Edit", "E"), ("Cancel", "C")], _COLUMNS):
                return False
        return await self._offer_draft()

    async def save(self) -> str:
        """What was done, or nothing if the figures are not saved."""
        file, data, copy = self.layout.file, self._bytes(), ""
        try:
            if (there := held(self._home, file)) not in (None, self._text):
                copy = spare_name(self._home, file)
                why = "has changed since it was read" if self._text else "is not what this editor began from"
                text = f"{file} {why}. Replace it, and keep a copy as {copy}?"
                if await self._popups.choose("Replace the file?", text, [("Replace", "R"), ("Cancel", "C")], 44):
                    return ""
                self._home.write(copy, there or b"")
            self._home.write(file, data)
        except BadFile as error:
            await self._popups.tell("Not saved", f"{error}.\n\nYour changes are still in the editor.", _COLUMNS)
            return ""
        self.saved, self._text = dict(self.sheet), data
        await self._drop_draft()
        return f"Saved as {file}, for new games." + f" The old file is {copy}." * bool(copy)

    async def reset(self) -> bool:
        text = "Give up your unsaved changes for the usual figures?"
        if self.changed and self.sheet != self.usual and not await self._popups.confirm("Reset", text):
            return False
        self.sheet = dict(self.usual)
        return True

    async def may_leave(self) -> bool:
        if self.changed:
            choices = [("Save", "S"), ("Discard", "D"), ("Cancel", "C")]
            choice = await self._popups.choose("Leave the editor", "Your changes are not saved.", choices)
            if choice != 1:
                return choice == 0 and bool(await self.save())
        await self._drop_draft()
        return True

    def _bytes(self) -> bytes:
        return stats_file.rewritten(self.layout, self._text or usual(self.layout.file), self.sheet)

    async def _offer_draft(self) -> bool:
        draft, choices = None, [("Discard", "D"), ("Cancel", "C")]
        try:
            if not (data := held(self._home, self._draft)):
                return True
            draft = stats_file.parse(self.layout._replace(file=self._draft), data)
            text = f"This editor was closed with unsaved changes. They were kept in {self._draft}."
            choices.insert(0, ("Restore", "R"))
        except BadFile as error:
            text = f"Unsaved changes were kept, but cannot be read.\n\n{error}."
            choices.insert(0, ("Ignore", "I"))
        choice = 1 if draft == self.saved else await self._popups.choose("Unsaved changes", text, choices, _COLUMNS)
        if choice == 0 and draft:
            # The file stays until they are saved or given up.
            self.sheet, self._drafted = draft, True
        elif choice == 1:
            self._drafted = True
            await self._drop_draft()
        return choice != 2

    async def _drop_draft(self) -> None:
        if self._drafted:
            self._drafted = False
            try:
                # A drive cannot delete, and an empty draft is none.
                self._home.write(self._draft, b"")
            except BadFile as error:
                await self._popups.tell("Unsaved changes", f"{error}.\n\nIt will be offered again.", _COLUMNS)
