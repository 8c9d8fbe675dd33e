"""Runs the `retro` command as `python -m retro`."""

from retro.cli.main import main

if __name__ == "__main__":
    main()
