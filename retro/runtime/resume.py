"""Takes the last game out of a recording, as a save to go on with."""

from collections.abc import Callable

import msgspec

from formats.errors import BadFile, CutShort
from retro.recording.checkpoint import checkpoint_after
from retro.recording.file import Recording
from retro.recording.index import IndexedGame, RecordingIndex
from retro.rules.game import AnyGame
from retro.rules.saves import Save
from retro.runtime import catalogue


def game_in(recording: Recording, warn: Callable[[str], None], turn: int | None = None) -> Save:
    """Return a recording's last game as it stood at the end, or as round `turn` began. Raise `BadFile` if none did."""
    rules = catalogue.port_of_file(recording.header.launch.game, recording.name).rules
    index = RecordingIndex(recording, rules)
    if not index.games:
        raise index.error or BadFile(recording.name, "", "no game had begun when this recording ended")
    if index.error:
        warn(f"{index.error}. The game goes on from its last whole action.")
    if turn is not None:
        return _start_of_round(recording, rules, index.games[-1], turn)
    checkpoint = index.games[-1].checkpoint
    game, unapplied, refusal = checkpoint.rebuild(rules, recording.name)
    if refusal:
        line = unapplied[0].line
        warn(f'{recording.name}: today\'s rules refuse "{line}" ({refusal}) The game goes on from before it.')
    return msgspec.structs.replace(game.to_save(), players=checkpoint.save.players)


def _start_of_round(recording: Recording, rules: type[AnyGame], game: IndexedGame, round_: int) -> Save:
    turn = next((turn for turn in game.turns if turn.round == round_), None)
    if turn is None:
        first = rules.restore(game.start.save, recording.name).round
        cause = f"its last game has rounds {first} to {game.turns[-1].round}, not {round_}"
        raise BadFile(recording.name, "", cause)
    checkpoint, _ = checkpoint_after(recording.intact_log(), turn.start.transitions)
    assert checkpoint is not None
    return checkpoint.save


def holds_a_game(recording: Recording) -> bool:
    """Tell whether a game begins in a recording, reading no further than that."""
    try:
        return any(record.log for record in recording.records())
    except CutShort:
        return False
