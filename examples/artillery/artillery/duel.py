"""program Duel: two guns shell each other in real time."""

# uses
from artillery import pictures, scores
from artillery.world import BLAST_RADIUS, Shell, World, advance, aim, explode, fire, start_duel, winner
from retro.dos import Crt, PascalRandom
from retro.porting import Port, Session
from vga import bgi

# const
TICK_MILLISECONDS = 20
ESC = "\x1b"
COMPUTER = 1
AIM_KEYS = {
    # key: gun, angle, power. The cursor keys come as a zero and a scan code.
    "w": (0, 1, 0),
    "s": (0, -1, 0),
    "d": (0, 0, 1),
    "a": (0, 0, -1),
    "\0H": (1, 1, 0),
    "\0P": (1, -1, 0),
    "\0M": (1, 0, 1),
    "\0K": (1, 0, -1),
}
FIRE_KEYS = {" ": 0, "\r": 1}
TITLE_TUNE = "MB T160 O2 L8 C E G O3 C4 O2 G O3 C2"
SHOT_TUNE = "MB T240 O1 L32 G E C"
MISS_TUNE = "MB T240 O0 L32 E C D C"
HIT_TUNE = "MB T200 O0 L16 G C O3 C E G"
VICTORY_TUNE = "MB T140 O2 L8 G G G O3 C4 O2 G O3 C E2"


class Duel:
    """The program's procedures, with the variables that they share."""

    def __init__(self, session: Session) -> None:
        self.crt = Crt(session)
        self.graph = bgi.initgraph(session.pc.adapter, bgi.VGA, bgi.VGAMED)
        self.world = World(PascalRandom(self.crt.seed))
        self.shell_image = pictures.make_shell_image(self.graph)
        self.people = 1

    async def get_key(self) -> str:
        """Read a key: a small letter or other character, or a zero and a scan code."""
        key = await self.crt.readkey()
        return key + await self.crt.readkey() if key == "\0" else key.lower()

    async def title(self) -> bool:
        """Show the title, and ask how many play. Return False if nobody does."""
        pictures.draw_title(self.graph, [str(score) for score in scores.load_scores(self.crt)])
        await self.crt.play(TITLE_TUNE)
        while (key := await self.get_key()) not in ("1", "2", ESC):
            pass
        self.crt.nosound()
        self.people = 2 if key == "2" else 1
        return key != ESC

    async def shoot(self, number: int) -> None:
        """Fire a gun if it is loaded."""
        if fire(self.world, number):
            await self.crt.play(SHOT_TUNE)

    async def obey(self, key: str) -> None:
        """Aim or fire the gun that a key belongs to, unless it is the computer's."""
        if key in AIM_KEYS:
            number, raise_by, power_by = AIM_KEYS[key]
            if number < self.people:
                aim(self.world.guns[number], raise_by, power_by)
                pictures.draw_gun(self.graph, self.world, number)
        elif key in FIRE_KEYS and FIRE_KEYS[key] < self.people:
            await self.shoot(FIRE_KEYS[key])

    def correct_aim(self, landed_at: int) -> None:
        """Let the computer add power after a short shot and take some off after a long one, a little at random."""
        short_by = landed_at - self.world.guns[0].x
        aim(self.world.guns[COMPUTER], 0, short_by // 30 + self.world.dice.random(9) - 4)

    async def land(self, shell: Shell) -> None:
        """Blow a shell up."""
        x, y = shell.pixel
        await self.crt.play(HIT_TUNE if explode(self.world, shell) else MISS_TUNE)
        for radius in range(4, BLAST_RADIUS + 1, 4):
            pictures.draw_blast(self.graph, x, y, radius)
            await self.crt.delay(TICK_MILLISECONDS)
        pictures.clear_blast(self.graph, self.world, x)

    async def fight(self) -> int | None:
        """Run a duel. Return the winner's number, or None if it is given up."""
        crt, graph, world = self.crt, self.graph, self.world
        start_duel(world)
        pictures.draw_field(graph, world)
        while winner(world) is None:
            while crt.keypressed():
                key = await self.get_key()
                if key == ESC:
                    return None
                await self.obey(key)
            if self.people == 1 and all(shell.owner != COMPUTER for shell in world.shells):
                await self.shoot(COMPUTER)
            in_flight = world.shells
            for shell in advance(world):
                await self.land(shell)
            for shell in in_flight:
                if self.people == 1 and shell.owner == COMPUTER and shell not in world.shells:
                    self.correct_aim(shell.pixel[0])
            pictures.draw_panel(graph, world)
            pictures.toggle_shells(graph, world, self.shell_image)
            await crt.delay(TICK_MILLISECONDS)
            pictures.toggle_shells(graph, world, self.shell_image)
        return winner(world)

    async def honour(self, number: int) -> None:
        """Name the winner, and ask a person who has earned a place for his name."""
        crt, shots = self.crt, self.world.guns[number].shots
        pictures.draw_result(self.graph, number, shots)
        await crt.play(VICTORY_TUNE)
        # The players are still hammering on their keys.
        await crt.delay(1000)
        crt.clear_keys()
        if number < self.people and scores.is_good_enough(crt, shots):
            crt.gotoxy(29, 11)
            crt.write("Your name: ")
            name = await crt.readln(scores.NAME_LENGTH)
            scores.add_score(crt, scores.Score(shots, name.strip() or pictures.NAMES[number]))
        else:
            pictures.centre_text(self.graph, 146, "Press a key", bgi.WHITE)
            await self.get_key()


async def program(session: Session) -> None:
    """Go from the title to a duel and back, until the player quits."""
    duel = Duel(session)
    session.offer_state(lambda: duel.world)
    while await duel.title():
        if (number := await duel.fight()) is not None:
            await duel.honour(number)
    duel.graph.closegraph()


PORT = Port("Artillery Duel", "the authors of retro-wargames", None, program)
