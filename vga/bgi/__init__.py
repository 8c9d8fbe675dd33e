"""Borland's graphics library, BGI, by its own names and to the pixel. See docs/bgi.md."""

from vga.bgi.constants import *  # noqa: F403
from vga.bgi.graphics import Graphics as Graphics
from vga.bgi.graphics import detectgraph as detectgraph
from vga.bgi.graphics import initgraph as initgraph
