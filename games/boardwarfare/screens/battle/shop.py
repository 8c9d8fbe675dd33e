"""The purchase screen (BW-131)."""

from collections import deque

from games.boardwarfare.art import theme
from games.boardwarfare.rules import purchase
from games.boardwarfare.rules.actions import Action, Buy, Done, Return
from games.boardwarfare.rules.state import TEAM_NAMES, Unit, View
from games.boardwarfare.rules.stats import Kind, UnitType
from games.boardwarfare.screens.battle.commands import CommandReader, key_name
from games.boardwarfare.screens.battle.display import Display
from games.boardwarfare.ui.context import Context
from games.boardwarfare.ui.layout import VGA, Layout
from games.boardwarfare.ui.parts import button_bar, draw_head, placed, well
from retro.machine.keyboard import Key
from retro.ui import widgets
from retro.ui.controls import Click, Control, Hover, is_key, way
from retro.ui.widgets import Button, centre_text, right_text
from vga import Canvas, Rect

_NOTES = {
    Kind.INFANTRY: "Cheap, and at home in rough country. It holds cities well.",
    Kind.MECHANIZED_INFANTRY: "Fast on open ground: good for reaching cities first.",
    Kind.ARMOR: "Fast and strong, fires two hexes, and slips through loose zones of control.",
    Kind.FIELD_ARTILLERY: "Fires at full strength from afar, twice a turn. Keep it behind the line.",
    Kind.ENGINEER: "Crosses water, builds bridges, roads and forts, lays and clears mines.",
    Kind.AIR_ASSAULT: "Strong, and flies from anywhere, before combat and after it.",
    Kind.AIRBORNE: "Flies from a city or an airfield.",
    Kind.MARINE: "Strong infantry that can cross water.",
    Kind.RANGER: "Strong infantry that crosses water, and flies from a city or an airfield.",
    Kind.CAVALRY: "Cheap, and quicker than infantry over clear ground and hills.",
    Kind.ARMORED_CAVALRY: "As strong as Armor and cheaper, but slower.",
    Kind.AIR_CAVALRY: "Strong, and makes two short flights a turn, over rivers and enemies.",
    Kind.ANTI_TANK: "Attacks double against vehicles.",
    Kind.FIGHTER: "Escorts bombers, and fires at aircraft that pass its base.",
    Kind.TACTICAL_BOMBER: "Bombs near targets.",
    Kind.MEDIUM_BOMBER: "Bombs farther targets.",
    Kind.STRATEGIC_BOMBER: "Bombs the farthest targets.",
    Kind.AIR_TRANSPORT: "It only changes base, and carries nothing.",
    Kind.SUPPLY: "A plain ground unit: nobody needs supplies.",
    Kind.ANTI_AIRCRAFT: "Fires at passing aircraft, and at ground units too.",
}
# No aircraft: once the army has marched off, they stand unguarded on their airfields and are soon destroyed.
_MIX = (
    *(Kind.ARMORED_CAVALRY, Kind.FIELD_ARTILLERY, Kind.AIR_CAVALRY, Kind.CAVALRY, Kind.AIR_ASSAULT, Kind.INFANTRY),
    *(Kind.FIELD_ARTILLERY, Kind.AIR_CAVALRY, Kind.ARMOR, Kind.CAVALRY, Kind.ARMORED_CAVALRY, Kind.AIR_CAVALRY),
    *(Kind.FIELD_ARTILLERY, Kind.MARINE, Kind.CAVALRY, Kind.ENGINEER),
)
_NOTE = Rect.sized(4, 424, 632, 22)
_CHOICES = (("Suggest an army", "S"), ("Clear", "C"), ("View map", "V"), ("Help", "H"), ("Menu", "M"))
_BUTTONS = [*button_bar(Rect.sized(2, 449, 500, 29), _CHOICES), Button("Done", "D", Rect.sized(516, 451, 120, 26))]


def suggest_army(view: View) -> list[Kind]:
    """Return a balanced mix of units that spends the points which are left."""
    costs = {kind: view.figures.cost(view.seat, kind) for kind in purchase.for_sale(view)}
    mix = [kind for kind in _MIX if kind in costs]
    points = view.points
    room = purchase.MAX_STARTING_UNITS - len(view.basket) if view.round == 1 else points
    army: list[Kind] = []
    while points >= min(costs[kind] for kind in mix):
        for kind in mix:
            if costs[kind] <= points:
                army.append(kind)
                points -= costs[kind]
    return army[:room]


def card_rects(view: View, layout: Layout = VGA) -> dict[Kind, Rect]:
    """Return where the card of each type that is for sale lies, in two columns."""
    kinds = purchase.for_sale(view)
    rows = (len(kinds) + 1) // 2
    pitch = 376 // rows
    return {
        kind: layout.place(Rect.sized(4 + n // rows * 319, 45 + n % rows * pitch, 313, pitch - 4))
        for n, kind in enumerate(kinds)
    }


def steppers(card: Rect) -> list[Button]:
    """Return the - and + buttons of a card."""
    side = card.width // 14
    top = card.centre[1] - side // 2 - 1
    lefts = {"-": card.right - 3 * side - 8, "+": card.right - side - card.width // 160}
    return [Button(sign, "", Rect.sized(left, top, side, side + 2)) for sign, left in lefts.items()]


def _paint_card(
    screen: Canvas, layout: Layout, card: Rect, kind: Kind, stats: UnitType, price: int, count: int, affordable: bool
) -> None:
    left, middle = card.left + layout.scale(31), card.centre[1]
    upper = middle - 10 - layout.font.height // 2
    fewer, more = steppers(card)
    if layout.is_large:
        cost = f"{price} points"
        figures = {"Move ": stats.move, "Attack ": stats.attack, "Defence ": stats.defence}
        figures |= {"Air ": stats.air} if stats.air else {"Range ": stats.range}
    else:
        cost = f"{price} pt" if price < 100 else f"{price}pt"
        figures = {"Move": stats.move, "Att": stats.attack, "Def": stats.defence}
        figures |= {"Air": stats.air} if stats.air else {"Rng": stats.range}
    line = ("  " if layout.is_large else " ").join(
        f"{name}{value}" for name, value in figures.items() if value or not name.startswith("Move")
    )
    screen.bar(card, theme.BLACK)
    screen.text(left, upper, kind.title, theme.WHITE)
    right_text(screen, fewer.rect.left - 6, upper, cost, theme.YELLOW)
    screen.text(left, middle + 4, line, theme.LIGHT_GREY, layout.font)
    widgets.draw_buttons(screen, [fewer._replace(enabled=count > 0), more._replace(enabled=affordable)], theme.STYLE)
    between = Rect(fewer.rect.right + 1, card.top, more.rect.left - 1, card.bottom)
    centre_text(screen, between, str(count), theme.YELLOW if count else theme.GREY)


class Shop:
    """Asks for a person's purchases, on a screen with a card for each type of unit."""

    def __init__(self, context: Context, display: Display, commands: CommandReader) -> None:
        self._context = context
        self._display = display
        self._commands = commands
        self._queue: deque[Action] = deque()
        """The actions that the last command has yet to give, since one may buy a whole army."""
        self._buttons = placed(context.layout, _BUTTONS)
        self._highlighted = Kind.INFANTRY
        display.message = "Buy units with + and -, or take the suggested army. Then choose Done."

    async def ask(self, view: View) -> Action:
        """Return the next unit to buy or to give back, or the end of the purchase."""
        cards = card_rects(view, self._context.layout)
        while not self._queue:
            self._draw(view)
            press = await self._context.next_press(lambda hover: self._hover(cards, hover))
            key = key_name(self._buttons, press)
            if key in ("D", "X", "Enter"):
                return Done()
            if key == "S":
                army = suggest_army(view)
                self._queue.extend(map(Buy, army))
                advice = "Change it as you like, then choose Done."
                self._display.message = advice if army else "Too few points are left."
            elif key == "C":
                self._queue.extend(map(Return, view.basket))
            elif not await self._commands.handle_global_key(key):
                self._handle_card(cards, press)
        return self._queue.popleft()

    def _hover(self, cards: dict[Kind, Rect], hover: Hover) -> None:
        """Highlight the card under the pointer, and draw only what that changes."""
        kind, message = self._highlighted, self._display.message
        self._highlight_at(cards, hover.x, hover.y)
        if (kind, message) != (self._highlighted, self._display.message):
            self._draw_highlight({each: cards[each] for each in (kind, self._highlighted) if each in cards})

    def _highlight_at(self, cards: dict[Kind, Rect], x: int, y: int) -> bool:
        """Highlight the card at a pixel. Return False if there is none."""
        for kind, card in cards.items():
            if card.holds(x, y):
                self._highlight(kind)
                return True
        return False

    def _highlight(self, kind: Kind) -> None:
        self._highlighted = kind
        self._display.message = _NOTES[kind]

    def _handle_card(self, cards: dict[Kind, Rect], control: Control) -> None:
        """Handle a click or a key that highlights a card, or buys or gives back a unit of its type."""
        right, down = way(control)
        character = control.character if isinstance(control, Key) else ""
        if isinstance(control, Click):
            if self._highlight_at(cards, control.x, control.y):
                fewer, more = steppers(cards[self._highlighted])
                button = widgets.chosen([fewer, more], control)
                if button is more:
                    self._queue.append(Buy(self._highlighted))
                elif button is fewer:
                    self._queue.append(Return(self._highlighted))
            return
        if down:
            kinds = list(cards)
            self._highlight(kinds[(kinds.index(self._highlighted) + down) % len(kinds)])
        if right > 0 or character == "+" or is_key(control, "Space"):
            self._queue.append(Buy(self._highlighted))
        elif right < 0 or character == "-":
            self._queue.append(Return(self._highlighted))

    def _draw(self, view: View) -> None:
        screen, layout, team = self._context.screen, self._context.layout, view.seat
        screen.clear(theme.DARK_GREY)
        title = f"{TEAM_NAMES[team]} buys {'an army' if view.round == 1 else 'reinforcements'}"
        facts = (f"Points left: {view.points}", theme.YELLOW), (f"Units: {len(view.basket)}", theme.WHITE)
        draw_head(screen, layout, theme.DARK_TEAM_COLOURS[team], title, *facts)
        cards = card_rects(view, self._context.layout)
        for kind, card in cards.items():
            stats, price = view.figures.of(team, kind), view.figures.cost(team, kind)
            affordable = not purchase.why_not_buy(view, kind)
            screen.stamp(card, _paint_card, layout, card, kind, stats, price, view.basket.count(kind), affordable)
            self._context.draw_marker(
                card.left + layout.scale(15), card.centre[1], Unit(team, kind, 0, stats.defence), view
            )
        self._draw_highlight(cards)
        widgets.draw_buttons(screen, self._buttons, theme.STYLE)

    def _draw_highlight(self, cards: dict[Kind, Rect]) -> None:
        """Draw these cards' frames and the note, which is all that a move of the mouse changes."""
        screen = self._context.screen
        for kind, card in cards.items():
            if kind == self._highlighted:
                screen.rectangle(card.inset(-1), theme.YELLOW)
            else:
                widgets.bevel(screen, card.inset(-1), theme.BLACK, theme.GREY)
        note = self._context.layout.place(_NOTE)
        well(screen, note)
        centre_text(screen, note, self._display.message, theme.WHITE)
