"""Watching the opponent's last turn again, as far as one's own units saw it (BW-147)."""

from collections.abc import Iterable

from games.boardwarfare.rules.events import Event, PhaseBegan, TurnEnded, What
from games.boardwarfare.rules.state import TEAM_NAMES, View, enemy_of
from games.boardwarfare.screens.battle.animator import Animator
from games.boardwarfare.screens.battle.commands import Commands
from games.boardwarfare.screens.battle.display import Display, Marks
from games.boardwarfare.ui.context import Context
from retro.rules.turn_log import SeenAction

KEY = "R"
_LEAST_BEAT = 4


def happenings(events: Iterable[Event]) -> list[What]:
    return [event.what for event in events if not isinstance(event.what, PhaseBegan | TurnEnded)]


class CommandsWithRecap(Commands):
    """The controls of a game in play. The recap has a display of its own, so the phase's is left as it was."""

    async def common(self, key: str) -> bool:
        view = self._display.view
        if key != KEY or view.seat != view.to_move:
            return await super().common(key)
        if sights := _sights(self._context, view.seat):
            await _show(self._context, self._display, sights)
        else:
            self._display.news = f"Your units saw nothing of {TEAM_NAMES[enemy_of(view.seat)]}'s last turn."
        return True


async def offer(context: Context, display: Display, seat: int) -> None:
    """As a person takes over, if there is anything to see."""
    if sights := _sights(context, seat):
        _stage(context, display, sights[0].before).draw()
        text = f"Watch what your units saw of {TEAM_NAMES[enemy_of(seat)]}'s turn? The r key shows it at any time."
        if await context.popups.choose("Meanwhile", text, [("Watch", "W"), ("Skip", "S")]) == 0:
            await _show(context, display, sights)


def _sights(context: Context, seat: int) -> list[SeenAction]:
    trail = context.session.trail
    return [sight for sight in trail.seen_by(seat) if happenings(sight.events)] if trail else []


def _stage(context: Context, display: Display, view: View) -> Display:
    stage = Display(context, view)
    stage.scroll(display.left, display.top)
    stage.headline = f"{TEAM_NAMES[view.to_move]}'s turn {view.round} again, as your units saw it."
    return stage


async def _show(context: Context, display: Display, sights: list[SeenAction]) -> None:
    stage = _stage(context, display, sights[0].before)
    stage.prompt = "Space stops it."
    stage.offer(("Stop", "Space"))
    animator = Animator(context, stage, Commands(context, stage), _LEAST_BEAT)
    for sight in sights:
        stage.view, stage.phase = sight.before, sight.before.phase
        await animator.play(happenings(sight.events), sight.after)
        stage.view, stage.marks = sight.after, Marks()
        if animator.hurried:
            break
    await animator.pause(_LEAST_BEAT)
    context.controls.flush()
