from retro.machine.speaker import TIMER_HZ
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun
from retro.sdk.game_info import Launch
from retro.sdk.port import Port


def start(kind, program=None, *, seed=1, backend=None, **port):
    """Boot `program(library)`, or one that only waits. Return the library, the PC and its driver."""
    made = []

    async def main(session):
        made.append(kind(session))
        if program:
            await program(made[0])
        while True:
            await session.pc.halt()

    trial = Port("Trial", "us", None, main, program_name="trial", **port)
    live = LiveRun(trial, Launch("trial", "", True, seed, ()), None, backend)
    if live.crash:
        raise live.crash
    return made[0], live.pc, Driver(live, settle=False)


def rows(pc):
    """The text screen's rows, without the blanks at their ends."""
    return [bytes(row).decode("cp437").rstrip() for row in pc.adapter.bios.consoles[0].contents[..., 0].tolist()]


def heard(kind, program):
    """Run a program to its end. Return each frame that changes the speaker's hertz, and the frame of the end."""
    ends = []

    async def timed(library):
        await program(library)
        ends.append(library._pc.frame)

    _, pc, _ = start(kind, timed)
    changes, last = [], 0
    while True:
        if pc.speaker.divisor != last:
            last = pc.speaker.divisor
            changes.append((pc.frame, round(TIMER_HZ / last) if last else 0))
        if pc.due is None:
            return changes, ends[0]
        pc.run_frame(pc.due)
