"""The menu that bare `retro` boots into: a program in text mode, after the DOS Shell."""
