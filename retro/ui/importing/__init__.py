"""Makes a game's map from a grid in a file of unknown format, for the editors (docs/guessing.md)."""
