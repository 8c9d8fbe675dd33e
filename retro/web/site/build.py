"""Builds the static site.

All that the page loads lies in one folder, which is named after a hash of its contents. So no cache, the browser's or a
file host's, can mix the files of two releases.
"""

import hashlib
import io
import json
import os
import re
import secrets
import shutil
import tarfile
import tempfile
from collections.abc import Callable
from importlib import metadata
from pathlib import Path

import platformdirs

from formats.errors import BadFile
from formats.files import os_errors, status_of, write_file
from formats.outputs import check_folder
from retro.web.site import build_python
from retro.web.site.build_downloads import PINS, Pins, fetch, find_tool, read_pins
from retro.web.site.build_python import Contents, unzip, write_files

_PAGE = Path(__file__).parents[1] / "page"
_INDEX, _SERVICE_WORKER, _LICENCES = "index.html", "service-worker.js", "licences.txt"
_RELEASE = re.compile(r"release-[0-9a-f]{16}")
_TEMPLATES = {_INDEX: "site.html", _SERVICE_WORKER: "site-service-worker.js"}
_LICENCE_FILE = re.compile(r".*\.dist-info/(licenses/.*|LICENSE.*|COPYING.*)")
# Not every file host knows that .mjs is JavaScript.
_PYODIDE_FILES = {
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
}


def cache_folder() -> Path:
    """Return the folder that keeps downloads and compiled libraries from one build to the next."""
    return platformdirs.user_cache_path("retro-wargames", False) / "site"


def build_site(folder: Path, report: Callable[[str], None] = lambda step: None) -> None:
    """Write the site into a folder that is new, is empty or holds an earlier site. `report` is told each slow step."""
    _check_replaceable(folder)
    find_tool("node")
    with os_errors(str(folder), "built"):
        release, licences = _gather(read_pins(), cache_folder(), report)
    write_site(folder, release, licences)


def write_site(folder: Path, release: Contents, licences: bytes) -> None:
    """Write a release's files with the page that loads them. An earlier site works until the new one is whole."""
    templates = {name: (_PAGE / source).read_text("utf-8") for name, source in _TEMPLATES.items()}
    sizes = {name: len(data) for name, data in sorted(release.items())}
    release_name = "release-" + _digest(
        repr(templates).encode(), repr(sizes).encode(), *map(release.__getitem__, sizes)
    )
    release = release | {"sizes.json": json.dumps(sizes).encode()}
    # The page comes last, since it is what makes visitors ask for the new release.
    top = {_LICENCES: licences} | {
        name: templates[name].replace("RELEASE_FOLDER", release_name).encode() for name in (_SERVICE_WORKER, _INDEX)
    }
    staging = folder / f".building-{secrets.token_hex(4)}"
    with os_errors(str(folder), "written"):
        try:
            write_files(top | {f"{release_name}/{name}": data for name, data in release.items()}, staging)
            if (folder / release_name).exists():
                (folder / release_name).rename(staging / "replaced")
            for name in (release_name, *top):
                (staging / name).replace(folder / name)
        finally:
            shutil.rmtree(staging, ignore_errors=True)
        for path in folder.iterdir():
            if _is_built_folder(path.name) and path.name != release_name:
                shutil.rmtree(path)


def _is_built_folder(name: str) -> bool:
    return bool(_RELEASE.fullmatch(name) or re.fullmatch(r"\.building-[0-9a-f]{8}", name))


def _check_replaceable(folder: Path) -> None:
    """Raise `BadFile` unless a site may be written there. What the user has added to an earlier site may stay."""
    if status_of(folder, "written") and not folder.is_dir():
        raise BadFile(str(folder), "", "this is a file, and a site needs a folder")
    check_folder(folder)
    with os_errors(str(folder), "read"):
        if not folder.exists() or all(map(_is_built_folder, os.listdir(folder))):  # noqa: PTH208
            return
        index = folder / _INDEX
        if not (index.is_file() and b'<meta name="generator" content="retro site">' in index.read_bytes()):
            raise BadFile(str(folder), "", "this folder is not empty and holds no earlier site, so it is left alone")


def _gather(pins: Pins, cache: Path, report: Callable[[str], None]) -> tuple[Contents, bytes]:
    """Return the files of a release, and the text of their licences."""
    pyodide = _untar(fetch(pins.pyodide, pins, cache, report))
    wheels = {str(pin): fetch(pin, pins, cache, report) for pin in pins.wheels}
    release = {name: pyodide[source] for name, source in _PYODIDE_FILES.items()} | _page_files()
    with tempfile.TemporaryDirectory(prefix="retro-pyodide-") as temporary:
        runtime = Path(temporary)
        write_files(pyodide, runtime)
        recipe = _digest(PINS.read_bytes(), Path(build_python.__file__).read_bytes())
        standard, libraries = cache / f"standard-{recipe}.zip", cache / f"libraries-{recipe}.zip"
        if not (standard.is_file() and libraries.is_file()):
            report("Compiling the libraries")
            write_file(standard, build_python.pack_standard_library(pyodide["python_stdlib.zip"], runtime))
            write_file(libraries, build_python.pack_libraries(wheels.values(), runtime))
        report("Compiling the games")
        release["games.zip"] = build_python.pack_games(runtime)
    release |= {"python_stdlib.zip": standard.read_bytes(), "libraries.zip": libraries.read_bytes()}
    return release, _licences(wheels)


def _page_files() -> Contents:
    """Return the scripts and styles, but for those of the server's pages."""
    paths = [*_PAGE.glob("*.js"), *_PAGE.glob("*.css")]
    left_out = ("host", "table", _TEMPLATES[_SERVICE_WORKER])
    return {path.name: path.read_bytes() for path in paths if not path.name.startswith(left_out)}


def _licences(wheels: dict[str, bytes]) -> bytes:
    """Return the licences of all that is in a site, as one text."""
    texts = {"retro-wargames": metadata.distribution("retro-wargames").read_text("licenses/LICENSE") or ""}
    for path in sorted(Path(__file__).with_name("licences").glob("*.txt")):
        texts[path.stem] = path.read_text("utf-8")
    for title, wheel in wheels.items():
        for name, data in unzip(wheel).items():
            if _LICENCE_FILE.fullmatch(name):
                texts[f"{title}: {name.partition('/')[2]}"] = data.decode(errors="replace")
    # The byte order mark tells a browser the encoding, which a file host does not.
    return "\n\n".join(f"===== {title} =====\n\n{text}" for title, text in texts.items()).encode("utf-8-sig")


def _untar(archive: bytes) -> Contents:
    """Return the files of an npm package."""
    with tarfile.open(fileobj=io.BytesIO(archive)) as opened:
        return {Path(entry.name).name: file.read() for entry in opened if (file := opened.extractfile(entry))}


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]
