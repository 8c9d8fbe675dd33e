"""The main loop of Blobbos: the meadow goes on while it waits for the mouse and the keys."""

from typing import NamedTuple

from formats.blobbos import MAX_BLOBBOS
from formats.errors import BadFile
from games.blobbos import voice
from games.blobbos.creature import TICK, Creature
from games.blobbos.meadow import CARRIED_LIFT, Meadow
from games.blobbos.screens import colours
from games.blobbos.screens.colours import GOLD, INK, PLUM, STYLE, WHITE
from games.blobbos.screens.inspector import Inspector
from games.blobbos.screens.scene import AREA, Scene
from games.blobbos.world_file import WorldFile
from mouse import LEFT
from retro.machine.keyboard import Key
from retro.rules.dice import Dice
from retro.sdk.game_menu import GameMenu, MenuCommand
from retro.sdk.session import Session
from retro.sdk.unsaved import Unsaved, write_back
from retro.ui import widgets
from retro.ui.controls import Click, Control, Hover, way
from retro.ui.devices import start_devices
from retro.ui.popups import Popups
from retro.ui.words import counted
from vga import Rect

_BAR = Rect(0, AREA.bottom + 1, 639, 479)
_STATUS = _BAR._replace(top=_BAR.top + 1, right=343)
_BUTTONS = widgets.button_row(
    _BAR._replace(left=_STATUS.right + 1), [("New", "N"), ("Inspect", "I"), ("Help", "F1"), ("Quit", "Q")], STYLE, 64
)
_STAY_OR_GO = (("Stay", "S"), ("Leave", "L"), ("Cancel", "Esc"))  # Neither Enter nor Esc may lose the world.
_BIRTH_TUNE = ((523, 4), (659, 4), (784, 4), (1047, 8))
_MAX_JITTER = 4
"""How many pixels the mouse may move during a click before that becomes a drag."""
_KEY_STRIDE = 16
_FULL = f"The meadow is full: it holds {MAX_BLOBBOS}."
_EDITING = "It is plain text: quit first, and you can edit it."
_CREDIT = "Blobbos by Aggressive Game Designs, 1999. The art and sound are ours."


async def run(session: Session) -> None:
    """Run the world until the user quits, and write it back."""
    program = _Program(session)
    with session.rescuing(program.unsaved):
        await program.play()
    if program.copy_notice:
        await program.popups.tell("Kept as a copy", program.copy_notice, 60)


class _Grip(NamedTuple):
    """A press of the left button on a blobbo, and where its feet were then."""

    press: Click
    x: int
    y: int


class _Program:
    """The screen of the meadow, with its bar of buttons, and all its input."""

    def __init__(self, session: Session) -> None:
        self._file = WorldFile(session)
        self._session, self._controls, self._pc = session, session.controls, session.pc
        self._pc.adapter.set_mode(0x101)
        colours.load_world(self._pc.adapter.dac)
        self._meadow = Meadow(
            self._file.world.blobbos,
            Dice.seeded(session.launch.seed, "meadow"),
            lambda words, pitch: self._pc.speaker.play_sample(voice.speech(words, pitch)),
        )
        self._scene = Scene(self._pc, self._meadow)
        self.popups = Popups(session, STYLE, AREA)
        self._menu = GameMenu(session, self.popups, self._show_help)
        self.copy_notice = ""
        """What to tell the user on leaving, if the world had to be written under another name."""
        self._chosen: Creature | None = None
        self._grip: _Grip | None = None
        """Set while the button is down on the chosen blobbo."""
        self._message = (
            "Click a blobbo, or drag it on to another." if self._meadow.creatures else "New brings a blobbo."
        )
        self._status_lines: tuple[str, str] | None = None
        self._has_quit = False

    def unsaved(self) -> Unsaved | None:
        """Return the world's file as it should now be written, or None if it is up to date."""
        return self._file.unsaved(self._meadow.records)

    async def play(self) -> None:
        """Draw, advance the simulation and handle input, until the user has quit."""
        pc, meadow = self._pc, self._meadow
        start_devices(self._session)
        pc.screen.bar(_BAR, PLUM)
        pc.screen.bar(_BAR._replace(bottom=_BAR.top), INK)
        widgets.draw_buttons(pc.screen, _BUTTONS, STYLE)
        ticked = pc.frame
        while not self._has_quit:
            self._draw()
            control = await self._next_control(ticked + meadow.idle_ticks * TICK - pc.frame)
            ticks = (pc.frame - ticked) // TICK
            if ticks:
                meadow.advance(ticks)
                ticked += ticks * TICK
            if control:
                began = pc.frame
                await self._handle(control)
                # The world stands still behind a window.
                ticked += pc.frame - began
            if self._grip and not pc.mouse.buttons & (1 << LEFT):
                self._let_go()

    async def _next_control(self, frames: int) -> Control | None:
        """Return the next control, or None after so many frames."""
        if not self._grip:
            return await self._controls.within(frames)
        # Letting go of a button is no control, so any input must end this wait.
        if control := self._controls.poll():
            return control
        await self._pc.halt(frames)
        return self._controls.poll()

    def _draw(self) -> None:
        self._scene.show(self._chosen)
        count = len(self._meadow.creatures)
        origin = self._file.origin
        where = "your home world" if origin.drive == "home" else origin.name
        lines = f"{counted(count, 'blobbo')} in {where}", self._message
        if lines != self._status_lines:
            self._status_lines = lines
            self._pc.screen.bar(_STATUS, PLUM)
            for n, (line, colour) in enumerate(zip(lines, (GOLD, WHITE), strict=True)):
                self._pc.screen.text(8, _STATUS.top + 3 + 17 * n, widgets.fit(line, 42), colour)

    async def _handle(self, control: Control) -> None:
        if self._grip:
            if isinstance(control, Hover):
                self._drag(self._grip, control)
        elif button := widgets.chosen(_BUTTONS, control):
            await self._handle_key(button.key)
        elif isinstance(control, Key) and way(control) != (0, 0):
            self._nudge(*way(control))
        elif isinstance(control, Key):
            await self._handle_key(control.name)
        elif isinstance(control, Click):
            self._put_down()
            if creature := self._scene.at(control.x, control.y):
                self._choose(creature)
                if control.button == LEFT:
                    self._grip = _Grip(control, creature.pose.x, creature.pose.y - creature.pose.lift)
                else:
                    await self._inspect(creature)

    async def _handle_key(self, key: str) -> None:
        """Handle a key, or the button that has it."""
        meadow = self._meadow
        if key in ("Space", "Enter", "Esc") and meadow.carried:
            self._put_down()
        elif key == "F1":
            await self._menu.run(MenuCommand.HELP)
        elif key == "M":
            await self._menu.run(MenuCommand.SOUND)
            self._message = "Sound is on." if self._pc.speaker.enabled else "Sound is off."
        elif key == "Q" or (key == "Esc" and await self.popups.confirm("Quit", "Leave the meadow?")):
            self._put_down()
            await self._leave()
        elif key == "N":
            self._add_blobbo()
        elif key == "Tab" and meadow.creatures:
            self._choose_by_key(step=1)
        elif key == "I" and meadow.creatures:
            await self._inspect(self._choose_by_key(step=0))
        elif key in ("Space", "Enter") and meadow.creatures:
            meadow.speak(self._choose_by_key(step=0))

    def _add_blobbo(self) -> None:
        self._put_down()
        if creature := self._meadow.add_random():
            self._chosen = creature
            self._message = f"{creature.name} drops in."
        else:
            self._message = _FULL

    def _choose_by_key(self, step: int) -> Creature:
        """Choose and return the blobbo so many after the chosen one, or the first if none is chosen."""
        self._put_down()
        creatures = self._meadow.creatures
        index = creatures.index(self._chosen) + step if self._chosen else 0
        creature = creatures[index % len(creatures)]
        self._choose(creature)
        return creature

    def _choose(self, creature: Creature) -> None:
        self._chosen = creature
        self._message = f"This is {creature.name}."

    def _drag(self, grip: _Grip, to: Hover) -> None:
        assert self._chosen
        press, x, y = grip
        if self._meadow.carried or abs(to.x - press.x) + abs(to.y - press.y) > _MAX_JITTER:
            self._meadow.carry(self._chosen, x + to.x - press.x, y + to.y - press.y)
            self._message = "Drop it on another for a baby."

    def _nudge(self, right: int, down: int) -> None:
        """Carry the chosen blobbo one stride, picking it up if need be."""
        if creature := self._chosen:
            x, y, lift, _ = creature.pose
            y -= lift if self._meadow.carried else CARRIED_LIFT
            self._meadow.carry(creature, x + right * _KEY_STRIDE, y + down * _KEY_STRIDE)
            self._message = "Space puts it down."

    def _let_go(self) -> None:
        """End a press of the button: a drag puts the blobbo down, and a click makes it speak."""
        self._grip = None
        if self._meadow.carried:
            self._put_down()
        elif self._chosen:
            self._meadow.speak(self._chosen)

    def _put_down(self) -> None:
        if creature := self._meadow.carried:
            mate = self._meadow.mate()
            if baby := self._meadow.put_down():
                self._chosen = baby
                self._message = f"{baby.name} is born!"
                self._pc.speaker.play(_BIRTH_TUNE)
            else:
                self._message = _FULL if mate else f"{creature.name} lives here now."

    async def _inspect(self, creature: Creature) -> None:
        genes = await Inspector(self._session, self.popups, creature.record.genome).run()
        if genes is None:
            self._meadow.set_free(creature)
            self._chosen = None
            self._message = f"{creature.name} has gone to see the world."
        else:
            creature.set_genome(genes)
            self._choose(creature)

    async def _show_help(self) -> None:
        screen, controls = self._pc.screen, self._session.port.controls
        if self._file.origin.drive == "home":
            self._session.tell_path(self._file.origin.name, "The world is kept in")
        about_file = widgets.wrap(f"{self._file.whereabouts} {_EDITING}", len(_CREDIT))
        height = 20 * len(controls) + 16 * len(about_file) + 36
        with self.popups.window("Help", 8 * len(_CREDIT), height, [("OK", "O")]) as (room, buttons):
            for n, (keys, meaning) in enumerate(controls):
                widgets.right_text(screen, room.left + 160, room.top + 20 * n, keys, PLUM)
                screen.text(room.left + 180, room.top + 20 * n, meaning, INK)
            for n, line in enumerate(about_file):
                screen.text(room.left, room.top + 20 * len(controls) + 6 + 16 * n, line, INK)
            screen.text(room.left, room.bottom - 17, _CREDIT, PLUM)
            await self.popups.button(buttons)

    async def _leave(self) -> None:
        """Write the world back and end the program. If nothing takes the world, the user may stay."""
        work = self.unsaved()
        try:
            copy = write_back(work, self._pc.disk.given, self._pc.disk.home) if work else None
        except BadFile as error:
            text = f"The world cannot be kept anywhere.\n\n{error}.\n\nLeaving loses the changes."
            self._has_quit = await self.popups.choose("Not saved", text, _STAY_OR_GO, 60) == 1
            return
        self._has_quit = True
        if copy:
            self.copy_notice = (
                f"{copy.why}.\n\nSo the world is kept as {copy.name} in the home folder.\nTo open it:\n\n"
                f"retro play blobbos {copy.name}"
            )
