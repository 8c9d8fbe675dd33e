"""Scaling without blending, which a picture of colour indexes needs."""


def nearest(old: int, new: int) -> list[int]:
    """For each of `new` pixels in a row, return the one of `old` pixels that lies under its middle."""
    return [(2 * n + 1) * old // (2 * new) for n in range(new)]
