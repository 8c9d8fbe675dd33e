"""The window on the desktop, and what is drawn in it."""

import os
import sys
import time
import warnings

import pygame
from pygame._sdl2 import video

from retro.host import geometry, icon
from retro.host.geometry import Layout, Size
from retro.host.scaler import Scaler
from retro.rules.options import BadUsage
from retro.window import status_bar
from retro.window.settings import Settings
from vga import Pixels

_RESIZES = pygame.WINDOWSIZECHANGED, pygame.VIDEORESIZE
WINDOW_EVENTS = *_RESIZES, pygame.WINDOWMOVED, pygame.WINDOWMAXIMIZED, pygame.WINDOWRESTORED, pygame.WINDOWEXPOSED
_SETTLE_SECONDS = 1.0
"""How long a window manager may take over entering or leaving full screen."""


class NoDisplay(BadUsage):
    """The error for a computer on which no window can be opened."""


def _init_video() -> None:
    """Start SDL's video, or raise its error if there is no screen.

    Left to itself, SDL falls back to a driver that shows nothing, where a player would wait for ever.
    """
    chosen = os.environ.get("SDL_VIDEODRIVER")
    if sys.platform == "linux" and not (chosen or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise pygame.error("DISPLAY is not set")
    pygame.display.init()
    if not chosen and pygame.display.get_driver() in ("dummy", "offscreen"):
        raise pygame.error("no screen was found")
    if pygame.display.get_driver() == "x11":
        # X takes the pixels as they are; going through OpenGL would only cost memory.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


class Display:
    """The desktop window, which shows the machine's picture over a status bar."""

    def __init__(self, title: str, settings: Settings) -> None:
        try:
            _init_video()
            pygame.display.set_caption(title)
            pygame.display.set_icon(icon.draw())
            pygame.display.set_allow_screensaver(True)
            self._settings = settings
            self._mode: Size = geometry.NATURAL_WIDTH, geometry.NATURAL_HEIGHT
            self._rows = self._sized_for = geometry.STATUS_BAR_HEIGHT
            self._maximised = self._must_maximise = False
            self._pointer: tuple[int, int] | None = None
            self._settled_at = 0.0
            self._open()
        except pygame.error as error:
            pygame.display.quit()
            raise NoDisplay(f"there is no display to open a window on ({error})") from None

    def _open(self) -> None:
        """Open the window at the size that it last had, which is also what full screen goes back to."""
        pygame.display.set_mode(self._wanted_size(), pygame.RESIZABLE)
        with warnings.catch_warnings():
            # pygame-ce would have us use a class that pygame lacks.
            warnings.simplefilter("ignore", DeprecationWarning)
            self._window = video.Window.from_display_module()
        self._place = self._window.position
        """Where the window is when it is neither maximised nor in full screen."""
        self.rearrange()
        if self._settings.full_screen:
            self.apply_full_screen()

    def close(self) -> None:
        """Let go of SDL's window, which must not be touched after `pygame.quit`."""
        vars(self).pop("_window", None)

    def apply_full_screen(self) -> None:
        """Fill the monitor that the window is on, in the mode that it has, or go back, as the settings say."""
        pixel, is_on_picture = self.locate(pygame.mouse.get_pos())
        self._pointer = pixel if is_on_picture and pygame.mouse.get_focused() else None
        self._settled_at = time.monotonic() + _SETTLE_SECONDS
        if self._settings.full_screen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()
            self._fit_rows()
        self.rearrange()
        self._keep_pointer()

    def make_room(self, rows: int) -> None:
        """Give the status bar another height. The window's size is remembered only with the usual one."""
        self._rows = rows
        self._fit_rows()
        self.rearrange()

    def handle(self, event: pygame.event.Event) -> None:
        """Follow one of `WINDOW_EVENTS`, and put a new size in the settings."""
        if self._settings.full_screen:
            # Some of X's window managers drop the maximised state during full screen, and nothing brings it back.
            if event.type == pygame.WINDOWRESTORED and pygame.display.get_driver() == "x11":
                self._must_maximise = self._maximised
        elif not self._must_maximise:
            self._remember(event)
        elif event.type in _RESIZES:
            # Only now does SDL know the window's frame again, which it needs to place the window.
            self._must_maximise = False
            self._window.position = self._place
            self._window.maximize()
        if event.type != pygame.WINDOWMOVED:
            self.rearrange()
        self._keep_pointer()

    def _remember(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.WINDOWMAXIMIZED, pygame.WINDOWRESTORED):
            self._maximised = event.type == pygame.WINDOWMAXIMIZED
        elif event.type == pygame.WINDOWMOVED and not self._maximised:
            self._place = self._window.position
        elif event.type in _RESIZES and self._rows == self._sized_for == geometry.STATUS_BAR_HEIGHT:
            size = pygame.display.get_window_size()
            if size not in pygame.display.get_desktop_sizes():
                self._settings.size = size

    def _wanted_size(self) -> Size:
        desktop = pygame.display.get_desktop_sizes()[0]
        width, height = geometry.with_rows(self._settings.size or geometry.first_size(desktop), self._rows, desktop)
        return min(width, desktop[0]), min(height, desktop[1])

    def _fit_rows(self) -> None:
        """Resize the window for another height of the status bar, unless the desktop decides its size."""
        if self._rows != self._sized_for and not (self._settings.full_screen or self._maximised):
            self._sized_for = self._rows
            self._window.size = self._wanted_size()

    def _keep_pointer(self) -> None:
        """Put the host's pointer back on the pixel that it was on, while the window enters or leaves full screen."""
        if self._pointer and time.monotonic() < self._settled_at:
            on_surface, points = self.layout.middle_of(*self._pointer), pygame.display.get_window_size()
            pygame.mouse.set_pos([on_surface[axis] * points[axis] // self._size[axis] for axis in (0, 1)])

    def rearrange(self) -> None:
        """Work out the layout anew, and draw everything at the next `show`."""
        surface = pygame.display.get_surface()
        assert surface is not None
        self._surface = surface
        self._size = surface.get_size()
        self.layout = Layout.fit(self._size, self._mode, self._settings.whole_numbers, self._rows)
        tube_mode = self._mode if self._settings.picture_tube else None
        self._picture = Scaler(surface, self.layout.picture, tube_mode)
        self._status_bar = Scaler(surface, self.layout.status_bar)
        self.stale = True

    def show(self, pixels: Pixels, palette: Pixels, bar: Pixels) -> None:
        """Draw whatever has changed in the picture and in the status bar."""
        mode = pixels.shape[1], pixels.shape[0]
        if mode != self._mode or self._surface.get_size() != self._size:
            self._mode = mode
            self.rearrange()
        if self.stale:
            self._surface.fill(0)
        drawn = [self._picture.show(pixels, palette), self._status_bar.show(bar, status_bar.PALETTE)]
        if self.stale:
            pygame.display.flip()
        elif any(drawn):
            pygame.display.update([rect for rect in drawn if rect])
        self.stale = False

    def locate(self, position: tuple[int, int]) -> tuple[tuple[int, int], bool]:
        """Return the machine's pixel under the host's pointer, and whether the pointer is on the picture at all."""
        x, y = self._on_surface(position)
        return self.layout.pixel_at(x, y), self.layout.picture.holds(x, y)

    def locate_on_status_bar(self, position: tuple[int, int]) -> tuple[int, int]:
        """Return where the host's pointer is in the status bar's own pixels, which may be outside it."""
        x, y = self._on_surface(position)
        bar = self.layout.status_bar
        return (x - bar.left) * geometry.NATURAL_WIDTH // bar.width, (y - bar.top) * self._rows // bar.height

    def _on_surface(self, position: tuple[int, int]) -> tuple[int, int]:
        # On a HiDPI screen the pointer counts in points, and the surface in pixels.
        points = pygame.display.get_window_size()
        x, y = ((2 * position[axis] + 1) * self._size[axis] // (2 * points[axis]) for axis in (0, 1))
        return x, y
