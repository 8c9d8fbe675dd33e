"""Small programs without turns, and a way to install one."""

from dataclasses import dataclass, field
from importlib.metadata import EntryPoint

from retro.porting import Port, Rect
from retro.runtime import catalogue

PORT = None


def install(monkeypatch, program, name="toy"):
    """Make a program an installed port, as its own package would."""
    monkeypatch.setattr(f"{__name__}.PORT", Port("A toy", "the tests", None, program))
    entries = catalogue._entry_points() | {name: EntryPoint(name, f"{__name__}:PORT", "retro.games")}
    monkeypatch.setattr(catalogue, "_entry_points", lambda: entries)


@dataclass
class Ball:
    x: int = 0
    keys: list = field(default_factory=list)


def rolling(colour=14, offer=None, speed=1):
    """Return a program in which a ball rolls at every third frame, and which shows the keys that it polls."""

    async def program(session):
        pc, ball = session.pc, Ball()
        pc.adapter.set_mode(0x13)
        if offer:
            session.offer_state(lambda: offer(ball))
        while "Esc" not in ball.keys:
            if key := pc.keyboard.read_key():
                ball.keys.append(key.name)
            ball.x += speed
            pc.screen.clear()
            pc.screen.bar(Rect.sized(ball.x % 300, 100, 4, 4), colour)
            pc.screen.text(0, 0, "keys:" + "".join(ball.keys), 15)
            await pc.sleep(3)

    return program
