"""The kept recordings hold a whole game of every game."""

from pathlib import Path

import pytest

from retro.recording.file import Recording
from retro.replay.transcript import read_index
from retro.runtime import catalogue

MAX_BYTES = 5_000_000


def is_whole(recording):
    """A new game in which a person acts, and which the rules bring to an end. It may be saved and reloaded."""
    found = read_index(recording)
    games = found.games
    from_the_start = games and games[0].start.setup and not any(found.needed_files.values())
    ended = from_the_start and games[-1].outcome.result and not games[-1].outcome.by_limit
    return bool(ended) and any(acted.by_person for _, acted in recording.actions())


@pytest.mark.parametrize("name", [name for name in catalogue.names() if catalogue.port(name).game])
def test_a_person_plays_every_game_to_its_end(name):
    kept = [Recording(path) for path in Path(__file__).parent.glob("*.rec") if path.stat().st_size < MAX_BYTES]
    assert any(is_whole(recording) for recording in kept if recording.header.launch.game == name)


def test_a_game_that_stops_half_way_is_not_whole():
    assert not is_whole(Recording(Path(__file__).with_name("boardwarfare-battle.rec")))
