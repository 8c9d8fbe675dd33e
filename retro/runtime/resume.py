"""Takes the last game out of a recording, as a save to go on with."""

from collections.abc import Callable

from msgspec.structs import replace

from formats.errors import BadFile, CutShort
from retro.recording.checkpoint import Checkpoint, checkpoint_after
from retro.recording.file import Recording
from retro.recording.index import IndexedGame, RecordingIndex
from retro.rules.game import AnyGame, IllegalAction
from retro.rules.match import Match
from retro.rules.players import HUMAN
from retro.rules.saves import Save
from retro.runtime import catalogue
from retro.sdk.port import Port


def game_in(recording: Recording, warn: Callable[[str], None], turn: int | None = None) -> Save:
    """Return a recording's last game as it stood at the end, or as round `turn` began. Raise `BadFile` if none did."""
    port = catalogue.port_of_file(recording.header.launch.game, recording.name)
    rules = port.rules
    index = RecordingIndex(recording, rules)
    if not index.games:
        raise index.error or BadFile(recording.name, "", "no game had begun when this recording ended")
    if index.error:
        warn(f"{index.error}. The game goes on from its last whole action.")
    if turn is not None:
        checkpoint = _start_of_round(recording, rules, index.games[-1], turn)
        return _with_logs(checkpoint.save, checkpoint, port)
    checkpoint = index.games[-1].checkpoint
    game, unapplied, refusal = checkpoint.rebuild(rules, recording.name)
    if refusal:
        line = unapplied[0].line
        warn(f'{recording.name}: today\'s rules refuse "{line}" ({refusal}) The game goes on from before it.')
    return _with_logs(game.to_save(checkpoint.save.players), checkpoint, port)


def _with_logs(save: Save, checkpoint: Checkpoint, port: Port) -> Save:
    """Add the seats' logs to a save, by playing the game again from its start. A recording does not store them.

    They are left out if today's rules do not lead to the same state.
    """
    if port.reporter is None:
        return save
    start = checkpoint.start
    save = replace(save, setup=start.setup or start.save.setup)
    if HUMAN not in save.players:
        return save
    try:
        game = port.rules.restore(start.save, "")
        match = Match(game, [None] * game.seats, reporter=port.reporter)
        for action in checkpoint.all_actions:
            match.submit(action.seat, action.line)
    except (BadFile, IllegalAction):
        return save
    replayed = match.to_save()
    return replace(save, logs=replayed.logs) if replayed.state == save.state else save


def _start_of_round(recording: Recording, rules: type[AnyGame], game: IndexedGame, round_: int) -> Checkpoint:
    turn = next((turn for turn in game.turns if turn.round == round_), None)
    if turn is None:
        first = rules.restore(game.start.save, recording.name).round
        cause = f"its last game has rounds {first} to {game.turns[-1].round}, not {round_}"
        raise BadFile(recording.name, "", cause)
    checkpoint, _ = checkpoint_after(recording.intact_log(), turn.start.transitions)
    assert checkpoint is not None
    return checkpoint


def holds_a_game(recording: Recording) -> bool:
    """Tell whether a game begins in a recording, reading no further than that."""
    try:
        return any(record.log for record in recording.records())
    except CutShort:
        return False
