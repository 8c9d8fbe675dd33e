"""Readers and writers of file formats, which turn bytes into plain data and back."""
