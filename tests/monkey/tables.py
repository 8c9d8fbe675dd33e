"""The monkey at the PCs of a table, as `retro serve` runs them: each seat's and an onlooker's, coming and going."""

import retro
from retro.rules.game import ONLOOKER
from retro.rules.match import Match
from retro.web.remote_page import PageMessage
from retro.web.server.screen import Screen


def play(port, dice, hands, length):
    """Give so many inputs at one new table, and return how many they came to."""
    seats, seed = dice.choice(port.seat_counts), dice.randrange(10**6)
    names = ("human", *(dice.choice(("human", "human", "computer:easy", "random")) for _ in range(seats - 1)))
    game = retro.new_game(port.name, seed=seed, players=names, options={"max_rounds": dice.choice((1, 3, 50))})
    players = [None if name == "human" else port.player(name, seed, seat) for seat, name in enumerate(names, 1)]
    match = Match(game, players, names, keep_turns=port.keeps_turns, reporter=port.reporter)
    screens = {seat: Screen(match, seat, {}) for seat in (ONLOOKER, *match.people)}
    given = 0
    while given < length:
        if not game.result and not match.awaits_person:
            match.step()
        seat = game.to_move if match.awaits_person and dice.random() < 0.6 else dice.choice(list(screens))
        if not screens[seat].pc.running or dice.random() < 0.005:
            screens.pop(seat).close()
            # The monkey seldom ends a turn, so the game is helped on while the seat is away.
            if seat == game.to_move and not game.result:
                match.submit(seat, dice.choice(game.legal_actions()) if dice.random() < 0.5 else game.end_of_phase())
            screens[seat] = Screen(match, seat, {})
        inputs = hands.gesture(screens[seat].pc)
        given += len(inputs)
        screens[seat].page.receive(PageMessage(inputs))
        for screen in screens.values():
            _run(screen, dice.choice((1, 5, 40)))
    for screen in screens.values():
        screen.close()
    return given


def _run(screen, frames):
    screen.run_to(screen.pc.frame + frames)
    while screen.input_queue.waiting and screen.pc.running:
        screen.run_to(screen.pc.frame + 1)
    screen.update()
    screen.page.receive(PageMessage(shown=2**40))
