"""The hard level, which rates every square for each type of unit, and takes the order that gains most for its MP."""
