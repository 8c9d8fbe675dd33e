"""What the main menu does (BW-20, BW-120, BW-121)."""

from msgspec.structs import replace

from formats import boardwarfare
from formats.errors import BadFile
from games.boardwarfare import guided_map, mail_game, options
from games.boardwarfare.editor.editor import edit_map
from games.boardwarfare.editor.saving import USER_FILE, copy_user
from games.boardwarfare.rules import sight
from games.boardwarfare.rules.state import View, Weather
from games.boardwarfare.screens.menu import mail_dialogs, page, slots
from games.boardwarfare.screens.menu.page import MenuItem
from games.boardwarfare.stats_editor.editor import edit_terrain, edit_units
from games.boardwarfare.stats_editor.files import own_files
from games.boardwarfare.ui import help, screenshot
from games.boardwarfare.ui.context import Context
from mouse import RIGHT
from retro.machine.keyboard import Key
from retro.rules.game import ONLOOKER, AnyGame
from retro.rules.options import Option
from retro.rules.players import COMPUTER, HUMAN
from retro.sdk.game_menu import GameMenu, MenuCommand
from retro.sdk.program import nobody_comes
from retro.sdk.seating import Seating
from retro.ui import widgets
from retro.ui.controls import Click, Hover, is_key, way

_GIVE_UP_THE_GAME = (MenuItem.NEW_GAME, MenuItem.GUIDED, MenuItem.RESTORE, MenuItem.AUTOSAVES, MenuItem.QUIT)
_ERROR_COLUMNS = 60


class MainMenu:
    """One visit to the main menu: before a game, or from one that is `in_play`."""

    def __init__(self, context: Context, in_play: bool) -> None:
        session = context.session
        self._context = context
        self._session = session
        self._in_play = in_play
        self._game_menu = GameMenu(session, context.popups, lambda: help.show_game_help(context))
        self._seating = Seating(session.port, session.players, session.launch.players)
        self._slots = slots.Slots(context)
        self._note = self._slots.error or self._greeting()
        self._warned_of: MenuItem | None = None
        """The command that will give up an unsaved game if it is chosen once more."""
        self._buttons = {
            item: item.button._replace(rect=context.layout.place(item.button.rect), enabled=self._offers(item))
            for item in MenuItem
        }
        self._preview: View | None = None
        self._refresh_maps()

    async def run(self, unattended: bool = False, letter: tuple[bytes, str] | None = None) -> AnyGame | None:
        """Return a new game, or None to resume the one in play. Raise `Loaded` for a restored game, or `Quit`.

        A `letter`, given as its contents and name, is opened first. If `unattended`, a game starts by itself.
        """
        self._context.controls.guard()
        if letter:
            await self._open_letter(*letter)
        elif self._session.launch.options.get(options.GUIDED.name) and self._session.match is None:
            return self._guided_game()
        elif self._session.skips_title:
            if game := await self._new_game():
                return game
        elif unattended:
            self._note_options_error()
            self._draw()
            if await nobody_comes(self._session) and (game := await self._new_game()):
                return game
        while True:
            self._draw()
            if error := self._note_options_error():
                await self._context.popups.tell("Options", error, _ERROR_COLUMNS)
                continue
            item = self._choose(await self._context.next_press(self._show_hint))
            if item is MenuItem.RESUME:
                return None
            if item is None:
                continue
            try:
                if game := await self._carry_out(item):
                    return game
            except BadFile as failure:
                await self._report(item.button.label, failure)

    def _offers(self, item: MenuItem) -> bool:
        if item is MenuItem.RESUME:
            return self._in_play
        return self._context.has_game if item is MenuItem.SAVE else True

    def _greeting(self) -> str:
        """Return the note that the menu opens with."""
        context, by_mail = self._context, self._context.mail
        if context.has_game and by_mail and by_mail.for_opponent:
            done = "This unlocks the game" if by_mail.unlocking else "Your turn is over"
            return f"{done}. Choose a slot and Save, then send the file to {by_mail.opponent}."
        if context.painter.replaced:
            return context.painter.replaced
        if self._in_play:
            return "Choose a slot and Save, or Resume."
        try:
            if mail_game.game_names(self._session):
                return "A turn by mail that was broken off goes on from Autosaves."
        except BadFile as error:
            return f"{error}."
        return "Click an option to change it. Then choose New Game."

    def _note_options_error(self) -> str:
        """Return what has gone wrong with the file of options, or "". Its first line becomes the note."""
        error = self._context.preferences.take_error()
        if error:
            self._note = error.partition("\n")[0]
        return error

    # Input.

    def _choose(self, press: Key | Click) -> MenuItem | None:
        """Return the command that a key or a click asks for, if it is to be carried out. Handle any other press."""
        context = self._context
        item = self._item_for(press)
        confirmed = item is self._warned_of
        self._warned_of = None
        if item is None:
            self._change_setting(press)
        elif not self._buttons[item].enabled:
            self._note = self._greeting() if context.has_game else "No game is being played."
        elif item in _GIVE_UP_THE_GAME and self._would_lose_play() and not confirmed:
            self._warned_of = item
            self._note = f"This game is not saved. Choose {item.button.label} again to give it up."
        else:
            self._note = ""
            return item
        return None

    def _would_lose_play(self) -> bool:
        return self._context.has_game and self._context.unsaved

    def _item_for(self, press: Key | Click) -> MenuItem | None:
        if is_key(press, "F1"):
            return MenuItem.HELP
        if self._in_play and is_key(press, "Enter", "Esc"):
            return MenuItem.RESUME
        if is_key(press, "Enter"):
            return MenuItem.SAVE if self._context.has_game else MenuItem.NEW_GAME
        return next(
            (item for item in MenuItem if widgets.chosen([self._buttons[item]._replace(enabled=True)], press)), None
        )

    def _change_setting(self, press: Key | Click) -> None:
        """Handle a press that chooses a slot, an option, a player or a map."""
        right, down = way(press)
        if isinstance(press, Click):
            self._click_setting(press)
        elif is_key(press, "P"):
            self._note = screenshot.save(self._session.pc)
        elif press.name in map(str, slots.NUMBERS):
            self._choose_slot(int(press.name))
        elif right or down:
            index = self._context.slot - 1 + down + page.SLOTS_IN_A_COLUMN * right
            self._choose_slot(slots.NUMBERS[index % len(slots.NUMBERS)])

    def _click_setting(self, click: Click) -> None:
        x, y = click.x, click.y
        step = -1 if click.button == RIGHT else 1
        for slot, rect in page.rects(self._context.layout, page.SLOT_RECTS).items():
            if rect.holds(x, y):
                self._choose_slot(slot)
        for option, rect in page.rects(self._context.layout, page.OPTION_RECTS).items():
            if rect.holds(x, y):
                self._step_option(option, step)
        for team, rect in page.rects(self._context.layout, page.SEAT_RECTS).items():
            if rect.holds(x, y):
                self._seating.cycle(team, step)
                self._note = page.PLAYER_HINTS.get(self._seating.players[team - 1], "")
        for entry, rect in page.map_rects(self._context.layout, self._context.maps).items():
            if rect.holds(x, y):
                self._context.maps.chosen = entry
                self._note = ""
                self._update_preview()

    def _choose_slot(self, slot: int) -> None:
        self._context.slot = slot
        self._note = f"Slot {slot}: {self._slots.description(slot) or 'empty'}"

    def _step_option(self, option: Option, step: int) -> None:
        self._context.step_option(option, step)
        if self._in_play and option in (*options.RULE_OPTIONS, options.PASSWORDS):
            self._note = "This counts from the next new game."
        else:
            self._note = page.OPTIONS[option].hint
        if option is options.PASSWORDS and self._context.preferences[option]:
            for seat, name in enumerate(mail_game.PLAYERS, 1):
                self._seating.choose(seat, name)

    def _show_hint(self, hover: Hover) -> None:
        """Show the hint for what the pointer is on, unless the note is a warning or asks to send a turn."""
        if self._warned_of or (self._context.unsaved and not self._in_play):
            return
        hints = {
            rect: page.OPTIONS[option].hint
            for option, rect in page.rects(self._context.layout, page.OPTION_RECTS).items()
        }
        hints |= {button.rect: item.hint for item, button in self._buttons.items()}
        for rect, hint in hints.items():
            if rect.holds(hover.x, hover.y):
                self._note = hint
                page.draw_note(self._context, hint, is_warning=False)

    # Commands.

    async def _carry_out(self, item: MenuItem) -> AnyGame | None:
        """Carry out a command, and return the new game if it makes one. Raise `BadFile` if it fails."""
        match item:
            case MenuItem.NEW_GAME:
                return await self._new_game()
            case MenuItem.GUIDED:
                return self._guided_game()
            case MenuItem.SAVE:
                self._note = await self._slots.save()
            case MenuItem.RESTORE:
                self._note = await self._slots.restore()
            case MenuItem.AUTOSAVES:
                self._note = await self._slots.restore_autosave()
            case MenuItem.EDIT_UNITS:
                await edit_units(self._context)
            case MenuItem.EDIT_TERRAIN:
                await edit_terrain(self._context)
            case MenuItem.HELP:
                await self._game_menu.run(MenuCommand.HELP)
            case MenuItem.QUIT:
                # The note has already warned of an unsaved game.
                await self._game_menu.run(MenuCommand.QUIT, in_play=False)
            case _:
                try:
                    await self._change_maps(item)
                finally:
                    self._refresh_maps()
        return None

    async def _open_letter(self, data: bytes, file: str) -> None:
        self._draw()
        try:
            await slots.open_file(self._context, data, file)
        except BadFile as error:
            await self._report("Not restored", error)

    async def _report(self, title: str, error: BadFile) -> None:
        self._draw()
        await self._context.popups.tell(title, f"{error}.", _ERROR_COLUMNS)

    async def _new_game(self) -> AnyGame | None:
        """Return a game of the chosen map, options and players, or None if a game by mail is cancelled."""
        context, session, players = self._context, self._session, self._seating.players
        file = context.maps.chosen.file
        own = context.maps.own_files() | own_files(session.pc.disk.home)
        # A bad file is reported before a password is asked, which would end the recording.
        session.preview(file=file, own=own)
        if context.preferences[options.PASSWORDS] and players == mail_game.PLAYERS:
            return await mail_dialogs.new_game(context, file, own)
        game = session.new_game(file=file, own=own, players=players, options=context.rule_options)
        context.mail = None
        return game

    def _guided_game(self) -> AnyGame:
        """Return the guided first battle, in which a person is Blue and the easy computer Red."""
        self._context.mail = None
        file, players = guided_map.FILE, (HUMAN, f"{COMPUTER}:easy")
        return self._session.new_game(
            file=file, own={file: guided_map.build()}, players=players, options={options.GUIDED.name: True}
        )

    async def _change_maps(self, item: MenuItem) -> None:
        """Carry out a command that chooses or makes a map."""
        context, maps = self._context, self._context.maps
        match item:
            case MenuItem.NEXT_MAP:
                maps.choose_next()
            case MenuItem.RANDOM_MAP:
                maps.make_random()
            case MenuItem.COPY_USER:
                if file := await copy_user(context):
                    maps.choose_own(file)
            case MenuItem.EDIT_MAP:
                map_ = await self._map_to_edit()
                if map_ and await edit_map(context, map_):
                    maps.choose_own(USER_FILE)
                    self._note = "Saved as USER. Copy User keeps it under a name of its own."

    async def _map_to_edit(self) -> boardwarfare.Map | None:
        """Return the chosen map. During a game, ask whether that or the game's is meant, and return None to cancel."""
        context, chosen = self._context, self._context.maps.chosen
        if context.has_game:
            choices = [(widgets.fit(chosen.title, 12), "Enter"), ("The game's", "G"), ("Cancel", "C")]
            choice = await context.popups.choose("Edit Map", "Which map?", choices)
            if choice != 0:
                return context.game_map if choice == 1 else None
        return boardwarfare.parse(context.maps.read(), chosen.file)

    # The picture.

    def _refresh_maps(self) -> None:
        self._context.maps.refresh()
        self._update_preview()

    def _update_preview(self) -> None:
        """Read the chosen map for the menu to show, or else say in the note why it cannot be read."""
        maps = self._context.maps
        try:
            view: View = self._session.preview(file=maps.chosen.file, own=maps.own_files()).view(ONLOOKER)
        except BadFile as error:
            self._preview = None
            self._note = f"{error}."
        else:
            self._preview = replace(view, seen=sight.ALL, weather=Weather.FAIR)

    def _draw(self) -> None:
        page.draw(self._context, self._preview, list(self._buttons.values()), self._seating.players, self._slots)
        page.draw_note(self._context, self._note, is_warning=self._warned_of is not None)
