"""The cases measured on DOSBox; tests/vectors/pc/README.md explains them."""

import json
from pathlib import Path

import pytest

from mouse import Mouse
from vga import Adapter

VECTORS = Path(__file__).parents[1] / "vectors" / "pc"
CASES = [case for file in sorted(VECTORS.glob("*.json")) for case in json.loads(file.read_text())]


def test_every_case_is_here():
    assert len(CASES) == 222


@pytest.mark.rule("HW-2", "HW-3", "HW-4", "HW-5", "HW-6", "HW-7", "HW-8", "HW-9", "HW-20", "HW-21", "HW-22")
@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(case):
    adapter = Adapter()
    calls = {"int10": adapter.int10, "int33": Mouse(adapter).int33}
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
                for at, value in enumerate(bytes.fromhex(data), offset):
                    adapter.write(at, value)
            case ["read", offset, want]:
                assert want in (adapter.read(offset), None), op
            case ["scanout", x, y, rows]:
                shown = adapter.scanout()[y : y + len(rows), x : x + len(rows[0]) // 2]
                assert [row.tobytes().hex() for row in shown] == rows
            case [name, given, want]:
                got = calls[name](**{k: bytes.fromhex(v) if k == "data" else v for k, v in given.items()})
                assert {register: getattr(got, register) for register in want} == want, op
            case _:
                pytest.fail(f"unknown op {op}")
    for n, start in enumerate(case["expect"].get("planes", [])):
        assert adapter.plane(n).hex().startswith(start)
