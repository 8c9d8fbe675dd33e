"""The rules of Board Warfare: plain data, and functions on it.

Start at `game.py`, which offers them through the shared protocol, and at `turn.py`, which applies each action. A
function named `why_no...` returns the reason for a refusal, or "" if there is none.
"""
