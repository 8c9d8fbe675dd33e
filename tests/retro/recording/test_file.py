import pytest

import retro
from formats import container
from formats.errors import BadFile, CutShort
from retro.recording.file import Recording
from retro.recording.schema import ActionTaken, GameStarted, Snapshot
from retro.runtime import resume
from retro.verify.compare import verify
from tests.retro.conftest import play_a_little
from tests.support import cli


def records(path):
    return list(Recording(path).records())


def offsets(size):
    """Return every offset near a file's start and end, and a sample of those between."""
    return [*range(40), *range(40, size - 40, size // 60), *range(size - 40, size)]


def test_every_track_is_there(rec):
    header, all_ = Recording(rec).header, records(rec)
    assert (header.launch.game, header.launch.seed, header.state_version) == ("stratsys", 1, 2)
    assert [result.op for record in all_ for result in record.disk] == ["listing", "write"]
    assert sum(len(record.inputs) for record in all_) == 18
    entries = [entry for record in all_ for entry in record.log]
    assert isinstance(entries[0], GameStarted)
    assert [entry.line for entry in entries if isinstance(entry, ActionTaken) and entry.by_person] == [
        "move 5,20 north",
        "skip",
    ]
    assert [entry.round for entry in entries if isinstance(entry, Snapshot)] == [1, 2]
    assert [len(record.picture.pixels) for record in all_ if record.picture] == [640 * 480] * 3


def test_a_shot_leaves_a_snapshot(tmp_path):
    pc = retro.boot("stratsys", record=tmp_path / "a.rec")
    pc.key("Enter")
    pc.shot(tmp_path / "a.png")
    shot = records(tmp_path / "a.rec")[-2]
    assert (shot.log[0].why, shot.picture.pixels) == ("shot", pc.frame().tobytes())
    assert verify(tmp_path / "a.rec").ok


def test_a_cut_is_named_wherever_it_is(rec):
    whole = rec.read_bytes()
    for size in offsets(len(whole)):
        rec.write_bytes(whole[:size])
        with pytest.raises(CutShort):
            records(rec)
    outcome = cli("verify", rec)
    assert outcome.status == 1
    assert "cut short" in outcome.out


def test_damage_is_named_wherever_it_is(rec):
    whole = rec.read_bytes()
    for at in offsets(len(whole)):
        rec.write_bytes(whole[:at] + bytes([whole[at] ^ 0x04]) + whole[at + 1 :])
        with pytest.raises(BadFile, match=r"game\.rec, offset \d+: .*damaged") as error:
            resume.game_in(Recording(rec), print)
        assert not isinstance(error.value, CutShort)
    assert cli("verify", rec).status == cli("verify", "--rules", rec).status == 2


@pytest.mark.parametrize("payload", [b"", b"\xc1", b"\x91\x01", b"\x91\x92\x00\x91\x92\x09\x01", b"\x91" * 100_000])
def test_a_sound_chunk_of_nonsense(rec, payload):
    with rec.open("rb") as file:
        header = next(container.chunks(file, "", container.RECORDING)).data
    rec.write_bytes(container.signature(container.RECORDING) + container.chunk(header) + container.chunk(payload))
    with pytest.raises(BadFile, match="damaged"):
        verify(rec)


def test_a_newer_format_says_so(rec):
    rec.write_bytes(rec.read_bytes()[:8] + b"\x03\x00" + rec.read_bytes()[10:])
    assert "version 3" in cli("verify", rec).err


def test_if_recording_fails_it_says_so_once_and_play_goes_on(tmp_path, capsys):
    pc = retro.boot("stratsys", seed=1, record=tmp_path / "a.rec")
    (tmp_path / "a.rec").unlink()
    play_a_little(pc)
    pc.expect("Round 2")
    assert capsys.readouterr().err.count("Recording failed, and play goes on") == 1


def test_only_a_recording_is_ever_recorded_over(rec, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    before = rec.read_bytes()
    for arguments in (("--record", tmp_path / "notes.txt"), (rec, "--record", rec), ("NONE", "--record", rec)):
        assert cli("play", "stratsys", "--headless", *arguments).status == 2
    assert ((tmp_path / "notes.txt").read_text(), rec.read_bytes()) == ("mine", before)
