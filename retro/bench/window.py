"""Measures a window until its first picture, and while it waits. Each is a process on SDL's dummy drivers."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING

from retro.bench.measurement import Measurement, at_most, bench_file, best_seconds
from retro.recording.limits import peak_bytes
from retro.sdk.port import Port
from retro.window.base import finish

if TYPE_CHECKING:
    from retro.host.window import Window
    from retro.runtime.live import LiveRun

_START_RUNS = 3
_SETTLE_SECONDS, _WAIT_SECONDS = 1.3, 3
_FIRST_PICTURE = """
import os
from retro.cli.main import main
from retro.host.display import Display
show = Display.show
Display.show = lambda *arguments: (show(*arguments), os._exit(0))
main()
"""
_HELP = """
import sys
from retro.cli.main import run
run(["--help"])
print(len({"numpy", "pygame"} & set(sys.modules)))
"""
_WAITING = """
import sys, pathlib
from retro.bench import drawing, window
from retro.app.launcher.launcher import Launcher
window.wait(lambda shown: drawing.set_up(pathlib.Path(sys.argv[1]))[0] if sys.argv[1:] else Launcher(shown).boot())
"""


@contextmanager
def _python(code: str, *arguments: str) -> Iterator["subprocess.Popen[bytes]"]:
    """Start a Python that ends with the block. It has our import path, so that no file here hides a package."""
    environment = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    environment["PYTHONPATH"] = os.pathsep.join(sys.path)
    command = [sys.executable, "-P", "-c", code, *arguments]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            process.kill()


def _last_line(process: "subprocess.Popen[bytes]") -> bytes:
    out, _ = process.communicate()
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return b"".join(out.splitlines()[-1:])


def _run(code: str) -> bytes:
    with _python(code) as process:
        return _last_line(process)


def _seconds(code: str) -> float:
    return best_seconds(lambda: _run(code), 1)


def starting() -> Iterator[Measurement]:
    """Measure the time to the launcher's first picture, and count the heavy libraries that --help loads."""
    bare = "import os, pygame, numpy; os._exit(0)"
    # By turns, so that a busy moment does not fall on one of them alone.
    runs = [[_seconds(code) for code in (_FIRST_PICTURE, bare)] for _ in range(_START_RUNS)]
    ours, python = (min(times) * 1000 for times in zip(*runs, strict=True))
    name = "to the launcher's first picture"
    yield Measurement("starting", name, ours, "ms", at_most(2), python, "Python, pygame and numpy")
    yield Measurement("starting", "of numpy and pygame, --help loads", int(_run(_HELP)), "", at_most(0))


def waiting(ports: Sequence[Port]) -> Iterator[Measurement]:
    """Measure the processor time and the memory of windows that wait. They run all at once, since they sleep."""
    with ExitStack() as stack:
        processes = {"launcher": stack.enter_context(_python(_WAITING))}
        for port in ports:
            if script := bench_file(port, "SCROLL.TXT"):
                processes[port.name] = stack.enter_context(_python(_WAITING, str(script)))
        costs = {name: json.loads(_last_line(process)) for name, process in processes.items()}
    for name, (share, _) in costs.items():
        yield Measurement("a window that waits", name, share * 100, "% of a core", at_most(2))
    if peak := max(peak for _, peak in costs.values()):
        yield Measurement("a window that waits", "the largest of them", peak / 1e6, "MB", at_most(150))


def wait(make: Callable[["Window"], "LiveRun"]) -> None:
    """Show a program until it has waited a while, print the cost, and end the process."""
    # Imported late, since the bench's worker processes need no pygame.
    from retro.host.window import Window

    def watch() -> None:
        time.sleep(_SETTLE_SECONDS)
        used, start = time.process_time(), time.monotonic()
        time.sleep(_WAIT_SECONDS)
        # The bench may have been killed meanwhile.
        with suppress(OSError):
            print(json.dumps([(time.process_time() - used) / (time.monotonic() - start), peak_bytes()]), flush=True)
        os._exit(0)

    window = Window("bench", print)
    live = make(window)
    threading.Thread(target=watch, daemon=True).start()
    finish(window.play(live))
