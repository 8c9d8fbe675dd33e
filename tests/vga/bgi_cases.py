"""Runs the cases of tests/vectors/bgi/, whose README describes them."""

import json
import re

import numpy as np

from tests.support import ROOT

CASES = json.loads((ROOT / "tests/vectors/bgi/bgi.json").read_text("utf-8"))


def expected_screen(case, shape):
    screen = np.zeros(shape, np.uint8)
    left, y, _, _ = case["expect"]["box"] or (0, 0, 0, 0)
    for line in case["expect"]["rows"]:
        runs, _, times = line.partition("*")
        row = [
            ".abcdefghijklmno".index(letter)
            for count, letter in re.findall(r"(\d*)(\D)", runs)
            for _ in range(int(count or 1))
        ]
        screen[y : y + int(times or 1), left : left + len(row)] = row
        y += int(times or 1)
    return screen


def run(graphics, case):
    """Make a case's calls, and return each that has a result as its name, what we gave and what BGI gave."""
    results = []
    for name, arguments, *expected in case["ops"]:
        result = getattr(graphics, name)(*arguments)
        if expected:
            result = result.hex() if isinstance(result, bytes) else list(result) if isinstance(result, tuple) else result
            results.append((name, result, expected[0]))
    return results
