"""What one battle is likely to bring, by a rule of thumb in whole numbers."""

from collections.abc import Sequence

from games.wargame.rules.state import STATS, Unit

_Side = Sequence[Unit]


def strength(units: _Side) -> int:
    """Return the units' total strength."""
    return sum([unit.strength for unit in units])


def attack_odds(attackers: _Side, defenders: _Side) -> int:
    """Return the attackers' likely hits in per cent of the defenders' strength. From 100, the zone should fall."""
    return _odds(attackers, _attack(attackers), defenders, _defence(defenders))


def defence_odds(attackers: _Side, defenders: _Side) -> int:
    """Return the defenders' likely hits in per cent of the attackers' strength."""
    return _odds(defenders, _defence(defenders), attackers, _attack(attackers))


def good_trade(attackers: _Side, defenders: _Side) -> bool:
    """Return whether the attackers should outlast the battle, and deal more hits than they suffer."""
    dealt = min(100, attack_odds(attackers, defenders)) * strength(defenders)
    suffered = defence_odds(attackers, defenders)
    return suffered < 100 and dealt > suffered * strength(attackers)


def _attack(units: _Side) -> int:
    return sum([STATS[unit.kind].attack for unit in units])


def _defence(units: _Side) -> int:
    return sum([STATS[unit.kind].defence for unit in units])


def _odds(side: _Side, shots: int, enemies: _Side, enemy_shots: int) -> int:
    """Return one side's likely hits in per cent of its enemies' strength.

    No shot misses, so all that is unsure is how many shots are lost with the units that fall.
    """
    if not side:
        return 0
    needed = max(1, strength(enemies))
    own = strength(side)
    # Every unit is as likely to fire next, so the larger side fires faster.
    suffered = min(100 * enemy_shots, 100 * min(needed, shots) * len(enemies) // len(side))
    harmless = 100 * (min([unit.strength for unit in side]) - 1)
    lost = shots * max(0, suffered - harmless) // (2 * own)
    return max(0, min(100 * shots - lost, 100 * shots * 100 * own // max(1, suffered))) // needed
