"""Works out what each seat of a served table is to send, by playing a script on PCs like the server's."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from formats.errors import BadFile
from retro.bench.verifying import launch
from retro.machine.inputs import Input
from retro.rules.match import Match
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun
from retro.runtime.script import Script
from retro.sdk.game_info import Launch

CLICK_SECONDS = 2
"""Between two clicks of one seat. A table's seats take turns within that time."""
_WAITING_CLICK = 160, 100
"""Where a seat clicks while another is to move. It is on the map in every game."""


class Click(NamedTuple):
    """A click or a key's press and release, and how many actions the game has had after it."""

    seat: int
    press: Sequence[Input]
    release: Input
    actions: int


class Rehearsal(NamedTuple):
    """How a game is set up, and all that its seats send, in order."""

    launch: Launch
    clicks: list[Click]


class _Seat(Driver):
    """A driver that remembers the inputs of its latest step."""

    inputs: Sequence[Input] = ()

    def _do(self, *inputs: Input) -> None:
        self.inputs = inputs
        super()._do(*inputs)


def rehearse(path: Path, clicks_a_seat: int) -> Rehearsal:
    """Give a script's steps to whichever seat is to move, while the others click on the map."""
    runner, script = launch(path).runner, Script(path)
    port, players = runner.port, runner.launch.players
    game = runner.session.new_game(runner.launch.seed)
    match = Match(game, [None] * game.seats, players, keep_turns=port.keeps_turns, reporter=port.reporter)
    seats = {seat: _Seat(LiveRun.joining(match, [seat], runner.launch.options)) for seat in match.people}
    steps, clicks = iter(script.steps), []
    for seat, driver in [*seats.items()] * clicks_a_seat:
        if seat != game.to_move:
            driver.click(*_WAITING_CLICK)
        elif step := next(steps, None):
            getattr(driver, step.verb)(*step.arguments)
        else:
            raise BadFile(script.name, "", f"it has too few steps for {clicks_a_seat * CLICK_SECONDS} seconds")
        clicks.append(Click(seat, driver.inputs[:-1], driver.inputs[-1], len(match.log)))
        for each in seats.values():
            each.wait(runner.pc.rate * CLICK_SECONDS // len(seats))
    return Rehearsal(runner.launch, clicks)
