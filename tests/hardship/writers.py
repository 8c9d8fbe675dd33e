"""Each way in which the product writes. One has saved once, and stands a step before saving something else."""

from collections.abc import Callable
from typing import NamedTuple

import msgspec

import retro
from formats import container, mail
from formats.errors import CutShort
from formats.files import Folder
from games.boardwarfare.mail_game import Ledger
from games.stratsys.draft import Draft
from games.stratsys.editor import storing
from games.stratsys.port import PORT as STRATSYS
from retro.app import opening
from retro.recording.file import Recording
from retro.runtime import home
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun
from retro.window.settings import SettingsFile
from tests.support import cli

BRISK = {"skill": "rookie", "speed": "instant", "nodemo": True}
CHANGES = {"stratsys": "Tab Space", "strego": "Right " * 7 + "1 Space", "boardwarfare": "7 t"}


class Saving(NamedTuple):
    act: Callable[[], object]
    opened: Callable[[], object]
    """What is on the disk, as the product opens it."""
    told: Callable[[], str]


def press(pc, keys):
    for key in keys.split():
        pc.key(key)
    return pc


def shown(pc):
    return " ".join(pc.text())


def edit(game, *files):
    return Driver(opening.open_editor(game, list(files)))


def new_state(game, file):
    return retro.new_game(game, file, seed=1).state_hash()


def saved_state(game, file):
    return retro.load_game(home.of_game(game) / file).state_hash()


def a_move(record=None, key="Up"):
    pc = retro.boot("stratsys", seed=1, record=record)
    pc.key("Enter")
    pc.click(53, 227)
    return press(pc, key)


def board_warfare(file=None):
    return retro.boot("boardwarfare", file, seed=1, options=BRISK)


def clicks(pc, *labels):
    for label in labels:
        pc.click(label)
    return pc


def enter(pc, *lines):
    for line in lines:
        pc.type(line)
        pc.key("Enter")
    return pc


def at_the_slots(seed=1):
    pc = retro.boot("boardwarfare", seed=seed, options=BRISK)
    return press(clicks(pc, "New Game", "Suggest an army", "Done"), "m")


def by_mail():
    return enter(clicks(board_warfare(), "Passwords", "New Game", "OK"), "word", "word")


def ledger():
    [file] = (home.of_game("boardwarfare") / "mail").glob("*.DAT")
    return container.unpack(file.read_bytes(), file.name, container.LEDGER, Ledger)


def save():
    press(a_move(), "Enter Esc v Enter")
    [file] = home.of_game("stratsys").glob("*.SAV")
    pc = press(a_move(key="Down"), "Enter Esc v Enter")
    return Saving(lambda: pc.key("y"), lambda: saved_state("stratsys", file.name), lambda: shown(pc))


def autosave():
    a_move()._live.keep()
    live, said = a_move(key="Down")._live, []

    def latest():
        return [saved_state("stratsys", file.name) for file in sorted(home.of_game("stratsys").glob("*.SAV"))][-1]

    return Saving(lambda: live.keep(said.append), latest, lambda: " ".join(said))


def map_():
    pc = enter(press(edit("strego"), "s"), "MINE")
    enter(press(pc, CHANGES["strego"] + " s"), "MINE")
    return Saving(lambda: pc.key("y"), lambda: new_state("strego", "MINE"), lambda: shown(pc))


def settings():
    said = []
    file = SettingsFile(said.append)
    file.toggle("muted")

    def opened():
        return SettingsFile(_fail).settings

    return Saving(lambda: file.toggle("full_screen"), opened, lambda: " ".join(said))


def scenario():
    pc = enter(press(edit("stratsys"), "s"), "MINE")
    press(pc, "Tab Space k g Right + s Enter")
    return Saving(lambda: pc.key("y"), lambda: new_state("stratsys", "MINE"), lambda: shown(pc))


def scenario_with_another_layout():
    """Under the new NAME.TOML the old scenario plays otherwise, so between the two writes NAME.BAK must stand in."""
    drive, said = edit("stratsys")._live.pc.disk.home, []
    old = Draft.open(Folder(STRATSYS.data), "OCEAN1.SCN")
    storing.save(drive, old, "MINE")
    new = Draft.open(Folder(STRATSYS.data), "MED1.SCN")
    new = new.with_layout(msgspec.structs.replace(new.layout, rough=(7,)))

    def act():
        try:
            storing.save(drive, new, "MINE")
        except retro.BadFile as error:
            said.append(str(error))

    def opened():
        now = Draft.open(drive, "MINE.SCN")
        between = now.toml == new.toml and now.load().art.title == old.load().art.title
        return retro.new_game("stratsys", "MINE.BAK" if between else "MINE", seed=1).state

    return Saving(act, opened, lambda: " ".join(said))


def slot():
    enter(at_the_slots(), "1sFirst")
    pc = at_the_slots(seed=2)
    pc.type("1sSecond")

    def opened():
        assert {"First", "Second"} & set(board_warfare().text())
        return saved_state("boardwarfare", "savegame.01")

    return Saving(lambda: pc.key("Enter"), opened, lambda: shown(pc))


def mail_ledger():
    pc = clicks(by_mail(), "Suggest an army")
    clicks(pc, "Done", "Save")
    press(pc, "Enter Enter")
    pc = press(board_warfare(), "a Enter")
    pc.type("word")

    def opened():
        mail.parse(ledger().autosave, "")
        return len(ledger().used)

    return Saving(lambda: pc.key("Enter"), opened, lambda: shown(pc))


def figures():
    pc = press(clicks(board_warfare(), "Unit Figures"), "+")
    press(clicks(pc, "Save"), "+")

    def opened():
        return clicks(board_warfare(), "Unit Figures").text()

    return Saving(lambda: pc.click("Save"), opened, lambda: shown(pc))


def world():
    clicks(retro.boot("blobbos", seed=1), "New", "Quit")
    pc = clicks(retro.boot("blobbos", seed=2), "New")

    def opened():
        file = "WORLD1.DAT" if (home.of_game("blobbos") / "WORLD1.DAT").exists() else None
        return [text.split()[0] for text in retro.boot("blobbos", file, seed=1).text() if "blobbos in" in text]

    return Saving(lambda: pc.click("Quit"), opened, lambda: shown(pc))


def updated_recording():
    rec, said = home.folder() / "a.rec", []
    a_move(rec)
    rec.with_suffix(".txt").write_text("key Enter\nclick 53 227\nkey Up\nwait 3\n")

    def act():
        said.append(cli("verify", "--update", rec).err)

    return Saving(act, lambda: list(Recording(rec).records())[-1].frame, lambda: " ".join(said))


def recording_over_another():
    rec, said = home.folder() / "a.rec", []
    a_move(rec)
    live = LiveRun.launch("stratsys", seed=2)

    def act():
        live.record_to(rec, said.append)
        press(Driver(live), "Enter")

    def opened():
        recording, moments = Recording(rec), []
        try:
            moments += recording.records()
        except CutShort:
            assert recording.header.launch.seed == 2
        assert moments
        return recording.header.launch.seed

    return Saving(act, opened, lambda: " ".join(said))


def _fail(words):
    raise AssertionError(words)


ALL = [
    *(save, autosave, map_, settings, scenario, scenario_with_another_layout),
    *(slot, mail_ledger, figures, world, updated_recording, recording_over_another),
]
