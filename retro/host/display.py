"""The window on the desktop, and what is drawn in it."""

import os
import sys

import pygame

from retro.host import geometry, status_bar
from retro.host.geometry import Layout, Size
from retro.host.scaler import Scaler
from retro.host.settings import Settings
from retro.rules.options import BadUsage
from vga import Pixels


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
            pygame.display.set_allow_screensaver(True)
            self._settings = settings
            self._mode: Size = geometry.NATURAL_WIDTH, geometry.NATURAL_HEIGHT
            self._rows = geometry.STATUS_BAR_HEIGHT
            self.open()
        except pygame.error as error:
            pygame.display.quit()
            raise NoDisplay(f"there is no display to open a window on ({error})") from None

    def open(self) -> None:
        """Open the window as the settings say: in full screen, or at the size that it last had."""
        desktop = pygame.display.get_desktop_sizes()[0]
        if self._settings.full_screen:
            pygame.display.set_mode(desktop, pygame.FULLSCREEN)
        else:
            width, height = geometry.with_rows(self._settings.size or geometry.first_size(desktop), self._rows, desktop)
            pygame.display.set_mode((min(width, desktop[0]), min(height, desktop[1])), pygame.RESIZABLE)
        self.rearrange()

    def make_room(self, rows: int) -> None:
        """Give the status bar another height. The window's size is remembered only with the usual one."""
        self._rows = rows
        self.open()

    def resized(self) -> None:
        """Follow a change of the window's size, and put it in the settings."""
        size = pygame.display.get_window_size()
        usual = self._rows == geometry.STATUS_BAR_HEIGHT and not self._settings.full_screen
        if usual and size != pygame.display.get_desktop_sizes()[0]:
            self._settings.size = size
        self.rearrange()

    def rearrange(self) -> None:
        """Work out the layout anew, and draw everything at the next `show`."""
        surface = pygame.display.get_surface()
        assert surface is not None
        self._surface = surface
        self._size = surface.get_size()
        self.layout = Layout.fit(self._size, self._mode, self._settings.whole_numbers, self._rows)
        self._picture = Scaler(surface, self.layout.picture)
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
