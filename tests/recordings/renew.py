"""Makes each recording here anew from the script beside it, and the bundled demo. Run by `make recordings`.

A script's first line is a comment with its command: `retro play` or `retro edit`. Files are named from the
project's root.
"""

import os
import sys
import tempfile
from pathlib import Path

from games.stratsys.port import PORT
from retro.cli.main import run
from retro.cli.replaying import DEMO


def record(arguments, rec):
    with tempfile.TemporaryDirectory() as os.environ["RETRO_HOME"]:
        return run([*arguments, "--headless", "--record", str(rec)])


if __name__ == "__main__":
    statuses = [record(["play", "stratsys", "--players", "computer,computer", "--seed", "4"], PORT.data / DEMO)]
    for script in sorted(Path(__file__).parent.glob("*.txt")):
        arguments = script.read_text("utf-8").splitlines()[0].removeprefix("# retro ").split()
        statuses.append(record([*arguments, "--script", str(script)], script.with_suffix(".rec")))
    sys.exit(max(statuses))
