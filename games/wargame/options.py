"""WAR GAME's own options. The title screen asks about each, starting from what was given."""

from retro.rules.options import Option

USUAL_TURNS = 30
BY_ZONES, BY_FORCES = "zones", "forces"
DEALT, CHOSEN = "random", "choose"

TURNS = Option("turns", f"How many turns the game lasts. Unasked: {USUAL_TURNS}.", range(1, 1000))
VICTORY = Option("victory", "Which ranking decides: zones (unasked), or units plus credits.", (BY_ZONES, BY_FORCES))
DEAL = Option("deal", "Deal the zones at random (unasked), or choose them in the Zone Distributor.", (DEALT, CHOSEN))
