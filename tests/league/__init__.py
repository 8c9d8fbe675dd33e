"""Simple strategies that the computer's levels are measured against. `python -m tests.league --help` tells how."""
