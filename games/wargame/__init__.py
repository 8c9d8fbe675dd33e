"""WAR GAME 2.1, by Patrick Betremieux, for the Atari ST. docs/rules/wargame.md explains the WG numbers."""
