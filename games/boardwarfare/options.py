"""Board Warfare's own options (BW-121): those of the rules, of the screens, and of the map editor."""

from retro.rules.options import Option

DEFAULT_TURNS = 30

SKILL = Option(
    "skill", "How many units each side gets. Default: average.", ("average", "rookie", "good", "expert", "supreme")
)
SIGHT = Option(
    "sight", "Line of sight. Default: full. Two computers always play with it off.", ("full", "partial", "off")
)
SIGHT_RULE = Option(
    "sight_rule", "Terrain blocks sight, or each hex takes a share. Default: standard.", ("standard", "alternative")
)
ZOC = Option("zoc", "Zones of control. Default: loose.", ("loose", "full", "off"))
CLIMATE = Option("climate", "Default: temperate.", ("temperate", "cold", "tropic", "desert"))
SEASON = Option("season", "Default: all, one after another.", ("all", "spring", "summer", "fall", "winter"))
AIRCRAFT = Option("aircraft", "Play with the five types of aircraft.")
TURNS = Option(
    "turns", f"The turn after which the score decides. Default: {DEFAULT_TURNS}.", range(1, 1000), default=DEFAULT_TURNS
)
GUIDED = Option("guided", "Begin with the short first battle, which teaches the game step by step.", for_tables=False)

RULE_OPTIONS = (SKILL, SIGHT, SIGHT_RULE, ZOC, CLIMATE, SEASON, AIRCRAFT, TURNS)

SPEED = Option(
    "speed",
    "The pace of units and messages. Default: medium, or fast if no person plays.",
    ("medium", "fast", "instant", "slow"),
)
MONUMENTS = Option("monuments", "Show flags and monuments where units fought. Default: yes.", default=True)
GRID = Option("grid", "Show the hex grid. Default: yes.", default=True)
SILENT = Option("silent", "Start with the sound switched off.")
PASSWORDS = Option("passwords", "A new game of two people is played by mail.", for_tables=False)
NODEMO = Option("nodemo", "Leave out the intro.", for_tables=False)

SCREEN = Option(
    "screen", "With svga, 1024 x 768 in 256 colours. Default: vga, 640 x 480.", ("vga", "svga"), preselected="svga"
)
"""It is chosen at the launch, and holds for the whole run."""

SCREEN_OPTIONS = (SPEED, MONUMENTS, GRID, SILENT, PASSWORDS, NODEMO)

RANDOM = Option("random", "Start from the random map of this seed.", range(10**19))

EDITOR_OPTIONS = (RANDOM, SCREEN)
