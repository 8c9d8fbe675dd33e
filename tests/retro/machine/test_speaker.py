import struct

import numpy as np
import pytest

from retro.machine.speaker import Sample, Speaker, Tone

pytestmark = pytest.mark.rule("HW-34")

A_440, A_880 = 2711, 1355
CLICK = Sample.from_pcm(b"\x00\xff", 8000, 1, 8)


def send(speaker, *writes):
    for port, value in writes:
        speaker.out(port, value)
    return speaker.divisor


def commands_by_frame(speaker):
    """Return the commands of each frame up to the end of the tune."""
    frames = {0: speaker.commands}
    while (due := speaker.due) is not None:
        speaker.start_frame(due)
        frames[due] = speaker.commands
    return frames


def test_a_tone_needs_a_divisor_and_both_bits_of_port_61h():
    speaker = Speaker()
    assert send(speaker, (0x43, 0xB6), (0x42, 0x97), (0x42, 0x0A)) == 0
    assert [send(speaker, (0x61, gate)) for gate in (1, 2, 3)] == [0, 0, A_440]
    assert send(speaker, (0x42, 0x4B)) == A_440, "half a divisor changes nothing"
    assert send(speaker, (0x42, 0x05)) == A_880
    send(speaker, (0x61, speaker.inp() & 0xFC))
    assert speaker.commands == [Tone(A_440), Tone(A_880), Tone(0)]


def test_the_control_word_says_which_bytes_follow():
    speaker = Speaker()
    assert send(speaker, (0x61, 3), (0x43, 0x96), (0x42, 0x12)) == 0x0012
    assert send(speaker, (0x43, 0xA6), (0x42, 0x12)) == 0x1200
    assert send(speaker, (0x43, 0xB6), (0x42, 9), (0x43, 0xB6), (0x42, 0), (0x42, 0)) == 0x10000
    assert send(speaker, (0x42, 1), (0x43, 0x36), (0x42, 2)) == 0x0201, "channel 0's word is not for it"


@pytest.mark.parametrize(("hertz", "divisor"), [(440, A_440), (np.uint8(19), 62799), (18, 0), (-5, 0), (10**7, 1)])
def test_sound_by_pitch(hertz, divisor):
    speaker = Speaker()
    speaker.sound(1000)
    speaker.sound(hertz)
    assert speaker.divisor == divisor


def test_a_tune_goes_on_by_itself_with_no_gap_between_notes():
    speaker = Speaker()
    speaker.play(np.array([(440, 3), (880, 0), (0, 2), (440, 250), (440, 1)], np.int16))
    assert commands_by_frame(speaker) == {
        0: [Tone(A_440)],
        3: [Tone(A_880)],
        4: [Tone(0)],
        6: [Tone(A_440)],
        256: [],
        257: [Tone(0)],
    }


def test_a_new_tune_replaces_the_old():
    speaker = Speaker()
    speaker.play([(440, 9), (440, 9)])
    speaker.play([(880, 2)])
    assert commands_by_frame(speaker) == {0: [Tone(A_440), Tone(A_880)], 2: [Tone(0)]}


def test_the_switch_stops_all_sound_and_then_nothing_is_sent():
    speaker = Speaker()
    speaker.play([(440, 9)])
    speaker.play_sample(CLICK)
    speaker.start_frame(1)
    speaker.enabled = False
    assert [command.key for command in speaker.commands] == [b"tone 0", b"stop"]
    speaker.start_frame(2)
    speaker.beep()
    speaker.sound(440)
    speaker.play_sample(CLICK)
    assert commands_by_frame(speaker) == {0: []}
    speaker.enabled = True
    speaker.sound(880)
    assert speaker.commands == [Tone(A_880)]


@pytest.mark.parametrize(
    ("data", "channels", "bits", "levels"),
    [
        (bytes([0, 128, 255]), 1, 8, [-32768, 0, 32512]),
        (bytes([255, 255, 0, 128, 7]), 2, 8, [32512, -16384]),
        (struct.pack("<2h", -2, 300) + b"\1", 1, 16, [-2, 300]),
        (struct.pack("<4h", 32767, 32767, -100, 300), 2, 16, [32767, 100]),
        (b"", 1, 8, []),
    ],
)
def test_wav_data_becomes_mono_16_bit(data, channels, bits, levels):
    assert Sample.from_pcm(data, 11025, channels, bits).levels.tolist() == levels


def test_a_samples_key_tells_sounds_apart():
    sounds = [(b"ab", 8000, 1, 8), (b"ac", 8000, 1, 8), (b"ab", 9000, 1, 8), (b"ab", 8000, 2, 8), (b"ab", 8000, 1, 16)]
    assert len({Sample.from_pcm(*sound).key for sound in sounds * 2}) == 5
