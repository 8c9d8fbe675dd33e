"""The fixed steps that must end each program, from any screen. A word in quotes is clicked if it is shown."""

from retro.machine import keys
from tests.monkey.hands import click, tap

_CONFIRM = ('"Discard"', '"Yes"', '"Leave"')
_USUAL = ('"Quit"', *_CONFIRM, "q", *_CONFIRM)
_OWN = {
    "boardwarfare": ("m", '"Discard"', '"Quit"', '"Quit"', '"Discard"'),
    "stratsys": ("q", *_CONFIRM),
    # Up goes round to Quit in the game's menu unless that ends with Undo, and one item on in the title's.
    "strego": ("g", "Up", "Enter", "y", "g", '"Quit"', "y"),
    "launcher": ("F10",),
}
_BACK = (("Esc",), ("Esc",) * 3, ('"Discard"', "Esc", '"Discard"'), ("Enter",), ("Esc", "Esc"))
_TRIES = 5


def steps(name, editor):
    quit_ = _USUAL if editor and name != "boardwarfare" else _OWN.get(name, _USUAL)
    return [step for back in _BACK * _TRIES for step in (*back, *quit_)]


def inputs(step, pc):
    if not step.startswith('"'):
        return tap(keys.code_of_name(step) or keys.code_of_character(step))
    # A pop-up's title may be the same word, so the last that was drawn.
    shown = [label for label in pc.screen.labels() if label.text.strip() == step.strip('"')]
    return click(*shown[-1].rect.centre) if shown else []
