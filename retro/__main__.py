"""Runs the `retro` command as `python -m retro`."""

from retro.entry.command import main

if __name__ == "__main__":
    main()
