"""`retro site`: what it writes, what it refuses, and what a failure leaves."""

import hashlib
import re
import subprocess
from importlib import metadata
from pathlib import Path

import pytest

from formats.errors import BadFile
from retro.cli.main import run
from retro.web.site import build, build_downloads, build_python
from retro.web.site.build import write_site
from retro.web.site.build_downloads import Pin, fetch, read_pins


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def old_site(tmp_path):
    write_site(tmp_path / "site", {"site.js": b"old"}, b"licences")
    return tmp_path / "site"


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """Stands in for npm and pip, with an empty cache. They deliver `registry.file`, or fail if that is None."""

    def tool(command, **how):
        tool.commands.append(command)
        if tool.file is None:
            return subprocess.CompletedProcess(command, 1, "", "npm error network is down\n")
        Path(command[-1], "package").write_bytes(tool.file)
        return subprocess.CompletedProcess(command, 0, "", "")

    tool.commands, tool.file = [], b"package"
    monkeypatch.setattr(build_downloads.subprocess, "run", tool)
    monkeypatch.setattr(build_downloads.shutil, "which", lambda name: name)
    monkeypatch.setattr(build, "cache_folder", lambda: tmp_path / "cache")
    return tool


@pytest.mark.parametrize("name", ["letter.txt", "index.html"])
def test_a_folder_of_other_files_is_left_alone(tmp_path, capsys, registry, name):
    (tmp_path / name).write_text("mine")
    assert run(["site", str(tmp_path)]) == 2
    assert f"{tmp_path}: this folder is not empty and holds no earlier site" in capsys.readouterr().err
    assert run(["site", str(tmp_path / name)]) == 2
    assert "this is a file, and a site needs a folder" in capsys.readouterr().err
    assert contents(tmp_path) == {name: b"mine"}
    assert registry.commands == []


@pytest.mark.parametrize("missing", ["node", "npm"])
def test_a_missing_tool_is_named(tmp_path, capsys, registry, monkeypatch, missing):
    monkeypatch.setattr(build_downloads.shutil, "which", lambda name: None if name == missing else name)
    assert run(["site", str(tmp_path / "site")]) == 1
    assert f"needs {missing}, which is not on the PATH" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("file", "words"), [(None, "cannot be downloaded: npm error network is down"), (b"other", "is not the pinned file")]
)
def test_a_bad_download_leaves_the_old_site_and_is_not_kept(tmp_path, old_site, capsys, registry, file, words):
    before, registry.file = contents(old_site), file
    assert run(["site", str(old_site)]) == 1
    assert f"{read_pins().pyodide} {words}" in capsys.readouterr().err
    assert contents(old_site) == before
    assert contents(tmp_path / "cache") == {}


def test_a_download_is_kept_and_fetched_again_if_damaged(tmp_path, registry):
    pin = Pin("numpy", "2.0", hashlib.sha256(b"package").hexdigest())
    for _ in range(2):
        assert fetch(pin, read_pins(), tmp_path, print) == b"package"
    assert len(registry.commands) == 1
    (tmp_path / "numpy-2.0").write_bytes(b"pack")
    assert fetch(pin, read_pins(), tmp_path, print) == b"package"
    assert len(registry.commands) == 2


def test_an_environment_without_pip_uses_that_on_the_path(tmp_path, registry, monkeypatch):
    monkeypatch.setattr(build_downloads.importlib.util, "find_spec", lambda name: None)
    fetch(Pin("numpy", "2.0", hashlib.sha256(b"package").hexdigest()), read_pins(), tmp_path, print)
    assert registry.commands[0][:3] == ["pip3", "download", "numpy==2.0"]


def test_a_full_disk_leaves_the_old_site(old_site, monkeypatch):
    def write_one(files, folder):
        build_python.write_files(dict([files.popitem()]), folder)
        raise OSError(28, "No space left on device")

    before = contents(old_site)
    monkeypatch.setattr(build, "write_files", write_one)
    with pytest.raises(BadFile, match="No space left"):
        write_site(old_site, {"site.js": b"new"}, b"licences")
    assert contents(old_site) == before


def test_a_new_release_replaces_the_old_and_keeps_what_the_user_added(old_site):
    (old_site / "CNAME").write_text("mine")
    [old] = old_site.glob("release-*")
    for _ in range(2):
        write_site(old_site, {"site.js": b"new"}, b"licences")
    [new] = old_site.glob("release-*")
    assert new != old
    assert f"{new.name}/site.js" in (old_site / "index.html").read_text("utf-8")
    names = {"CNAME", "index.html", "licences.txt", "service-worker.js", new.name}
    assert {path.name for path in old_site.iterdir()} == names


@pytest.mark.long
def test_the_site_has_what_the_browser_needs_and_no_more(site, tmp_path):
    [release] = site.glob("release-*")
    files = {}
    for archive in ("games.zip", "libraries.zip"):
        files |= build_python.unzip((release / archive).read_bytes())
    assert {"numpy/__init__.pyc", "games/stratsys/data/DEMO.REC", "pycdlib/pycdlib.py"} <= set(files)
    assert [name for name in files if re.search(r"/tests/|^retro/(host|web/server)/|^(?!pycdlib).*\.py$", name)] == []
    build_python.write_files({name: data for name, data in files.items() if ".dist-info/" in name}, tmp_path)
    [ours] = metadata.distributions(path=[str(tmp_path)])
    assert ours.entry_points.names == metadata.entry_points(group="retro.games").names
    titles = re.findall(r"^===== ([\w-]+).* =====\n\n\s*\S", (site / "licences.txt").read_text("utf-8-sig"), re.M)
    wheels = {pin.name for pin in read_pins().wheels}
    assert {"retro-wargames", "Pyodide", "Python", "Python-libraries", *wheels} <= set(titles)
