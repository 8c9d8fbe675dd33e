import json
import subprocess
import sys

import msgspec
import pytest

from retro.dos import BasicRandom, CRandom, PascalRandom
from tests.support import ROOT

CASES = json.loads((ROOT / "tests" / "vectors" / "dos" / "random.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['call']}-{case['seed']}")
def test_borlands_sequences(case):
    limit = [case["n"]] if "n" in case else []
    if case["call"].startswith("R"):
        dice = PascalRandom(case["seed"])
    else:
        dice = CRandom() if case["seed"] is None else CRandom(case["seed"])
    draw = dice.rand if case["call"] == "rand()" else dice.random
    assert [draw(*limit) for _ in case["values"]] == case["values"]
    if "seed_after" in case:
        assert dice.seed == case["seed_after"]


def test_srand_takes_16_bits():
    dice = CRandom()
    dice.srand(0x10000 + 26694)
    assert dice.rand() == 3702


def test_qbasics_first_numbers():
    dice = BasicRandom()
    assert [round(dice.rnd(number), 7) for number in (1, 1, 0, 1)] == [0.7055475, 0.533424, 0.533424, 0.5795186]
    assert round(dice.rnd(-1), 6) == 0.224007


def test_randomize_keeps_the_lowest_byte():
    dice = BasicRandom(0x123456)
    dice.randomize(1)  # As a double it begins 3FF0 0000.
    assert dice.seed == 0x3FF056


@pytest.mark.parametrize(("kind", "call"), [(PascalRandom, "random"), (CRandom, "rand"), (BasicRandom, "rnd")])
def test_a_stored_generator_goes_on_alike(kind, call):
    dice = kind(2**64 - 5)
    getattr(dice, call)()
    copy = msgspec.msgpack.decode(msgspec.msgpack.encode(dice), type=kind)
    assert getattr(copy, call)() == getattr(dice, call)()


def test_importing_them_loads_no_machine():
    code = "import sys; from retro.dos import CRandom; assert not {'numpy', 'vga', 'msgspec'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
