"""A person's phase 3: choosing whom each unit attacks (BW-128, BW-130)."""

from collections.abc import Sequence

from games.boardwarfare.art import theme
from games.boardwarfare.rules import combat, play
from games.boardwarfare.rules.actions import Action, Cancel, Done, Target
from games.boardwarfare.rules.state import Unit, View
from games.boardwarfare.screens.battle import forecast
from games.boardwarfare.screens.battle.commands import Look, Pick
from games.boardwarfare.screens.battle.overlays import Overlays
from games.boardwarfare.screens.battle.phase import MapPhase

HEADLINE = "Phase 3: choose whom each unit attacks."
_ASSIGN = "Assign all (a)", "A"


def ready_units(view: View) -> list[int]:
    """Return the hexes of the player's units that have an enemy to attack."""
    return sorted({order.unit for order in play.legal_by_verb(view)["target"] if isinstance(order, Target)})


def _odds(view: View, enemy: Unit, joining: Unit | None = None) -> int:
    """Return the odds of all attacks that are ordered on an enemy, with one more unit joining in."""
    return combat.odds(view, forecast.attackers_of(view, enemy, joining), enemy)


class TargetingPhase(MapPhase):
    """Asks for attacks: it offers the units one by one, and then another round for changes."""

    _waiting: list[int] | None = None
    """The hexes of the units that this round has yet to offer."""
    _last_attacker: int | None = None
    """The hex of the unit whose odds stay on show at the end of a round."""
    _planned: Sequence[Target] = ()
    """The attacks that were assigned all at once, and have yet to be given."""

    async def ask(self, view: View) -> Action:
        """Return the player's next attack or cancellation, or the end of the phase."""
        if self._planned:
            return self._next_planned()
        ready = ready_units(view)
        if self._waiting is None:
            self._waiting = ready.copy()
        while True:
            if self.selected is None and self._waiting:
                self._offer(view, self.nearest(self._waiting))
            if unit := self.selected_unit(view):
                if action := await self._ask_target(view, unit, ready, self._waiting):
                    return action
            elif await self._wants_changes(view):
                self._waiting = ready.copy()
            else:
                return Done()

    def _next_planned(self) -> Target:
        attack, *self._planned = self._planned
        return attack

    def _offer(self, view: View, hex_: int) -> None:
        """Select a unit, and put the cursor on its target, or else on the enemy with the best odds."""
        self.selected = hex_
        unit = view.by_hex()[hex_]
        best = max(combat.targets(view, unit), key=lambda enemy: (enemy.hex == unit.target, _odds(view, enemy, unit)))
        self.display.cursor = best.hex
        self.display.reveal(hex_)
        self.display.reveal(best.hex)

    async def _ask_target(self, view: View, unit: Unit, ready: list[int], waiting: list[int]) -> Action | None:
        """Handle one command for the unit on offer, and return the action that it gives, if any."""
        display = self.display
        enemies = {enemy.hex: enemy for enemy in combat.targets(view, unit)}

        def show_odds(hex_: int | None) -> None:
            aim = hex_ if hex_ in enemies else display.cursor
            self._set_overlays(view, unit, None if aim is None else enemies.get(aim))
            display.overlays.ready = waiting
            display.overlays.rings = {at: theme.RED if at == unit.target else theme.WHITE for at in enemies}

        show_odds(None)
        if unit.target is None:
            display.prompt = "Click a ringed enemy to attack it. "
            display.prompt += "a assigns all at the best odds." if self.has_aids else "A right click shows the odds."
            self.set_buttons([("Pass (x)", "X"), ("Pass all (e)", "E")], [_ASSIGN])
        else:
            display.prompt = "Keep this attack, cancel it, or click another ringed enemy."
            self.set_buttons([("Keep (x)", "X"), ("Cancel", "C"), ("End (e)", "E")], [])
        command = await self.commands.next(show_odds)
        display.message = ""
        action: Action | None = None
        match command:
            case Pick(hex_) if hex_ in ready:
                self._offer(view, hex_)
                return None
            case Pick(hex_) if hex_ not in enemies:
                # The rules will refuse it and say why, so the unit stays on offer.
                return Target(unit.hex, hex_)
            case Pick(hex_):
                action = Target(unit.hex, hex_)
                self._last_attacker = unit.hex
            case "C" if unit.target is not None:
                action = Cancel(unit.hex)
            case "A" if self.has_aids:
                waiting.clear()
                self._planned = forecast.plan_attacks(view)
                self._last_attacker = None
                if self._planned:
                    action = self._next_planned()
                else:
                    display.message = "No further attack would take more than it costs."
            case "E":
                waiting.clear()
            case "X" | "C" | "Space":
                pass
            case Look() | str():
                return None
        self.selected = None
        self._waiting = [hex_ for hex_ in waiting if hex_ != unit.hex]
        return action

    async def _wants_changes(self, view: View) -> bool:
        """Ask whether the units are to be offered once more."""
        display = self.display
        attacker = None if self._last_attacker is None else view.unit_at(self._last_attacker)
        enemy = view.unit_at(attacker.target) if attacker and attacker.target is not None else None

        def show_battle(hex_: int | None) -> None:
            if hex_ is not None and hex_ in display.overlays.tags:
                self._set_overlays(view, None, view.unit_at(hex_))
            else:
                self._set_overlays(view, attacker, enemy)

        show_battle(None)
        if display.overlays.tags:
            display.prompt = "Change any attacks? No starts the combat."
        else:
            display.prompt = "Nobody attacks. Change that?"
        return await self.commands.yes_or_no("Yes", "No", show_battle)

    def _set_overlays(self, view: View, unit: Unit | None, enemy: Unit | None) -> None:
        """Show a unit's odds against an enemy, and a line and the odds for each attack that is ordered."""
        overlays = self.display.overlays = Overlays(unit, enemy)
        for attacker in view.army(view.seat):
            if attacker.target is not None and (target := view.unit_at(attacker.target)):
                overlays.lines.append((attacker.hex, target.hex, theme.YELLOW))
                overlays.tags[target.hex] = combat.odds_text(_odds(view, target))
        if enemy:
            attackers = forecast.attackers_of(view, enemy, unit)
            overlays.odds = combat.odds_text(combat.odds(view, attackers, enemy))
            overlays.losses = forecast.battle_lines(view, attackers, enemy)
            self.display.headline = forecast.battle_text(view, attackers, enemy)
        else:
            self.display.headline = forecast.all_battles_text(view) or HEADLINE
