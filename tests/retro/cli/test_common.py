"""Worker processes, and the notices that the command prints."""

import os
import warnings

import pytest

from formats.errors import Notice
from retro.cli import resume
from retro.cli.common import in_parallel
from tests.support import cli


def process_id(job):
    return os.getpid()


def give_notices(job):
    for message in ("A.SCN: the same\x1b[2J", f"B{job % 2}.SCN: its own"):
        warnings.warn(message, Notice, stacklevel=1)


def test_parallel_work_keeps_its_order_and_its_errors():
    outcomes = in_parallel(int, ["1", "2", "3", "x", "5"], max_workers=2)
    assert [next(outcomes) for _ in range(3)] == [1, 2, 3]
    with pytest.raises(ValueError, match="'x'"):
        next(outcomes)


def test_jobs_are_handed_out_only_as_their_outcomes_are_taken(monkeypatch):
    monkeypatch.setattr("retro.runtime.workers.MAX_PENDING_JOBS", 3)
    outcomes = in_parallel(abs, range(10**12), max_workers=2)
    assert [next(outcomes) for _ in range(10)] == list(range(10))
    outcomes.close()


@pytest.mark.parametrize(("jobs", "workers"), [(1, 2), (3, 1)])
def test_a_single_job_or_core_needs_no_other_process(jobs, workers):
    assert set(in_parallel(process_id, range(jobs), workers)) == {os.getpid()}


@pytest.mark.parametrize("workers", [1, 2])
def test_each_distinct_notice_is_one_plain_line(monkeypatch, workers):
    def command(rec, turn):
        give_notices(0)
        list(in_parallel(give_notices, [0, 1, 0, 1], workers))
        return 0

    monkeypatch.setattr(resume, "resume", command)
    lines = ["retro: A.SCN: the same?[2J", "retro: B0.SCN: its own", "retro: B1.SCN: its own"]
    assert cli("resume") == (0, "", "\n".join(lines) + "\n")


def test_other_warnings_stay_warnings(monkeypatch):
    monkeypatch.setattr(resume, "resume", lambda rec, turn: warnings.warn("old", FutureWarning, stacklevel=1))
    with pytest.warns(FutureWarning, match="old"):
        assert cli("resume") == (0, "", "")
