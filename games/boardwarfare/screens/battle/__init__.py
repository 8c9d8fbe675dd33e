"""The screens of a game in play: the purchase, the phases on the map, the animations and the end."""
