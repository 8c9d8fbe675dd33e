"""The cases measured on DOSBox; tests/vectors/pc/README.md explains them, and dosbox/cases.py makes more."""

import json
import re
import zlib
from pathlib import Path

import numpy as np
import pytest

from mouse import Mouse
from retro.machine.inputs import KeyDown
from retro.machine.keyboard import Keyboard
from vga import Adapter

VECTORS = Path(__file__).parents[1] / "vectors" / "pc"
CASES = [case for file in sorted(VECTORS.glob("*.json")) for case in json.loads(file.read_text())]
MORE = json.loads((Path(__file__).parent / "dosbox" / "cases.json").read_text())


def named(cases):
    return pytest.mark.parametrize("case", cases, ids=[case["name"] for case in cases])


def test_every_case_is_here():
    assert len(CASES) == 222 + 504


@pytest.mark.rule("HW-2", "HW-3", "HW-4", "HW-5", "HW-6", "HW-7", "HW-8", "HW-9", "HW-20", "HW-21", "HW-22")
@pytest.mark.rule("HW-16", "HW-36", "HW-40", "HW-41", "HW-42", "HW-44")
@named(CASES)
def test_case(case):
    run(case)


@pytest.mark.rule("HW-12", "HW-13", "HW-14", "HW-15", "HW-25")
@named(MORE)
def test_further_case(case):
    run(case)


def narrow(value):
    """Every number as numpy's smallest type for it, where a careless sum wraps round."""
    match value:
        case int():
            return np.min_scalar_type(value).type(value)
        case list():
            return [narrow(item) for item in value]
        case dict():
            return {key: narrow(item) for key, item in value.items()}
    return value


@pytest.mark.filterwarnings("error")
def test_numpy_integers_will_do():
    for case in CASES[::5] + MORE:
        run(narrow(case))


def noise(count, seed):
    data = bytearray()
    for _ in range(count):
        seed = (25173 * seed + 13849) % 65536
        data.append(seed >> 8)
    return data


def run(case):
    adapter = Adapter()
    mouse, keyboard = Mouse(adapter), Keyboard(lambda: None)
    calls = {"int10": adapter.int10, "int33": mouse.int33, "int16": keyboard.int16}
    for op in case["ops"]:
        match op:
            case ["mode", mode]:
                adapter.set_mode(mode)
            case ["out", port, value]:
                adapter.out(port, value)
            case ["in", port, want]:
                assert want in (adapter.inp(port), None), op
            case ["write", offset, value]:
                adapter.write(offset, value)
            case ["bytes", offset, data]:
                for at, value in enumerate(bytes.fromhex(data), int(offset)):
                    adapter.write(at, value)
            case ["noise", offset, count, seed]:
                adapter.write_bytes(offset, noise(count, int(seed)))
            case ["screen", width, height, crc]:
                shown = adapter.scanout()
                assert (shown.shape, zlib.crc32(shown.tobytes())) == ((height, width), crc)
            case ["down", code]:
                keyboard.press(KeyDown(int(code)), 0, 70)
            case ["up", code]:
                keyboard.release(int(code))
            case ["keys", function, words]:
                assert list(iter(lambda ax=int(function) << 8: keyboard.int16(ax).ax, 0)) == words
            case ["button", button, down]:
                mouse.press(button, down)
            case ["read", offset, want]:
                assert want in (adapter.read(offset), None), op
            case ["scanout", x, y, rows]:
                x, y = int(x), int(y)
                shown = adapter.scanout()[y : y + len(rows), x : x + len(rows[0]) // 2]
                assert [row.tobytes().hex() for row in shown] == rows
            case [name, given, want]:
                got = calls[name](**{k: bytes.fromhex(v) if k == "data" else v for k, v in given.items()})
                numbers = {register: value for register, value in want.items() if register != "data"}
                assert {register: getattr(got, register) for register in numbers} == numbers, op
                assert re.match(want.get("data", ""), got.data.hex()), op
            case _:
                pytest.fail(f"unknown op {op}")
    for n, start in enumerate(case["expect"].get("planes", [])):
        assert adapter.plane(n).hex().startswith(start)
