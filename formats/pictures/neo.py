"""NEOchrome pictures of the Atari ST (FM-3)."""

from construct import Bytes, Default, Int16ub, Padding, Struct

from formats.binary import bad, read
from formats.picture import Picture
from formats.pictures import st
from formats.pictures.pixels import full_palette, writable

Header = Struct(
    "flag" / Default(Int16ub, 0),
    "resolution" / Default(Int16ub, 0),
    "palette" / Bytes(32),
    "name" / Default(Bytes(12), b"        .   "),
    Padding(10),  # colour cycling and position
    "width" / Default(Int16ub, st.WIDTH),
    "height" / Default(Int16ub, st.HEIGHT),
    Padding(66),
)
_SCREEN_AT: int = Header.sizeof()
_SIZE = _SCREEN_AT + st.SCREEN_BYTES


def recognise(data: bytes) -> bool:
    """Tell whether the bytes have the header, palette and size of a NEO file."""
    return st.is_neochrome(data) and st.likely(data, 4, range(_SIZE, _SIZE + 1))


def parse(data: bytes, name: str) -> Picture:
    """Read a picture of low resolution."""
    header = read(Header, data, name, "the NEOchrome header")
    if header.flag:
        raise bad(name, 0, "this is not a NEOchrome picture: those start with a zero word")
    st.require_low(header.resolution, "NEOchrome", name, 2)
    return Picture(st.screen(data, _SCREEN_AT, name), st.colours(header.palette))


def build(picture: Picture) -> bytes:
    """Return a picture's NEO file. Its colours become the nearest that the machine has."""
    pixels, colours, bits = writable(picture)
    if pixels.shape != (st.HEIGHT, st.WIDTH) or bits > 4:
        found = f"{picture.width} x {picture.height} in {len(colours)}"
        raise ValueError(f"a NEOchrome picture is 320 x 200 in up to 16 colours, not {found}")
    return bytes(Header.build({"palette": st.palette_bytes(full_palette(colours, 4))})) + st.screen_bytes(pixels)
