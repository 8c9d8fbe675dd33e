"""StratSys's own options. All are off unless given."""

from retro.rules.options import Option

UNREGISTERED = Option("unregistered", "Play as an unregistered copy: no saving, no chart in play, blinking lights.")
ALL_COLOURS = Option("all_colours", "Let a scenario's code 11 change all 16 colours, which a real VGA did not.")
SILENT = Option("silent", "Start with the sound switched off.")
