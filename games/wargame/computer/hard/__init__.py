"""The hard level's planners, which score every attack and purchase by weights that were tuned in simulated games."""
