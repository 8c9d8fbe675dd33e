"""The title in a package's TRIP.CHR."""

import pytest

import retro
from formats.errors import Notice
from games.stratsys.screens.look import YELLOW
from tests.formats.disks.make import floppy
from tests.formats.test_chr import BOXES, FILE
from tests.games.stratsys import scenarios
from tests.games.stratsys.scenarios import press, shows
from tests.retro.cli.archives import scenario, zipped
from tests.support import cli

pytestmark = pytest.mark.rule("SS-50")


def package(tmp_path, font, title="Naval"):
    path = tmp_path / "WAR.ZIP"
    path.write_bytes(zipped(scenario("GAME/", title=title) | ({"GAME/Trip.chr": font} if font else {})))
    return path


def title_of(file):
    """Return the pixels between the banner's two units."""
    return retro.boot("stratsys", file, seed=1).frame()[34:100, 100:540]


def ink_size(pixels):
    rows, columns = (pixels == YELLOW).nonzero()
    return columns.max() - columns.min() + 1, rows.max() - rows.min() + 1


def test_the_title_is_set_at_the_largest_size_that_fits(tmp_path):
    file = package(tmp_path, BOXES)
    retro.boot("stratsys", file, seed=1).expect("Naval Conquest")
    # Size 7 doubles 13 widths of 14 and a box of 10 x 21, and the lines are 2 pixels thick.
    assert ink_size(title_of(file)) == (2 * (13 * 14 + 10) + 2, 2 * 21 + 2)


def test_a_long_title_takes_two_lines(tmp_path):
    pc = retro.boot("stratsys", package(tmp_path, BOXES, "The Long and Very Bitter Story of a Great Naval"), seed=1)
    assert {"The Long and Very Bitter Story", "of a Great Naval Conquest"} <= set(pc.text())


def test_the_font_is_found_in_a_folder_and_on_a_floppy(tmp_path):
    files = scenario(title="Naval") | {"trip.chr": BOXES}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "A.IMG").write_bytes(floppy({name.upper(): data for name, data in files.items()}))
    in_zip = title_of(package(tmp_path, BOXES))
    assert (title_of(tmp_path / "WAR.SCN") == in_zip).all()
    assert (title_of(tmp_path / "A.IMG") == in_zip).all()


@pytest.mark.parametrize(("font", "title"), [(FILE, "Naval"), (BOXES, "Very " * 30)], ids=["lacking", "too long"])
def test_a_title_that_cannot_be_set_in_the_font_has_the_usual_letters(tmp_path, font, title):
    assert (title_of(package(tmp_path, font, title)) == title_of(package(tmp_path, None, title))).all()


def test_a_damaged_font_gets_one_message_and_the_usual_title(tmp_path):
    usual = scenarios.boot(tmp_path).frame()
    pc = scenarios.boot(tmp_path, files={"TRIP.CHR": BOXES[:200]})
    assert shows(pc, "TRIP.CHR, offset 200: the file ends before the end of the table of characters")
    pc.key("Enter")
    assert (pc.frame() == usual).all()
    press(pc, "W Esc")
    assert shows(pc, "Rebuilt from its manual")
    assert not shows(pc, "TRIP.CHR")


def test_a_damaged_font_does_not_hold_up_a_game_that_nobody_plays(tmp_path):
    with pytest.warns(Notice, match="TRIP.CHR, offset 200"):
        pc = scenarios.boot(tmp_path, files={"TRIP.CHR": BOXES[:200]}, players="computer,computer")
    assert not shows(pc, "TRIP.CHR")


@pytest.mark.parametrize("font", [BOXES, BOXES[:200]], ids=["whole", "damaged"])
def test_a_recording_verifies_without_the_package(tmp_path, font):
    file, script, recording = package(tmp_path, font), tmp_path / "A.txt", tmp_path / "A.rec"
    script.write_text('expect "Naval Conquest"\nkey Enter\n')
    outcome = cli("play", "stratsys", file, "--headless", "--script", script, "--record", recording)
    assert outcome.status == 0, outcome.err
    file.unlink()
    script.unlink()
    assert cli("verify", recording).status == 0
