"""The program: the meadow goes on while it waits for the mouse and the keys."""

from formats.blobbos import MAX_BLOBBOS
from formats.errors import BadFile
from games.blobbos import voice
from games.blobbos.creature import TICK, Creature
from games.blobbos.meadow import CARRIED_LIFT, Meadow
from games.blobbos.port import CONTROLS
from games.blobbos.screens import colours
from games.blobbos.screens.colours import GOLD, INK, PLUM, STYLE, WHITE
from games.blobbos.screens.inspector import Inspector
from games.blobbos.screens.scene import AREA, Scene
from games.blobbos.world_file import WorldFile
from mouse import LEFT
from retro.machine.keyboard import Key
from retro.rules.dice import Dice
from retro.sdk.session import Session
from retro.sdk.unsaved import Unsaved, write_back
from retro.ui import widgets
from retro.ui.controls import Click, Control, Hover, way
from retro.ui.popups import Popups
from retro.ui.words import counted
from vga import Rect

_BAR = Rect(0, AREA.bottom + 1, 639, 479)
_NOTES = _BAR._replace(top=_BAR.top + 1, right=343)
_BUTTONS = widgets.button_row(
    _BAR._replace(left=_NOTES.right + 1), [("New", "N"), ("Inspect", "I"), ("Help", "F1"), ("Quit", "Q")], STYLE, 64
)
_STAY_OR_GO = (("Stay", "S"), ("Leave", "L"), ("Cancel", "Esc"))  # Neither Enter nor Esc may lose the world.
_BIRTH = ((523, 4), (659, 4), (784, 4), (1047, 8))
_JITTER, _KEY_STRIDE = 4, 16
_FULL = f"The meadow is full: it holds {MAX_BLOBBOS}."
_HELP = "Blobbos by Aggressive Game Designs, 1999. The art and sound are ours."


async def run(session: Session) -> None:
    program = _Program(session)
    with session.rescuing(program.unsaved):
        await program.play()
    if program.farewell:
        await program.popups.tell("Kept as a copy", program.farewell, 60)


class _Program:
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
        self.farewell = ""
        self._chosen: Creature | None = None
        self._grip: tuple[Click, int, int] | None = None
        """While the button is down on the chosen one: the press, and where its feet were then."""
        self._note = "Click a blobbo, or drag it on to another." if self._meadow.creatures else "New brings a blobbo."
        self._written: tuple[str, str] | None = None
        self._left = False

    def unsaved(self) -> Unsaved | None:
        return self._file.unsaved(self._meadow.records)

    async def play(self) -> None:
        pc, meadow = self._pc, self._meadow
        self._controls.start_mouse()
        pc.screen.bar(_BAR, PLUM)
        pc.screen.bar(_BAR._replace(bottom=_BAR.top), INK)
        widgets.draw_buttons(pc.screen, _BUTTONS, STYLE)
        ticked = pc.frame
        while not self._left:
            self._draw()
            control = await self._next(ticked + meadow.idle_ticks * TICK - pc.frame)
            if ticks := (pc.frame - ticked) // TICK:
                meadow.advance(ticks)
                ticked += ticks * TICK
            if control:
                began = pc.frame
                await self._take(control)
                # The world stands still behind a window.
                ticked += pc.frame - began
            if self._grip and not pc.mouse.buttons >> LEFT & 1:
                self._let_go()

    async def _next(self, frames: int) -> Control | None:
        if not self._grip:
            return await self._controls.within(frames)
        # Letting go of a button is no control, so any input must end this wait.
        if control := self._controls.poll():
            return control
        await self._pc.halt(frames)
        return self._controls.poll()

    def _draw(self) -> None:
        self._scene.show(self._chosen)
        count, origin = len(self._meadow.creatures), self._file.origin
        where = "your home world" if origin.drive == "home" else origin.name
        lines = f"{counted(count, 'blobbo')} in {where}", self._note
        if lines != self._written:
            self._written = lines
            self._pc.screen.bar(_NOTES, PLUM)
            for n, (line, colour) in enumerate(zip(lines, (GOLD, WHITE), strict=True)):
                self._pc.screen.text(8, _NOTES.top + 3 + 17 * n, widgets.fit(line, 42), colour)

    async def _take(self, control: Control) -> None:
        if self._grip:
            if isinstance(control, Hover):
                self._drag(self._grip, control)
        elif button := widgets.chosen(_BUTTONS, control):
            await self._command(button.key)
        elif isinstance(control, Key) and way(control) != (0, 0):
            self._nudge(*way(control))
        elif isinstance(control, Key):
            await self._command(control.name)
        elif isinstance(control, Click):
            self._put_down()
            if creature := self._scene.at(control.x, control.y):
                self._choose(creature)
                if control.button == LEFT:
                    self._grip = control, creature.pose.x, creature.pose.y - creature.pose.lift
                else:
                    await self._inspect(creature)

    async def _command(self, key: str) -> None:
        meadow, speaker = self._meadow, self._pc.speaker
        if key in ("Space", "Enter", "Esc") and meadow.carried:
            self._put_down()
        elif key == "F1":
            await self._help()
        elif key == "M":
            speaker.enabled = not speaker.enabled
            self._note = "Sound is on." if speaker.enabled else "Sound is off."
        elif key == "Q" or (key == "Esc" and await self.popups.confirm("Quit", "Leave the meadow?")):
            self._put_down()
            await self._leave()
        elif key == "N":
            self._put_down()
            self._chosen = (stranger := meadow.add_random()) or self._chosen
            self._note = f"{stranger.name} drops in." if stranger else _FULL
        elif key in ("Tab", "Space", "Enter", "I") and meadow.creatures:
            self._put_down()
            at = meadow.creatures.index(self._chosen) + (key == "Tab") if self._chosen else 0
            self._choose(creature := meadow.creatures[at % len(meadow.creatures)])
            if key == "I":
                await self._inspect(creature)
            elif key != "Tab":
                meadow.speak(creature)

    def _choose(self, creature: Creature) -> None:
        self._chosen, self._note = creature, f"This is {creature.name}."

    def _drag(self, grip: tuple[Click, int, int], to: Hover) -> None:
        assert self._chosen
        press, x, y = grip
        if self._meadow.carried or abs(to.x - press.x) + abs(to.y - press.y) > _JITTER:
            self._meadow.carry(self._chosen, x + to.x - press.x, y + to.y - press.y)
            self._note = "Drop it on another for a baby."

    def _nudge(self, right: int, down: int) -> None:
        if creature := self._chosen:
            x, y, lift, _ = creature.pose
            y -= lift if self._meadow.carried else CARRIED_LIFT
            self._meadow.carry(creature, x + right * _KEY_STRIDE, y + down * _KEY_STRIDE)
            self._note = "Space puts it down."

    def _let_go(self) -> None:
        self._grip = None
        if self._meadow.carried:
            self._put_down()
        elif self._chosen:
            self._meadow.speak(self._chosen)

    def _put_down(self) -> None:
        if creature := self._meadow.carried:
            mate = self._meadow.mate()
            if baby := self._meadow.put_down():
                self._chosen, self._note = baby, f"{baby.name} is born!"
                self._pc.speaker.play(_BIRTH)
            else:
                self._note = _FULL if mate else f"{creature.name} lives here now."

    async def _inspect(self, creature: Creature) -> None:
        genes = await Inspector(self._session, self.popups, creature.record.genome).run()
        if genes is None:
            self._meadow.set_free(creature)
            self._chosen, self._note = None, f"{creature.name} has gone to see the world."
        else:
            creature.set_genome(genes)
            self._choose(creature)

    async def _help(self) -> None:
        screen = self._pc.screen
        with self.popups.window("Help", 8 * len(_HELP), 20 * len(CONTROLS) + 28, [("OK", "O")]) as (room, buttons):
            for n, (keys, meaning) in enumerate(CONTROLS):
                widgets.right_text(screen, room.left + 160, room.top + 20 * n, keys, PLUM)
                screen.text(room.left + 180, room.top + 20 * n, meaning, INK)
            screen.text(room.left, room.bottom - 17, _HELP, PLUM)
            await self.popups.button(buttons)

    async def _leave(self) -> None:
        try:
            copy = write_back(work, self._pc.disk.given, self._pc.disk.home) if (work := self.unsaved()) else None
        except BadFile as error:
            text = f"The world cannot be kept anywhere.\n\n{error}.\n\nLeaving loses the changes."
            self._left = await self.popups.choose("Not saved", text, _STAY_OR_GO, 60) == 1
            return
        self._left = True
        if copy:
            self.farewell = (
                f"{copy.why}.\n\nSo the world is kept as {copy.name} in the home folder.\nTo open it:\n\n"
                f"retro play blobbos {copy.name}"
            )
