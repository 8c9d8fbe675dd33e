from itertools import pairwise

import pytest

from formats.errors import BadFile
from retro.bench import verifying
from retro.machine.inputs import KeyDown, KeyUp, MouseButton, PointAt
from retro.recording.file import Recording
from retro.verify.compare import verify

SCRIPT = """# retro play stratsys OCEAN1 --seed 5 --players human,human
click "Start"
click 63 197
key Right
key Right
"""


def played(folder, name="whole"):
    (folder / "script.txt").write_text(SCRIPT)
    seconds = verifying.record(folder / "script.txt", folder / f"{name}.rec", folder / "tenth.rec")
    return seconds, list(Recording(folder / f"{name}.rec").records())


def frames_of(records, kind):
    return [record.frame for record in records for event in record.inputs if isinstance(event, kind)]


def test_the_mouse_travels_and_keys_stay_down_without_repeating(tmp_path):
    _, records = played(tmp_path)
    _, up, click, _ = frames_of(records, MouseButton)
    way = [frame for frame in frames_of(records, PointAt) if up < frame < click]
    assert 12 <= len(way) <= 36
    assert {later - earlier for earlier, later in pairwise(way)} == {1}
    assert way[0] - up >= 30
    downs, ups = frames_of(records, KeyDown), frames_of(records, KeyUp)
    assert all(3 <= up - down <= 7 for down, up in zip(downs, ups, strict=True))
    assert downs[1] - ups[0] <= 16
    assert verify(tmp_path / "whole.rec").message.endswith("2 actions")


def test_he_plays_the_same_each_time_and_the_tenth_verifies(tmp_path):
    seconds, records = played(tmp_path)
    assert played(tmp_path, "again") == (seconds, records)
    assert seconds == records[-1].frame / 60
    assert verify(tmp_path / "tenth.rec").message.startswith(f"identical: {records[-1].frame // 10 + 1} frames")


@pytest.mark.parametrize(
    "first", ["", "key Esc", "# retro play stratsys --seed x", '# retro play "', "# retro play no"]
)
def test_a_script_without_its_command_is_refused(tmp_path, first):
    (tmp_path / "script.txt").write_text(first)
    with pytest.raises(BadFile, match="line 1"):
        verifying.launch(tmp_path / "script.txt")
