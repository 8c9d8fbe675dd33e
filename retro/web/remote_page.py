"""The machine's end of the page: it takes the page's input, and makes the updates that the page shows.

It knows no socket, worker or clock. docs/architecture.md describes the messages.
"""

import zlib
from collections import deque
from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple

import msgspec
import numpy as np

from retro.machine import keys
from retro.machine.changed_pixels import changed_area
from retro.machine.input_queue import InputQueue
from retro.machine.inputs import Input, KeyDown, KeyUp, MouseButton, MoveStick
from retro.machine.speaker import TIMER_HZ, Command, Sample
from retro.runtime.runner import Runner
from vga import Pixels
from vga.display import Pointer

MAX_INPUTS_IN_A_MESSAGE = 100
MAX_UPDATES_UNDER_WAY = 3
_MAX_TONES = 64
_MAX_TONE_MILLISECONDS = 2000
_MAX_KEPT_SAMPLES = 200
_TEXT_FRAMES, _RESTING_FRAMES = 35, 4
"""A moving picture's text is read after so many frames, and at once if the picture is to rest for so many."""


class PageMessage(msgspec.Struct, forbid_unknown_fields=True):
    """What a page sends: input, and how many updates it has shown."""

    inputs: Annotated[list[Input], msgspec.Meta(max_length=MAX_INPUTS_IN_A_MESSAGE)] = []
    shown: int = 0


class Output(NamedTuple):
    """All that a page is to show, apart from sound. `pixels` are without the mouse cursor."""

    pixels: Pixels
    palette: Pixels
    lights: int = 0
    cursor: Pointer | None = None
    pointer: tuple[int, int] = (0, 0)
    """Where the cursor's hot spot is."""
    text: Sequence[str] = ()
    touch_keys: Sequence[str] = ()
    stick: bool = False


class OutputReader:
    """Reads a running PC's `Output`. It copies pixels and reads text only when the picture has changed."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._picture_hash: int | None = None
        self._text_hash: int | None = None
        self._text_frame = 0
        self._text: list[str] = []

    def read(self) -> Output:
        """Return the PC's output as it is now."""
        runner, pc = self._runner, self._runner.pc
        adapter, picture_hash = pc.adapter, runner.output.picture
        if adapter.mode.text:
            self._pixels = adapter.scanout()
        elif picture_hash != self._picture_hash:
            self._pixels = adapter.picture().copy()
        self._picture_hash = picture_hash
        rests = pc.waiting or pc.due is None or pc.due - pc.frame >= _RESTING_FRAMES
        if picture_hash != self._text_hash and (rests or pc.frame - self._text_frame >= _TEXT_FRAMES):
            self._text, self._text_hash, self._text_frame = [it.text for it in pc.labels()], picture_hash, pc.frame
        pointer = adapter.pointer()
        return Output(
            self._pixels,
            adapter.palette(),
            pc.keyboard.leds.bits,
            pointer if isinstance(pointer, Pointer) else None,
            pc.mouse.pixel,
            self._text,
            runner.port.touch_keys,
            runner.session.controls.has_stick,
        )


class RemotePage:
    """One page's connection to a machine. It remembers what the page has, and sends only what differs from that."""

    def __init__(self, input_queue: InputQueue) -> None:
        self._queue = input_queue
        self._messages = self._handled = 0
        """The messages with input that have come, and those that the machine has taken."""
        self._updates = self._shown = 0
        self._releases: dict[tuple[str, int], Input] = {}
        """What lets go of each key, button and stick that is held."""
        self._pixels = np.zeros((0, 0), np.uint8)
        self._fields: dict[str, object] = {"handled": 0}
        self._tones: deque[tuple[int, float]] = deque(maxlen=_MAX_TONES)
        self._last_tone_at = 0.0
        self._sample: Sample | None = None
        self._sample_ids: dict[bytes, int] = {}

    # From the page.

    def receive(self, message: PageMessage, admits: Callable[[Input], bool] | None = None) -> None:
        """Take in a message, and queue its input, or as much of it as `admits` allows."""
        inputs = list(filter(admits, message.inputs)) if admits else message.inputs
        self._shown = max(self._shown, min(message.shown, self._updates))
        self._messages += bool(message.inputs)
        self._queue.add(inputs)
        for each in inputs:
            match each:
                case KeyDown():
                    self._releases["key", each.code] = KeyUp(each.code)
                case KeyUp():
                    self._releases.pop(("key", each.code), None)
                case MouseButton(down=True):
                    self._releases["button", each.button] = MouseButton(each.button, False)
                case MouseButton():
                    self._releases.pop(("button", each.button), None)
                case MoveStick():
                    self._releases["stick", each.stick] = MoveStick(each.stick, 0, 0, 0)

    def release_all(self) -> None:
        """Let go of all that the page holds down, since it has gone. A key would otherwise repeat for ever."""
        self._queue.add(self._releases.values())
        self._releases.clear()

    # To the page.

    @property
    def is_ready(self) -> bool:
        """Whether the page can take another update. A slow one gets fewer, each with the latest picture."""
        return self._updates - self._shown < MAX_UPDATES_UNDER_WAY

    def play(self, commands: Sequence[Command], seconds: float) -> None:
        """Add sound to the next update. `seconds` is its time on the machine's clock."""
        for command in commands:
            if isinstance(command, Sample):
                self._sample = command
            else:
                after = max(0, min(_MAX_TONE_MILLISECONDS, round(1000 * (seconds - self._last_tone_at))))
                self._tones.append((after, round(TIMER_HZ / command.divisor, 1) if command.divisor else 0))
                self._last_tone_at = seconds

    def update(self, output: Output, **further: object) -> bytes | None:
        """Return the update that brings the page up to date, or None if it is.

        `output.pixels` must not change afterwards. `further` are more fields for the header.
        """
        if not self._queue.waiting:
            self._handled = self._messages
        fields = _fields(output) | further | {"handled": self._handled}
        header = {name: value for name, value in fields.items() if value != self._fields.get(name)}
        self._fields |= header
        payload = self._add_pixels(header, output.pixels) + self._add_sound(header)
        if not header:
            return None
        self._updates += 1
        encoded = msgspec.json.encode(header)
        return len(encoded).to_bytes(4, "little") + encoded + (zlib.compress(payload, 1) if payload else b"")

    def _add_pixels(self, header: dict[str, Any], pixels: Pixels) -> bytes:
        before, self._pixels = self._pixels, pixels
        if pixels is before:
            return b""
        if pixels.shape != before.shape:
            header["size"] = pixels.shape[::-1]
            before = np.zeros_like(pixels)
        area = changed_area(before, pixels)
        if area is None:
            return b""
        header["rect"] = area.left, area.top, area.width, area.height
        return (pixels[area.slices] ^ before[area.slices]).tobytes()

    def _add_sound(self, header: dict[str, Any]) -> bytes:
        if self._tones:
            header["tones"] = list(self._tones)
            self._tones.clear()
        sample, self._sample = self._sample, None
        if sample is None:
            return b""
        if sample.key in self._sample_ids:
            header["sample"] = {"id": self._sample_ids[sample.key], "rate": sample.rate, "length": -1}
            return b""
        # Once the page has enough, one id stands for each further sample in turn.
        number = len(self._sample_ids)
        if number < _MAX_KEPT_SAMPLES:
            self._sample_ids[sample.key] = number
        header["sample"] = {"id": number, "rate": sample.rate, "length": len(sample.levels)}
        return sample.levels.astype("<i2").tobytes()


def _fields(output: Output) -> dict[str, object]:
    """Return the fields of an update that stand until they are sent again."""
    fields: dict[str, object] = {
        "palette": output.palette.tobytes().hex(),
        "lights": output.lights,
        "pointer": output.pointer if output.cursor else (),
        "text": output.text,
        "keys": [_touch_key(name) for name in output.touch_keys],
        "stick": output.stick,
    }
    if cursor := output.cursor:
        height, width = cursor.keep.shape
        fields["cursor"] = {
            "width": width,
            "height": height,
            "hot": (output.pointer[0] - cursor.x, output.pointer[1] - cursor.y),
            "keep": cursor.keep.astype(np.uint8).tobytes().hex(),
            "flip": (cursor.flip * np.uint8(cursor.white)).tobytes().hex(),
        }
    return fields


def _touch_key(name: str) -> dict[str, object]:
    code = keys.code_of_name(name)
    if code is None:
        return {"label": name.upper(), "code": keys.code_of_character(name), "typed": name.lower()}
    return {"label": name, "code": code, "typed": None}
