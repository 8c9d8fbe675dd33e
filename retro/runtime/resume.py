"""The game in a recording, to go on with: its last snapshot and the actions after it."""

from collections.abc import Callable

import msgspec

from formats.errors import BadFile, CutShort
from retro.recording.file import Recording
from retro.recording.schema import ActionTaken, GameStarted
from retro.rules.game import IllegalAction
from retro.rules.saves import Save
from retro.runtime import catalogue


def game_in(recording: Recording, warn: Callable[[str], None], turn: int | None = None) -> Save:
    """The last game as it stood at the end, or as round `turn` began."""
    rules = catalogue.port_of_file(recording.header.launch.game, recording.name).rules
    save: Save | None = None
    lines: list[str] = []
    rounds, wanted = range(0), None
    try:
        for moment in recording.moments():
            for deed in moment.log:
                if isinstance(deed, ActionTaken):
                    lines.append(deed.line)
                    continue
                save, lines = deed.save, []
                if isinstance(deed, GameStarted):
                    first = rules.restore(save, recording.name).round
                    rounds, wanted = range(first, first + 1), save if first == turn else None
                else:
                    rounds = range(rounds.start, deed.round + 1)
                    wanted = wanted or (save if deed.round == turn else None)
    except CutShort as error:
        if save is None:
            raise
        warn(f"{error}. The game goes on from its last whole action.")
    if save is None:
        raise BadFile(recording.name, "", "no game had begun when this recording ended")
    if turn is not None:
        if wanted is None:
            raise BadFile(
                recording.name, "", f"its last game has rounds {rounds.start} to {rounds.stop - 1}, not {turn}"
            )
        return wanted
    game = rules.restore(save, recording.name)
    for line in lines:
        try:
            game.apply(line)
        except IllegalAction as refusal:
            warn(f'{recording.name}: today\'s rules refuse "{line}" ({refusal}) The game goes on from before it.')
            break
    return msgspec.structs.replace(game.to_save(), players=save.players)


def holds_a_game(recording: Recording) -> bool:
    try:
        return any(moment.log for moment in recording.moments())
    except CutShort:
        return False
