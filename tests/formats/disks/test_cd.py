import random
from pathlib import Path

import pytest

from formats.disks import cd, mount
from formats.disks.extract import extract
from formats.errors import BadFile
from tests.formats.disks.cds import iso, raw
from tests.formats.disks.make import contents, patch, prose, refusal

FILES = {"README": b"hello", "EMPTY.TXT": b"", "GAMES/WAR/A.DAT": prose(5000), "GAMES/Z.DAT": prose(4096, 2)}
AUDIO = random.Random(1).randbytes(2352 * 9)
PRIMARY = 16 * 2048


@pytest.fixture(autouse=True)
def in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def opened(image, name="CD.ISO"):
    Path(name).write_bytes(image)
    return mount.mount_file(Path(name))


@pytest.mark.rule("FM-50", "FM-51")
@pytest.mark.parametrize("flags", ["", "-J", "-r", "-J -r -udf", "-N", "-iso-level 4", "-xa"])
@pytest.mark.parametrize(
    "stored",
    [
        bytes,
        lambda image: raw(image) + AUDIO,
        lambda image: raw(image, 2),
        lambda image: raw(image, after=bytes(96)),
    ],
)
def test_every_kind_of_image_gives_its_files(flags, stored):
    disc = opened(stored(iso(FILES, *flags.split())), "NONAME")
    assert FILES.items() <= contents(disc).items()
    assert disc.read("games\\war\\a.dat") == FILES["GAMES/WAR/A.DAT"]
    assert disc.notes == []


@pytest.mark.rule("FM-51")
@pytest.mark.parametrize("flag", ["-J", "-r"])
def test_long_names_are_listed(flag):
    files = {"Old Games/Küste und Meer.scn": b"x"}
    assert contents(opened(iso(files, flag, "-input-charset", "utf-8"))) == files


def test_a_macs_resource_fork_does_not_stand_for_its_file():
    image = iso({"A.DAT": b"fork", "B.DAT": b"data"}).replace(b"B.DAT;1", b"A.DAT;1")
    assert contents(opened(patch(image, image.index(b"A.DAT;1") - 8, b"\4"))) == {"A.DAT": b"data"}


@pytest.mark.parametrize(
    ("at", "new"),
    [
        *((PRIMARY + at, bytes(4)) for at in (84, 136, 148, 162)),  # big-endian copies
        (PRIMARY + 72, b"JUNK"),
        (PRIMARY + 813, b"1994-13-45 nope  "),
        (PRIMARY + 881, b"\0\7"),
        (PRIMARY + 2048, bytes(7)),  # the terminator
        (PRIMARY + 2048, b"\0CD001\1EL TORITO SPECIFICATION"),
    ],
)
def test_faults_in_what_dos_never_read_do_no_harm(at, new):
    assert contents(opened(patch(iso(FILES), at, new))) == FILES


@pytest.mark.parametrize("stored", [bytes, raw])
def test_a_cut_image_spoils_only_the_files_past_its_end(stored):
    image = stored(iso(FILES, "-J"))
    end = image.index(FILES["GAMES/WAR/A.DAT"][:99]) + 100
    disc = opened(image[:end])
    assert disc.read("README") == b"hello"
    assert dict(disc.members)["GAMES/WAR/A.DAT"] == 5000
    assert "cut short" in disc.notes[0]
    error = refusal(disc.read, "GAMES/WAR/A.DAT")
    assert (error.place, error.cause) == (f"offset {end}", "the CD image ends before this file does")
    assert "cut short" in refusal(opened, image[: image.index(b"CD001") + 2500], "B.ISO").cause


def test_audio_and_video_sectors_are_not_given_as_data():
    image = raw(iso(FILES), 2)
    sector = image.index(b"hello") - 24
    assert "audio" in refusal(opened(patch(image, sector, b"noise"), "A.BIN").read, "README").cause
    assert "form 2" in refusal(opened(patch(image, sector + 18, b"\x28"), "B.BIN").read, "README").cause


def test_damage_to_the_directories_raises_nothing_but_bad_file():
    image, dice, refused = iso(FILES, "-J", "-r"), random.Random(1), 0
    used = [at for at in range(PRIMARY, image.index(b"hello")) if image[at] not in b"\0 "]
    for _ in range(400):
        try:
            contents(cd.parse(patch(image, dice.choice(used) + dice.randrange(3), dice.randbytes(1)), "CD.ISO"))
        except BadFile:
            refused += 1
    assert 0 < refused < 400


@pytest.mark.rule("FM-52")
@pytest.mark.parametrize("named", ['"Game CD.bin"', '"C:\\RIPS\\GAME CD.BIN"', "OLDNAME.BIN"])
@pytest.mark.parametrize("gap", [0, 150])
def test_a_cue_sheet_opens_its_data_track(named, gap):
    Path("Game CD.bin").write_bytes(bytes(2352 * gap) + raw(iso(FILES)) + AUDIO)
    sheet = f"REM a rip\nFILE {named} BINARY\n  TRACK 01 MODE1/2352\n    INDEX 01 00:0{gap // 75}:00\n"
    sheet += 'FILE "2.wav" WAVE\n  TRACK 02 AUDIO\n    INDEX 01 00:00:00\n'
    assert contents(opened(sheet.replace("\n", "\r\n").encode("utf-8-sig"), "Game CD.cue")) == FILES


@pytest.mark.parametrize(
    ("file", "track", "message"),
    [
        ("GONE.BIN", "MODE1/2352", "CD.CUE, line 1: it names GONE.BIN, but there is no such file"),
        ("SONG.BIN", "AUDIO", "CD.CUE: this cue sheet names no data track"),
        ("SONG.BIN", "MODE1/2352", "SONG.BIN: CD.CUE names it as a CD's data track, but"),
    ],
)
def test_a_bad_cue_sheet(file, track, message):
    Path("SONG.BIN").write_bytes(AUDIO)
    assert message in str(refusal(opened, f'FILE "{file}" BINARY\nTRACK 01 {track}\n'.encode(), "CD.CUE"))


def test_a_file_of_any_size_is_extracted():
    big = prose(2**16) * 257 + b"end"
    [result] = extract(opened(iso({"FILM.AVI": big})), Path("out"))
    assert result.path.read_bytes() == big


def test_a_changed_image_is_read_anew():
    assert contents(opened(iso({"A": b"1"}))) == {"A": b"1"}
    assert contents(opened(iso({"B": bytes(3000)}))) == {"B": bytes(3000)}
