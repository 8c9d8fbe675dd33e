"""The entry point of the `retro` command."""

import sys

from . import clashes


def main() -> None:
    """Run the command line, or exit with status 2 if one of our packages is hidden or overwritten."""
    try:
        clashes.check()
    except ImportError as clash:
        print(f"retro: {clash}", file=sys.stderr)
        sys.exit(2)
    from retro.cli.main import main as run_command_line

    run_command_line()
