import json
import zipfile

import numpy as np
import pytest
from PIL import Image

from formats.guess.ranking import MAX_FILE_BYTES
from tests.formats.guess.make import landscape, noise
from tests.support import cli

GRID = landscape(np.random.default_rng(1), 30, 47).astype("u1").tobytes()


def test_a_file_in_an_archive_is_guessed_and_drawn(tmp_path):
    with zipfile.ZipFile(tmp_path / "A.ZIP", "w") as archive:
        archive.writestr("LEVEL.1", GRID)
    done = cli("inspect", tmp_path / "A.ZIP" / "LEVEL.1", "--guess", "--json", "--png", tmp_path / "out.png")
    best = json.loads(done.out)["guesses"][0]
    assert (best["offset"], best["bits"], best["width"]) == (0, 8, 47)
    with Image.open(tmp_path / "out.png") as image:
        assert image.width > 1600
    assert "are guesses" in cli("inspect", tmp_path / "A.ZIP" / "LEVEL.1", "--guess").out


@pytest.mark.parametrize(
    ("data", "why"),
    [(b"", "empty"), (b"abc", "too short"), (bytes(900), "are 0"), (noise(np.random.default_rng(1), 4000), "no width")],
    ids=["empty", "tiny", "constant", "random"],
)
def test_a_file_with_no_grid_gets_no_guess(tmp_path, data, why):
    (file := tmp_path / "X").write_bytes(data)
    done = cli("inspect", file, "--guess")
    assert done.status == 0
    assert why in done.out
    assert json.loads(cli("inspect", file, "--guess", "--json").out)["guesses"] == []
    assert cli("inspect", file, "--guess", "--png", tmp_path / "out.png").status == 2


def test_refusals_name_their_cause(tmp_path):
    (big := tmp_path / "BIG").write_bytes(bytes(MAX_FILE_BYTES + 1))
    (file := tmp_path / "X").write_bytes(GRID)
    for arguments, cause in (
        ([big], "up to 4,194,304 bytes"),
        ([tmp_path], "is a folder"),
        ([file, "--offset", "0"], "not with --offset"),
        ([file, "--png", file], "write over it"),
    ):
        done = cli("inspect", *arguments, "--guess")
        assert done.status == 2
        assert cause in done.err
