"""Board Warfare 6.0, by Mike Cozart (1994-2007). docs/rules/boardwarfare.md explains the BW numbers."""
