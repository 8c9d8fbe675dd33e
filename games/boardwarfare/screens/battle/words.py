"""Figures and facts, written out."""

from fractions import Fraction

from formats.boardwarfare import AIRFIELD, FORT, RUBBLE, Terrain
from games.boardwarfare.rules import ground, weather
from games.boardwarfare.rules.figures import AIRCRAFT, FACTOR, MP
from games.boardwarfare.rules.hexes import distance
from games.boardwarfare.rules.state import TEAM_NAMES, Unit, View

PHASES = {
    "purchase": "Purchase",
    "movement": "1 Movement",
    "air": "2 Air and artillery",
    "targeting": "3 Targeting",
    "combat": "4 Combat",
    "advance": "5 Movement after combat",
    "verdict": "The verdict",
    "over": "The end",
}


def number(value: Fraction | int, parts: int = 1) -> str:
    """To two places at most, rounded down."""
    whole, hundredths = divmod(value * 100 // parts, 100)
    return f"{whole}.{hundredths:02}".rstrip("0").rstrip(".")


def name(unit: Unit) -> str:
    return f"{TEAM_NAMES[unit.team]} {unit.kind.title}"


def weather_name(view: View) -> str:
    return view.weather.name.replace("_", " ").lower()


def conditions(view: View) -> str:
    settings = view.settings
    climate = f"{weather.season(view).title()}, {weather_name(view)}"
    return f"{climate}  LOS {settings.sight}  ZOC {settings.zoc}  {settings.skill.title()}"


def facts(view: View, hex_: int, selected: Unit | None) -> tuple[str, str]:
    """Two lines on a hex (BW-128)."""
    terrain, footing, figures = Terrain(view.terrain[hex_]), ground.footing(view, hex_), view.figures
    features = {
        "bridge" if terrain == Terrain.WATER else "road": footing == Terrain.ROAD,
        "airfield": view.ground.works[hex_] & AIRFIELD,
        "fortified": view.ground.works[hex_] & FORT,
        "rubble": view.ground.works[hex_] & RUBBLE,
        "mines": view.ground.mines[hex_],
        "out of sight": not view.seen[hex_],
    }
    first = ", ".join([terrain.name.replace("_", " ").capitalize(), *(word for word, has in features.items() if has)])
    if view.settings.sight_rule == "standard":
        sight = "Blocks sight" if figures.blocks[terrain] else "Open to sight"
    else:
        sight = f"Takes {figures.sight[terrain]}% of sight"
    second = f"{sight}. Defence x{number(figures.defence[footing] * (2 if features['fortified'] else 1), FACTOR)}."
    if selected and selected.kind not in AIRCRAFT:
        cost = ground.entry_costs(view, view.type_of(selected))[hex_]
        second += f" Costs {number(cost, MP)} MP." if cost else " This unit cannot enter."
    if selected:
        second += f" Distance {distance(selected.hex, hex_)}."
    return first + ".", second
