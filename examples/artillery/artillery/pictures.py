"""unit Pictures: all that is drawn, with Borland's Graph unit in 640 x 350."""

from artillery.world import BLAST_RADIUS, GUN_RADIUS, HEIGHT, HITS_TO_WIN, WIDTH, World, muzzle
from vga import bgi

# const
NAMES = "Red", "Gold"
COLOURS = bgi.LIGHTRED, bgi.YELLOW
SKY = bgi.BLUE
PANEL_BOTTOM = 23
BELOW_THE_MOON = 100
SHELL_SIZE = 4


def centre_text(
    graph: bgi.Graphics, y: int, text: str, colour: int, font: int = bgi.DEFAULT_FONT, size: int = 1
) -> None:
    """Write a line in the middle of the screen."""
    graph.settextstyle(font, bgi.HORIZ_DIR, size)
    graph.settextjustify(bgi.CENTER_TEXT, bgi.TOP_TEXT)
    graph.setcolor(colour)
    graph.outtextxy(WIDTH // 2, y, text)
    graph.settextstyle(bgi.DEFAULT_FONT, bgi.HORIZ_DIR, 1)
    graph.settextjustify(bgi.LEFT_TEXT, bgi.TOP_TEXT)


def draw_title(graph: bgi.Graphics, best: list[str]) -> None:
    """Draw the title under a rainbow of arcs, with the keys and the best gunners."""
    graph.cleardevice()
    for n, colour in enumerate((bgi.RED, bgi.LIGHTRED, bgi.YELLOW, bgi.GREEN, bgi.LIGHTBLUE)):
        graph.setcolor(colour)
        graph.ellipse(WIDTH // 2, 150, 10, 170, 290 - 6 * n, 135 - 4 * n)
    centre_text(graph, 70, "Artillery Duel", bgi.WHITE, bgi.TRIPLEX_FONT, 5)
    centre_text(graph, 150, "Red:  W S angle   A D power   Space fires", COLOURS[0])
    centre_text(graph, 164, "Gold: ↑ ↓ angle   ← → power   Enter fires", COLOURS[1])
    centre_text(graph, 184, f"Both fire at will. The first with {HITS_TO_WIN} hits wins.", bgi.LIGHTGRAY)
    for n, line in enumerate(["Best gunners", *best] if best else []):
        centre_text(graph, 216 + 14 * n, line, bgi.LIGHTCYAN if n else bgi.CYAN)
    centre_text(graph, 326, "1 against the computer    2 for two players    Esc quits", bgi.WHITE)


def draw_columns(graph: bgi.Graphics, world: World, left: int, right: int, top: int) -> None:
    """Draw the sky from `top` down, and the ground, between two columns."""
    left, right = max(0, left), min(WIDTH - 1, right)
    graph.setfillstyle(bgi.SOLID_FILL, SKY)
    graph.bar(left, top, right, HEIGHT - 1)
    for x in range(left, right + 1):
        graph.setcolor(bgi.LIGHTGREEN)
        graph.line(x, world.ground[x], x, world.ground[x] + 2)
        graph.setcolor(bgi.GREEN)
        graph.line(x, world.ground[x] + 3, x, HEIGHT - 1)


def draw_gun(graph: bgi.Graphics, world: World, number: int) -> None:
    """Draw a gun afresh: a barrel and a dome."""
    gun = world.guns[number]
    y, reach = world.ground[gun.x], GUN_RADIUS + 10
    draw_columns(graph, world, gun.x - reach, gun.x + reach, y - reach)
    graph.setcolor(bgi.WHITE)
    graph.setlinestyle(bgi.SOLID_LINE, 0, bgi.THICK_WIDTH)
    graph.line(gun.x, y - 2, *muzzle(world, gun))
    graph.setlinestyle(bgi.SOLID_LINE, 0, bgi.NORM_WIDTH)
    graph.setfillstyle(bgi.SOLID_FILL, COLOURS[number])
    graph.pieslice(gun.x, y - 1, 0, 180, GUN_RADIUS)


def draw_panel(graph: bgi.Graphics, world: World) -> None:
    """Draw each gun's figures, and the wind between them."""
    graph.setfillstyle(bgi.SOLID_FILL, bgi.BLACK)
    graph.bar(0, 0, WIDTH - 1, PANEL_BOTTOM)
    for number, gun in enumerate(world.guns):
        left = 8 + number * 440
        graph.setcolor(COLOURS[number])
        graph.outtextxy(left, 3, f"{NAMES[number]} hits {gun.hits}")
        graph.outtextxy(left + 128, 3, "loading" if gun.reloading else "READY")
        graph.outtextxy(left, 13, f"angle {gun.angle}  power {gun.power}")
    arrows = "►" * world.wind + "◄" * -world.wind
    centre_text(graph, 8, f"Wind {arrows or 'none'}", bgi.LIGHTCYAN)


def draw_field(graph: bgi.Graphics, world: World) -> None:
    """Draw the whole battlefield, under a moon."""
    draw_columns(graph, world, 0, WIDTH - 1, 0)
    graph.setcolor(bgi.WHITE)
    graph.arc(560, 66, 90, 270, 24)
    graph.ellipse(560, 66, 90, 270, 10, 18)
    for number in range(len(world.guns)):
        draw_gun(graph, world, number)
    draw_panel(graph, world)


def make_shell_image(graph: bgi.Graphics) -> bytes:
    """Draw a shell on the cleared screen, and return its image."""
    graph.cleardevice()
    graph.setfillstyle(bgi.SOLID_FILL, bgi.WHITE ^ SKY)
    graph.bar(0, 0, SHELL_SIZE - 1, SHELL_SIZE - 2)
    return graph.getimage(0, 0, SHELL_SIZE - 1, SHELL_SIZE - 2)


def toggle_shells(graph: bgi.Graphics, world: World, image: bytes) -> None:
    """Draw the shells by XOR, so that a second call takes them away."""
    for shell in world.shells:
        x, y = shell.pixel
        if y > PANEL_BOTTOM:
            graph.putimage(x - SHELL_SIZE // 2, y, image, bgi.XOR_PUT)


def draw_blast(graph: bgi.Graphics, x: int, y: int, radius: int) -> None:
    """Draw one stage of a blast."""
    graph.setcolor(bgi.YELLOW)
    graph.setfillstyle(bgi.SOLID_FILL, bgi.RED)
    graph.fillellipse(x, y, radius, radius * 3 // 4)


def clear_blast(graph: bgi.Graphics, world: World, x: int) -> None:
    """Draw what a blast has left."""
    draw_columns(graph, world, x - BLAST_RADIUS, x + BLAST_RADIUS, BELOW_THE_MOON)
    for number in range(len(world.guns)):
        draw_gun(graph, world, number)


def draw_result(graph: bgi.Graphics, number: int, shots: int) -> None:
    """Draw a box that names the winner, with room for a line under it."""
    graph.setcolor(bgi.WHITE)
    graph.setfillstyle(bgi.SOLID_FILL, bgi.BLACK)
    graph.bar3d(170, 64, 470, 176, 8, True)
    centre_text(graph, 70, f"{NAMES[number]} wins", COLOURS[number], bgi.TRIPLEX_FONT, 4)
    centre_text(graph, 118, f"with {shots} shots", bgi.LIGHTGRAY)
