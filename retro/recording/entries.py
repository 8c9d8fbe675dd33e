"""Makes the log entries for what happens in a match."""

from retro.recording.schema import ActionTaken, ActionUndone, GameStarted, Snapshot
from retro.rules.match import LoggedAction, Match


def game_started(match: Match) -> GameStarted:
    """Return the entry for a game that begins, or goes on."""
    game = match.game
    save = game.to_save(match.names)
    if match.reports and (game.origin or match.log):
        # Resuming carries the logs on from here, so snapshots need not repeat them.
        save = match.reports.added_to(save)
    return GameStarted(game.setup, game.state_hash(), save)


def action_taken(match: Match, logged: LoggedAction) -> ActionTaken:
    """Return the entry for the action that the match has just applied."""
    return ActionTaken(logged.seat, str(logged.action), match.game.state_hash(), logged.seat in match.people)


def action_undone(match: Match, logged: LoggedAction) -> ActionUndone:
    """Return the entry for the action that the match has just taken back."""
    return ActionUndone(logged.seat, match.game.state_hash())


def turn_begun(match: Match) -> Snapshot:
    """Return the entry with the state in which the last action's end of a turn has left the game."""
    return Snapshot("turn", match.game.round, match.game.to_save(match.names))
