"""The battle sounds (BW-162)."""

from formats import wav
from games.boardwarfare.art import assets
from retro.machine.speaker import Sample
from retro.sdk.session import Session


class Sounds:
    """Plays the battle sounds on the PC's speaker."""

    def __init__(self, session: Session) -> None:
        """Load all sounds, so that a bad file raises `BadFile` here and never in a battle."""
        self._speaker = session.pc.speaker
        self._samples: dict[str, Sample] = {}
        for (_, name), sound in assets.Library(session).read(assets.SOUNDS, wav.parse).items():
            self._samples[name] = Sample.from_pcm(sound.data, sound.rate, sound.channels, sound.bits)

    def play(self, name: str) -> None:
        """Start the sound that has this name in NAMES.TOML."""
        self._speaker.play_sample(self._samples[name])
