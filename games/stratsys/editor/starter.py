"""The scenario that a new one starts as: grass, sixteen kinds of ground, six types of unit, and nobody placed."""

from formats import text
from formats.stratsys import figures, grid
from formats.stratsys.figures import UnitType
from formats.stratsys.layout import OWN_ICON_COUNT, OWN_ICON_SIDE
from games.stratsys.draft import Draft

PARTS = ("NEW.MAP", "NEWLAND.DAT", "NEWARMY.DAT", "NEW.UNT")

# A hexadecimal digit is a colour. A dot is grass in the ground, and see-through in a unit.
_OPEN = """
.......... .......... .......... 5555555555 6666666666 7777877778 8888888888 6363636363
.......... ..2....... ..e....... 5555555655 5555555555 7777877778 6666666666 3636363636
.......... .2.2...... .efe...... 5565555555 6666666666 8888888888 6666666666 6363636363
......2... .......... ..e....... 5555555555 6666666666 7877778777 8888888888 3636363636
.......... .......... .......... 5555555555 5555555555 7877778777 6666666666 6363636363
.......... .......... .......d.. 5555565555 6666666666 8888888888 6666666666 3636363636
.......... .......2.. ......dfd. 5555555555 6666666666 7777877778 8888888888 6363636363
..2....... ......2.2. .......d.. 5655555555 5555555555 7777877778 6666666666 3636363636
.......... .......... .......... 5555555565 6666666666 8888888888 6666666666 6363636363
.......... .......... .......... 5555555555 6666666666 7877778777 8888888888 3636363636
"""
_ROUGH_AND_IMPASSABLE = """
....22.... .......... .......... 9999999999 1111111111 ....f..... 7777077770 ....44....
...2a22... ....55.... .2...2.... 99bb999999 1199111111 ...ff7.... 7888078880 ...4444...
..2a2220.. ...5566... .2.2.2.... 9b99b99999 1911911111 ...f778... 0000000000 ..444444..
.2a222220. ..556668.. 99999..... 9999999999 1111111111 ..77778... 7707777077 .44444444.
.22222200. .55666688. .......... 9999999999 1111111111 ..777888.. 8807888078 4444444444
..222200.. .......... .......2.. 999999bb99 1111119911 .7778888.. 0000000000 .ffffffff.
...0660... ......55.. ....2..2.2 99999b99b9 1111191191 .77788888. 7777077770 .f11ff66f.
....66.... .....5668. ...9999999 9999999999 1111111111 777888888. 7888078880 .f11ff66f.
....66.... ....566688 .......... 9999999999 1111111111 7788888880 0000000000 .fffff66f.
.......... .......... .99....... 9999999999 1111111111 .......... 7707777077 ..........
"""
_UNITS = """
..e.ee.e.. .faaaaa... .......77. ...77...f. ...aa.6... ..........
..eeeeee.. .faaeaaa.. ...ff.777f ..7777..f. ..aaaa.6.. ..........
...ffff... .faaaaa... ...ff.77.. ...ff...f. ...ff..f6. .......77.
...ffff... .f..77.... ..aaaa77.. .aaaaa.eee ..aaaa.f6. ....77777f
..aaaaaa.. .f..ff.... .7aaaa77.. afaaaaaaf. .aaaaaffff .7777777..
.aaaeeaaa. .faaaaaa.. 777aa777.. afaaaa.... ..aaaa.f6. 777aaa7...
.aaaeeaaa. .f.aaaaa.. 7.77777... .aaaaa.... ..aaaa.f6. .7aafaa...
.aaaaaaaa. .f.aaaa... ..7...7... ..a..a.... ..a..a.6.. ..afffa...
.aaaaaaaa. ...a..a... ..7...7... ..a..a.... ..a..a6... aaaafaa...
..ff..ff.. ...ff.ff.. ..f...f... ..ff.ff... ..ff.ff... ...aaa....
"""
_TYPES = (
    UnitType("King", 12, 8, 2, 1, 1),
    UnitType("Captain", 15, 7, 2, 1, 2),
    UnitType("Rider", 16, 6, 3, 1, 3),
    UnitType("Swordsman", 16, 8, 2, 1, 3),
    UnitType("Archer", 13, 3, 2, 4, 3),
    UnitType("Cannon", 18, 2, 1, 7, 3),
)
_GRASS = 3
_SCRIPT = f"""\
New battle
1             [the map]
{PARTS[0]}
2             [background icons]
{PARTS[1]}
8             [unit icons; team 2's are mirrored and turn red]
{PARTS[2]}
10            [unit figures]
{PARTS[3]}
11            [change a colour]
{_GRASS}             [grass]
10 21 8
11            [change a colour]
2             [leaves]
8 33 10
11            [change a colour]
5             [sand]
44 37 21
"""


def draft() -> Draft:
    """Return the starter scenario."""
    ground = _icons(_OPEN, _GRASS) + _icons(_ROUGH_AND_IMPASSABLE, _GRASS)
    units = _icons(_UNITS, 0)
    units += (bytes(OWN_ICON_SIDE**2),) * (OWN_ICON_COUNT - len(units))
    pictures = (bytes(grid.SIDE**2), grid.sheet(ground), grid.sheet(units))
    files = dict(zip(PARTS, (*map(grid.build, pictures), figures.build(_TYPES)), strict=True))
    return Draft("NEW.SCN", files | {"NEW.SCN": text.encode(_SCRIPT.splitlines())})


def _icons(art: str, dot: int) -> tuple[bytes, ...]:
    """Return the icons that stand side by side in a block of text. A dot gets the colour `dot`."""
    side_by_side = zip(*(row.split() for row in art.strip().splitlines()), strict=True)
    return tuple(bytes(dot if digit == "." else int(digit, 16) for digit in "".join(rows)) for rows in side_by_side)
