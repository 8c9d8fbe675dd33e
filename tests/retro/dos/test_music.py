import pytest

from retro.dos import Basic, Crt
from retro.dos.tunes import TuneReader
from tests.retro.dos.support import heard


def played(*tunes):
    async def program(basic):
        for tune in tunes:
            await basic.play(tune)

    return heard(Basic, program)


@pytest.mark.parametrize(
    ("tune", "notes"),
    [
        ("C", [(1047, 500, 437.5)]),
        ("o2 a n34 n0 p8", [(440, 500, 437.5), (440, 500, 437.5), (0, 500, 437.5), (0, 250, 218.75)]),
        ("ML O2 C# D- C+", [(277, 500, 500)] * 3),
        ("MS T60 L2 O2 >A; <<A1", [(880, 2000, 1500), (220, 4000, 3000)]),
        ("ML O2 A. A8.. N34. P4.", [(440, 750, 750), (440, 437.5, 437.5), (440, 750, 750), (0, 750, 750)]),
        ("ML O6 >A O0 <A", [(7040, 500, 500), (110, 500, 500)]),
        ("ML O 2 L 1 6 A", [(440, 125, 125)]),
    ],
)
def test_hertz_and_milliseconds(tune, notes):
    assert [(note.hertz, note.length / 1e6, note.sounded / 1e6) for note in TuneReader().read(tune)] == notes


@pytest.mark.parametrize(
    ("tune", "message"),
    [
        ("CD H", "character 4: expected a note or a command, found 'H'"),
        ("O7", "character 1: O must be from 0 to 6, found 7"),
        ("CT", "character 2: T must be from 32 to 255, found no number"),
        ("C65", "a note's length must be from 1 to 64, found 65"),
        ("L4.", "a dot must follow a note or a pause"),
        ("MX", "expected MN, ML, MS, MF or MB"),
        ("XA$;", "X needs VARPTR"),
    ],
)
def test_a_mistake_is_named_with_its_place(tune, message):
    with pytest.raises(ValueError, match=message):
        TuneReader().read(tune)


def test_settings_last_and_the_foreground_waits():
    assert played("O2 MS", "A", "P4 <A") == ([(0, 440), (26, 0), (70, 220), (96, 0)], 105)


@pytest.mark.parametrize("mode", ["MF", "MB"])
def test_a_tune_does_not_drift_however_it_is_split(mode):
    # 640 notes of 93.75 ms are a minute, and each is 6.56 frames.
    whole, _ = played(f"{mode} T160 L16 O2" + "A" * 640 + "ML<A4")
    split, _ = played(f"{mode} T160 L16 O2", *"A" * 640, "ML<A4")
    assert whole == split
    assert len(whole) == 2 * 641
    assert whole[-2] == (4200, 220)


def test_the_background_holds_32_notes():
    assert played("MB" + "C" * 32)[1] == 0
    assert played("MB" + "C" * 32, "CC")[1] == 70


def test_the_queue_empties_and_a_change_of_frame_rate_keeps_the_tempo():
    async def program(basic):
        await basic.play("MB ML O2 L2 A <A")
        assert basic.notes_queued() == 2
        await basic.delay(500)
        basic.screen(12)
        await basic.delay(500)
        assert basic.notes_queued() == 1

    assert heard(Basic, program)[0] == [(0, 440), (35 + 30, 220), (35 + 90, 0)]


def test_a_note_below_a_frame_is_heard_and_does_not_cut_the_next():
    async def program(basic):
        await basic.sound(300, 0.1)
        await basic.delay(995)
        await basic.play("MB")
        await basic.sound(400, 0.1)
        await basic.sound(500, 18.2)

    assert heard(Basic, program)[0] == [(0, 300), (1, 0), (70, 500), (140, 0)]


def test_beep_and_a_sound_of_no_length():
    async def program(basic):
        await basic.beep()
        await basic.play("MB O2 A1")
        await basic.delay(250)
        await basic.sound(100, 0)

    assert heard(Basic, program)[0] == [(0, 800), (17, 440), (35, 0)]


@pytest.mark.parametrize(("milliseconds", "changes"), [(0, []), (3, [(0, 440), (1, 0)]), (100, [(0, 440), (7, 0)])])
def test_sound_delay_nosound(milliseconds, changes):
    async def program(crt):
        crt.sound(440)
        await crt.delay(milliseconds)
        crt.nosound()

    assert heard(Crt, program)[0] == changes


def test_a_tone_after_a_click_lasts():
    async def program(crt):
        crt.sound(440)
        await crt.delay(2)
        crt.nosound()
        crt.sound(220)
        await crt.delay(98)
        crt.nosound()

    assert heard(Crt, program)[0] == [(0, 220), (7, 0)]
