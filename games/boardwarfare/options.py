"""Board Warfare's own options (BW-121). The first value of each is the one that holds unasked."""

from retro.rules.options import Option

USUAL_TURNS = 30

SKILL = Option(
    "skill", "How many units each side gets. Unasked: average.", ("average", "rookie", "good", "expert", "supreme")
)
SIGHT = Option(
    "sight", "Line of sight. Unasked: full. Two computers always play with it off.", ("full", "partial", "off")
)
SIGHT_RULE = Option(
    "sight_rule", "Terrain blocks sight (unasked), or each hex takes a share.", ("standard", "alternative")
)
ZOC = Option("zoc", "Zones of control. Unasked: loose.", ("loose", "full", "off"))
CLIMATE = Option("climate", "Unasked: temperate.", ("temperate", "cold", "tropic", "desert"))
SEASON = Option("season", "Unasked: all, one after another.", ("all", "spring", "summer", "fall", "winter"))
AIRCRAFT = Option("aircraft", "Play with the five types of aircraft.")
TURNS = Option("turns", f"The turn after which the score decides. Unasked: {USUAL_TURNS}.", range(1, 1000))

RULE_OPTIONS = (SKILL, SIGHT, SIGHT_RULE, ZOC, CLIMATE, SEASON, AIRCRAFT, TURNS)

SPEED = Option(
    "speed",
    "The pace of units and messages. Unasked: medium, or fast if no person plays.",
    ("medium", "fast", "instant", "slow"),
)
MONUMENTS = Option("monuments", "Show flags and monuments where units fought. Unasked: yes.")
GRID = Option("grid", "Show the hex grid. Unasked: yes.")
SILENT = Option("silent", "Start with the sound switched off.")
PASSWORDS = Option("passwords", "A new game of two people is played by mail.")
NODEMO = Option("nodemo", "Leave out the intro.")

SCREEN_OPTIONS = (SPEED, MONUMENTS, GRID, SILENT, PASSWORDS, NODEMO)
