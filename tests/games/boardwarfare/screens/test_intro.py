from types import SimpleNamespace

import numpy as np
import pytest

from formats.files import Folder
from formats.picture import Picture
from formats.pictures import pcx
from games.boardwarfare.art import rebuild
from games.boardwarfare.rules.stats import DATA
from games.boardwarfare.screens import intro
from mouse import LEFT, RIGHT
from retro.machine import keys
from retro.machine.disk import Disk
from retro.machine.inputs import KeyDown, MouseButton, PointAt
from retro.machine.pc import PC
from retro.ui.controls import Controls

pytestmark = pytest.mark.rule("BW-163")

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
OURS = pcx.parse((DATA / "pics" / "TITLE.PCX").read_bytes(), "TITLE.PCX")


def flat(colour, width=640, height=480, colours=256):
    palette = np.array([colour, *[GREEN] * (colours - 1)], np.uint8)
    return pcx.build(Picture(np.zeros((height, width), np.uint8), palette))


class IntroRun:
    def __init__(self, folder, given=(), home=(), bundled=False):
        drives = Folder(folder / "given"), Folder(folder / "own")
        for drive, files in zip(drives, (given, home), strict=True):
            for name, data in dict(files).items():
                drive.write(name, data)
        self.pc = pc = PC(Disk(Folder(DATA), *drives))
        self.controls = Controls(pc)
        pc.start(
            intro.show(
                SimpleNamespace(pc=pc, controls=self.controls, launch=SimpleNamespace(options={}, bundled=bundled))
            )
        )

    def slides(self):
        """Return whatever stays on the screen for a second: its text, or else its colours."""
        pc, seen = self.pc, []
        while pc.running:
            pc.run_frame(pc.due)
            assert not pc.waiting
            if pc.running and pc.due - pc.frame >= 60:
                text = " ".join(label.text for label in pc.screen.labels())
                seen.append(text or pc.adapter.palette()[pc.adapter.picture()])
        return seen


def middles(slides):
    return [tuple(slide[240, 320]) for slide in slides]


def is_ours(slide):
    return slide.shape == (480, 640, 3) and (slide >> 2 == OURS.palette[OURS.pixels] >> 2).all()


def test_our_picture_shows_for_a_few_seconds_in_256_colours_and_fades_to_black(tmp_path):
    show = IntroRun(tmp_path)
    (slide,) = show.slides()
    assert is_ours(slide)
    assert len(np.unique(OURS.pixels)) > 240
    assert show.pc.adapter.mode.number == 0x101
    assert 3 * 60 <= show.pc.frame <= 5 * 60
    assert not show.pc.adapter.palette().any()


@pytest.mark.long
def test_the_picture_agrees_with_its_source():
    """If not: python -m games.boardwarfare.art.rebuild"""
    assert rebuild.intro() == {f"pics/{path.name}": path.read_bytes() for path in (DATA / "pics").iterdir()}


def test_the_given_pictures_come_by_name_and_else_those_at_home(tmp_path):
    given = {"PICS/B.PCX": flat(GREEN), "PICS/a.pcx": flat(RED), "PICS/NOTES.TXT": b"?", "PICS/._B.PCX": b"?"}
    home = {"pics/C.PCX": flat(BLUE)}
    assert middles(IntroRun(tmp_path, given, home).slides()) == [RED, GREEN]
    assert middles(IntroRun(tmp_path, bundled=True).slides()) == [BLUE]


@pytest.mark.parametrize(
    ("size", "shown"),
    [
        ((320, 200), (640, 480)),
        ((640, 350), (640, 480)),
        ((1024, 768), (640, 480)),
        ((100, 50), (600, 300)),
        ((1280, 480), (640, 240)),
        ((100, 960), (50, 480)),
        ((2000, 1), (640, 1)),
    ],
)
def test_any_size_is_fitted_on_black(tmp_path, size, shown):
    (slide,) = IntroRun(tmp_path, {"pics/A.PCX": flat(RED, *size, colours=16)}).slides()
    red = (slide == RED).all(axis=2)
    assert (red.any(axis=0).sum(), red.any(axis=1).sum()) == shown
    assert red[239, 319]
    assert not slide[~red].any()


def test_a_bad_picture_is_named_and_passed_over(tmp_path):
    first, message, last = IntroRun(
        tmp_path, {"pics/A.PCX": flat(RED), "pics/B.PCX": flat(GREEN)[:300], "pics/C.PCX": flat(BLUE)}
    ).slides()
    assert middles([first, last]) == [RED, BLUE]
    assert "pics/B.PCX" in message
    assert "home" not in message


def test_with_none_but_bad_pictures_ours_is_shown(tmp_path):
    message, slide = IntroRun(tmp_path, home={"pics/A.PCX": b""}).slides()
    assert "pics/A.PCX" in message
    assert "home folder" in message
    assert is_ours(slide)


@pytest.mark.parametrize("first", [flat(RED), b"bad"], ids=["picture", "message"])
@pytest.mark.parametrize(
    "press", [KeyDown(keys.code_of_character("q"), "q"), MouseButton(LEFT, True), MouseButton(RIGHT, True)]
)
def test_a_key_or_click_skips_it_all_and_is_swallowed(tmp_path, first, press):
    show = IntroRun(tmp_path, {"pics/A.PCX": first, "pics/B.PCX": flat(GREEN)})
    show.pc.run_frame(0)
    show.pc.run_frame(1, [PointAt(9, 9)])
    assert show.pc.running
    show.controls.poll()
    show.pc.run_frame(2, [press])
    assert not show.pc.running
    assert show.controls.poll() is None
