"""The end of a game: losses, the rematch and watching, with StratSys's rules and the plainest of screens."""

import dataclasses
from collections import Counter

import pytest

import retro
from retro.recording.file import Recording
from retro.rules.report_line import LineKind, ReportLine
from retro.rules.undo import Undo
from retro.runtime import catalogue, resume
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun
from retro.sdk.ending import Ending, losses_table
from retro.sdk.program import play_games
from retro.ui.controls import is_key
from retro.ui.pace import Pace
from retro.ui.popups import Popups
from retro.ui.widgets import Style
from retro.verify.compare import verify


def every_action(events, view, seat):
    yield ReportLine(LineKind.LOST, type(events[0]).__name__, losses=("Time",) * seat)


class Screens:
    """M moves a unit, U takes that back, and any other key skips the turn."""

    def __init__(self, session, shown):
        self.session, self.shown, self.pace = session, shown, Pace(session)
        shown.append([])

    async def begin(self, view):
        self.session.pc.screen.clear(0)
        self.session.pc.screen.text(0, 0, "Watching" if self.session.is_watching else "Playing", 15)

    async def ask(self, view):
        control = await self.session.controls.next()
        if is_key(control, "U"):
            return Undo()
        return self.session.port.rules.legal_by_verb(view)["move"][0] if is_key(control, "M") else "skip"

    async def watch(self, view):
        await self.pace.poll_input(self.no_command)

    async def no_command(self, control):
        return False

    async def show(self, events, view):
        assert view == self.session.view(view.to_move)
        self.shown[-1].append(events)
        if self.session.is_watching:
            await self.pace.pause(100)


class Program:
    """Two people play two rounds. `shown` has the events that each set of screens was given."""

    def __init__(self, monkeypatch):
        self.shown, self.choices = [], []
        port = dataclasses.replace(catalogue.port("stratsys"), reporter=every_action, program=self.run)
        monkeypatch.setattr(catalogue, "port", lambda name: port)

    def boot(self, file=None, record=None):
        self.live = LiveRun.launch("stratsys", file, 5, "human,human", {"max_rounds": 2})
        if record:
            self.live.record_to(record)
        self.session = self.live.runner.session
        return Driver(self.live)

    async def run(self, session):
        session.pc.adapter.set_mode(0x12)
        session.controls.start_mouse()
        await play_games(session, self.play)

    async def play(self, session, loaded, unattended):
        await session.play(loaded or session.new_game(), Screens(session, self.shown))
        popups, names = Popups(session, Style()), {1: "Us", 2: "Them"}
        ending = Ending(session, popups, lambda: Screens(session, self.shown), lambda: popups.screen.clear(0), names)
        self.choices.append(await ending.ask("A draw", "Time is up.", [("New game", "N"), ("Quit", "Q")]))
        return True


@pytest.fixture
def program(monkeypatch):
    return Program(monkeypatch)


def press(pc, keys):
    for key in keys:
        pc.key(key)


def test_the_end_shows_each_sides_losses_without_what_was_undone(program):
    pc = program.boot()
    press(pc, "MMUSSSS")
    # The last skip has no event, since no turn follows it.
    assert ["Time", "4", "8"] in [text.split() for text in pc.text()]
    assert [line.text for line in program.session.log(2).lines] == ["Moved"] + ["TurnBegan"] * 3


@pytest.mark.parametrize(("key", "choice"), [("Enter", 0), ("N", 0), ("Q", 1), ("Esc", 1)])
def test_the_games_own_choices(program, key, choice):
    pc = program.boot()
    press(pc, "SSSS")
    pc.key(key)
    assert program.choices == [choice]


def test_a_rematch_is_the_same_game_with_other_dice(program):
    pc = program.boot()
    press(pc, "SSSS")
    first = program.session.match.game.setup
    pc.click("Rematch")
    game = program.session.match.game
    assert (game.round, game.max_rounds, game.setup.seed, program.session.log(1).lines) == (1, 2, 6, ())
    assert (game.setup.file, game.setup.players, game.setup.options) == (first.file, first.players, first.options)


def test_watching_shows_the_actions_that_stand_and_is_recorded(program, tmp_path):
    pc = program.boot(record=tmp_path / "game.rec")
    press(pc, "MMUSSSS")
    over = program.session.snapshot()
    pc.click("Watch this game")
    pc.expect("Watching")
    assert (program.session.people, program.session.snapshot()) == ((), over)
    pc.wait(600)
    played, watched = program.shown
    assert watched == played[:1] + played[3:]
    pc.expect("Rematch")
    program.live.seal()
    assert verify(tmp_path / "game.rec").ok


@pytest.mark.parametrize(("key", "actions"), [("Esc", 2), ("Space", 4)])
def test_watching_is_stopped_or_hurried(program, key, actions):
    pc = program.boot()
    press(pc, "SSSS")
    pc.key("W")
    pc.key(key)
    pc.wait(90)
    pc.expect("Rematch")
    assert (len(program.shown[1]), program.session.people, program.choices) == (actions, (1, 2), [])


def test_logs_and_the_rematch_survive_resuming_twice(program, tmp_path):
    first, second = tmp_path / "first.rec", tmp_path / "second.rec"
    press(program.boot(record=first), "MMUSM")
    program.live.seal()
    before = program.session.snapshot()
    pc = program.boot(first, second)
    assert program.session.snapshot() == before
    press(pc, "SM")
    program.live.seal()
    before = program.session.snapshot()
    assert len(before.logs[0].lines) == 5
    assert len(resume.game_in(Recording(second), print, turn=2).logs[0].lines) == 4
    pc = program.boot(second)
    assert program.session.snapshot() == before
    press(pc, "SS")
    pc.key("R")
    assert program.session.match.game.setup.seed == 6


def test_a_save_without_logs_has_no_rematch_and_says_what_was_counted(program, tmp_path):
    game = retro.new_game("stratsys", seed=1)
    game.apply("skip")
    game.apply("skip")
    game.save(tmp_path / "OLD.SAV")
    pc = program.boot(tmp_path / "OLD.SAV")
    press(pc, "SS")
    pc.expect("(counted from round 2)")
    pc.expect("Rematch", present=False)


def test_a_table_of_losses_fits_its_room():
    losses = {1: Counter(Tank=3, Ship=1), 2: Counter({"Tank": 10, "Defence station": 5, "Jeep": 1})}
    assert losses_table(losses, {1: "Red", 2: "Blue"}, 20, 5) == [
        "Losses      Red Blue",
        "Tank          3   10",
        "Defence s..   0    5",
        "Others        1    1",
        "In all        4   16",
    ]
    assert losses_table({1: Counter(), 2: Counter()}, {}, 20, 5) == ["Nobody lost anything."]
