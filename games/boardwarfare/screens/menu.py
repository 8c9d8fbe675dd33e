"""What the main menu does (BW-20, BW-120, BW-121)."""

from collections.abc import Awaitable

from msgspec.structs import replace

from formats import boardwarfare
from formats.errors import BadFile
from games.boardwarfare import options, post
from games.boardwarfare.rules import sight
from games.boardwarfare.rules.state import View, Weather
from games.boardwarfare.screens import help, menu_page, passwords, slots
from games.boardwarfare.screens.kit import Kit, is_press
from mouse import RIGHT
from retro.machine.keyboard import Key
from retro.rules.game import ONLOOKER
from retro.rules.players import COMPUTER, HUMAN
from retro.sdk.program import nobody_comes
from retro.sdk.session import Loaded
from retro.ui import widgets
from retro.ui.controls import Click, Control, Hover, Quit, is_key, way

_LOSING = ("New Game", "Restore", "Autosaves", "Quit")


class Menu:
    def __init__(self, kit: Kit, playing: bool) -> None:
        self._kit, self._session, self._playing = kit, kit.session, playing
        self._players, self._warned = list(kit.session.players), ""
        self._slots = slots.Slots(kit)
        self._note = self._slots.trouble or self._greeting()
        off = {"Resume": not playing, "Save": kit.game is None}
        self._buttons = [button._replace(enabled=not off.get(button.label)) for button in menu_page.HINTS]
        kit.atlas.refresh()
        self._view = self._preview()

    async def run(self, unattended: bool = False, letter: tuple[bytes, str] | None = None) -> None:
        """Returns to resume the game. Raises `Loaded`, also for a new game, or `Quit`. A `letter` is opened first."""
        kit = self._kit
        if letter:
            self._draw()
            await self._attempt("Not restored", slots.open_file(kit, *letter))
        while True:
            self._draw()
            if trouble := kit.preferences.trouble:
                kit.preferences.trouble, self._note = "", trouble.partition("\n")[0]
                if not unattended:
                    await kit.popups.tell("Options", trouble, 60)
                continue
            if unattended and await nobody_comes(self._session):
                await self._new_game()
            unattended = False
            while not is_press(control := await kit.controls.next()):
                self._explain(control)
            button = widgets.chosen(self._buttons, control)
            label = button.label if button else "Help" * is_key(control, "F1")
            if is_key(control, "Enter", "Esc"):
                label = "Resume" if self._playing else ("Save" if kit.game else "New Game") * is_key(control, "Enter")
            warned, self._warned = self._warned, ""
            if button and not button.enabled:
                self._note = "No game is being played." if kit.game is None else self._greeting()
            elif label == "Resume":
                return
            elif label in _LOSING and kit.game and kit.unsaved and warned != label:
                self._warned, self._note = label, f"This game is not saved. Choose {label} again to give it up."
            elif label:
                self._note = ""
                await self._attempt(label, self._obey(label))
            else:
                self._choose(control)

    def _greeting(self) -> str:
        mailing = self._kit.post if self._kit.game else None
        if mailing and mailing.over_to_you:
            done = "This unlocks the game" if mailing.unlocking else "Your turn is over"
            return f"{done}. Choose a slot and Save, then send the file to {mailing.opponent}."
        if self._kit.painter.replaced or self._playing:
            return self._kit.painter.replaced or "Choose a slot and Save, or Resume."
        try:
            if post.matches(self._session):
                return "A turn by mail that was broken off goes on from Autosaves."
        except BadFile as error:
            return f"{error}."
        return "Click an option to change it. Then choose New Game."

    async def _attempt(self, title: str, work: Awaitable[None]) -> None:
        try:
            await work
        except BadFile as error:
            self._draw()
            await self._kit.popups.tell(title, f"{error}.", 60)

    async def _obey(self, label: str) -> None:
        kit, atlas = self._kit, self._kit.atlas
        if label == "New Game":
            await self._new_game()
        elif label == "Quit":
            raise Quit
        elif label == "Save":
            self._note = await self._slots.save()
        elif label == "Restore":
            self._note = await self._slots.restore()
        elif label == "Autosaves":
            self._note = await self._slots.restore_autosave()
        elif label == "Help":
            await help.show(kit)
        elif label in ("Unit Figures", "Terrain"):
            from games.boardwarfare.parameters import screens

            await (screens.edit_terrain if label == "Terrain" else screens.edit_units)(kit)
        else:
            try:
                await self._change_map(label)
            finally:
                atlas.refresh()
                self._view = self._preview()

    async def _change_map(self, label: str) -> None:
        from games.boardwarfare.editor import program as editor

        kit, atlas = self._kit, self._kit.atlas
        if label == "Next Map":
            atlas.chosen = atlas.entries[(atlas.entries.index(atlas.chosen) + 1) % len(atlas.entries)]
        elif label == "Random":
            atlas.make_random()
        elif label == "Copy User":
            if file := await editor.copy_user(kit):
                atlas.choose_own(file)
        elif (map_ := await self._map_to_edit()) and await editor.edit_map(kit, map_):
            atlas.choose_own("USER.BWM")
            self._note = "Saved as USER. Copy User keeps it under a name of its own."

    async def _map_to_edit(self) -> boardwarfare.Map | None:
        kit, chosen = self._kit, self._kit.atlas.chosen
        choices = [(widgets.fit(chosen.title, 12), "Enter"), ("The game's", "G"), ("Cancel", "C")]
        choice = await kit.popups.choose("Edit Map", "Which map?", choices) if kit.game else 0
        if kit.game and choice:
            return kit.game.first_map() if choice == 1 else None
        return boardwarfare.parse(kit.atlas.data(), chosen.file)

    async def _new_game(self) -> None:
        kit, session = self._kit, self._session
        kit.atlas.lay_out(figures=True)
        session.check_file()
        if kit.preferences[options.PASSWORDS] and tuple(self._players) == passwords.PEOPLE:
            await passwords.new_game(kit)
        else:
            session.players = tuple(self._players)
            raise kit.take(Loaded(session.new_game(options=kit.preferences.rules), session.players))

    def _choose(self, control: Control) -> None:
        """A slot, an option, a player or a map."""
        kit = self._kit
        right, down = way(control)
        slot = (kit.slot - 1 + down + 4 * right) % len(slots.NUMBERS) + 1 if right or down else 0
        if isinstance(control, Key) and control.name in map(str, slots.NUMBERS):
            slot = int(control.name)
        elif isinstance(control, Click):
            slot = next((n for n, row in menu_page.SLOTS.items() if row.holds(control.x, control.y)), 0)
            self._click(control)
        if slot:
            kit.slot, self._note = slot, f"Slot {slot}: {self._slots.description(slot) or 'empty'}"

    def _click(self, click: Click) -> None:
        kit, step = self._kit, -1 if click.button == RIGHT else 1
        for option, row in menu_page.ROWS.items():
            if row.holds(click.x, click.y):
                kit.preferences.step(option, step)
                later = self._playing and option in (*options.RULE_OPTIONS, options.PASSWORDS)
                self._note = "This counts from the next new game." if later else menu_page.OPTIONS[option][1]
                if option is options.PASSWORDS and kit.preferences[option]:
                    self._players = list(passwords.PEOPLE)
        for team, seat in menu_page.SEATS.items():
            if seat.holds(click.x, click.y):
                # The usual level is a click away from a person.
                names = [HUMAN, *sorted(self._session.port.computers, key=lambda name: name != COMPUTER)]
                now = self._players[team - 1]
                self._players[team - 1] = names[(names.index(now) + step) % len(names)] if now in names else HUMAN
                self._note = menu_page.PLAYERS.get(self._players[team - 1], "")
        for entry, row in menu_page.map_rows(kit.atlas).items():
            if row.holds(click.x, click.y):
                kit.atlas.chosen, self._note = entry, ""
                self._view = self._preview()

    def _explain(self, control: Control) -> None:
        waiting_to_send = self._kit.unsaved and not self._playing
        hints = [(row, menu_page.OPTIONS[option][1]) for option, row in menu_page.ROWS.items()]
        for rect, hint in hints + [(button.rect, hint) for button, hint in menu_page.HINTS.items()]:
            if isinstance(control, Hover) and rect.holds(*control) and not (self._warned or waiting_to_send):
                self._note = hint
                menu_page.draw_note(self._kit, hint, False)

    def _preview(self) -> View | None:
        try:
            self._kit.atlas.lay_out(figures=False)
            view: View = self._session.preview().view(ONLOOKER)
        except BadFile as error:
            self._note = f"{error}."
            return None
        return replace(view, seen=sight.ALL, weather=Weather.FAIR)

    def _draw(self) -> None:
        menu_page.draw(self._kit, self._view, self._buttons, self._players, self._slots)
        menu_page.draw_note(self._kit, self._note, bool(self._warned))
