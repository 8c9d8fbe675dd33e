"""Tests of the picture and sound files, ours and the user's."""

import numpy as np
import pytest

from formats import wav
from formats.errors import BadFile
from formats.files import Folder
from formats.picture import Picture
from formats.pictures import bmp
from games.boardwarfare.art import assets, pictures, rebuild, theme
from games.boardwarfare.art.geometry import SMALL
from games.boardwarfare.art.painter import Painter
from games.boardwarfare.art.sounds import Sounds
from games.boardwarfare.art.source import drawings
from games.boardwarfare.rules.state import Unit
from games.boardwarfare.rules.stats import DATA, Kind
from tests.games.boardwarfare.art.support import hex_pixels, plain_view, session, share, valley_view

pytestmark = pytest.mark.rule("BW-162")

GREEN, DARKEST_GREEN, YELLOW, WHITE = (0, 255, 0), (0, 128, 0), (255, 255, 0), (250, 250, 250)


def stripes(*colours):
    """Return a striped BMP that is larger than any of ours."""
    pixels = np.arange(len(colours), dtype=np.uint8).repeat(30)[None].repeat(50, 0)
    return bmp.build(Picture(pixels, np.array(colours, np.uint8)))


class LoggingFolder(Folder):
    """A folder with some files, which notes every read and listing in `asked`."""

    def __init__(self, root, files):
        super().__init__(root)
        self.asked = []
        for name, data in files.items():
            self.write(name, data)

    def read(self, name):
        self.asked.append(name)
        return super().read(name)

    def listing(self, folder=""):
        self.asked.append(f"{folder}/*")
        return super().listing(folder)


def heard(running, name):
    Sounds(running).play(name)
    return running.pc.speaker.commands[-1]


def test_the_files_agree_with_their_source():
    """If this fails, run `python -m games.boardwarfare.art.rebuild`."""
    data = Folder(DATA)
    paths = [f"{folder}/{file}" for folder in ("bmps", "snd") for file in data.listing(folder)]
    assert {path: data.read(path) for path in paths} == rebuild.files()
    files = assets.Library(session()).read(assets.PICTURES, bmp.parse)
    source, loaded = drawings.pictures(), pictures.fit_all(files, SMALL, theme.PALETTE)
    assert all((picture == source[name]).all() for (_, name), picture in loaded.items())


def test_ten_short_sounds_of_their_own():
    running = session()
    sounds = Sounds(running)
    for name in assets.SECTIONS["sounds"]:
        sounds.play(name)
    samples = running.pc.speaker.commands
    assert len({sample.key for sample in samples}) == 10
    assert all(one.rate == 11000 and len(one.levels) < 5500 and one.levels.std() > 1000 for one in samples)


def test_without_files_of_his_own_a_user_is_asked_for_three_listings(home):
    drive = LoggingFolder(home, {})
    assert Painter(session(drive)).replaced == ""
    assert drive.asked == ["/*", "bmps/*", "snd/*"]


def test_a_picture_is_scaled_and_matched_and_its_darkest_green_is_clear(home):
    drive = LoggingFolder(home, {"BMPS/Armor.bmp": stripes(YELLOW, DARKEST_GREEN, GREEN, WHITE)})
    painter = Painter(session(drive))
    row = painter.marker(Unit(2, Kind.ARMOR, 0, 6), valley_view())[10, 1:-1]
    assert row.tolist() == [theme.YELLOW] * 5 + [theme.RED] * 5 + [theme.GREEN] * 5 + [theme.WHITE] * 5
    assert painter.replaced == "Using 1 picture or sound file of your own."
    assert drive.asked.count("bmps/Armor.bmp") == 1


def test_the_folders_of_another_copy_serve_our_maps_from_home_once_they_are_named(home):
    boom = wav.build(wav.Sound(22050, 2, 16, bytes([0, 1, 0, 3]) * 9))
    drive = LoggingFolder(home, {"bmps/tank1.bmp": stripes(WHITE), "snd/boom.wav": boom})
    assert Painter(session(drive)).replaced == "None of your pictures or sounds is named in NAMES.TOML."
    drive.write("names.toml", b'[red]\narmor = "TANK1.BMP"\n[sounds]\nbomb = "boom.wav"')
    painter = Painter(session(drive))
    white = [share(painter.marker(Unit(team, Kind.ARMOR, 0, 6), valley_view()), theme.WHITE) > 0.5 for team in (1, 2)]
    assert white == [False, True]
    assert painter.replaced == "Using 2 picture or sound files of your own."
    assert heard(session(drive), "bomb").levels.tolist() == [512] * 9
    assert heard(session(drive), "mine").key == heard(session(), "mine").key


def test_files_beside_a_map_of_the_users_win_over_those_at_home(home, tmp_path):
    drives = (
        LoggingFolder(home, {"bmps/CLEAR.BMP": stripes(WHITE)}),
        LoggingFolder(tmp_path, {"bmps/CLEAR.BMP": stripes(YELLOW)}),
    )
    for bundled, colour in ((True, theme.WHITE), (False, theme.YELLOW)):
        assert drives[1].asked == []
        assert share(hex_pixels(plain_view(), Painter(session(*drives, bundled)), grid=False), colour) == 1


@pytest.mark.parametrize(
    ("file", "data", "message"),
    [
        ("bmps/woods.bmp", b"GIF89a" + bytes(40), "bmps/woods.bmp, offset 0: this is not a BMP picture"),
        ("snd/FLAK.WAV", b"OggS" + bytes(40), "snd/FLAK.WAV, offset 0: this is not a WAV sound"),
        ("NAMES.TOML", b"version = 2", "NAMES.TOML, version: this release reads version 1, not 2"),
        ("NAMES.TOML", b"[red]\narmor = TANK.BMP", "NAMES.TOML, line 2: this is not TOML"),
        ("NAMES.TOML", b'armor = "A.BMP"', "NAMES.TOML, armor: each name must stand under one of the headings"),
        ("NAMES.TOML", b'[red]\ntank = "A.BMP"', "NAMES.TOML, red.tank: there is no such name; [red] has infantry,"),
        ("NAMES.TOML", b"[red]\narmor = 3", "NAMES.TOML, red.armor: it must be a file's name"),
        ("NAMES.TOML", b'[red]\narmor = "A.BMP"', 'NAMES.TOML, red.armor: there is no file "A.BMP" in the folder bmps'),
    ],
)
def test_a_bad_file_is_named(home, file, data, message):
    loader = Sounds if file.startswith("snd") else Painter
    with pytest.raises(BadFile) as refusal:
        loader(session(LoggingFolder(home, {file: data})))
    assert str(refusal.value).startswith(message)
    assert str(refusal.value).endswith("in the game's home folder)")
