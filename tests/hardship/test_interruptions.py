"""A kill, a full disk or a locked file in the middle of each kind of writing: the old or the new still opens."""

import errno
import os
import random
import shutil
import signal
import sys
import time
import traceback
from functools import partial
from itertools import count
from pathlib import Path

import pytest

from formats import files
from formats.files import Folder, write_file
from retro.app.launcher import library
from retro.runtime import catalogue
from tests.hardship import writers

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="each trial is a fork of one prepared program")
QUICK = (writers.save, writers.settings, writers.recording_over_another)
every_writer = pytest.mark.parametrize(
    "trial",
    [pytest.param(each, marks=[] if each in QUICK else pytest.mark.long) for each in writers.ALL],
    indirect=True,
)


def copy(source, target):
    """An autosave must stay the very same file, or the program takes it for one that another copy wrote."""
    (os.link if Path(source).name.startswith("AUTOSAVE") else shutil.copy2)(source, target)


class Trial:
    """The same act again and again, each time in a child and from the same files."""

    def __init__(self, saving, home):
        self.saving, self._home, self._told = saving, home, home.with_name("told")
        self._start = shutil.copytree(home, home.with_name("start"), copy_function=copy)
        self.old, began = saving.opened(), time.monotonic()
        self.run()
        self.seconds, self.new = time.monotonic() - began, saving.opened()
        assert self.new != self.old

    def run(self, hardship=lambda: None, kill_after=None):
        """What the user was told, or None if the child was killed."""
        shutil.rmtree(self._home)
        shutil.copytree(self._start, self._home, copy_function=copy)
        reading, writing = os.pipe()
        if not (child := os.fork()):
            try:
                hardship()
                self.saving.act()
                sys.setprofile(None)
                os.write(writing, self.saving.told().encode())
                os._exit(0)
            except BaseException:
                os.write(writing, traceback.format_exc().encode())
            finally:
                os._exit(1)
        os.close(writing)
        if kill_after is not None:
            time.sleep(kill_after)
            os.kill(child, signal.SIGKILL)
        with os.fdopen(reading) as pipe:
            told = pipe.read()
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL), told
        return None if status else told

    def outcome(self):
        for folder in [self._home, *filter(Path.is_dir, self._home.rglob("*"))]:
            assert not [name for name in Folder(folder).listing() if name.endswith(".tmp")]
        return {True: "new", False: "old"}[[self.old, self.new].index(self.saving.opened()) == 1]

    def drafts(self):
        return list(self._home.rglob("*.tmp"))


@pytest.fixture
def trial(request, home):
    return Trial(request.param(), home)


def die_before_call(number):
    """Of those that change the disk."""
    calls = count()

    def watch(frame, event, function):
        name = getattr(function, "__qualname__", "") if event == "c_call" else ""
        changes = name in ("replace", "fsync", "unlink") or (
            name.startswith("Buffered") and name.endswith(("write", "truncate"))
        )
        if changes and next(calls) == number:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.setprofile(watch)


@every_writer
def test_a_kill_before_any_step_or_at_any_moment(trial):
    dice, outcomes, number = random.Random(1), set(), 0
    while trial.run(partial(die_before_call, number)) is None:
        outcomes.add(trial.outcome())
        number += 1
    assert outcomes == {"old", "new"}
    for _ in range(6):
        trial.run(kill_after=dice.uniform(0, trial.seconds))
        trial.outcome()


def limit_file_size(size):
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def fill_up_at_write(number):
    writes, write = count(), Path.write_bytes

    def until_full(path, data):
        if next(writes) < number:
            return write(path, data)
        write(path, data[: len(data) // 2])
        raise OSError(errno.ENOSPC, "No space left on device")

    Path.write_bytes = until_full


@every_writer
def test_a_full_disk(trial):
    for size in (0, 40):
        assert "too large" in trial.run(partial(limit_file_size, size))
        assert (trial.outcome(), trial.drafts()) == ("old", [])
    for size in (1000, 8000):
        told = trial.run(partial(limit_file_size, size))
        assert trial.outcome() == "new" or "too large" in told
    for number in count():
        told = trial.run(partial(fill_up_at_write, number))
        assert trial.drafts() == []
        if trial.outcome() == "new":
            break
        assert "No space left" in told
    assert number


def refuse_renames(times):
    renames, replace = count(), os.replace

    def locked(source, target):
        if next(renames) < times:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    os.replace, time.sleep = locked, lambda seconds: None


@every_writer
def test_a_refused_rename_is_tried_again_and_then_reported(trial):
    assert "denied" not in trial.run(partial(refuse_renames, 3))
    assert trial.outcome() == "new"
    assert "denied" in trial.run(partial(refuse_renames, 1000))
    assert (trial.outcome(), trial.drafts()) == ("old", [])


@pytest.mark.parametrize("trial", [writers.autosave], indirect=True)
def test_a_locked_autosave_gives_way_to_a_second_one(trial, home):
    assert trial.run(partial(refuse_renames, len(files._PAUSES) + 1)) == ""
    assert [writers.saved_state("stratsys", f"AUTOSAVE{n}.SAV") for n in ("", 2)] == [trial.old, trial.new]


@pytest.mark.parametrize("trial", [writers.save], indirect=True)
def test_what_a_kill_leaves_is_in_no_list_and_goes_after_an_hour(trial, home):
    trial.run(partial(die_before_call, 1))
    [draft], folder = trial.drafts(), home / "stratsys"
    assert len(library.saves(catalogue.port("stratsys"))) == len(Folder(folder).listing()) == 1
    (strangers := folder / ".notes.123.tmp").touch()
    os.utime(strangers, (0, 0))
    for minutes, stays in ((50, True), (70, False)):
        os.utime(draft, (time.time() - 60 * minutes,) * 2)
        files._swept.clear()
        write_file(folder / "OTHER", b"")
        assert (draft.exists(), strangers.exists()) == (stays, True)
