import re
from dataclasses import replace

import retro.dos
from retro.dos import Basic, Crt
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun
from retro.sdk.game_info import Launch
from tests.retro.dos.support import start
from tests.support import ROOT

PAGE = (ROOT / "docs" / "dos.md").read_text("utf-8")


def test_the_page_lists_every_public_name():
    shown = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", PAGE))))
    objects = [start(Crt)[0], start(Basic)[0], retro.dos.PascalRandom(), retro.dos.CRandom(), retro.dos.BasicRandom()]
    names = {name for thing in [retro.dos, *objects] for name in dir(thing) if not name.startswith("_")}
    assert names - shown == set()


def test_the_pages_program_keeps_its_guests():
    names = {}
    exec(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)[0], names)
    port = replace(names["PORT"], program_name="trial")
    for guest in "Ada", "Bob":
        machine = Driver(LiveRun(port, Launch("trial", "", True, 1, ()), None))
        machine.type(guest + "\n")
        machine.wait(70)
        assert machine.text().count(guest) > 10
        machine.key("Space")
        assert not machine.running
    assert start(Crt)[0].read_lines("GUESTS.TXT") == ["Ada", "Bob"]
