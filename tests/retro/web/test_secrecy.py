"""Changing what a seat may not know changes no byte that is sent to it.

A position and its twin, which differ only in that, get the same input at the seat's page. Meanwhile the other seats
take different hidden actions in each, and a different number of them.
"""

import random
from collections import Counter

import pytest

import retro
from games.wargame.screens import sounds
from games.wargame.screens.play import PlayScreens
from retro.machine.inputs import KeyUp, MouseButton, MoveStick, PointAt, TurnWheel
from retro.rules.game import ONLOOKER, IllegalAction
from retro.rules.match import Feed
from retro.rules.undo import Undone
from retro.runtime import catalogue, gestures
from retro.sdk.session import Session
from retro.web.remote_page import PageMessage
from retro.web.server.screen import Screen
from tests.games.seats import new_match

GAMES = [name for name in catalogue.names() if catalogue.port(name).game]
WITH_HIDDEN_ACTIONS = {"wargame", "boardwarfare"}
OPTIONS = {"boardwarfare": {"skill": "rookie"}}
KEYS = ["Esc", "Esc", "Enter", "Enter", "Space", "Tab", "Up", "Down", "Left", "Right", "F1", *"aacdfgilmnrstuvxxz12"]
TRIES = 6
"""How many actions are looked at for one that is hidden, or for one that looks the same in both games."""


class Leak(AssertionError):
    """The error for two pages that were sent different bytes, although their seat knows the same."""


class World:
    """A match, one seat's screen on it, and all that the seat has been told by the rules."""

    def __init__(self, game, seat):
        self.game, self.seat = game, seat
        self.match = new_match(game, ",".join(["human"] * game.seats))
        self.screen = Screen(self.match, seat, {})
        self._feed = self.match.open_feed([seat] if seat else [])
        self._view = game.view(seat)
        self._updates = 0

    def news(self):
        """Return what the seat has learned since the last call. An action that it does not notice is no news."""
        news = []
        while self._feed.entries:
            events, view = self._feed.entries.popleft()
            events = [event for event in events if not isinstance(event, Undone) or event.events]
            if events or view != self._view:
                news.append((list(events), view))
            self._view = view
        return news

    def outcome(self, action):
        """Return the events and the view that an action would give the seat, or None if it is illegal."""
        game = self.game.copy()
        try:
            return list(game.seen_by(self.seat, game.apply(action))), game.view(self.seat)
        except IllegalAction:
            return None

    def act_unseen(self, dice):
        """Let the seat to move take a few actions that this seat does not notice, and return how many.

        Some are taken back at once, where the game allows that.
        """
        count, mover = 0, self.game.to_move
        for _ in range(dice.randrange(TRIES)):
            action = dice.choice(self.game.legal_actions())
            if self.outcome(action) == ([], self.game.view(self.seat)):
                self.match.submit(mover, action)
                count += 1
                if self.match.undoable(mover) and dice.random() < 0.3:
                    self.match.undo(mover)
        return count

    def run(self, inputs, frames):
        """Give the page's input to the PC, and return the update after each frame, or None where there is none."""
        screen, sent = self.screen, []
        for _ in range(frames):
            screen.page.receive(PageMessage(inputs, self._updates))
            inputs = []
            screen.run_to(screen.pc.frame + 1)
            sent.append(screen.update())
            self._updates += sent[-1] is not None
        return sent


def some_input(dice, width, height):
    point = PointAt(dice.randrange(width), dice.randrange(height))
    [key], button = gestures.chord(dice.choice(KEYS)), int(dice.random() < 0.2)
    return dice.choice(
        [
            [],
            [point],
            [point, MouseButton(button, True), MouseButton(button, False)],
            [key, KeyUp(key.code)],
            [key, KeyUp(key.code)],
            [TurnWheel(dice.randint(-2, 2), dice.randint(-2, 2))],
            [MoveStick(0, 0, 0, 1), MoveStick(0, 0, 0, 0)],
        ]
    )


def act_alike(worlds, player, dice):
    """Let the seat to move take an action that looks the same in both worlds, and return whether there is one."""
    game = worlds[0].game
    wanted = [player.choose(game.view(game.to_move)), *dice.choices(game.legal_actions(), k=TRIES), game.end_of_phase()]
    for action in wanted:
        first, second = (world.outcome(action) for world in worlds)
        if first is not None and first == second:
            for world in worlds:
                world.match.submit(world.game.to_move, action)
            return True
    return False


def compare(game, seat, seed, steps):
    """Play a position and its twin for as long as the seat knows the same in both. Raise `Leak`, or return counts."""
    twin = retro.game_from_view(game.name, game.view(seat), seed=seed + 1000)
    assert twin.view(seat) == game.view(seat)
    assert twin.state_hash() != game.state_hash()
    worlds, dice, counts = (World(game.copy(), seat), World(twin, seat)), random.Random(seed), Counter()
    player = retro.player(game.name, "computer:easy", seed=seed)
    for step in range(steps):
        if worlds[0].game.result is None and worlds[0].game.to_move != seat:
            counts["hidden actions"] += sum(world.act_unseen(dice) for world in worlds)
            if dice.random() < 0.5:
                counts["seen actions"] += act_alike(worlds, player, dice)
        height, width = worlds[0].screen.pc.adapter.picture().shape
        inputs, frames = some_input(dice, width, height), dice.choice((3, 10, 30))
        first, second = (world.run(inputs, frames) for world in worlds)
        if worlds[0].news() != worlds[1].news():
            break
        if first != second:
            raise Leak(f"{game.name}, seat {seat}, seed {seed}, step {step}, after {inputs}")
        counts["updates"] += sum(update is not None for update in first)
        if not worlds[0].screen.pc.running:
            break
    for world in worlds:
        world.screen.close()
    return counts


def position(name, rounds, mover=1, more_actions=0, seed=1):
    """Return a game that the easy computer has played for some rounds, and some actions into a seat's turn."""
    game = retro.new_game(name, seed=seed, players="human,human", options=OPTIONS.get(name, {}))
    players = {seat: retro.player(name, "computer:easy", seed=seed + seat) for seat in (1, 2)}

    def play(game):
        game.apply(players[game.to_move].choose(game.view(game.to_move)))

    while game.round <= rounds or game.to_move != mover:
        play(game)
    for _ in range(more_actions):
        after = game.copy()
        play(after)
        if after.to_move != mover or after.result:
            break
        game = after
    return game


def test_a_waiting_seat_of_war_game_is_sent_the_same():
    game = position("wargame", 1)
    counts = compare(game, 3 - game.to_move, seed=1, steps=20)
    assert counts["hidden actions"] > 0
    assert counts["updates"] > 5


@pytest.mark.long
@pytest.mark.parametrize("seat", [1, 2, ONLOOKER])
@pytest.mark.parametrize("name", GAMES)
def test_what_a_seat_may_not_know_changes_no_byte(name, seat):
    counts = Counter()
    for seed, rounds in enumerate((0, 0, 1, 2, 4, 5)):
        counts += compare(position(name, rounds, 1 + seed % 2, 3 * seed, seed), seat, seed, steps=60)
    assert counts["updates"] > 200
    assert counts["seen actions"] > 5
    assert (counts["hidden actions"] > 10) == (name in WITH_HIDDEN_ACTIONS)


def test_it_finds_a_screen_that_is_given_the_movers_view(monkeypatch):
    monkeypatch.setattr(Feed, "view", lambda feed: feed.match.game.view(feed.match.game.to_move))
    game = position("wargame", 1)
    with pytest.raises(Leak):
        compare(game, 3 - game.to_move, seed=1, steps=20)


@pytest.mark.long
def test_it_finds_a_sound_that_counts_hidden_orders(monkeypatch):
    show, add = PlayScreens.show, Feed.add

    async def noisy(screens, events, view):
        screens._pc.speaker.play(sounds.ORDER)
        await show(screens, events, view)

    monkeypatch.setattr(PlayScreens, "show", noisy)
    monkeypatch.setattr(Feed, "add", lambda feed, mover, entry, is_seen: add(feed, mover, entry, True))
    with pytest.raises(Leak):
        compare(position("wargame", 1), ONLOOKER, seed=1, steps=80)


@pytest.mark.long
@pytest.mark.parametrize("name", GAMES)
def test_it_finds_a_colour_that_depends_on_the_dice(name, monkeypatch):
    play = Session.play

    async def leaky(session, game, screens):
        session.pc.adapter.set_colour(1, [level % 64 for level in bytes.fromhex(game.state_hash())[:3]])
        return await play(session, game, screens)

    monkeypatch.setattr(Session, "play", leaky)
    with pytest.raises(Leak):
        compare(position(name, 1), 1, seed=1, steps=5)
