"""Readers and writers of file formats, which turn bytes into plain data and back."""

# Part of retro-wargames. By these words retro/entry/clashes.py tells this file from another package's.
