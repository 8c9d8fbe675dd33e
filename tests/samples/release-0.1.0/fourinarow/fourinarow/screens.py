from fourinarow.rules import HOLES, Computer, FourInARow, fours
from retro.porting import Click, Popups, Port, Quit, Rect, Style, is_key, play_games

NAMES, DISCS = ("", "Red", "Yellow"), ((3, 0, 0), (4, 12, 4), (6, 14, 6))  # a disc's rim, face and ring
PALETTE = {0: (2, 3, 10), 1: (6, 16, 44), 3: (3, 8, 28), 4: (40, 6, 8), 6: (48, 34, 4), 12: (60, 14, 14)}


class Screens:
    def __init__(self, session):
        self.pc, self.screen, self.controls = session.pc, session.pc.screen, session.controls
        self.popups = Popups(session, Style(background=0), Rect(0, 0, 639, 95))

    def disc(self, x, y, seat):
        for radius, colour in zip((25, 22, 16, 14), (*DISCS[seat], DISCS[seat][1]), strict=True):
            self.screen.fill_ellipse(140 + 60 * x, 394 - 56 * y, radius, radius, colour)

    async def begin(self, view):
        self.screen.clear()
        self.screen.text(216, 14, "FOUR IN A ROW", 15, scale=2)
        for rect, colour in (Rect(99, 77, 541, 430), 9), (Rect(102, 80, 541, 430), 1), (Rect(80, 428, 560, 451), 3):
            self.screen.bar(rect, colour)
        for x, y in HOLES:
            self.disc(x, y, view.columns[x][y] if y < len(view.columns[x]) else 0)
        for x in range(7):
            self.screen.text(137 + 60 * x, 432, str(x + 1), 15)
        self.screen.text(140, 458, "Click a column or press its number. Esc quits.", 7)

    async def watch(self, view):
        self.screen.bar(Rect(0, 50, 639, 70), 0)
        self.screen.text(264, 52, f"{NAMES[view.to_move]} to move".center(14), DISCS[view.to_move][1])

    async def ask(self, view):
        await self.watch(view)
        while True:
            control = await self.controls.next()
            if is_key(control, *"1234567"):
                return f"drop {control.name}"
            if isinstance(control, Click) and 110 <= control.x < 530:
                return f"drop {(control.x - 50) // 60}"
            if is_key(control, "Esc") and await self.popups.confirm("Quit", "Do you want to leave this game?"):
                raise Quit

    async def refuse(self, reason):
        await self.popups.tell("Full", "That column has no room left.")

    async def show(self, events, view):
        x, column = events[0], view.columns[events[0]]
        for y in range(5, len(column) - 1, -1):
            self.disc(x, y, column[-1])
            await self.pc.sleep(3)
            self.disc(x, y, 0)
        self.disc(x, len(column) - 1, column[-1])
        self.pc.speaker.play([(110 * column[-1], 3)])
        for i, j in fours(view.columns, x):
            self.screen.fill_ellipse(140 + 60 * i, 394 - 56 * j, 9, 9, 15)


async def play(session, loaded, unattended):
    screens = Screens(session)
    winners = (await session.play(loaded or session.new_game(), screens)).winners
    title = f"{NAMES[winners[0]]} wins" if winners else "A draw"
    return not unattended and await screens.popups.confirm(title, "Shall we play another game?")


async def program(session):
    session.pc.adapter.set_mode(0x12)
    for colour, levels in PALETTE.items():
        session.pc.adapter.set_colour(colour, levels)
    session.controls.start_mouse()
    await play_games(session, play)


PORT = Port("Four in a Row", "tradition", FourInARow, program, computers={"computer": Computer})
