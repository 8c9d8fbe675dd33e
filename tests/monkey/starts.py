"""Where the monkey starts: any scenario, options and players, a game far advanced or nearly over, or an editor."""

import shutil
from collections import defaultdict
from contextlib import suppress
from functools import cache

import retro
from retro.app import opening
from retro.app.launcher import library
from retro.recording.file import Recording
from retro.recording.schema import ActionTaken, ActionUndone
from retro.rules.match import Match
from retro.rules.options import BadUsage
from retro.rules.players import HUMAN, RANDOM
from retro.runtime import home
from retro.runtime.live import LiveRun
from tests.monkey import staged
from tests.support import ROOT


def start(port, dice, folder, editor, earlier):
    """`earlier` is the game that the last run left, if any."""
    # The user's files are the monkey's own from earlier runs. An editor may save what cannot be played yet.
    file = dice.choice([None, *(_named(port, item.path) for item in library.scenarios(port))])
    if editor:
        pictures = sorted(map(str, port.data.glob("pictures/*.NEO")))
        with suppress(BadUsage):  # Not every editor begins from nothing.
            if dice.random() < 0.3:
                return opening.open_editor(port.name, pictures if len(pictures) == port.editor.parts else [])
        if port.editor.whole_drive and dice.random() < 0.3:
            file = _copy(port, folder)
        return opening.open_editor(port.name, [str(file or port.default_file)])
    seed, options, roll = dice.randrange(10**6), _options(port, dice), dice.random()
    if not port.game:
        return LiveRun.launch(port.name, file, seed, None, options)
    if port.name == "boardwarfare" and not home.of_game(port.name).exists() and dice.random() < 0.5:
        return staged.by_mail(seed)
    if roll < 0.3:
        players = _players(port, dice, dice.choice(port.seat_counts))
        if options.get("passwords"):
            players = [HUMAN] * len(players)
        return LiveRun.launch(
            port.name, _copy(port, folder) if HUMAN in players and roll < 0.05 else file, seed, players, options
        )
    if roll < 0.45 and (saved := sorted(item.path for item in library.saves(port))):
        return LiveRun.launch(port.name, dice.choice(saved), seed)
    if roll < 0.55 and earlier:
        game = port.rules.restore(earlier, "the last run's game")
    elif roll < 0.7 and port.name in staged.BY_GAME:
        game = staged.BY_GAME[port.name](dice)
    elif roll < 0.92 and (positions := _recorded_positions(port.name)):
        save, lines = dice.choice(dice.choice(positions))
        game = port.rules.restore(save, "a recorded game")
        with suppress(retro.IllegalAction):  # A recording that is out of date is another test's to report.
            for line in lines:
                game.apply(line)
    else:
        game = _played_for_a_while(port, dice, file, seed, options)
    options["max_rounds"] = game.round + dice.choice((0, 1, 50, 50))
    players = _players(port, dice, game.seats)
    if game.result is None:
        # A person sees some screens only after another player's move.
        players[game.to_move - 1] = dice.choice([HUMAN, HUMAN, HUMAN, RANDOM])
    game.save(path := folder / "START.SAV")
    return LiveRun.launch(port.name, path, seed, players, options)


def _copy(port, folder):
    """Our files as a stranger's, in a folder to choose from."""
    copy = shutil.copytree(port.data, folder / "given", dirs_exist_ok=True)
    # StratSys has screens for files in another layout than ours.
    for path in sorted(copy.glob("*.MAP"))[::2]:
        path.write_bytes(b"40 40\n" + path.read_bytes())
    return copy


def _named(port, path):
    return path if path.is_relative_to(home.folder()) else path.name


def _players(port, dice, seats):
    """The computer is costly, so it is rare."""
    players = [dice.choice([HUMAN] * 6 + [RANDOM] * 3 + [dice.choice(port.player_names)] * 2) for _ in range(seats)]
    if HUMAN not in players and dice.random() < 0.8:
        players[dice.randrange(seats)] = HUMAN
    return players


def _options(port, dice):
    def value(option):
        if isinstance(option.values, range):
            return dice.choice([*option.values[:3], *option.values[:30:10], option.values[-1]])
        return dice.choice(option.values or (True, True, False))

    return {option.name: value(option) for option in port.options if not option.text and dice.random() < 0.4}


@cache
def _recorded_positions(name):
    """Our recordings reach what random play never does. For each verb, and the end, the positions just before it."""
    by_verb = defaultdict(list)
    for path in sorted((ROOT / "tests" / "recordings").glob(f"{name}*.rec")):
        positions, save, lines = [], None, ()
        for deed in (deed for moment in Recording(path).records() for deed in moment.log):
            if isinstance(deed, ActionTaken):
                positions.append((save, lines))
                by_verb[deed.line.split()[0]].append((save, lines))
                lines = (*lines, deed.line)
            elif isinstance(deed, ActionUndone):
                save, lines = positions.pop()
            else:
                save, lines = deed.save, ()
        if positions:
            by_verb[""] += positions[-3:]
    return list(by_verb.values())


def _played_for_a_while(port, dice, file, seed, options):
    seats = dice.choice(port.seat_counts)
    game = retro.new_game(port.name, file, seed=seed, seats=seats, options=options)
    name = dice.choice([RANDOM, RANDOM, *port.computers][:3])
    table = Match(game, [port.player(name, seed, seat) for seat in range(1, seats + 1)])
    for _ in range(dice.randrange(200)):
        if game.result is None:
            game.apply(table.choose())
    return game
