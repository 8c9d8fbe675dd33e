"""A person's phase 3: units are offered one by one, and then he may change his mind (BW-128, BW-130)."""

from games.boardwarfare.art import look
from games.boardwarfare.rules import combat, orders
from games.boardwarfare.rules.actions import Action, Cancel, Done, Target
from games.boardwarfare.rules.state import Unit, View
from games.boardwarfare.screens.battle.commands import Look, Pick
from games.boardwarfare.screens.battle.display import Marks
from games.boardwarfare.screens.battle.phase import Phase


def ready(view: View) -> list[int]:
    return sorted({order.unit for order in orders.legal_by_verb(view)["target"] if isinstance(order, Target)})


def _odds(view: View, enemy: Unit, joining: Unit | None = None) -> int:
    return combat.odds(view, [u for u in view.army(view.seat) if u.target == enemy.hex or u is joining], enemy)


class Targeting(Phase):
    _waiting: list[int] | None = None
    """Those that this round has yet to offer."""
    _last: int | None = None
    """The unit whose odds stay on show."""

    async def ask(self, view: View) -> Action:
        able = ready(view)
        if self._waiting is None:
            self._waiting = able.copy()
        while True:
            if self.selected is None and self._waiting:
                self._offer(view, self.nearest(self._waiting))
            if unit := self.unit(view):
                if action := await self._aim(view, unit, able, self._waiting):
                    return action
            elif await self._wants_changes(view):
                self._waiting = able.copy()
            else:
                return Done()

    def _offer(self, view: View, hex_: int) -> None:
        """The cursor goes to its target, or else to the best odds."""
        self.selected, unit = hex_, view.by_hex()[hex_]
        best = max(combat.targets(view, unit), key=lambda enemy: (enemy.hex == unit.target, _odds(view, enemy, unit)))
        self.display.cursor = best.hex
        self.display.reveal(hex_)
        self.display.reveal(best.hex)

    async def _aim(self, view: View, unit: Unit, able: list[int], waiting: list[int]) -> Action | None:
        display, enemies = self.display, {enemy.hex: enemy for enemy in combat.targets(view, unit)}
        self._mark(view, unit, enemies.get(display.cursor) if display.cursor is not None else None)
        display.marks.ready, display.marks.rings = waiting, dict.fromkeys(enemies, look.WHITE)
        if unit.target is None:
            display.prompt = "Click a ringed enemy to attack it. A right click shows the odds."
            display.offer(("Pass (x)", "X"), ("Pass all (e)", "E"))
        else:
            display.marks.rings[unit.target] = look.RED
            display.prompt = "Keep this attack, cancel it, or click another ringed enemy."
            display.offer(("Keep (x)", "X"), ("Cancel", "C"), ("End (e)", "E"))
        command = await self.commands.next()
        display.news = ""
        action: Action | None = None
        match command:
            case Pick(hex_) if hex_ in able:
                self._offer(view, hex_)
                return None
            case Pick(hex_) if hex_ not in enemies:
                return Target(unit.hex, hex_)
            case Pick(hex_):
                action, self._last = Target(unit.hex, hex_), unit.hex
            case "C" if unit.target is not None:
                action = Cancel(unit.hex)
            case "E":
                waiting.clear()
            case "X" | "C" | "Space":
                pass
            case Look() | str():
                return None
        self.selected, self._waiting = None, [hex_ for hex_ in waiting if hex_ != unit.hex]
        return action

    async def _wants_changes(self, view: View) -> bool:
        display, last = self.display, None if self._last is None else view.unit_at(self._last)
        self._mark(view, last, view.unit_at(last.target) if last and last.target is not None else None)
        display.prompt = (
            "Change any attacks? No starts the combat." if display.marks.tags else "Nobody attacks. Change that?"
        )
        display.offer(("Yes", "Y"), ("No", "N"))
        while (command := await self.commands.next()) not in ("Y", "N"):
            pass
        return command == "Y"

    def _mark(self, view: View, unit: Unit | None, enemy: Unit | None) -> None:
        marks = self.display.marks = Marks(unit, enemy, combat.odds_text(_odds(view, enemy, unit)) if enemy else "")
        for own in view.army(view.seat):
            if own.target is not None and (aimed := view.unit_at(own.target)):
                marks.lines.append((own.hex, aimed.hex, look.YELLOW))
                marks.tags[aimed.hex] = combat.odds_text(_odds(view, aimed))
