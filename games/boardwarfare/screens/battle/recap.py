"""Watching the opponent's last turn again, as far as one's own units saw it (BW-147)."""

from games.boardwarfare.rules.state import TEAM_NAMES, View, enemy_of
from games.boardwarfare.screens.battle.animator import Animator, animated
from games.boardwarfare.screens.battle.commands import CommandReader
from games.boardwarfare.screens.battle.display import Display
from games.boardwarfare.screens.battle.overlays import Overlays
from games.boardwarfare.ui.context import Context
from retro.rules.turn_log import SeenAction

_MIN_STEP_FRAMES = 4
_FINAL_PAUSE_STEPS = 4


class RecapCommandReader(CommandReader):
    """A command reader with one more global key: r shows the recap during the player's own turn."""

    async def handle_global_key(self, key: str) -> bool:
        """Handle r or another global key, and return whether it was one."""
        view = self._display.view
        if key != "R" or view.seat != view.to_move:
            return await super().handle_global_key(key)
        if actions := _seen_actions(self._context, view.seat):
            await _show(self._context, self._display, actions)
        else:
            self._display.message = f"Your units saw nothing of {TEAM_NAMES[enemy_of(view.seat)]}'s last turn."
        return True


async def offer(context: Context, display: Display, seat: int) -> None:
    """Offer the recap to a person who takes over, if his units saw anything."""
    if actions := _seen_actions(context, seat):
        _recap_display(context, display, actions[0].before).draw()
        text = f"Watch what your units saw of {TEAM_NAMES[enemy_of(seat)]}'s turn? The r key shows it at any time."
        if await context.popups.choose("Meanwhile", text, [("Watch", "W"), ("Skip", "S")]) == 0:
            await _show(context, display, actions)


def _seen_actions(context: Context, seat: int) -> list[SeenAction]:
    return [action for action in context.session.last_turn(seat) if animated(action.events)]


def _recap_display(context: Context, game_display: Display, view: View) -> Display:
    """Make a display for the recap, so that the game's is left as it was."""
    display = Display(context, view)
    display.scroll(game_display.left, game_display.top)
    display.headline = f"{TEAM_NAMES[view.to_move]}'s turn {view.round} again, as your units saw it."
    return display


async def _show(context: Context, game_display: Display, actions: list[SeenAction]) -> None:
    display = _recap_display(context, game_display, actions[0].before)
    display.prompt = "Space stops it."
    display.set_buttons(("Stop", "Space"))
    animator = Animator(context, display, CommandReader(context, display), _MIN_STEP_FRAMES)
    for action in actions:
        display.view = action.before
        display.phase = action.before.phase
        await animator.play(animated(action.events), action.after)
        display.view = action.after
        display.overlays = Overlays()
        if animator.pace.hurried:
            break
    await animator.pause(_FINAL_PAUSE_STEPS)
    context.controls.guard()
