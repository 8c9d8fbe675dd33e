"""`make monkey`: many short sessions of each game and the launcher in turn, so that a run that is broken off counts."""

import argparse
import shutil
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import suppress
from pathlib import Path

from tests.monkey.session import TARGETS, VIEWER, Session

SESSION = 5000
VIEWERS_SHARE = 20
"""It gets one input in so many: it has a single screen, and a seek costs as much as a run of a game."""


def play(target, seed, counts):
    """A fault's folder is kept."""
    folder, began = Path(tempfile.mkdtemp(prefix="monkey-")), time.process_time()
    session = Session(target, seed, folder)
    try:
        session.play(SESSION)
    except Exception:
        counts["faults"] += 1
        traceback.print_exc(limit=-8, file=sys.stdout)
        print(f"FAULT in {folder}. Again: python -m tests.monkey {target} --seed {seed} --inputs 1", flush=True)
    else:
        shutil.rmtree(folder)
    counts.update(session.counts, sessions=1, seconds=time.process_time() - began)


def report(target, counts):
    figures = (f"{n:,.0f} {what}" for what, n in counts.items() if n or what == "faults")
    print(f"{target}: {', '.join(figures)}", flush=True)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.monkey")
    parser.add_argument("targets", nargs="*", default=TARGETS, help=f"of {', '.join(TARGETS)}. Default: all")
    parser.add_argument("--inputs", type=int, default=1_000_000, help=f"for each, in sessions of {SESSION}")
    parser.add_argument("--seed", type=int, default=1, help="of the first session")
    arguments = parser.parse_args()
    totals = {target: Counter(inputs=0, faults=0) for target in arguments.targets}

    def done(target):
        return totals[target]["inputs"] * (VIEWERS_SHARE if target == VIEWER else 1)

    with suppress(KeyboardInterrupt):
        while unfinished := [t for t in totals if done(t) < arguments.inputs and totals[t]["faults"] < 20]:
            target = min(unfinished, key=done)
            play(target, arguments.seed + totals[target]["sessions"], totals[target])
            report(target, totals[target])
    print("In all:")
    for target, counts in totals.items():
        report(target, counts)
    return int(any(counts["faults"] for counts in totals.values()))


sys.exit(main())
