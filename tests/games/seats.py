"""One match with a PC for each person, as a server holds it."""

import retro
from retro.rules.match import Match
from retro.runtime import catalogue
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun


def new_match(game, players="human,human"):
    port = catalogue.port(game.name)
    names = port.parse_players(players)
    seated = [None if name == "human" else port.player(name, 1, seat) for seat, name in enumerate(names, 1)]
    return Match(game, seated, names, keep_turns=port.keeps_turns, reporter=port.reporter)


class Seats:
    """`pcs` has each person's PC, by seat. Computer players move only in `run`."""

    def __init__(self, game, players="human,human", screen_options=None):
        self.match = new_match(game, players)
        self.pcs = {seat: Driver(LiveRun.joining(self.match, [seat], screen_options)) for seat in self.match.people}

    @classmethod
    def new(cls, name, players="human,human", file=None, screen_options=None, **options):
        return cls(retro.new_game(name, file, seed=1, players=players, options=options), players, screen_options)

    def run(self):
        """Let the computer players move, and then let every PC catch up."""
        while self.match.game.result is None and not self.match.awaits_person:
            self.match.step()
        for pc in self.pcs.values():
            pc.wait(8)
