"""WAR GAME's own options. The title screen asks about each, starting from what was given."""

from retro.rules.options import Option

DEFAULT_TURNS = 30
BY_ZONES, BY_FORCES = "zones", "forces"
RANDOM_DEAL, CHOSEN_DEAL = "random", "choose"

TURNS = Option(
    "turns", f"How many turns the game lasts. Default: {DEFAULT_TURNS}.", range(1, 1000), default=DEFAULT_TURNS
)
VICTORY = Option("victory", "Which ranking decides: zones (default), or units plus credits.", (BY_ZONES, BY_FORCES))
DEAL = Option(
    "deal", "Deal the zones at random (default), or choose them in the Zone Distributor.", (RANDOM_DEAL, CHOSEN_DEAL)
)
