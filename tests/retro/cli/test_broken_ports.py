"""A port that cannot be imported harms nothing but itself."""

from importlib.metadata import EntryPoint

import pytest

from retro.app import opening
from retro.cli import bench
from retro.runtime import catalogue
from tests.support import cli

FAULTS = {
    "import not_there": "ModuleNotFoundError: No module named 'not_there'",
    "def": "SyntaxError",
    "raise RuntimeError('two\\nlines')": "RuntimeError: two lines",
    "raise SystemExit(3)": "SystemExit: 3",
    "PORT = 7": "no Port, but of type int",
    "": "AttributeError",
}


@pytest.fixture(params=FAULTS)
def cause(request, tmp_path, monkeypatch):
    """Installs a broken game that sorts before all others, and gives the words for its fault."""
    module = f"broken_{list(FAULTS).index(request.param)}"
    (tmp_path / f"{module}.py").write_text(request.param)
    monkeypatch.syspath_prepend(tmp_path)
    entries = catalogue._entry_points() | {"abyss": EntryPoint("abyss", f"{module}:PORT", "retro.games")}
    monkeypatch.setattr(catalogue, "_entry_points", lambda: entries)
    return FAULTS[request.param]


def test_asking_for_it_gives_one_line_with_the_cause(cause):
    for line in ("play abyss --headless", "edit abyss", "match abyss --players random,random --games 1"):
        status, _, err = cli(*line.split())
        assert (status, err.count("\n"), "the game abyss" in err, cause in err) == (2, 1, True, True), err


def test_all_else_works(cause, rec, tmp_path, monkeypatch):
    for command in ("play", "edit", "match"):
        status, out, _ = cli(command, "--help")
        assert (status, "wargame (WAR GAME" in out, cause in " ".join(out.split())) == (0, True, True)
    assert cli("verify", rec).status == cli("inspect", rec).status == cli("inspect", tmp_path).status == 0
    (tmp_path / "steps.txt").write_text('expect "abyss is installed"\nkey Esc\nexpect "StratSys"')
    assert cli("--headless", "--script", tmp_path / "steps.txt").status == 0
    stratsys = opening.port_with_demo()
    assert opening.open_file(stratsys.data / stratsys.default_file).runner.port.name == "stratsys"
    measured = []
    monkeypatch.setattr(bench, "_measure_all", lambda ports, folder: measured.extend(ports) or ())
    assert cli("bench").status == 0
    assert {port.name for port in measured} == set(catalogue.names()) - {"abyss"}
