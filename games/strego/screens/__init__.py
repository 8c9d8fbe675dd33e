"""Strego's screens."""
