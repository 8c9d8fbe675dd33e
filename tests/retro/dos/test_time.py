import pytest

from retro.dos import Basic, Crt
from retro.machine.polls import BusyLoop
from tests.retro.dos.support import heard, start


@pytest.mark.parametrize(("times", "milliseconds"), [(10_000, 1), (1000, 10), (400, 25), (4000, 2.5), (1, 10_000)])
def test_delays_of_ten_seconds_take_700_frames(times, milliseconds):
    async def program(crt):
        for _ in range(times):
            await crt.delay(milliseconds)

    assert heard(Crt, program) == ([], 700)


def test_time_holds_across_a_change_of_frame_rate():
    async def program(crt):
        began = crt.timer()
        await crt.delay(1010)
        crt.int10(0x12)
        await crt.delay(990)
        assert crt.timer() - began == pytest.approx(36 / 18.2065, abs=0.001)

    assert heard(Crt, program) == ([], 70 + 60)


def test_time_spent_waiting_for_a_key_does_not_shorten_the_next_delay():
    async def program(crt):
        await crt.readkey()
        await crt.delay(1000)

    _, _, machine = start(Crt, program)
    machine.wait(99)
    machine.key("a")
    assert machine.frames == 170


def test_1092_ticks_are_a_minute():
    async def program(crt):
        first, (hour, minute, second, _) = crt.ticks(), crt.gettime()
        for _ in range(1092):
            await crt.wait_ticks()
        assert crt.ticks() == first + 1092
        assert 3600 * hour + 60 * minute + second == int(first * 65536 / 1193182)

    assert heard(Crt, program) == ([], int(1092 * 65536 / 1193182 * 70))


def test_the_seed_and_the_time_of_day_follow_from_the_runs_seed():
    one, again, other = ((crt.seed, crt.timer()) for crt, _, _ in (start(Crt, seed=seed) for seed in (1, 1, 2)))
    assert one == again
    assert one[0] != other[0]
    assert one[1] != other[1]


@pytest.mark.parametrize("look", [Basic.timer, Basic.inkey, Basic.joystick, Basic.notes_queued])
def test_a_loop_without_a_delay_is_told_so(look, monkeypatch):
    monkeypatch.setattr("retro.machine.polls.MAX_POLLS_WITHOUT_AWAIT", 50)

    async def program(basic):
        for _ in range(100):
            look(basic)

    with pytest.raises(BusyLoop):
        start(Basic, program)


def test_sleep_ends_at_its_time_or_at_a_key_which_stays():
    async def program(basic):
        await basic.sleep(2)
        await basic.sleep()
        basic.print(basic.inkey())

    _, _, machine = start(Basic, program)
    machine.wait(0)
    assert machine.frames == 140
    machine.click(5, 5)
    assert machine.text() == []
    machine.key("q")
    assert machine.text() == ["q"]
