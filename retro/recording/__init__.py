"""The recording file: its schema, reading and writing it, and an index of its games and turns."""
