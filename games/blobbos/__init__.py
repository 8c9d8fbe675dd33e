"""Blobbos (Aggressive Game Designs, 1999): a program with no rules protocol and no winner."""
