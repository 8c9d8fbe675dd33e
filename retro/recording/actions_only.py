"""Records a game that was played with no machine, so that the file holds actions and no input or pictures."""

from collections.abc import Iterable
from pathlib import Path

from retro.recording.file import Writer
from retro.recording.schema import ActionTaken, DiskResult, FrameRecord, GameStarted, Header, Snapshot
from retro.rules.game import AnyGame


def write_actions(path: Path, header: Header, game: AnyGame, lines: Iterable[str], disk: Iterable[DiskResult]) -> None:
    """Apply the lines to a game that has just been set up from `disk`, and record that. Raise `BadFile` on failure.

    Frame 0 has the game's start, and each later frame has one turn.
    """
    players = header.launch.players
    writer = Writer(path, header, warn=lambda message: None)
    start = GameStarted(game.setup, game.state_hash(), game.to_save(players))
    writer.add(FrameRecord(0, log=[start], disk=list(disk)))
    turn = FrameRecord(1)
    for line in lines:
        seat, round_before = game.to_move, game.round
        game.apply(line)
        turn.log.append(ActionTaken(seat, line, game.state_hash(), by_person=False))
        if (game.to_move, game.round, game.result) != (seat, round_before, None):
            turn.log.append(Snapshot("turn", game.round, game.to_save(players)))
            writer.add(turn)
            turn = FrameRecord(turn.frame + 1)
    if turn.log:
        writer.add(turn)
    writer.end(turn.frame)
    if writer.failure:
        raise writer.failure
