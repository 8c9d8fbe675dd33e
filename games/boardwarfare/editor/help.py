"""The editor's help page (BW-154)."""

PAGE = """\
#MOUSE
Palette, left button|Take a tool, then click or drag on the map
Two right clicks|Mark a rectangle; the next key or tool fills it
Edge, wheel|Scroll; a click on the small map goes there
#KEYS THAT CHANGE THE CURSOR'S HEX, OR THE RECTANGLE
1 to 0, -, =, +|Terrain, as in the palette
q w e|A road section to the north-west, north, north-east
a s d|One to the south-west, south, south-east. With a
|rectangle, any of the six joins its two corners.
r|Erase roads
t, g|Write a label, remove it
h, j|Blue's and Red's start hexes (dots), on or off
k, l|Their reinforcement hexes (squares), on or off
i, b, f|Airfield, mines, fortification, on or off
#OTHER KEYS
Arrows, Space|Move the cursor; mark a rectangle's corner
Enter, z|Use the tool; change the size of its brush
Esc|Drop the rectangle, or else the tool
u, o|Undo, redo (also Ctrl+Z, Ctrl+Y)
n, c, v|Name the map; clear it; see all of it
x|Save it as USER.BWM, and leave
m|Leave without saving; it asks first
#PLAY
A team with no start hexes starts at a random spot. Cities score points."""
