"""unit World: the hills, the two guns and their shells. It draws nothing."""

import math
from dataclasses import dataclass, field

from retro.dos import PascalRandom

# const
WIDTH, HEIGHT = 640, 350
SCALE = 256
"""Shells move in 256ths of a pixel. Whole numbers give the same flight on every machine."""
GRAVITY = 12
GUN_RADIUS = 14
BLAST_RADIUS = 16
LOWEST_GROUND = HEIGHT - 22
RELOAD_TICKS = 60
HITS_TO_WIN = 3
SINE = [round(SCALE * math.sin(math.radians(angle))) for angle in range(91)]


# type
@dataclass
class Gun:
    """A gun. It faces right if `facing` is 1, and left if it is -1."""

    x: int
    facing: int
    angle: int = 45
    power: int = 60
    reloading: int = 0
    shots: int = 0
    hits: int = 0


@dataclass
class Shell:
    """A shell in flight, and the number of the gun that fired it."""

    owner: int
    x: int
    y: int
    dx: int
    dy: int

    @property
    def pixel(self) -> tuple[int, int]:
        """Where it is on the screen."""
        return self.x // SCALE, self.y // SCALE


@dataclass
class World:
    """What were the program's global variables. `ground` has the y of each column's top."""

    dice: PascalRandom
    ground: list[int] = field(default_factory=list)
    guns: list[Gun] = field(default_factory=list)
    shells: list[Shell] = field(default_factory=list)
    wind: int = 0


def start_duel(world: World) -> None:
    """Raise new hills, with a level place for a gun at each end."""
    random = world.dice.random
    knots = [260 + random(50), 260 + random(50), 220 + random(80), 170 + random(90)]
    knots += [170 + random(90), 220 + random(80), 260 + random(50), 260 + random(50)]
    world.ground = []
    for x in range(WIDTH):
        knot, along = divmod(x * (len(knots) - 1), WIDTH)
        eased = SINE[along * 90 // WIDTH] ** 2
        world.ground.append(knots[knot] + (knots[knot + 1] - knots[knot]) * eased // SCALE**2)
    world.guns = [Gun(40 + random(40), 1), Gun(WIDTH - 40 - random(40), -1)]
    for gun in world.guns:
        level = world.ground[gun.x]
        for x in range(gun.x - GUN_RADIUS, gun.x + GUN_RADIUS + 1):
            world.ground[x] = level
    world.shells = []
    world.wind = random(7) - 3


def aim(gun: Gun, raise_by: int, power_by: int) -> None:
    """Turn a barrel and change its charge, within their limits."""
    gun.angle = max(10, min(85, gun.angle + raise_by))
    gun.power = max(20, min(99, gun.power + power_by))


def muzzle(world: World, gun: Gun) -> tuple[int, int]:
    """Return where a gun's barrel ends."""
    length = GUN_RADIUS + 8
    across, up = length * SINE[90 - gun.angle] // SCALE, length * SINE[gun.angle] // SCALE
    return gun.x + gun.facing * across, world.ground[gun.x] - up


def fire(world: World, owner: int) -> bool:
    """Fire a gun, and return False if it is still being loaded."""
    gun = world.guns[owner]
    if gun.reloading:
        return False
    x, y = muzzle(world, gun)
    dx, dy = gun.power * SINE[90 - gun.angle] // 16, gun.power * SINE[gun.angle] // 16
    world.shells.append(Shell(owner, x * SCALE, y * SCALE, gun.facing * dx, -dy))
    gun.reloading = RELOAD_TICKS
    gun.shots += 1
    return True


def advance(world: World) -> list[Shell]:
    """Let one tick pass, and return the shells that have landed."""
    for gun in world.guns:
        gun.reloading = max(0, gun.reloading - 1)
    flying, landed = [], []
    for shell in world.shells:
        shell.dx += world.wind
        shell.dy += GRAVITY
        shell.x += shell.dx
        shell.y += shell.dy
        x, y = shell.pixel
        if 0 <= x < WIDTH and y >= world.ground[x]:
            landed.append(shell)
        elif y < HEIGHT:
            flying.append(shell)
    world.shells = flying
    return landed


def explode(world: World, shell: Shell) -> bool:
    """Count a hit and return True if a shell has landed by the other gun. Else dig a crater, but not under a gun."""
    x, y = shell.pixel
    if abs(x - world.guns[1 - shell.owner].x) <= GUN_RADIUS + BLAST_RADIUS // 2:
        world.guns[shell.owner].hits += 1
        return True
    for column in range(max(0, x - BLAST_RADIUS), min(WIDTH, x + BLAST_RADIUS + 1)):
        if all(abs(column - gun.x) > GUN_RADIUS for gun in world.guns):
            depth = math.isqrt(BLAST_RADIUS**2 - (column - x) ** 2) // 2
            world.ground[column] = min(LOWEST_GROUND, max(world.ground[column], y + depth))
    return False


def winner(world: World) -> int | None:
    """Return the number of the gun that has won, if one has."""
    return next((n for n, gun in enumerate(world.guns) if gun.hits >= HITS_TO_WIN), None)
