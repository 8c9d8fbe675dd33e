"""`vga.bgi` against what Borland's own library drew."""

import numpy as np
import pytest

from tests.support import ROOT
from tests.vga.bgi_cases import CASES, expected_screen, run
from vga import Adapter
from vga.bgi import Graphics


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_case_gives_borlands_screen_and_results(case):
    adapter = Adapter()
    for name, ours, borlands in run(Graphics(adapter, case["mode"]), case):
        if (case["call"], name) != ("text_metrics_stroked", "textwidth"):
            assert ours == borlands, name
    picture = adapter.picture()
    assert np.argwhere(picture != expected_screen(case, picture.shape)).tolist() == []


def test_the_table_in_the_docs_counts_every_case():
    section = (ROOT / "docs/fidelity.md").read_text("utf-8").partition("## BGI")[2].partition("\n## ")[0]
    rows = [line.split("|")[2:-1] for line in section.splitlines() if line.startswith("|")][2:]
    *calls, total = ([int(cell.strip() or 0) for cell in row] for row in rows)
    by_mode = [sum(case["mode"] == mode for case in CASES) for mode in ("VGAHI", "VGAMED", "CGAC1")]
    assert np.sum(calls, axis=0).tolist() == total == [*by_mode, len(CASES)]
