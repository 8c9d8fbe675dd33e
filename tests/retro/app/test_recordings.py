"""The launcher's Continue and Recordings, with games of several sittings."""

import os
import shutil
from itertools import count
from pathlib import Path

import pygame
import pytest

import retro
from retro.app import sittings
from retro.recording.file import Recording, Writer
from retro.recording.schema import ActionTaken, FrameRecord, GameStarted, Header, Picture
from retro.replay.playback import Playback
from retro.rules.game import Setup
from retro.runtime import auto_recordings, catalogue, locks
from retro.sdk.game_info import Launch
from retro.window import panel
from retro.window.replay_window import ReplayWindow
from tests.retro.app.support import launches, run
from tests.support import cli

PORT = catalogue.port("stratsys")
PLAYERS = ("human", "computer:easy")
TO_THE_LIST = 'click "StratSys"\nclick "Recordings"\n'


@pytest.fixture
def record(home):
    """Writes a sitting of so many skipped turns, a second each, and returns its path and the saves on its way."""
    numbers = count(1)
    (home / "recordings").mkdir(parents=True)

    def write(turns, save=None, seed=1):
        number = next(numbers)
        setup = None if save else Setup("CYBER1.SCN", True, seed, 2, {"max_rounds": 3}, PLAYERS)
        game = PORT.rules.restore(save, "") if save else PORT.rules.new(setup, catalogue.find(PORT, None).drive)
        path = home / "recordings" / f"stratsys-20260101-120000-{number:04x}.rec"
        launch = Launch("stratsys", "CYBER1.SCN", True, seed, PLAYERS, save=save)
        writer = Writer(path, Header(retro.__version__, PORT.rules.state_version, launch), pytest.fail)
        saves = [game.to_save(PLAYERS)]
        picture = Picture(640, 480, bytes(640 * 480), b"")
        writer.add(FrameRecord(0, log=[GameStarted(setup, game.state_hash(), saves[0])], picture=picture))
        for turn in range(1, turns + 1):
            seat = game.to_move
            game.apply("skip")
            writer.add(FrameRecord(60 * turn, log=[ActionTaken(seat, "skip", game.state_hash(), True)]))
            saves.append(game.to_save(PLAYERS))
        writer.end(60 * turns)
        os.utime(path, (1e9 + number, 1e9 + number))
        return path, saves

    return write


def history():
    found = sittings.History(PORT)
    found.refresh()
    return found


def test_continue_passes_over_a_finished_game_and_all_its_sittings(record):
    other, _ = record(1, seed=2)
    first, saves = record(3)
    assert history().unfinished().run.path == first
    _, later = record(2, saves[1])
    record(3, later[-1])
    assert history().unfinished().run.path == other
    other.unlink()
    assert history().unfinished() is None


def test_continue_names_its_game_and_cannot_be_chosen_without_one(home, record):
    _, saves = record(2)
    record(2, saves[-1])
    run('click "StratSys"\nexpect "CYBER1, round 3"')
    record(4, saves[-1])
    run('click "StratSys"\nclick "Continue"\nexpect "no unfinished game"')
    assert len(launches(home)) == 3


def test_a_game_is_joined_from_its_sittings_without_what_was_played_after_a_save(record):
    first, saves = record(4)
    record(3, seed=2)
    second, later = record(2, saves[1])
    third, last = record(3, later[-1])
    found = history()
    whole = found.up_to(found.runs[0].sittings[0])
    assert [sitting.run.path for sitting in whole] == [first, second, third]
    assert found.after(whole[0]) == whole[1:]
    with sittings.joined(whole) as recording:
        playback = Playback(recording, True, pytest.fail)
        assert (len(playback.index.games), playback.index.action_count, playback.index.last_frame) == (1, 6, 360)
        while not playback.ending:
            playback.step()
        assert playback.replayer.save().state == last[-1].state
    assert not recording.path.exists()


@pytest.mark.long
def test_a_whole_game_is_watched_in_the_window_and_left_by_its_button(record, monkeypatch):
    _, saves = record(2)
    record(4, saves[-1])
    shown = []

    async def show(viewer_window):
        shown.append(viewer_window.viewer.index.action_count)
        await viewer_window.frame()
        viewer_window.run(panel.button_at(*panel.BUTTONS[panel.Command.CANCEL].rect.centre))
        assert viewer_window.leaving
        pygame.event.post(pygame.event.Event(pygame.QUIT))

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(ReplayWindow, "show", show)
    Path("steps.txt").write_text(f'{TO_THE_LIST}click "continued"\nclick "the whole game"')
    assert (cli("--script", "steps.txt").status, shown) == (0, [6])


def test_the_list_has_scenario_players_round_result_and_length(record):
    _, saves = record(2)
    last, _ = record(4, saves[-1])
    last.with_name("damaged.rec").write_bytes(last.read_bytes()[:-40])
    last.with_name("empty.rec").touch()
    run(
        f'{TO_THE_LIST}expect "CYBER1    human, easy        3      a draw          0:04"\n'
        'expect "CYBER1    human, easy        2      continued       0:02"\nexpect "damaged"\n'
        'click "a draw"\nexpect "the whole game, of 2 sittings"\nexpect "the game is over"'
    )


@pytest.mark.parametrize(
    "steps",
    [
        'click "CYBER1"\nclick "Rename"\nclick "B"\nclick "OK"',
        'key Enter\nkey r\nkey Enter\ntype "B"\nkey Enter',
        "\n".join(f"joy {push}" for push in "fire up up fire down right fire up fire".split()),  # noqa: SIM905
    ],
    ids=["mouse", "keys", "pad"],
)
def test_a_recording_is_renamed_by_any_one_device(record, steps):
    path, _ = record(1)
    data = path.read_bytes()
    run(TO_THE_LIST + steps)
    assert [(path.name, path.read_bytes()) for path in path.parent.glob("*.rec")] == [("B.rec", data)]


def test_renaming_replaces_nothing_and_leaves_a_recording_under_way(record):
    path, _ = record(1)
    path.with_name("War.rec").write_text("mine")
    for name, cause in (("war", "already"), ("nul", "device")):
        with pytest.raises(retro.BadFile, match=cause):
            auto_recordings.rename(path, name)
    with locks.in_use(path):
        for change in (auto_recordings.delete, lambda path: auto_recordings.rename(path, "x")):
            with pytest.raises(retro.BadFile, match="still recording"):
                change(path)
    assert path.exists()


def test_a_recording_elsewhere_is_still_found_after_renaming(record):
    path = Path(shutil.move(record(1)[0], "mine.rec")).absolute()
    auto_recordings.note_elsewhere("stratsys", path)
    auto_recordings.rename(path, "ours")
    assert history().unfinished().run.path == path.with_stem("ours")


def test_deleting_asks_first(record):
    path, _ = record(1)
    delete = f'{TO_THE_LIST}key Enter\nclick "Delete"\nexpect "cannot be brought back"\n'
    run(delete + "key Enter")
    assert path.exists()
    run(delete + 'click "Yes"\nkey Esc\nexpect "There are none yet"')
    assert not path.exists()


def copies(path, number):
    for n in range(1, number):
        os.link(path, path.with_name(f"stratsys-20260101-110000-{n:04x}.rec"))


def test_among_many_recordings_a_page_looks_at_none_and_the_list_reads_what_it_shows(record, monkeypatch):
    copies(record(1)[0], 600)
    read, statuses = [], []
    records, real_statuses = Recording.records, auto_recordings._statuses
    monkeypatch.setattr(Recording, "records", lambda self: read.append(self.path) or records(self))
    monkeypatch.setattr(auto_recordings, "_statuses", lambda game: statuses.append(game) or real_statuses(game))
    run('key Down\nkey Right\nkey Down\nexpect "where you last stopped"\nkey Left\nkey Down')
    assert (read, statuses) == ([], [])
    run(TO_THE_LIST)
    assert len(set(read)) == 12


@pytest.mark.long
def test_many_recordings_are_listed_a_part_at_a_time_and_continue_says_if_all_are_finished(record):
    copies(record(6)[0], 150)
    run(f'{TO_THE_LIST}key End\nexpect "Older ones"\nkey Enter\nkey End\nexpect not "Older ones"')
    run('click "Continue"\nexpect "None of the latest 100 recordings"')
