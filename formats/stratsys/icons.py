"""StratSys's icons in memory, and the ways to transform them."""

from typing import NamedTuple

from formats.scaling import nearest


class Icons(NamedTuple):
    """A set of icons of one size. Each of `pixels` is an icon: its colours, row by row."""

    width: int
    height: int
    pixels: tuple[bytes, ...]

    def mirrored(self) -> "Icons":
        """Return the icons with left and right swapped."""
        return self._sampled(list(reversed(range(self.width))), list(range(self.height)))

    def recoloured(self, table: bytes) -> "Icons":
        """Return the icons with each colour replaced as `bytes.translate` does it."""
        return self._replace(pixels=tuple(icon.translate(table) for icon in self.pixels))

    def resized(self, width: int, height: int) -> "Icons":
        """Return the icons at another size, each pixel taken from the nearest."""
        if (width, height) == (self.width, self.height):
            return self
        return self._sampled(nearest(self.width, width), nearest(self.height, height))

    def _sampled(self, xs: list[int], ys: list[int]) -> "Icons":
        positions = [y * self.width + x for y in ys for x in xs]
        return Icons(len(xs), len(ys), tuple(bytes(map(icon.__getitem__, positions)) for icon in self.pixels))
