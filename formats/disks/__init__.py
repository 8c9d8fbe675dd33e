"""Floppy images and archives, each read as a `Volume` of files."""
