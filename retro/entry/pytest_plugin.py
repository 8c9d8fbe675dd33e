"""The pytest plugin, which runs each recording as a test.

Every pytest in the same environment loads it, so it imports none of our five packages until a test needs them: the
project under test may have a `retro` or a `games` of its own.
"""

import re
import shutil
import tempfile
import warnings
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from . import clashes

if TYPE_CHECKING:
    from retro.runtime.driver import Driver
    from retro.verify.verdict import Verdict

SIGNATURE = b"RETRO\x1aRC"
"""A recording's first bytes, as in `formats.container`, which is too heavy to import for a look at a file."""

_LFS_POINTER = b"version https://git-lfs"
_SCRIPT_SUFFIXES = (".txt", ".script")
_UPDATED = "retro updated"
_UPDATE, _FORCE = "--retro-update", "--retro-force"
_FLAGS = {
    _UPDATE: "update the .rec files that differ, and record new scripts",
    _FORCE: f"with {_UPDATE}: also those that it would refuse",
}
_OWN_FLAGS = pytest.StashKey[list[str]]()


@pytest.hookimpl(trylast=True)
def pytest_load_initial_conftests(early_config: "pytest.Config", parser: "pytest.Parser", args: list[str]) -> None:
    """Add our flags, but for any that the project or another plugin has. `pytest_addoption` is too early to know."""
    own = early_config.stash[_OWN_FLAGS] = [flag for flag in _FLAGS if _is_free(flag, parser, args)]
    group = parser.getgroup("retro-wargames", "recordings of retro-wargames")
    for flag in own:
        group.addoption(flag, action="store_true", help=_FLAGS[flag])


def pytest_configure(config: "pytest.Config") -> None:
    """Refuse --retro-force without --retro-update."""
    if _is_given(_FORCE, config) and not _is_given(_UPDATE, config):
        raise pytest.UsageError("--retro-force goes with --retro-update")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """Collect a .rec file if it is a recording of ours, and a script that is yet to be recorded."""
    if file_path.suffix.lower() in _SCRIPT_SUFFIXES and _is_new_script(file_path):
        return RecordingFile.from_parent(parent, path=file_path)
    if file_path.suffix.lower() != ".rec":
        return None
    if _starts_with(file_path, SIGNATURE):
        return RecordingFile.from_parent(parent, path=file_path)
    if _starts_with(file_path, _LFS_POINTER):
        _warn(parent.config, file_path, "this is a Git LFS pointer, so it is not verified; run git lfs pull")
    return None


def pytest_terminal_summary(terminalreporter: Any) -> None:
    """List the recordings that were updated."""
    # Reports are all that comes back from xdist's workers.
    reports = terminalreporter.stats.get("passed", ())
    notes = [note for report in reports for name, note in getattr(report, "user_properties", ()) if name == _UPDATED]
    if notes:
        terminalreporter.section("recordings updated")
        for note in sorted(notes):
            terminalreporter.line(note)


@pytest.fixture
def retro_boot(
    tmp_path_factory: "pytest.TempPathFactory", monkeypatch: "pytest.MonkeyPatch"
) -> "Callable[..., Driver]":
    """Give `retro.boot`, with an empty RETRO_HOME for this test alone."""
    _fail_on_clash()
    from retro.runtime.driver import boot

    monkeypatch.setenv("RETRO_HOME", str(tmp_path_factory.mktemp("retro-home")))
    return boot


def _is_free(flag: str, parser: "pytest.Parser", args: list[str]) -> bool:
    try:
        return flag in parser.parse_known_and_unknown_args([flag, *args])[1]
    except pytest.UsageError:
        # Somebody's option of this name wants a value.
        return False


def _is_given(flag: str, config: "pytest.Config") -> bool:
    return flag in config.stash.get(_OWN_FLAGS, []) and bool(config.getoption(flag))


def _fail_on_clash() -> None:
    try:
        clashes.check(clashes.FOR_MACHINE)
    except ImportError as clash:
        raise pytest.fail.Exception(str(clash), pytrace=False) from None


def _warn(config: "pytest.Config", path: Path, text: str) -> None:
    """Add a warning to pytest's summary. It passes no filter, since -W error must not fail unrelated tests."""
    warning = warnings.WarningMessage(
        pytest.PytestCollectionWarning(text), pytest.PytestCollectionWarning, str(path), 1
    )
    arguments = {"warning_message": warning, "when": "collect", "nodeid": "", "location": None}
    config.hook.pytest_warning_recorded.call_historic(kwargs=arguments)


def _starts_with(path: Path, start: bytes) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(start)) == start
    except OSError:
        return False


def _is_new_script(path: Path) -> bool:
    """Tell whether a text file is a script without a recording. Only a likely one makes us import our packages."""
    try:
        with path.open("rb") as file:
            # The zeros are those of UTF-16.
            if not re.search(rb"#\s*retro\s+play\s", file.read(200).replace(b"\0", b"")):
                return False
        clashes.check(clashes.FOR_MACHINE)
    except (OSError, ImportError):
        return False
    from retro.verify.scripts import is_new_script

    return is_new_script(path)


class RecordingFile(pytest.File):
    """A recording, as a file with one test."""

    def collect(self) -> Iterator[pytest.Item]:
        """Yield the file's one test."""
        yield RecordingTest.from_parent(self, name="verify")


class RecordingTest(pytest.Item):
    """The test that verifies a recording and runs the script beside it, or with --retro-update updates it."""

    def runtest(self) -> None:
        """Fail with the verdict, and no traceback, if the recording differs."""
        _fail_on_clash()
        if (failure := self._failure()) is not None:
            from formats.text import printable_lines

            pytest.fail(printable_lines(failure), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        """Name the test after its file."""
        return self.path, 0, self.path.name

    def _failure(self) -> str | None:
        from formats.errors import BadFile

        try:
            verdict = self._verdict()
        except (BadFile, ImportError) as error:
            return str(error)
        if verdict.ok:
            return None
        lines = [verdict.message.replace("(--force ", "(--retro-force "), *verdict.details]
        try:
            lines += [f"picture: {picture}" for picture in verdict.write_pictures(self._picture_folder())]
        except (BadFile, OSError) as error:
            lines.append(f"no pictures: {error}")
        return "\n".join(lines)

    def _verdict(self) -> "Verdict":
        from retro.verify.compare import verify
        from retro.verify.scripts import unmet_expectation
        from retro.verify.update import update
        from retro.verify.verdict import Verdict

        if not _is_given(_UPDATE, self.config):
            if self.path.suffix.lower() in _SCRIPT_SUFFIXES:
                # No failure, since a project may keep such a script for use by hand.
                pytest.skip(f"this script has no recording yet; pytest {_UPDATE} makes it")
            verdict = verify(self.path)
            failure = unmet_expectation(self.path) if verdict.ok else None
            return Verdict(False, failure) if failure else verdict
        verdict = update(self.path, force=_is_given(_FORCE, self.config))
        if verdict.changed:
            self.user_properties.append((_UPDATED, f"{self.nodeid.partition('::')[0]}: {verdict.message}"))
        return verdict

    def _picture_folder(self) -> Path:
        """Make an empty folder for this recording alone, since another of its name may fail at the same time."""
        if (cache := getattr(self.config, "cache", None)) is None:
            return Path(tempfile.mkdtemp(prefix="pytest-retro-"))
        stem = re.sub(r"[^\w-]", "_", self.path.stem)
        folder: Path = cache.mkdir("retro") / f"{stem}-{zlib.crc32(bytes(self.path)):08x}"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        return folder
