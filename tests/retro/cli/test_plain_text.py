"""Whatever text a recording or a save holds, only plain text reaches the terminal."""

import io
import shutil
from itertools import count
from pathlib import Path

import msgspec
import pytest

import retro
from formats import container
from retro.app import opening
from retro.runtime import auto_recordings
from tests.support import ROOT, cli

CONTROLS = "\x1b[31m\x07\r\x08\x9b\u202e\x7f"
FOR_BOTH = ["inspect @", "inspect @ --json", "play GAME @ --headless"]
FOR_RECORDINGS = ["inspect @ --script", "inspect @ --actions", "verify @", "verify @ --rules"]
SLOW = ["verify @ --update --force", "replay @ --export a.gif", "replay @ --rules --export a.gif", "resume @"]


def spoilt(value, chosen, numbers):
    """Add control characters to the strings whose numbers are chosen, those within a packed state too."""
    if isinstance(value, str):
        return value + CONTROLS if chosen(next(numbers)) else value
    if isinstance(value, list):
        return [spoilt(item, chosen, numbers) for item in value]
    if isinstance(value, dict):
        result = {}
        for key, item in value.items():
            if key == "state" and isinstance(item, bytes):
                result[key] = msgspec.msgpack.encode(spoilt(msgspec.msgpack.decode(item), chosen, numbers))
            elif key == "options":
                result[key] = dict(spoilt([list(pair) for pair in item.items()], chosen, numbers))
            else:
                result[key] = spoilt(item, chosen, numbers)
        return result
    return value


def versions(path, most):
    """Yield a file with all its strings spoilt, and then with one at a time, for `most` strings spread over it."""
    data = path.read_bytes()
    kind = container.kind_of(data)
    chunks = [msgspec.msgpack.decode(chunk.data) for chunk in container.chunks(io.BytesIO(data), "", kind)]
    spoilt(chunks, lambda n: False, numbers := count())
    total = next(numbers)
    picks = sorted({*range(min(total, most // 2)), *range(0, total, max(1, 2 * total // most))})
    for chosen in (lambda n: True, *(pick.__eq__ for pick in picks)):
        packed = (container.chunk(msgspec.msgpack.encode(chunk)) for chunk in spoilt(chunks, chosen, count()))
        yield container.signature(kind) + b"".join(packed)


def check(path, commands, most, game="stratsys"):
    target = Path("spoilt" + path.suffix)
    for data in versions(path, most):
        for command in commands:
            target.write_bytes(data)
            outcome = cli(*command.replace("@", str(target)).replace("GAME", game).split())
            assert (outcome.out + outcome.err).replace("\n", "").isprintable(), command


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_strings_of_a_recording_and_a_save(tmp_path):
    retro.boot("stratsys", seed=1, options={"max_rounds": 9}, record="a.rec").key("Enter")
    check(tmp_path / "a.rec", FOR_BOTH + FOR_RECORDINGS, 12)
    check(ROOT / "tests/samples/stratsys-2.SAV", FOR_BOTH, 8)


@pytest.mark.long
def test_the_strings_of_a_recording_in_every_command(rec):
    check(rec, FOR_BOTH + FOR_RECORDINGS + SLOW, 20)
    check(ROOT / "tests/samples/stratsys-crash-1.rec", FOR_BOTH + FOR_RECORDINGS + SLOW, 20)


@pytest.mark.long
@pytest.mark.parametrize("name", ["stratsys-2.SAV", "strego-1.SAV", "wargame-1.GAM", "boardwarfare-trail-1.SAV"])
def test_the_strings_of_each_games_save(name):
    commands = [*FOR_BOTH, "resume @", "match GAME @ --players random,random --games 1 --option max_rounds=1"]
    check(ROOT / "tests/samples" / name, commands, 40, name.partition("-")[0])


def test_resume_says_a_refused_action_and_its_file_plainly(tmp_path, capsys):
    path = shutil.copy(Path(__file__).parent / "inputs/escape.bin", tmp_path / "a\u202e.rec")
    auto_recordings.note_elsewhere("stratsys", path)
    assert opening.last_game()
    out, err = capsys.readouterr()
    assert out.endswith("a?.rec\n")
    assert 'refuse "move ?[31mRED?[0m"' in err
    assert "\x1b" not in err


def test_a_crash_is_reported_plainly(monkeypatch):
    def crash(*arguments):
        raise ValueError(CONTROLS)

    monkeypatch.setattr("games.stratsys.rules.game.StratSys.new", crash)
    outcome = cli("play", "stratsys", "--headless", "--players", "random,random")
    assert "ValueError: ?[31m??????\n" in outcome.err
