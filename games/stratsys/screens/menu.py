"""The commands that concern no unit: chart, help, save, load, sound and quit (SS-23 to SS-27)."""

from games.stratsys.options import UNREGISTERED
from games.stratsys.rules.state import View
from games.stratsys.screens import chart, help, sounds
from games.stratsys.screens.board import MAP
from games.stratsys.screens.look import Look
from games.stratsys.screens.panel import Panel
from retro.sdk import saving
from retro.sdk.session import Session
from retro.ui.controls import Quit
from retro.ui.popups import Popups


class Menu:
    def __init__(self, session: Session, look: Look, panel: Panel) -> None:
        self.session = session
        self.look = look
        self.panel = panel
        self.popups = Popups(session, look.style, MAP)
        self._registered = not session.launch.options.get(UNREGISTERED.name)
        self._save_name = ""

    @property
    def commands(self) -> list[tuple[str, str, bool]]:
        sound = "Sound: on" if self.session.pc.speaker.enabled else "Sound: off"
        return [
            ("Chart", "C", self._registered),
            ("Help", "H", True),
            ("Save", "V", self._registered),
            ("Load", "L", True),
            (sound, "O", True),
        ]

    async def handle(self, key: str, view: View) -> None:
        """Carry out the command with that key, if there is one."""
        match key:
            case "C" | "V" if not self._registered:
                self.session.pc.speaker.play(sounds.REFUSAL)
                what = "open the chart in play" if key == "C" else "save a game"
                await self.popups.tell("Unregistered", f"Only a registered copy\ncan {what}.")
            case "C":
                with self.popups.window("Chart", chart.WIDTH, chart.HEIGHT, [("OK", "C")]) as (room, buttons):
                    chart.draw(self.session.pc.screen, room.left, room.top, view, self.look)
                    await self.popups.button(buttons)
            case "H" | "F1":
                await help.show(self.popups)
            case "V":
                offer = self._save_name or view.art.title.partition(" ")[0]
                if name := await saving.save_game(self.session, self.popups, offer):
                    self._save_name = name
                    self.panel.log(f"Saved as {name}.")
            case "L":
                await saving.load_game(self.session, self.popups, "This ends the game in play. Are you sure?")
            case "O":
                speaker = self.session.pc.speaker
                speaker.enabled = not speaker.enabled
            case "Q":
                if await self.popups.confirm("Quit the game", "Are you sure?"):
                    raise Quit
