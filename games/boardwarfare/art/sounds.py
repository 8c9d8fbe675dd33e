"""The battle sounds (BW-162)."""

from retro.toolkit.session import Session


class Sounds:
    def __init__(self, session: Session) -> None:
        self._speaker = session.pc.speaker

    def play(self, name: str) -> None:
        self._speaker.beep()
