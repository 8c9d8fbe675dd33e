"""Makes CD images with genisoimage, and raw ones from those."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

SYNC = b"\0" + b"\xff" * 10 + b"\0"


def iso(files, *flags):
    if not shutil.which("genisoimage"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("genisoimage is not installed")
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(content)
        command = ["genisoimage", "-quiet", "-no-pad", *flags, folder]
        return subprocess.run(command, check=True, capture_output=True).stdout


def raw(image, mode=1, after=b""):
    """Return sectors of 2,352 bytes, with a filler where the error correction belongs."""
    header = SYNC + b"\0\2\0" + bytes([mode]) + (b"\0\0\x08\0" * 2 if mode == 2 else b"")
    sectors = (header + image[at : at + 2048] for at in range(0, len(image), 2048))
    return b"".join(sector.ljust(2352, b"\xec") + after for sector in sectors)
