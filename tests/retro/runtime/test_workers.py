"""The window of jobs, with an executor that is not ours."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

from retro.runtime.workers import MAX_PENDING_JOBS, map_in_window


def test_outcomes_come_in_order_and_jobs_are_taken_only_a_window_ahead():
    jobs = count()
    with ThreadPoolExecutor(3) as threads:
        assert list(islice(map_in_window(threads, str, jobs), 1500)) == [str(job) for job in range(1500)]
        assert list(map_in_window(threads, str, [])) == []
    assert next(jobs) == 1499 + MAX_PENDING_JOBS
