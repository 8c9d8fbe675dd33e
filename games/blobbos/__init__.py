"""Blobbos (Aggressive Game Designs, 1999): a toy, with no rules protocol and no winner."""
