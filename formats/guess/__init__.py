"""Guesses the layout of a grid or a tile sheet in a file of unknown format. docs/guessing.md gives the method."""
