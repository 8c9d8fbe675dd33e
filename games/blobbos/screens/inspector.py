"""The inspector: a window with a blobbo's portrait, in which its genome is edited field by field (BL-8)."""

from typing import NamedTuple

from formats.blobbos import Traits
from games.blobbos import genome, voice
from games.blobbos.genome import Gene
from games.blobbos.screens import colours, sprites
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
_ROW_HEIGHT = 23
_LABELS_RIGHT = 280
_BOXES_LEFT = 292
_SLIDER_WIDTH = 228


class _Row(NamedTuple):
    """A row of the window: a label, and a box for each of its genes."""

    label: str
    genes: tuple[Gene, ...]
    names: tuple[str, ...] = ()
    width: int = _SLIDER_WIDTH


_ROWS = (
    _Row("Body red", (genome.BODY[0],)),
    _Row("green", (genome.BODY[1],)),
    _Row("blue", (genome.BODY[2],)),
    _Row("Pattern", (genome.PATTERN,), sprites.PATTERN_NAMES, 88),
    _Row("Pattern red", (genome.PATTERN_COLOUR[0],)),
    _Row("green", (genome.PATTERN_COLOUR[1],)),
    _Row("blue", (genome.PATTERN_COLOUR[2],)),
    _Row("Word 1", genome.WORDS[0], voice.SYLLABLES, 42),
    _Row("Word 2", genome.WORDS[1], voice.SYLLABLES, 42),
    _Row("Word 3", genome.WORDS[2], voice.SYLLABLES, 42),
    _Row("Pitch", (genome.PITCH,)),
)


class _GeneBox(NamedTuple):
    """The box on the screen in which one gene is edited."""

    gene: Gene
    rect: Rect
    names: tuple[str, ...]
    """The names of its values. A box without them is a slider."""


class Inspector:
    """The window that edits one genome."""

    def __init__(self, session: Session, popups: Popups, genes: bytes) -> None:
        self._pc = session.pc
        self._controls = session.controls
        self._popups = popups
        self._genes = genes
        self._boxes: list[_GeneBox] = []
        self._focus = 0
        self._typed = 0
        self._dragging = False

    async def run(self) -> bytes | None:
        """Show the window, and return the genome as it is to be, or None if the blobbo is to be set free."""
        before = self._genes
        with self._popups.window("Inspector", *_SIZE, _CHOICES) as (room, (ok, say, free, cancel)):
            self._lay_out(room)
            drawn = None
            while True:
                if drawn != (self._genes, self._focus):
                    drawn = self._genes, self._focus
                    self._draw(room)
                control = await self._controls.next()
                button = widgets.chosen((ok, say, free, cancel), control)
                if button is ok:
                    return self._genes
                if button is cancel:
                    return before
                if button is say or is_key(control, "Space"):
                    traits = Traits.of(self._genes)
                    self._pc.speaker.play_sample(voice.speech(traits.words, traits.pitch))
                elif button is not free:
                    self._edit(control)
                elif await self._popups.confirm("Set free", "It will leave this world for good. Let it go?"):
                    return None

    def _lay_out(self, room: Rect) -> None:
        """Make a box for each gene, and draw the labels."""
        for index, row in enumerate(_ROWS):
            left, top = room.left + _BOXES_LEFT, room.top + index * _ROW_HEIGHT
            widgets.right_text(self._pc.screen, room.left + _LABELS_RIGHT, top + 2, row.label, INK)
            for n, gene in enumerate(row.genes):
                self._boxes.append(_GeneBox(gene, Rect.sized(left + 46 * n, top, row.width, 20), row.names))
        hint = "Click or drag. Up, Down: field. Left, Right or digits: value."
        widgets.centre_text(self._pc.screen, room._replace(top=room.bottom - 18), hint, PLUM)

    def _edit(self, control: Control) -> None:
        box = self._boxes[self._focus]
        if isinstance(control, Hover):
            if self._dragging and self._pc.mouse.buttons:
                self._slide(box, control.x)
            return
        typed = self._typed
        self._typed = 0
        self._dragging = False
        if isinstance(control, Click):
            for n, box in enumerate(self._boxes):
                if box.rect.holds(control.x, control.y):
                    self._focus = n
                    self._dragging = not box.names
                    if box.names:
                        self._step(box, 1 if control.button == LEFT else -1)
                    else:
                        self._slide(box, control.x)
        elif isinstance(control, Scroll):
            self._step(box, -control.down)
        elif is_key(control, "Up", "Down", "Tab"):
            self._focus = (self._focus + (-1 if is_key(control, "Up") else 1)) % len(self._boxes)
        elif isinstance(control, Key) and control.name in _STEPS:
            self._step(box, _STEPS[control.name])
        elif isinstance(control, Key) and control.character.isascii() and control.character.isdigit():
            digit = int(control.character)
            number = typed * 10 + digit
            self._typed = number if number < box.gene.values else digit
            self._set(box, self._typed)

    def _slide(self, box: _GeneBox, x: int) -> None:
        self._set(box, ((x - box.rect.left - 4) * (box.gene.values - 1) + _SLIDER_WIDTH // 2) // (_SLIDER_WIDTH - 9))

    def _step(self, box: _GeneBox, by: int) -> None:
        value = box.gene.read(self._genes) + by
        self._set(box, value % box.gene.values if box.names else value)

    def _set(self, box: _GeneBox, value: int) -> None:
        """Give a gene a value, within its limits, and say it aloud if it is a syllable or the pitch."""
        gene = box.gene
        self._genes = gene.written(self._genes, max(0, min(gene.values - 1, value)))
        traits = Traits.of(self._genes)
        if gene == genome.PITCH:
            self._pc.speaker.play_sample(voice.speech(traits.words[-1:], traits.pitch))
        elif box.names is voice.SYLLABLES:
            self._pc.speaker.play_sample(voice.speech([(gene.read(self._genes),)], traits.pitch))

    def _draw(self, room: Rect) -> None:
        screen = self._pc.screen
        self._draw_portrait(Rect.sized(room.left, room.top, 180, 180))
        for n, box in enumerate(self._boxes):
            self._draw_box(box, n == self._focus)
        gene, left, top = self._boxes[self._focus].gene, room.left + 20, room.top + 266
        screen.bar(Rect.sized(room.left, top - 4, room.width, 24), FACE)
        screen.bar(Rect.sized(left + 24 * gene.at - 3, top - 2, 24 * gene.size - 2, 20), GOLD)
        screen.text(left, top, self._genes.hex(" "), INK)

    def _draw_portrait(self, frame: Rect) -> None:
        screen, traits = self._pc.screen, Traits.of(self._genes)
        table = colours.load_blobbo(self._pc.adapter.dac, traits, colours.PORTRAIT)
        sprite = sprites.blobbo(sprites.Appearance(traits.pattern, 48), table)
        screen.bar(frame, SKY[6])
        screen.bar(frame._replace(top=frame.bottom - 50), GRASS[7])
        screen.fill_ellipse(frame.centre[0], frame.bottom - 24, 76, 12, GRASS[3])
        screen.rectangle(frame, INK)
        screen.put_masked(frame.centre[0] - sprite.width // 2, frame.bottom - 146, sprite.pixels, sprite.mask)
        below = Rect.sized(frame.left, frame.bottom + 6, frame.width, 70)
        screen.bar(below, PAPER)
        name = voice.spelt(traits.words[-1]).capitalize()
        screen.text(below.centre[0] - 8 * len(name), below.top, name, PLUM, scale=2)
        for n, word in enumerate(traits.words):
            line = Rect.sized(below.left, below.top + 36 + 11 * n, below.width, 8)
            widgets.centre_text(screen, line, voice.spelt(word), INK, FONT_8X8)

    def _draw_box(self, box: _GeneBox, has_focus: bool) -> None:
        screen, rect, value = self._pc.screen, box.rect, box.gene.read(self._genes)
        screen.bar(rect, GOLD if has_focus else WHITE)
        screen.rectangle(rect, RED if has_focus else SHADE)
        if box.names:
            widgets.centre_text(screen, rect, box.names[value], INK)
            return
        knob = rect.left + 4 + value * (_SLIDER_WIDTH - 9) // (box.gene.values - 1)
        screen.bar(Rect(rect.left + 4, rect.top + 8, rect.right - 4, rect.bottom - 8), SHADE)
        screen.bar(Rect(rect.left + 4, rect.top + 8, knob, rect.bottom - 8), STYLE.border)
        screen.bar(Rect(knob - 2, rect.top + 3, knob + 2, rect.bottom - 3), INK)
        number = Rect.sized(rect.right + 4, rect.top, 32, rect.height)
        screen.bar(number, PAPER)
        widgets.right_text(screen, number.right, number.top + 2, str(value), INK)
