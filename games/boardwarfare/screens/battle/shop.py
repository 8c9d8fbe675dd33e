"""The purchase screen (BW-131)."""

from collections import deque

from games.boardwarfare.art import look
from games.boardwarfare.rules import purchase
from games.boardwarfare.rules.actions import Action, Buy, Done, Return
from games.boardwarfare.rules.figures import Kind, UnitType
from games.boardwarfare.rules.state import TEAM_NAMES, Unit, View
from games.boardwarfare.screens.battle.commands import Commands
from games.boardwarfare.screens.battle.display import Display
from games.boardwarfare.ui.context import Context, is_press, spread, well
from retro.machine.keyboard import Key
from retro.ui import widgets
from retro.ui.controls import Click, Control, Hover, is_key, way
from retro.ui.widgets import Button, centre_text, right_text
from vga import FONT_8X8, Canvas, Rect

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
    Kind.AIR_CAVALRY: "Light, and flies from anywhere: good for seizing far cities.",
    Kind.ANTI_TANK: "Attacks double against vehicles.",
    Kind.FIGHTER: "Escorts bombers, and fires at aircraft that pass its base.",
    Kind.TACTICAL_BOMBER: "Bombs near targets.",
    Kind.MEDIUM_BOMBER: "Bombs farther targets.",
    Kind.STRATEGIC_BOMBER: "Bombs the farthest targets.",
    Kind.AIR_TRANSPORT: "It only changes base, and carries nothing.",
    Kind.SUPPLY: "A plain ground unit: nobody needs supplies.",
    Kind.ANTI_AIRCRAFT: "Fires at passing aircraft, and at ground units too.",
}
_MIX = (
    *(Kind.INFANTRY, Kind.ARMOR, Kind.MECHANIZED_INFANTRY, Kind.FIELD_ARTILLERY, Kind.ARMOR, Kind.TACTICAL_BOMBER),
    *(Kind.INFANTRY, Kind.ARMORED_CAVALRY, Kind.AIR_CAVALRY, Kind.MARINE, Kind.ENGINEER, Kind.ARMOR),
    *(Kind.FIELD_ARTILLERY, Kind.ANTI_TANK, Kind.MECHANIZED_INFANTRY, Kind.AIR_ASSAULT),
)
_HEAD, _NOTE = Rect.sized(0, 0, 640, 40), Rect.sized(4, 424, 632, 22)
_COMMANDS = (("Suggest an army", "S"), ("Clear", "C"), ("View map", "V"), ("Help", "H"), ("Menu", "M"))
_DONE = Button("Done", "D", Rect.sized(516, 451, 120, 26))
_BUTTONS = [*spread(Rect.sized(2, 449, 500, 29), _COMMANDS), _DONE]


def suggestion(view: View) -> list[Kind]:
    """A balanced way to spend the points that are left."""
    costs = {kind: view.figures.cost(view.seat, kind) for kind in purchase.for_sale(view)}
    points, kinds = view.points, list[Kind]()
    room = purchase.MAX_AT_THE_START - len(view.basket) if view.round == 1 else points
    while points >= min(costs[kind] for kind in _MIX if kind in costs):
        for kind in _MIX:
            if kind in costs and costs[kind] <= points:
                kinds.append(kind)
                points -= costs[kind]
    return kinds[:room]


def cards(view: View) -> dict[Kind, Rect]:
    kinds = purchase.for_sale(view)
    rows = (len(kinds) + 1) // 2
    pitch = 376 // rows
    return {
        kind: Rect.sized(4 + n // rows * 319, 45 + n % rows * pitch, 313, pitch - 4) for n, kind in enumerate(kinds)
    }


def steppers(card: Rect) -> list[Button]:
    top = card.centre[1] - 12
    return [Button(sign, "", Rect.sized(card.right - x, top, 22, 24)) for sign, x in (("-", 74), ("+", 23))]


def _card(screen: Canvas, card: Rect, kind: Kind, figures: UnitType, price: int, count: int, affordable: bool) -> None:
    middle = card.centre[1]
    screen.bar(card, look.BLACK)
    screen.text(card.left + 31, middle - 14, kind.title, look.WHITE)
    right_text(screen, card.right - 80, middle - 14, f"{price}{' ' * (price < 100)}pt", look.YELLOW)
    reach = f"Air{figures.air}" if figures.air else f"Rng{figures.range}"
    line = f"Move{figures.move} " * bool(figures.move) + f"Att{figures.attack} Def{figures.defence} {reach}"
    screen.text(card.left + 31, middle + 4, line, look.LIGHT_GREY, FONT_8X8)
    fewer, more = steppers(card)
    widgets.draw_buttons(screen, [fewer._replace(enabled=bool(count)), more._replace(enabled=affordable)], look.STYLE)
    between = Rect(fewer.rect.right + 1, card.top, more.rect.left - 1, card.bottom)
    centre_text(screen, between, str(count), look.YELLOW if count else look.GREY)


class Shop:
    def __init__(self, context: Context, display: Display, commands: Commands) -> None:
        self._context, self._display, self._commands = context, display, commands
        self._queue: deque[Action] = deque()
        self._kind = Kind.INFANTRY
        display.news = "Buy units with + and -, or take the suggested army. Then choose Done."

    async def ask(self, view: View) -> Action:
        places = cards(view)
        while not self._queue:
            self._draw(view)
            while not is_press(control := await self._context.controls.next()):
                if isinstance(control, Hover):
                    shown = self._kind, self._display.news
                    self._point(places, *control)
                    if shown != (self._kind, self._display.news):
                        self._draw_pointed({kind: places[kind] for kind in (shown[0], self._kind) if kind in places})
            button = widgets.chosen(_BUTTONS, control)
            key = button.key if button else control.name if isinstance(control, Key) else ""
            if key in ("D", "X", "Enter"):
                return Done()
            if key == "S":
                self._queue.extend(map(Buy, kinds := suggestion(view)))
                self._display.news = "Change it as you like, then choose Done." if kinds else "Too few points are left."
            elif key == "C":
                self._queue.extend(map(Return, view.basket))
            elif not await self._commands.common(key):
                self._choose(places, control)
        return self._queue.popleft()

    def _point(self, places: dict[Kind, Rect], x: int, y: int) -> bool:
        kind = next((kind for kind, card in places.items() if card.holds(x, y)), None)
        if kind is not None:
            self._kind, self._display.news = kind, _NOTES[kind]
        return kind is not None

    def _choose(self, places: dict[Kind, Rect], control: Control) -> None:
        right, down = way(control)
        if isinstance(control, Click) and self._point(places, control.x, control.y):
            button = widgets.chosen(steppers(places[self._kind]), control)
            right = 0 if button is None else 1 if button.label == "+" else -1
        elif down:
            kinds = list(places)
            self._point(places, *places[kinds[(kinds.index(self._kind) + down) % len(kinds)]].centre)
        elif isinstance(control, Key) and not right:
            right = (control.character == "+" or is_key(control, "Space")) - (control.character == "-")
        if right:
            self._queue.append(Buy(self._kind) if right > 0 else Return(self._kind))

    def _draw(self, view: View) -> None:
        screen, team = self._context.screen, view.seat
        screen.clear(look.DARK_GREY)
        screen.bar(_HEAD, look.DARK_TEAM_COLOURS[team])
        what = "an army" if view.round == 1 else "reinforcements"
        screen.text(8, 4, f"{TEAM_NAMES[team]} buys {what}", look.WHITE, scale=2, shadow=look.BLACK)
        right_text(screen, 631, 3, f"Points left: {view.points}", look.YELLOW)
        right_text(screen, 631, 21, f"Units: {len(view.basket)}", look.WHITE)
        for kind, card in cards(view).items():
            figures, price = view.figures.of(team, kind), view.figures.cost(team, kind)
            count, affordable = view.basket.count(kind), not purchase.why_not_buy(view, kind)
            screen.stamp(card, _card, card, kind, figures, price, count, affordable)
            self._context.marker(card.left + 15, card.centre[1], Unit(team, kind, 0, figures.defence), view)
        self._draw_pointed(cards(view))
        widgets.draw_buttons(screen, _BUTTONS, look.STYLE)

    def _draw_pointed(self, places: dict[Kind, Rect]) -> None:
        """All that the mouse changes by moving: these cards' frames and the note."""
        screen = self._context.screen
        for kind, card in places.items():
            if kind == self._kind:
                screen.rectangle(card.inset(-1), look.YELLOW)
            else:
                widgets.bevel(screen, card.inset(-1), look.BLACK, look.GREY)
        well(screen, _NOTE)
        centre_text(screen, _NOTE, self._display.news, look.WHITE)
