"""The league's runner."""

from click.testing import CliRunner

from tests.league import __main__ as command
from tests.league import runner


class Resigning:
    def __init__(self, seed):
        pass

    def act(self, view, actions):
        return "resign"


def test_each_map_and_seed_is_played_from_both_seats(monkeypatch):
    played = []
    monkeypatch.setattr(runner, "play", lambda *arguments: played.append(arguments[3:6]))
    runner.series("wargame", "computer", Resigning, 4, seed=7, maps=["A", "B"])
    assert played == [("A", 7, 1), ("A", 7, 2), ("B", 8, 1), ("B", 8, 2)]


def test_the_table(monkeypatch):
    monkeypatch.setattr(command, "strategies", lambda game: {"resigning": Resigning})
    printed = CliRunner().invoke(command.main, ["stratsys", "--level", "random", "--games", "2"]).output
    assert printed.endswith("| resigning | 2 | 0 | 0 | none |\n")
