"""How blobbos look, sound, wander and breed, and the inspector."""

from itertools import combinations

import numpy as np
import pytest

from formats.blobbos import Blobbo
from games.blobbos import genome, voice
from games.blobbos.meadow import Meadow
from games.blobbos.screens import sprites
from games.blobbos.screens.scene import Scene
from retro.rules.dice import Dice
from tests.games.blobbos.support import BLUE, RED, boot, drag, read, shows, sounds, written


def crowd(count):
    dice = Dice(count)
    return [Blobbo(30 + n % 13 * 48, 202 + n // 13 * 32, genome.random_genome(dice)) for n in range(count)]


@pytest.mark.rule("BL-2")
@pytest.mark.parametrize("count", [20, 21, 50, 100])
def test_everybody_shows_both_true_colours(count, tmp_path):
    records = crowd(count)
    pc = boot(written(tmp_path, *records))
    rgb = pc.rgb() >> 2
    for x, y, genes in records:
        seen = {bytes(colour) for colour in rgb[y - 42 : y, x - 24 : x + 24].reshape(-1, 3)[::2]}
        assert {bytes(level >> 2 for level in colour) for colour in (genes[:3], genes[4:7])} <= seen


@pytest.mark.rule("BL-2")
def test_the_eight_patterns_differ():
    drawn = [sprites.blobbo(sprites.Appearance(pattern, 16), bytes(range(256))).pixels for pattern in range(8)]
    assert min((one != other).sum() for one, other in combinations(drawn, 2)) > 250


@pytest.mark.rule("BL-3")
@pytest.mark.parametrize("pitch", [0, 50, 99])
def test_the_twenty_syllables_differ_in_their_spectra(pitch):
    fingerprints = []
    for syllable in range(20):
        spectra = abs(np.fft.rfft(voice.speech([(syllable,)], pitch).levels[:2400].reshape(8, 300)))[:, :150]
        bands = np.sqrt(spectra.reshape(8, 30, 5).sum(axis=2)).ravel()
        fingerprints.append(bands / np.linalg.norm(bands))
    assert len(set(voice.SYLLABLES)) == 20
    assert min(np.linalg.norm(one - other) for one, other in combinations(fingerprints, 2)) > 0.1


@pytest.mark.rule("BL-4")
@pytest.mark.parametrize(("pitch", "hertz"), [(0, 110), (50, 220), (99, 434)])
def test_the_pitch_is_heard(pitch, hertz):
    vowel = voice.speech([(2,)], pitch).levels[900:1700].astype(float)
    period = 25 + np.correlate(vowel, vowel, "full")[len(vowel) + 24 :].argmax()
    assert voice.RATE / period == pytest.approx(hertz, rel=0.03)


def test_a_headless_run_synthesises_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(voice, "_spoken", lambda *_: pytest.fail("nobody listens"))
    pc = boot(written(tmp_path))
    pc.click(200, 280)
    assert sounds(pc) == ["blobbo 0-1-2-3-4 5-6-7-8 9-10-11 at 50"]
    pc.expect("babeeboodado gukakeela loomamee")
    pc.wait(200)
    pc.expect("gukakeela", present=False)


@pytest.mark.rule("BL-7")
def test_they_wander_near_home_and_talk_when_they_meet():
    heard, places = [], set()
    meadow = Meadow([RED, BLUE._replace(x=260)], Dice(1), lambda words, pitch: heard.append(pitch))
    while meadow.now < 3000:
        meadow.advance(meadow.idle_ticks)
        places.add(meadow.creatures[0].pose[:2])
    assert len(places) > 50
    assert all(abs(x - 200) <= 110 and abs(y - 300) <= 50 for x, y in places)
    assert set(heard[:2]) == {50, 10}
    assert meadow.records == (RED, BLUE._replace(x=260))


def test_patches_leave_what_painting_everything_would(tmp_path, monkeypatch):
    def frames():
        pc = boot(path)
        drag(pc, RED[:2], BLUE[:2])
        pc.click(30, 190)
        return [(pc.wait(7), pc.frame().tobytes()) for _ in range(60)]

    path = written(tmp_path, RED, BLUE, *crowd(3))
    patched, show = frames(), Scene.show
    monkeypatch.setattr(Scene, "show", lambda scene, chosen: (setattr(scene, "_genomes", None), show(scene, chosen)))
    assert [n for n, frame in enumerate(frames()) if frame != patched[n]] == []
    assert len(set(patched)) > 30


@pytest.mark.rule("BL-7")
def test_one_dropped_in_the_sky_falls_to_the_ground(tmp_path):
    pc = boot(path := written(tmp_path))
    drag(pc, RED[:2], (320, 80))
    assert shows(pc, (252, 0, 0), 320, 68)
    pc.wait(55)
    assert shows(pc, (252, 0, 0), 320, 202)
    pc.key("Q")
    assert read(path) == (RED._replace(x=320, y=202), BLUE)


@pytest.mark.rule("BL-8")
def test_two_put_together_by_the_keys_have_a_baby(tmp_path):
    pc = boot(path := written(tmp_path))
    for key in ("Tab", *["Right"] * 13, "Space"):
        pc.key(key)
    pc.expect("is born!")
    pc.key("Q")
    mother, father, baby = read(path)
    assert (mother.genome, father) == (RED.genome, BLUE)
    assert sum(byte in pair for byte, *pair in zip(baby.genome, RED.genome, BLUE.genome, strict=True)) >= 19
    assert baby.genome not in (RED.genome, BLUE.genome)


@pytest.mark.rule("BL-5", "BL-8")
def test_each_byte_is_a_parents_but_for_one_in_forty():
    dice = Dice(1)
    genes = b"".join(genome.cross(b"\1" * 21, b"\2" * 21, dice) for _ in range(400))
    assert (genes.count(1), genes.count(2)) == pytest.approx((4095, 4095), abs=150)
    assert 8400 - genes.count(1) - genes.count(2) == pytest.approx(210, abs=45)
    assert len(genome.cross(b"\1" * 21, b"\2" * 22, dice)) == 22


@pytest.mark.rule("BL-8")
def test_a_full_world_takes_no_more(tmp_path):
    pc = boot(written(tmp_path, *crowd(100)))
    drag(pc, (30, 202), (78, 202))
    pc.expect("The meadow is full")
    pc.key("N")
    pc.expect("100 blobbos")


@pytest.mark.rule("BL-5", "BL-8")
def test_the_inspector_edits_by_fields(tmp_path):
    pc = boot(path := written(tmp_path))
    pc.rclick(200, 280)
    pc.type("128")
    pc.click("Spots")
    pc.rclick("ba")
    pc.click("Say")
    assert sounds(pc) == ["blobbo 19-1-2-3-4 5-6-7-8 9-10-11 at 50"]
    pc.click("OK")
    assert shows(pc, (128, 0, 0), 200, 300)
    pc.rclick(420, 280)
    pc.type("9")
    pc.key("Esc")
    pc.key("Q")
    assert read(path) == (RED._replace(genome=bytes([128, 0, 0, 2, 0, 252, 0, 19]) + RED.genome[8:]), BLUE)


@pytest.mark.rule("BL-2", "BL-3", "BL-4")
def test_an_edit_keeps_what_the_remainder_leaves_out():
    genes = b"\xff" * 22
    assert genome.PATTERN.written(genes, 2)[3] == 0xFA
    assert [genome.WORDS[0][0].written(genes, value)[7] for value in (3, 19)] == [243, 239]
    assert genome.PITCH.written(genes, 99)[19:] == (65499).to_bytes(2, "little") + b"\xff"


def test_the_last_one_can_be_set_free(tmp_path):
    pc = boot(path := written(tmp_path, RED))
    for key in ("I", "F", "Y", "Tab", "I", "Left", "Space"):
        pc.key(key)
    pc.wait(1000)
    pc.expect("0 blobbos")
    pc.key("Q")
    assert path.read_bytes() == b"0\r\n"


def test_no_input_breaks_it(tmp_path):
    pc, dice = boot(written(tmp_path, *crowd(26))), Dice(3)
    keys = ["Tab", "Space", "Enter", "I", "N", "M", "F1", "F", "S", "7", "Up", "Left", "Down", "PageUp"]
    for _ in range(120):
        pc.point(dice.below(640), dice.below(440))
        dice.choice([pc.hold, pc.release])(dice.choice(["click", "click", "rclick"]))
        pc.key(dice.choice(keys))
        pc.wait(dice.below(6))
    assert pc.running
