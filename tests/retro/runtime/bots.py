"""The code of some bots, for tests."""

from pathlib import Path

AT_RANDOM = """
import random

class Bot:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def act(self, view, actions):
        return self.random.choice(actions)
"""


def bot_that(body, top=""):
    """Return the code of a bot whose `act` is one line, which is line 6."""
    return f"""{top}
class Bot:
    def __init__(self, seed):
        pass
    def act(self, view, actions):
        {body}
"""


def written(code, name="MyBot.py"):
    """Write a bot into the current folder, and return its label."""
    Path(name).write_text(code, "utf-8")
    return f"bot:{name}"
