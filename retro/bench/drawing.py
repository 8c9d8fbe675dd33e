"""Measures how fast frames are drawn and shown."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle
from pathlib import Path

import numpy as np

from retro.bench.measurement import Measurement, at_least, at_most, bench_file, best_seconds
from retro.bench.verifying import launch
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun
from retro.runtime.runner import Runner
from retro.runtime.script import Script
from retro.sdk.port import Port
from vga import Adapter, Canvas, Fill, Rect
from vga.bgi import HATCH_FILL, SOLID_LINE, THICK_WIDTH, Graphics

_SCROLL_SECONDS, _RUNS = 0.15, 4


def set_up(path: Path) -> tuple[LiveRun, Script, Driver]:
    """Play a script up to its last `expect`, and leave in it the steps that follow, which are the ones to time."""
    live, script = launch(path), Script(path)
    driver = Driver(live)
    count = 1 + max(n for n, step in enumerate(script.steps) if step.verb == "expect")
    script.steps, rest = script.steps[:count], script.steps[count:]
    script.run(driver)
    script.steps = rest
    return live, script, driver


def scrolling(ports: Sequence[Port]) -> Iterator[Measurement]:
    """Measure how many changed frames each game draws and hashes in a second."""
    for port in ports:
        if path := bench_file(port, "SCROLL.TXT"):
            live, script, driver = set_up(path)
            rate = max(_changes_a_second(live.runner, script, driver) for _ in range(_RUNS))
            yield Measurement("frames that change, drawn and hashed", port.name, rate, "a second", at_least(2000))


def large_screen(ports: Sequence[Port]) -> Iterator[Measurement]:
    """Measure the slowest click and the slowest turn of the wheel at 1024 x 768, each against the time of a frame."""
    for port in ports:
        if path := bench_file(port, "LARGE.TXT"):
            _, script, driver = set_up(path)
            slowest = {"click": 0.0, "scroll": 0.0}
            for step in script.steps:
                script.steps = [step]
                seconds = best_seconds(partial(script.run, driver), 1, clock=time.process_time)
                slowest[step.verb] = max(slowest.get(step.verb, 0), seconds)
            for verb in ("click", "scroll"):
                name = f"{port.name}, {verb}"
                yield Measurement("the slowest answer at 1024 x 768", name, slowest[verb] * 1e3, "ms", at_most(16))


def _changes_a_second(runner: Runner, script: Script, driver: Driver) -> float:
    shown = [runner.output.picture]

    def count(runner: Runner, frame: int) -> None:
        if runner.output.picture != shown[-1]:
            shown.append(runner.output.picture)

    start = time.process_time()
    with driver.pacing(count):
        while (spent := time.process_time() - start) < _SCROLL_SECONDS:
            script.run(driver)
    return (len(shown) - 1) / spent


def screen() -> Iterator[Measurement]:
    """Measure clearing, filling and copying on the screen, against numpy on a bare array."""
    adapter = Adapter()
    adapter.set_mode(0x12)
    canvas = Canvas(adapter)
    bare = np.zeros((480, 640), np.uint8)
    picture, box = np.ones_like(bare), Rect(20, 20, 619, 459)
    pairs = {
        "clearing": (lambda: canvas.clear(1), lambda: bare.fill(1)),
        "filling": (lambda: canvas.bar(box, 2), lambda: bare[20:460, 20:620].fill(2)),
        "copying": (lambda: canvas.put_image(0, 0, picture), lambda: np.copyto(bare, picture)),
    }
    for name, works in pairs.items():
        ours, numpy = (best_seconds(work, 15, 50) * 1e6 for work in works)
        yield Measurement("the screen, 640 x 480", name, ours, "us", at_most(2), numpy, "numpy on a bare array")


def bgi() -> Iterator[Measurement]:
    """Measure BGI's lines, circles and fills, against `Canvas` on the same shapes.

    There are more shapes of each kind than either keeps in a cache, but for the lines that are drawn again.
    """
    adapter = Adapter()
    graphics, canvas = Graphics(adapter, "VGAHI"), Canvas(adapter)
    hatched, thick = Graphics(adapter, "VGAHI"), Graphics(adapter, "VGAHI")
    thick.setlinestyle(SOLID_LINE, 0, THICK_WIDTH)
    hatched.setfillstyle(HATCH_FILL, 3)
    dice = np.random.default_rng(0)
    points = dice.integers((640, 480), size=(1200, 5, 2))
    ends = points[:, :2].reshape(-1, 4).tolist()
    boxes = [(x, y, x + 40, y + 30) for x, y, _, _ in ends]
    circles = [(320, 240, radius) for radius in range(1, 300)]
    ellipses = [(320, 240, across, down) for across in range(5, 200, 10) for down in range(5, 150, 10)]
    polygons = [([(x, y) for x, y in corners],) for corners in points[:300].tolist()]

    def line(x1: int, y1: int, x2: int, y2: int) -> None:
        canvas.line((x1, y1), (x2, y2), 15)

    works: dict[str, tuple[Sequence[Sequence[object]], Callable[..., object], Callable[..., object]]] = {
        "new lines": (ends, graphics.line, line),
        "lines again": (ends[:100], graphics.line, line),
        "circles": (circles, graphics.circle, partial(canvas.circle, colour=15)),
        "thick circles": (circles, thick.circle, partial(canvas.circle, colour=15, thick=True)),
        "bars": (boxes, graphics.bar, lambda *corners: canvas.bar(Rect(*corners), 15)),
        "hatched bars": (boxes, hatched.bar, lambda *corners: canvas.bar(Rect(*corners), 3, Fill.HATCH)),
        "filled ellipses": (ellipses, graphics.fillellipse, partial(canvas.fill_ellipse, colour=15)),
        "filled polygons": (polygons, graphics.fillpoly, partial(canvas.fill_polygon, colour=15)),
        "floods": ([(320, 240, 1)] * 5, graphics.floodfill, partial(canvas.flood_fill, colour=15)),
    }
    for name, (shapes, *calls) in works.items():
        ours, theirs = (best_seconds(partial(_draw_all, call, shapes), 3) / len(shapes) * 1e6 for call in calls)
        yield Measurement("BGI, 640 x 480", name, ours, "us", at_most(2), theirs, "Canvas")


def _draw_all(draw: Callable[..., object], shapes: Sequence[Sequence[object]]) -> None:
    for shape in shapes:
        draw(*shape)


def presenting() -> Iterator[Measurement]:
    """Measure scaling a whole picture for the window, against a plain copy of the result, and the picture-tube look."""
    # Imported late, since the bench's worker processes need no pygame.
    from retro.host.scaler import Scaler

    dice = np.random.default_rng(0)
    scaler = Scaler.off_screen(1280, 960)
    pictures = cycle(dice.integers(16, size=(2, 480, 640), dtype=np.uint8))
    palette = dice.integers(256, size=(16, 3), dtype=np.uint8)
    output, other = np.ones((2, 960, 1280), np.uint32)
    ours = best_seconds(lambda: scaler.show(next(pictures), palette), 9, 10) * 1e6
    copy = best_seconds(lambda: np.copyto(other, output), 9, 10) * 1e6
    yield Measurement(
        "the screen, 640 x 480", "presenting at twice its size", ours, "us", at_most(5), copy, "a numpy copy of that"
    )
    tube = Scaler.off_screen(1280, 960, tube_mode=(640, 480))

    def seconds(shown: Scaler) -> float:
        # Enough calls for Windows, which counts processor time in steps of 16 ms.
        return best_seconds(lambda: shown.show(next(pictures), palette), 1, 50, time.process_time)

    # By turns, so that a busy moment does not fall on one of them alone.
    runs = [(seconds(tube), seconds(scaler)) for _ in range(3)]
    shaded, plain = (min(times) * 1e6 for times in zip(*runs, strict=True))
    yield Measurement("the screen, 640 x 480", "that with the picture tube", shaded, "us", at_most(2), plain, "without")
