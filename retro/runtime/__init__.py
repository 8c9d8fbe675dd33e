"""Runs a program on a PC: live, by a person or a script, with the user's drives and home folder."""
