"""The inspector: a portrait, and the genome by its fields (BL-8)."""

from typing import NamedTuple

from formats.blobbos import Traits
from games.blobbos import genome, voice
from games.blobbos.genome import Gene
from games.blobbos.screens import colours, figure
from games.blobbos.screens.colours import FACE, GOLD, GRASS, INK, PAPER, PLUM, RED, SHADE, SKY, STYLE, WHITE
from mouse import LEFT
from retro.machine.keyboard import Key
from retro.sdk.session import Session
from retro.ui import widgets
from retro.ui.controls import Click, Control, Hover, Scroll, is_key
from retro.ui.popups import Popups
from vga import FONT_8X8, Rect

_SIZE = 560, 316
_CHOICES = (("OK", "Enter"), ("Say", "S"), ("Set free", "F"), ("Cancel", "Esc"))
_STEPS = {"Left": -1, "Right": 1, "PageDown": -16, "PageUp": 16}
_ROWS = (
    *zip(("Body red", "green", "blue"), zip(genome.BODY), strict=True),
    ("Pattern", (genome.PATTERN,)),
    *zip(("Pattern red", "green", "blue"), zip(genome.PATTERN_COLOUR), strict=True),
    *zip(("Word 1", "Word 2", "Word 3"), genome.WORDS, strict=True),
    ("Pitch", (genome.PITCH,)),
)
_ROW, _LABELS, _FIELDS, _SLIDER = 23, 280, 292, 228


class Field(NamedTuple):
    gene: Gene
    rect: Rect
    names: tuple[str, ...]
    """Of its values. A field without them is a slider."""


class Inspector:
    def __init__(self, session: Session, popups: Popups, genes: bytes) -> None:
        self._pc = session.pc
        self._controls = session.controls
        self._popups = popups
        self._genes = genes
        self._fields: list[Field] = []
        self._at = 0
        self._typed = 0
        self._dragging = False

    async def run(self) -> bytes | None:
        """The genome as it is to be, or None if the blobbo is to be set free."""
        before = self._genes
        with self._popups.window("Inspector", *_SIZE, _CHOICES) as (room, (ok, say, free, cancel)):
            self._lay_out(room)
            drawn = None
            while True:
                if drawn != (drawn := (self._genes, self._at)):
                    self._draw(room)
                control = await self._controls.next()
                button = widgets.chosen((ok, say, free, cancel), control)
                if button in (ok, cancel):
                    return self._genes if button is ok else before
                if button is say or is_key(control, "Space"):
                    traits = Traits.of(self._genes)
                    self._pc.speaker.play_sample(voice.speech(traits.words, traits.pitch))
                elif button is not free:
                    self._edit(control)
                elif await self._popups.confirm("Set free", "It will leave this world for good. Let it go?"):
                    return None

    def _lay_out(self, room: Rect) -> None:
        for row, (label, genes) in enumerate(_ROWS):
            left, top = room.left + _FIELDS, room.top + row * _ROW
            widgets.right_text(self._pc.screen, room.left + _LABELS, top + 2, label, INK)
            for n, gene in enumerate(genes):
                names = voice.SYLLABLES if len(genes) > 1 else figure.PATTERN_NAMES if gene == genome.PATTERN else ()
                width = 42 if len(genes) > 1 else 88 if names else _SLIDER
                self._fields.append(Field(gene, Rect.sized(left + 46 * n, top, width, 20), names))
        hint = "Click or drag. Up, Down: field. Left, Right or digits: value."
        widgets.centre_text(self._pc.screen, room._replace(top=room.bottom - 18), hint, PLUM)

    def _edit(self, control: Control) -> None:
        field = self._fields[self._at]
        if isinstance(control, Hover):
            if self._dragging and self._pc.mouse.buttons:
                self._slide(field, control.x)
            return
        typed, self._typed, self._dragging = self._typed, 0, False
        if isinstance(control, Click):
            for n, field in enumerate(self._fields):
                if field.rect.holds(control.x, control.y):
                    self._at, self._dragging = n, not field.names
                    if field.names:
                        self._step(field, 1 if control.button == LEFT else -1)
                    else:
                        self._slide(field, control.x)
        elif isinstance(control, Scroll):
            self._step(field, -control.down)
        elif is_key(control, "Up", "Down", "Tab"):
            self._at = (self._at + (-1 if is_key(control, "Up") else 1)) % len(self._fields)
        elif isinstance(control, Key) and control.name in _STEPS:
            self._step(field, _STEPS[control.name])
        elif isinstance(control, Key) and control.character.isascii() and control.character.isdigit():
            digit = int(control.character)
            self._typed = typed * 10 + digit if typed * 10 + digit < field.gene.values else digit
            self._set(field, self._typed)

    def _slide(self, field: Field, x: int) -> None:
        self._set(field, ((x - field.rect.left - 4) * (field.gene.values - 1) + _SLIDER // 2) // (_SLIDER - 9))

    def _step(self, field: Field, by: int) -> None:
        value = field.gene.read(self._genes) + by
        self._set(field, value % field.gene.values if field.names else value)

    def _set(self, field: Field, value: int) -> None:
        gene = field.gene
        self._genes = gene.written(self._genes, max(0, min(gene.values - 1, value)))
        traits = Traits.of(self._genes)
        if gene == genome.PITCH:
            self._pc.speaker.play_sample(voice.speech(traits.words[-1:], traits.pitch))
        elif field.names is voice.SYLLABLES:
            self._pc.speaker.play_sample(voice.speech([(gene.read(self._genes),)], traits.pitch))

    def _draw(self, room: Rect) -> None:
        screen = self._pc.screen
        self._draw_portrait(Rect.sized(room.left, room.top, 180, 180))
        for n, field in enumerate(self._fields):
            self._draw_field(field, n == self._at)
        gene, left, top = self._fields[self._at].gene, room.left + 20, room.top + 266
        screen.bar(Rect.sized(room.left, top - 4, room.width, 24), FACE)
        screen.bar(Rect.sized(left + 24 * gene.at - 3, top - 2, 24 * gene.size - 2, 20), GOLD)
        screen.text(left, top, self._genes.hex(" "), INK)

    def _draw_portrait(self, frame: Rect) -> None:
        screen, traits = self._pc.screen, Traits.of(self._genes)
        table = colours.dress(self._pc.adapter.dac, traits, colours.PORTRAIT)
        sprite = figure.blobbo(figure.Look(traits.pattern, 48), table)
        screen.bar(frame, SKY[6])
        screen.bar(frame._replace(top=frame.bottom - 50), GRASS[7])
        screen.fill_ellipse(frame.centre[0], frame.bottom - 24, 76, 12, GRASS[3])
        screen.rectangle(frame, INK)
        place = Rect.sized(frame.centre[0] - sprite.width // 2, frame.bottom - 146, sprite.width, sprite.height)
        screen.pixels[place.slices][sprite.ink] = sprite.pixels[sprite.ink]
        below = Rect.sized(frame.left, frame.bottom + 6, frame.width, 70)
        screen.bar(below, PAPER)
        name = voice.spelt(traits.words[-1]).capitalize()
        screen.text(below.centre[0] - 8 * len(name), below.top, name, PLUM, scale=2)
        for n, word in enumerate(traits.words):
            line = Rect.sized(below.left, below.top + 36 + 11 * n, below.width, 8)
            widgets.centre_text(screen, line, voice.spelt(word), INK, FONT_8X8)

    def _draw_field(self, field: Field, marked: bool) -> None:
        screen, rect, value = self._pc.screen, field.rect, field.gene.read(self._genes)
        screen.bar(rect, GOLD if marked else WHITE)
        screen.rectangle(rect, RED if marked else SHADE)
        if field.names:
            widgets.centre_text(screen, rect, field.names[value], INK)
            return
        knob = rect.left + 4 + value * (_SLIDER - 9) // (field.gene.values - 1)
        screen.bar(Rect(rect.left + 4, rect.top + 8, rect.right - 4, rect.bottom - 8), SHADE)
        screen.bar(Rect(rect.left + 4, rect.top + 8, knob, rect.bottom - 8), STYLE.border)
        screen.bar(Rect(knob - 2, rect.top + 3, knob + 2, rect.bottom - 3), INK)
        number = Rect.sized(rect.right + 4, rect.top, 32, rect.height)
        screen.bar(number, PAPER)
        widgets.right_text(screen, number.right, number.top + 2, str(value), INK)
