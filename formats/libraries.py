"""Which libraries are there. A browser's Python has neither of these two, and the desktop's has both."""

from importlib.util import find_spec

NEEDS_DESKTOP = "needs the desktop version of these games"


def has_pillow() -> bool:
    """Tell whether Pillow can be imported."""
    return find_spec("PIL") is not None


def has_cryptography() -> bool:
    """Tell whether the library that seals letters can be imported."""
    return find_spec("cryptography") is not None
