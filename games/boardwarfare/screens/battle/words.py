"""The text that the screens show for numbers, units, phases and hexes."""

from fractions import Fraction

from formats.boardwarfare import AIRFIELD, FORT, RUBBLE, Terrain
from games.boardwarfare.rules import ground, weather
from games.boardwarfare.rules.actions import Job
from games.boardwarfare.rules.hexes import distance
from games.boardwarfare.rules.state import TEAM_NAMES, Unit, View
from games.boardwarfare.rules.stats import AIRCRAFT, FACTOR, MP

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
JOBS: dict[Job, str] = {
    "road": "Build a road",
    "bridge": "Build a bridge",
    "demolish": "Destroy the road or bridge",
    "airfield": "Build an airfield",
    "fortify": "Fortify",
    "mine": "Lay mines",
    "defuse": "Defuse the mines",
}


def number(value: Fraction | int, parts: int = 1) -> str:
    """Return `value / parts` as a decimal, rounded down to two places at most."""
    whole, hundredths = divmod(value * 100 // parts, 100)
    return f"{whole}.{hundredths:02}".rstrip("0").rstrip(".")


def unit_name(unit: Unit) -> str:
    """Return a unit's team and type, such as "Red Armor"."""
    return f"{TEAM_NAMES[unit.team]} {unit.kind.title}"


def weather_name(view: View) -> str:
    """Return this turn's weather in lower case, such as "dust storm"."""
    return view.weather.name.replace("_", " ").lower()


def verdict(winners: tuple[int, ...]) -> str:
    """Return who has won, or that it is a draw."""
    return f"{TEAM_NAMES[winners[0]]} wins" if winners else "A draw"


def conditions(view: View) -> str:
    """Return the status line that names the season, the weather and the rules in force."""
    settings = view.settings
    climate = f"{weather.season(view).title()}, {weather_name(view)}"
    return f"{climate}  LOS {settings.sight}  ZOC {settings.zoc}  {settings.skill.title()}"


def hex_facts(view: View, hex_: int, selected: Unit | None) -> tuple[str, str]:
    """Return two lines on a hex: what is there, and how that affects sight, defence and the selected unit (BW-128)."""
    terrain, effective_terrain, stats = Terrain(view.terrain[hex_]), ground.effective_terrain(view, hex_), view.figures
    features = {
        "bridge" if terrain == Terrain.WATER else "road": effective_terrain == Terrain.ROAD,
        "airfield": view.ground.works[hex_] & AIRFIELD,
        "fortified": view.ground.works[hex_] & FORT,
        "rubble": view.ground.works[hex_] & RUBBLE,
        "mines": view.ground.mines[hex_],
        "out of sight": not view.seen[hex_],
    }
    first = ", ".join([terrain.name.replace("_", " ").capitalize(), *(word for word, has in features.items() if has)])
    if view.settings.sight_rule == "standard":
        sight = "Blocks sight" if stats.blocks[terrain] else "Open to sight"
    else:
        sight = f"Takes {stats.sight[terrain]}% of sight"
    defence = stats.defence[effective_terrain] * (2 if features["fortified"] else 1)
    second = f"{sight}. Defence x{number(defence, FACTOR)}."
    if selected and selected.kind not in AIRCRAFT:
        cost = ground.entry_costs(view, view.type_of(selected))[hex_]
        second += f" Costs {number(cost, MP)} MP." if cost else " This unit cannot enter."
    if selected:
        second += f" Distance {distance(selected.hex, hex_)}."
    return first + ".", second
