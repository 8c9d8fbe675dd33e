"""Measures the static site in Chromium: its size, its first picture and each game's frame rate."""

import argparse
import gzip
import json
import re
import shutil
import subprocess
import sys
import tarfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from formats.errors import BadFile
from retro.bench.measurement import Measurement, at_least, at_most, bench_file, scratch_home
from retro.bench.verifying import launch
from retro.runtime import catalogue
from retro.runtime.driver import Driver
from retro.runtime.script import Script
from retro.web.site.build import build_site, cache_folder
from retro.web.site.build_downloads import BuildFailed, fetch, read_pins

MAX_MEGABYTES = 15
_MAX_START_RATIO = 1.5
_LEAST_SHARE_OF_RATE = 0.98
_PATIENCE_MS = 120_000
_FLAGS = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
_BARE_PAGE = """<!doctype html><link rel="icon" href="data:,"><script type="module">
import { loadPyodide } from "./package/pyodide.mjs";
const wheel = fetch("numpy.whl").then((response) => response.arrayBuffer());
const pyodide = await loadPyodide();
pyodide.unpackArchive(await wheel, "wheel");
pyodide.runPython("import numpy");
window.isReady = true;
</script>"""
_HAS_PICTURE = "document.getElementById('loading').hidden"
_PLAY = """([bytes, start, end]) => {
  pyodide.FS.writeFile("/tmp/bench.rec", new Uint8Array(bytes));
  return pyodide.globals.get("play")(site.window, "/tmp/bench.rec", start, end);
}"""


def compressed_megabytes(site: Path) -> float:
    """Return the size of all of a site's files, each compressed with gzip."""
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in site.rglob("*") if path.is_file()) / 1e6


def measure(site: Path, folder: Path, runs: int, seconds: int) -> Iterator[Measurement]:
    """Take all measurements of a built site. `folder` is for scratch files."""
    # Imported late, since only the extra `long` installs it.
    from playwright.sync_api import sync_playwright

    yield Measurement("size", "compressed", compressed_megabytes(site), "MB", at_most(MAX_MEGABYTES))
    _write_bare_page(folder / "bare")
    with file_host(site) as ours, file_host(folder / "bare") as bare, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_FLAGS)
        # By turns, so that a busy moment does not fall on one of them alone.
        pages = (ours, _HAS_PICTURE), (bare, "window.isReady")
        times = [[_seconds_to_load(browser, *page) for page in pages] for _ in range(runs)]
        first_picture, baseline = map(min, zip(*times, strict=True))
        target = at_most(_MAX_START_RATIO)
        yield Measurement("start", "first picture", first_picture, "s", target, baseline, "Pyodide and numpy")
        yield from _frame_rates(browser, ours, folder, seconds)
        browser.close()


def _write_bare_page(folder: Path) -> None:
    """Write a page that loads Pyodide and numpy as their makers ship them."""
    pins = read_pins()
    numpy = next(pin for pin in pins.wheels if pin.name == "numpy")
    folder.mkdir()
    for name, pin in (("pyodide.tgz", pins.pyodide), ("numpy.whl", numpy)):
        (folder / name).write_bytes(fetch(pin, pins, cache_folder(), print))
    with tarfile.open(folder / "pyodide.tgz") as package:
        package.extractall(folder, filter="data")
    (folder / "index.html").write_text(_BARE_PAGE, "utf-8")


@contextmanager
def file_host(folder: Path) -> Iterator[str]:
    """Serve a folder on loopback with `python -m http.server`, and yield its address."""
    command = [sys.executable, "-u", "-m", "http.server", "0", "--bind", "127.0.0.1", "--directory", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout is not None
            yield re.findall(r"http://[\d.:]+/", server.stdout.readline())[0]
        finally:
            server.kill()


def _seconds_to_load(browser: Any, address: str, is_ready: str) -> float:
    """Time a first visit, with empty caches."""
    with browser.new_context() as context:
        page = context.new_page()
        start = time.perf_counter()
        page.goto(address, wait_until="commit")
        page.wait_for_function(f"document.body && {is_ready}", polling=20, timeout=_PATIENCE_MS)
        return time.perf_counter() - start


def _frame_rates(browser: Any, address: str, folder: Path, seconds: int) -> Iterator[Measurement]:
    # Without the service worker, whose first downloads would fall on the first game.
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(address)
        page.wait_for_function(_HAS_PICTURE, timeout=_PATIENCE_MS)
        [worker] = page.workers
        source = Path(__file__).with_name("site_frames.py").read_text("utf-8")
        worker.evaluate("(source) => pyodide.runPython(source)", source)
        worker.evaluate("pyodide.globals.get('take_over')(site.window)")
        for port in catalogue.ports():
            if script := bench_file(port, "SCROLL.TXT"):
                yield _frame_rate(worker, script, folder / f"{port.name}.rec", seconds)


def _frame_rate(worker: Any, path: Path, recording: Path, seconds: int) -> Measurement:
    """Record a script here, repeating its timed steps, and have the worker play that input."""
    live, script = launch(path), Script(path)
    live.record_to(recording, print)
    driver = Driver(live)
    count = 1 + max(n for n, step in enumerate(script.steps) if step.verb == "expect")
    script.steps, timed = script.steps[:count], script.steps[count:]
    script.run(driver)
    script.steps, start = timed, live.pc.frame
    while live.pc.frame - start < seconds * live.pc.rate:
        script.run(driver)
    live.seal()
    result = json.loads(worker.evaluate(_PLAY, [list(recording.read_bytes()), start, live.pc.frame]))
    if result["picture"] != str(live.runner.output.picture):
        raise BadFile(str(path), "", "it ends on another picture in the browser")
    name = f"{live.runner.port.name}, {result['updates'] / result['seconds']:.0f} updates a second"
    rate = (live.pc.frame - start) / result["seconds"]
    return Measurement("frames", name, rate, "a second", at_least(_LEAST_SHARE_OF_RATE), live.pc.rate, "its own rate")


def _row(row: Measurement) -> str:
    words = f"{row.value:.1f} {row.unit}"
    if row.baseline is not None:
        words += f"; {row.baseline_name} {row.baseline:.1f}: {row.ratio:.2f} times"
    target = f"{'<=' if row.target.is_maximum else '>='} {row.target.bound}"
    return f"{row.group:<8}{row.name:<38}{words:<48}{target:<9}{'met' if row.met else 'MISSED'}"


def main(arguments: Sequence[str] | None = None) -> int:
    """Print each figure beside its target. Return 1 if one is missed."""
    parser = argparse.ArgumentParser(prog="python -m retro.bench.site", description=__doc__)
    parser.add_argument("--site", type=Path, metavar="FOLDER", help="a site of this version; default: build one")
    parser.add_argument("--runs", type=int, default=3, choices=range(1, 100), metavar="N", help="of each start")
    parser.add_argument("--seconds", type=int, default=5, choices=range(1, 100), metavar="SECONDS", help="of each game")
    given = parser.parse_args(arguments)
    if not (shutil.which("chromium") and find_spec("playwright")):
        parser.error("it needs chromium, and Playwright, which the extra `long` installs")
    if given.site and not (given.site / "index.html").is_file():
        parser.error(f"{given.site} holds no site")
    is_met = True
    with scratch_home() as folder:
        try:
            if not given.site:
                build_site(folder / "site")
            for row in measure(given.site or folder / "site", folder, given.runs, given.seconds):
                print(_row(row), flush=True)
                is_met &= row.met
        except (BadFile, BuildFailed) as error:
            print(error, file=sys.stderr)
            return 2
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
