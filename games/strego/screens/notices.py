"""The message screens, and the last screen (SG-102). Each function draws one; the caller waits for fire."""

from collections.abc import Sequence

from games.strego import palette
from games.strego.rules import economy
from games.strego.rules.events import Out, Promoted
from games.strego.rules.figures import TITLES, Good
from games.strego.screens import sounds, words
from games.strego.screens.display import COLUMNS, Display
from retro.ui import sprites, widgets
from vga import Fill, Rect


def promotion(display: Display, event: Promoted) -> None:
    """Announce a player's new title."""
    view = display.view
    text = f"The King names {words.name(view, event.seat)} {TITLES[event.title]}."
    _notice(display, "A royal decree", (Good.KNIGHT, Good.MAIN, Good.KNIGHT), event.seat, text)
    if view.winners is None:
        display.centre(132, f"The debt limit is now {economy.debt_limit(view, event.seat):,}.", palette.SKIN)
    display.pc.speaker.play(sounds.FANFARE)


def player_out(display: Display, event: Out) -> None:
    """Announce that a player is out, by resigning or through debt."""
    cause = "resigns" if event.resigned else "is ruined by debt"
    text = f"{words.titled_name(display.view, event.seat)} {cause}, and is out of the game."
    _notice(display, "Resigned" if event.resigned else "Ruin", (Good.MAIN,), event.seat, text)
    display.screen.bar(Rect.sized(136, 32, 48, 48), palette.BLACK, Fill.INTERLEAVE, None)
    display.pc.speaker.play(sounds.DIRGE)


def castle_fallen(display: Display, seat: int) -> None:
    """Announce that the castle has fallen to a seat's troops."""
    text = "The Black Knight is dead, and his castle lies in ruins. Now anyone may become Prince."
    _notice(display, "The castle falls", (Good.SOLDIER, Good.KNIGHT, Good.SOLDIER), seat, text)
    display.pc.speaker.play(sounds.FANFARE)


def standings(display: Display, winners: Sequence[int]) -> None:
    """Name the winner, and list every player's title, cities, losses and gold."""
    view = display.view
    display.page(f"{words.name(view, winners[0])} wins" if winners else "A draw")
    if winners:
        _pictures(display, (Good.KNIGHT, Good.MAIN, Good.KNIGHT), winners[0], 22)
    losses = display.session.losses()
    display.text(88, 82, "Title", palette.DESERT)
    for right, heading in ((192, "Cities"), (232, "Lost" if losses else ""), (316, "Gold")):
        display.right(right, 82, heading, palette.DESERT)
    for seat, player in enumerate(view.players, 1):
        top, pen = 83 + 15 * seat, palette.SEAT_PENS[seat]
        display.text(4, top, player.name, pen)
        display.text(88, top, TITLES[player.title], pen)
        display.right(192, top, "out" if player.out else str(len(view.cities(seat))), pen)
        display.right(232, top, str(losses[seat].total()) if losses else "", pen)
        display.right(316, top, f"{player.funds:,}", pen)


def _notice(display: Display, heading: str, goods: Sequence[Good], seat: int, text: str) -> None:
    display.page(heading)
    _pictures(display, goods, seat, 32)
    for n, line in enumerate(widgets.wrap(text, COLUMNS - 4)):
        display.centre(100 + 12 * n, line)


def _pictures(display: Display, goods: Sequence[Good], seat: int, top: int) -> None:
    screen, left = display.screen, 160 - 24 * len(goods)
    screen.bar(Rect.sized(left, top, 48 * len(goods), 48).inset(-2), palette.DESERT)
    for n, good in enumerate(goods):
        picture = sprites.enlarged(display.tiles.picture(good, seat), 3)
        screen.put_image(left + 48 * n, top, picture[:, ::-1] if n == 2 else picture)
