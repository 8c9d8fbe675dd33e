import importlib.util
import os
import re
import shutil

import pytest

from retro.bench.site import main
from retro.runtime import catalogue


@pytest.mark.long
def test_it_measures_size_start_and_every_game(site, capsys):
    if not (os.environ.get("CI") or (shutil.which("chromium") and importlib.util.find_spec("playwright"))):
        pytest.skip("chromium or Playwright is not installed")
    # A busy machine may miss a target. Status 2 would mean that a game went differently in the browser.
    assert main(["--site", str(site), "--runs", "1", "--seconds", "1"]) in (0, 1)
    size, start, *games = capsys.readouterr().out.splitlines()
    assert size.endswith(" met")
    assert "Pyodide and numpy" in start
    assert [re.match(r"frames +(\w+), [1-9]", row)[1] for row in games] == catalogue.names()
