"""The `retro` command, with a module for each of its commands. One is imported only when it is to run."""
