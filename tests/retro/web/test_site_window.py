"""The site's Python, run here with no browser."""

import asyncio
import json

import pytest

from retro.machine.keys import CODES
from retro.web.site.main import Site


class Tab:
    """Stands in for the page: it keeps the latest of each field, and acknowledges each update."""

    def __init__(self):
        self.fields, self.updates = {}, 0
        self.site = Site(self._take)

    def _take(self, update):
        self.fields |= json.loads(update[4 : 4 + int.from_bytes(update[:4], "little")])
        self.updates += 1
        self.send(shown=self.updates)

    def send(self, **message):
        self.site.receive(json.dumps(message))

    def key(self, name):
        self.send(inputs=[[1, CODES[name], None], [2, CODES[name]]])

    async def until(self, holds):
        while not holds():
            await asyncio.sleep(0.005)

    async def shows(self, text):
        await self.until(lambda: text in " ".join(self.fields.get("text", ())))


def visit(query, steps):
    async def run():
        tab = Tab()
        tasks = [asyncio.create_task(tab.site.run(query)), asyncio.create_task(steps(tab))]
        done, _ = await asyncio.wait(tasks, timeout=60, return_when=asyncio.FIRST_COMPLETED)
        assert [task.result() for task in done] == [None]

    asyncio.run(run())


def test_a_link_starts_its_game_and_a_pause_lets_no_key_through():
    async def steps(tab):
        await tab.shows("Team 2: Human")
        assert tab.fields["title"] == "StratSys"
        tab.send(shortcut="m")
        tab.send(shortcut="p")
        await tab.until(lambda: "Paused" in tab.fields["note"])
        assert tab.fields["settings"]["muted"]
        tab.key("Enter")
        tab.send(shortcut="p")
        await tab.until(lambda: tab.fields.get("handled") == 1)
        assert "Team 2: Human" in tab.fields["text"]
        tab.key("Enter")
        await tab.shows("Skip turn")

    visit("?game=stratsys&scenario=chess1&players=human,human&seed=1", steps)


@pytest.mark.parametrize("query", ["?game=doom", "?game=stratsys&players=human,bot:os", "?game=strego&seed=x"])
def test_a_bad_link_is_explained_in_the_launcher(query):
    visit(query, lambda tab: tab.shows("This link cannot be followed"))
