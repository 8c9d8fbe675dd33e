"""The screens of Four in a Row, and its entry point."""

from collections.abc import Sequence

import retro
from fourinarow.rules import HEIGHT, HOLES, WIDTH, Computer, FourInARow, State, winning_holes
from retro.porting import Click, Key, Popups, Port, Quit, Rect, Session, Style, is_key, play_games

BLACK, BLUE, NAVY, RED, BROWN, GREY, LIGHT_BLUE, LIGHT_RED, YELLOW, WHITE = 0, 1, 3, 4, 6, 7, 9, 12, 14, 15
PALETTE = {
    BLACK: (2, 3, 10),
    BLUE: (6, 16, 44),
    NAVY: (3, 8, 28),
    RED: (40, 6, 8),
    BROWN: (48, 34, 4),
    LIGHT_RED: (60, 14, 14),
}
EMPTY = 0
NAMES = {1: "Red", 2: "Yellow"}
FACES = {EMPTY: BLACK, 1: LIGHT_RED, 2: YELLOW}
RIMS = {EMPTY: NAVY, 1: RED, 2: BROWN}
RINGS = {EMPTY: BLACK, 1: RED, 2: BROWN}
LEFT, COLUMN_WIDTH = 110, 60


def centre(x: int, y: int) -> tuple[int, int]:
    """Return the pixel in the middle of a hole."""
    return LEFT + COLUMN_WIDTH * x + COLUMN_WIDTH // 2, 394 - 56 * y


class Screens:
    """Draws the board, and turns clicks and keys into drops."""

    def __init__(self, session: Session) -> None:
        self.pc = session.pc
        self.screen = session.pc.screen
        self.controls = session.controls
        self.popups = Popups(session, Style(background=BLACK), Rect(0, 0, 639, 95))

    def draw_disc(self, x: int, y: int, seat: int) -> None:
        """Draw a seat's disc, or an empty hole."""
        for radius, colour in (25, RIMS[seat]), (22, FACES[seat]), (16, RINGS[seat]), (14, FACES[seat]):
            self.screen.fill_ellipse(*centre(x, y), radius, radius, colour)

    async def begin(self, view: State) -> None:
        """Draw everything."""
        self.screen.clear()
        self.screen.text(216, 14, "FOUR IN A ROW", WHITE, scale=2)
        self.screen.bar(Rect(99, 77, 541, 430), LIGHT_BLUE)
        self.screen.bar(Rect(102, 80, 541, 430), BLUE)
        self.screen.bar(Rect(80, 428, 560, 451), NAVY)
        for x, y in HOLES:
            column = view.columns[x]
            self.draw_disc(x, y, column[y] if y < len(column) else EMPTY)
        for x in range(WIDTH):
            self.screen.text(centre(x, 0)[0] - 3, 432, str(x + 1), WHITE)
        self.screen.text(140, 458, "Click a column or press its number. Esc quits.", GREY)

    async def watch(self, view: State) -> None:
        """Say who is to move."""
        self.screen.bar(Rect(0, 50, 639, 70), BLACK)
        self.screen.text(264, 52, f"{NAMES[view.to_move]} to move".center(14), FACES[view.to_move])

    async def ask(self, view: State) -> str:
        """Wait until the person picks a column."""
        await self.watch(view)
        while True:
            control = await self.controls.next()
            if isinstance(control, Key) and is_key(control, *"1234567"):
                return f"drop {control.name}"
            if isinstance(control, Click) and LEFT <= control.x < LEFT + WIDTH * COLUMN_WIDTH:
                return f"drop {(control.x - LEFT) // COLUMN_WIDTH + 1}"
            if is_key(control, "Esc") and await self.popups.confirm("Quit", "Do you want to leave this game?"):
                raise Quit

    async def refuse(self, reason: str) -> None:
        """Explain the only refusal that there can be."""
        await self.popups.tell("Full", "That column has no room left.")

    async def show(self, events: Sequence[int], view: State) -> None:
        """Let a disc fall, and mark a line that wins."""
        [x] = events
        seat, landing = view.columns[x][-1], len(view.columns[x]) - 1
        for y in range(HEIGHT - 1, landing, -1):
            self.draw_disc(x, y, seat)
            await self.pc.sleep(3)
            self.draw_disc(x, y, EMPTY)
        self.draw_disc(x, landing, seat)
        self.pc.speaker.play([(110 * seat, 3)])
        for hole in winning_holes(view.columns, x):
            self.screen.fill_ellipse(*centre(*hole), 9, 9, WHITE)


async def play(session: Session, loaded: retro.Game | None, unattended: bool) -> bool:
    """Play one game, and return True if another is wanted."""
    screens = Screens(session)
    result = await session.play(loaded or session.new_game(), screens)
    if unattended:
        return False
    title = f"{NAMES[result.winners[0]]} wins" if result.winners else "A draw"
    return await screens.popups.confirm(title, "Shall we play another game?")


async def program(session: Session) -> None:
    """Set up the screen and the mouse, and play games."""
    session.pc.adapter.set_mode(0x12)
    for colour, levels in PALETTE.items():
        session.pc.adapter.set_colour(colour, levels)
    session.controls.start_mouse()
    await play_games(session, play)


PORT = Port("Four in a Row", "tradition", FourInARow, program, computers={"computer": Computer})
