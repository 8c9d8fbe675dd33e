"""Runs ops on DOSBox, by way of probe.asm. Needs `dosbox` 0.74 and `nasm`."""

import os
import struct
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from vga import Registers

OUT, IN, WRITE, READ, VIDEO, MOUSE = range(6)
TABLE = 0x1000
CONFIG = """
[dosbox]
machine=vgaonly
[cpu]
cycles=max
[mixer]
nosound=true
[midi]
mididevice=none
[autoexec]
mount c .
c:
probe
exit
"""


def _record(kind, ax=0, bx=0, cx=0, dx=0, data=""):
    table = bytes.fromhex(data)
    if table and not (kind == VIDEO and ax >> 8 in (0x11, 0x13)):
        dx = TABLE
    return struct.pack("<6H", kind, ax, bx, cx, dx, len(table)) + table


def _encode(op):
    match op:
        case ["mode", mode]:
            return _record(VIDEO, mode)
        case ["out", port, value]:
            return _record(OUT, value, dx=port)
        case ["in", port, _]:
            return _record(IN, dx=port)
        case ["write", offset, value]:
            return _record(WRITE, value, offset)
        case ["read", offset, _]:
            return _record(READ, bx=offset)
        case [name, given, _]:
            return _record({"int10": VIDEO, "int33": MOUSE}[name], **given)


def measure(ops):
    """The ops with their wanted values filled in, on a machine just switched on. `None` stays "any value"."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run(["nasm", "-o", folder / "PROBE.COM", Path(__file__).with_suffix(".asm")], check=True)
        (folder / "OPS.BIN").write_bytes(b"".join(map(_encode, ops)))
        (folder / "probe.conf").write_text(CONFIG)
        quiet = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "HOME": name}
        command = ["dosbox", "-conf", "probe.conf"]
        subprocess.run(command, cwd=folder, env=quiet, check=True, capture_output=True, timeout=120)
        answers = [Registers(*words) for words in struct.iter_unpack("<4H", (folder / "GOT.BIN").read_bytes())]
    filled = []
    for op, got in zip(ops, answers, strict=True):
        match op:
            case ["in" | "read" as name, where, want] if want is not None:
                filled.append([name, where, got.al])
            case ["int10" | "int33" as name, given, want]:
                filled.append([name, given, {register: getattr(got, register) for register in want}])
            case _:
                filled.append(op)
    return filled
