"""The window, sound and input of the real computer. Only this package imports pygame."""

import os
import warnings

# These must be set before pygame is imported.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
# pygame 2.6 itself uses pkg_resources, and a player can do nothing about the warning.
warnings.filterwarnings("ignore", "pkg_resources is deprecated")
