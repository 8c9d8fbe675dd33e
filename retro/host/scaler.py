"""Puts indexed pixels on a surface at any size, sharply, and only where they changed."""

from math import gcd

import numpy as np
import pygame

from vga import Pixels, Rect


class Scaler:
    def __init__(self, surface: pygame.Surface, area: Rect) -> None:
        self._surface = surface
        self._area = area
        self._shown: tuple[Pixels, bytes] | None = None

    def show(self, pixels: Pixels, palette: Pixels) -> pygame.Rect | None:
        """The part of the surface that was drawn, if any. `pixels` is kept, so it must not change afterwards."""
        (height, width), area = pixels.shape, self._area
        part = self._changed(pixels, palette.tobytes())
        if part is None:
            return None
        source = pygame.image.frombuffer(pixels.data, (width, height), "P")
        source.set_palette(palette.tolist())
        image = pygame.Surface((part.width, part.height), 0, 32)
        image.blit(source, (-part.left, -part.top))
        target = pygame.Rect(
            area.left + part.left * area.width // width,
            area.top + part.top * area.height // height,
            part.width * area.width // width,
            part.height * area.height // height,
        )
        if target.width % part.width:
            image = _blend(image, (target.width, part.height))
        if target.height % part.height:
            image = _blend(image, (image.get_width(), target.height))
        if (
            self._surface.get_masks()[:3] == image.get_masks()[:3]
            and self._surface.get_bytesize() == 4
            and self._surface.get_rect().contains(target)
        ):
            pygame.transform.scale(image, target.size, self._surface.subsurface(target))
        else:
            self._surface.blit(pygame.transform.scale(image, target.size), target)
        return target

    def _changed(self, pixels: Pixels, colours: bytes) -> Rect | None:
        """The changed part, widened to blocks that begin and end on whole pixels of the surface."""
        before, self._shown = self._shown, (pixels, colours)
        height, width = pixels.shape
        if before is None or before[1] != colours or before[0].shape != pixels.shape:
            return Rect.sized(0, 0, width, height)
        differs = pixels != before[0]
        rows = np.flatnonzero(differs.any(axis=1))
        if not rows.size:
            return None
        columns = np.flatnonzero(differs[rows[0] : rows[-1] + 1].any(axis=0))
        across, down = width // gcd(width, self._area.width), height // gcd(height, self._area.height)
        return Rect(
            int(columns[0]) // across * across,
            int(rows[0]) // down * down,
            (int(columns[-1]) // across + 1) * across - 1,
            (int(rows[-1]) // down + 1) * down - 1,
        )


def _blend(image: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    """Enlarge by a whole number to just past the size, then average down: only pixels on a seam get mixed."""
    width, height = (-(-wanted // has) * has for wanted, has in zip(size, image.get_size(), strict=True))
    return pygame.transform.smoothscale(pygame.transform.scale(image, (width, height)), size)
