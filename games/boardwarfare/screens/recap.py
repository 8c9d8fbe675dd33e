"""Watching the opponent's last turn again, as far as one's own units saw it (BW-147)."""

from collections.abc import Iterable

from games.boardwarfare.rules.events import Event, PhaseBegan, TurnEnded, What
from games.boardwarfare.rules.state import TEAM_NAMES, View, enemy_of
from games.boardwarfare.screens.commands import Commands
from games.boardwarfare.screens.display import Display, Marks
from games.boardwarfare.screens.kit import Kit
from games.boardwarfare.screens.theatre import Theatre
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
        if sights := _sights(self._kit, view.seat):
            await _show(self._kit, self._display, sights)
        else:
            self._display.news = f"Your units saw nothing of {TEAM_NAMES[enemy_of(view.seat)]}'s last turn."
        return True


async def offer(kit: Kit, display: Display, seat: int) -> None:
    """As a person takes over, if there is anything to see."""
    if sights := _sights(kit, seat):
        _stage(kit, display, sights[0].before).draw()
        text = f"Watch what your units saw of {TEAM_NAMES[enemy_of(seat)]}'s turn? The r key shows it at any time."
        if await kit.popups.choose("Meanwhile", text, [("Watch", "W"), ("Skip", "S")]) == 0:
            await _show(kit, display, sights)


def _sights(kit: Kit, seat: int) -> list[SeenAction]:
    trail = kit.session.trail
    return [sight for sight in trail.seen_by(seat) if happenings(sight.events)] if trail else []


def _stage(kit: Kit, display: Display, view: View) -> Display:
    stage = Display(kit, view)
    stage.scroll(display.left, display.top)
    stage.headline = f"{TEAM_NAMES[view.to_move]}'s turn {view.round} again, as your units saw it."
    return stage


async def _show(kit: Kit, display: Display, sights: list[SeenAction]) -> None:
    stage = _stage(kit, display, sights[0].before)
    stage.prompt = "Space stops it."
    stage.offer(("Stop", "Space"))
    theatre = Theatre(kit, stage, Commands(kit, stage), _LEAST_BEAT)
    for sight in sights:
        stage.view, stage.phase = sight.before, sight.before.phase
        await theatre.play(happenings(sight.events), sight.after)
        stage.view, stage.marks = sight.after, Marks()
        if theatre.hurried:
            break
    await theatre.pause(_LEAST_BEAT)
    kit.controls.flush()
