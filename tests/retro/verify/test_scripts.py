"""A script beside a recording: its `expect` steps are checked, and a new one is recorded."""

import pytest

from retro.recording.file import Recording
from tests.retro.entry.test_pytest_plugin import change, run_pytest
from tests.support import cli

SCRIPT = '# retro play stratsys OCEAN1 --seed 7 --players human,human --option max_rounds=9\nkey Enter\nexpect "MP"\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_update_records_a_new_script_as_its_first_line_says(tmp_path, home, encoding):
    (tmp_path / "new.txt").write_text(SCRIPT, encoding)
    (tmp_path / "notes.txt").write_text("Buy milk.")
    assert cli("verify", "--update", tmp_path).out == f"updated {tmp_path / 'new.txt'}: recorded as new.rec\n"
    launch = Recording(tmp_path / "new.rec").header.launch
    assert (launch.seed, launch.players, launch.options) == (7, ("human", "human"), {"max_rounds": 9})
    assert cli("verify", "--update", tmp_path).out.startswith("ok ")
    assert not home.exists()


@pytest.mark.parametrize(
    ("script", "status", "words"),
    [
        ("key Enter", 2, 'new.txt, line 1: to be recorded, a script begins as "# retro play'),
        ("# retro play stratsys --sed 1", 2, "new.txt, line 1: No such option"),
        ("# retro play chess", 2, "new.txt, line 1: there is no game 'chess'"),
        ("# retro play stratsys 'OCEAN1", 2, "new.txt, line 1: No closing quotation"),
        ('# retro play stratsys\nexpect "Nonsense"', 1, 'new.txt, line 2: "Nonsense" is not on the screen'),
    ],
)
def test_a_new_script_that_fails_leaves_no_recording(tmp_path, script, status, words):
    (tmp_path / "new.txt").write_text(script)
    outcome = cli("verify", "--update", tmp_path / "new.txt")
    assert (outcome.status, words in outcome.out + outcome.err) == (status, True), outcome
    assert [path.name for path in tmp_path.iterdir()] == ["new.txt"]


@pytest.mark.long
def test_pytest_records_a_new_script_and_then_checks_what_it_expects(tmp_path):
    (tmp_path / "new.txt").write_text(SCRIPT)
    assert "no recording yet" in run_pytest(tmp_path, "-rs")[1]
    assert run_pytest(tmp_path, "--retro-update")[0] == 0
    change(tmp_path / "new.txt", '"MP"', '"Nonsense"')
    status, output = run_pytest(tmp_path)
    assert (status, 'line 3: "Nonsense" is not on the screen' in output, "1 failed" in output) == (1, True, True)
