"""Packs the Python of a site: the standard library, the pinned libraries and our own code, all as bytecode."""

import io
import tempfile
import zipfile
from collections.abc import Iterable
from fnmatch import fnmatchcase
from importlib import metadata, util
from pathlib import Path

from retro.web.site.build_downloads import find_tool, run_tool

Contents = dict[str, bytes]
"""Files by their relative paths, which have forward slashes."""

_PACKAGES = ("formats", "games", "mouse", "retro", "vga")
_DISTRIBUTION = "retro-wargames"
_UNUSED = (
    *("*/__pycache__/*", "*/tests/*", "*/.*", "*.pyi", "*/py.typed", "*.data/*", "*.dist-info/*"),
    *("numpy/*.h", "numpy/*.c", "numpy/*.a", "numpy/*.pxd", "numpy/conftest.py", "numpy/*_tests.*"),
    *("numpy/_pyinstaller/*", "numpy/f2py/*", "numpy/polynomial/*", "numpy/random/*", "numpy/testing/*"),
    "chardet/*.yaml",
    *("retro/bench/*", "retro/cli/*", "retro/host/*", "retro/web/page/*", "retro/web/server/*"),
    *("retro/web/site/build*", "retro/web/site/compile.mjs", "retro/web/site/pins.toml", "retro/web/site/licences/*"),
)
_UNUSED_STANDARD = ("dbm/", "doctest", "pydoc_data/", "unittest/", "wsgiref/", "xmlrpc/")
# Its licence, the LGPL, asks that whoever gets the site gets this library's source.
_WITH_SOURCE = "pycdlib/"
_KEEP_ALL, _WITHOUT_DOCSTRINGS = 0, 2


def pack_standard_library(archive: bytes, pyodide: Path) -> bytes:
    """Return Pyodide's zip file of the standard library, compiled."""
    files = {name: data for name, data in unzip(archive).items() if not name.startswith(_UNUSED_STANDARD)}
    return _zip(_compile(files, pyodide, _WITHOUT_DOCSTRINGS))


def pack_libraries(wheels: Iterable[bytes], pyodide: Path) -> bytes:
    """Return one zip file of what the browser needs from some wheels."""
    files = {name: data for wheel in wheels for name, data in unzip(wheel).items() if is_used(name)}
    return _zip(_compile(files, pyodide, _WITHOUT_DOCSTRINGS))


def pack_games(pyodide: Path) -> bytes:
    """Return a zip file of our own packages."""
    return _zip(_compile(own_files(), pyodide, _KEEP_ALL))


def own_files() -> Contents:
    """Return what the browser needs of our installed packages, with the metadata that names the games."""
    files = {}
    for package in _PACKAGES:
        spec = util.find_spec(package)
        assert spec is not None
        folder = Path(str(spec.origin)).parent
        for path in folder.rglob("*"):
            name = path.relative_to(folder.parent).as_posix()
            if is_used(name) and path.is_file():
                files[name] = path.read_bytes()
    ours = metadata.distribution(_DISTRIBUTION)
    games = "".join(f"{entry.name} = {entry.value}\n" for entry in ours.entry_points.select(group="retro.games"))
    info = f"retro_wargames-{ours.version}.dist-info"
    files[f"{info}/METADATA"] = f"Metadata-Version: 2.1\nName: {_DISTRIBUTION}\nVersion: {ours.version}\n".encode()
    files[f"{info}/entry_points.txt"] = f"[retro.games]\n{games}".encode()
    return files


def is_used(name: str) -> bool:
    """Tell whether the browser may need a file of a wheel or of our packages."""
    return not any(fnmatchcase(name, pattern) for pattern in _UNUSED)


def unzip(archive: bytes) -> Contents:
    """Return the files of a zip file."""
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {entry.filename: opened.read(entry) for entry in opened.infolist() if not entry.is_dir()}


def write_files(files: Contents, folder: Path) -> None:
    """Write files into a folder, making the folders between."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _compile(files: Contents, pyodide: Path, optimization: int) -> Contents:
    """Replace each source file by its bytecode. Only the Python that will run it can make that."""
    sources = {name: data for name, data in files.items() if name.endswith(".py")}
    with tempfile.TemporaryDirectory(prefix="retro-bytecode-") as folder:
        write_files(sources, Path(folder))
        script = Path(__file__).with_name("compile.mjs")
        command = [find_tool("node"), str(script), str(pyodide), folder, str(optimization)]
        run_tool(command, "Pyodide, which needs Node.js 18 or later, cannot compile the site's Python")
        bytecode = {f"{name}c": Path(folder, f"{name}c").read_bytes() for name in sources}
    return bytecode | {
        name: data for name, data in files.items() if name not in sources or name.startswith(_WITH_SOURCE)
    }


def _zip(files: Contents) -> bytes:
    """Make a zip file that depends on nothing but the files' names and contents."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for name, data in sorted(files.items()):
            opened.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)
    return archive.getvalue()
