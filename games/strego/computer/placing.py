"""The placement phase: each good goes where the plan wants it, and waits if there is no such place."""

from collections.abc import Callable, Iterator

from games.strego.computer import sites
from games.strego.computer.assessment import Assessment
from games.strego.computer.plan import Job, Plan
from games.strego.rules import board, placement
from games.strego.rules.actions import Action, Place, Skip
from games.strego.rules.board import CITY_GROUNDS, Thing
from games.strego.rules.figures import FACILITIES, LOOKS, TROOPS, Good
from games.strego.rules.placement import near
from games.strego.rules.state import View
from retro.rules.dice import Dice

SHAPES = {
    ("east", "west"): 1,
    ("east",): 1,
    ("west",): 1,
    ("north", "south"): 2,
    ("north",): 2,
    ("south",): 2,
    ("east", "south"): 3,
    ("south", "west"): 4,
    ("north", "east"): 5,
    ("north", "west"): 6,
}
"""The shape of a road or a wall, by the sides on which it goes on (SG-17)."""
CROSSING = 7


def placements(current_view: Callable[[], View], plan: Plan, dice: Dice) -> Iterator[Action]:
    """Yield the actions of one placement phase. `current_view` returns the newest view."""
    muster_tiles = plan.muster_tiles[: sum(current_view().mover.unplaced[kind] for kind in TROOPS)]
    jobs = [job for muster_tile in muster_tiles for job in plan.levelling(muster_tile)] + plan.repairs
    mains = list(plan.assessment.cities)
    if plan.city:
        jobs += plan.city.jobs
        mains.append(plan.city.main)
    jobs += plan.roads
    jobs += [(kind, muster_tile) for kind in TROOPS for muster_tile in muster_tiles]
    reserved = near(mains, CITY_GROUNDS) | near(plan.ways + plan.muster_tiles, 0)
    while held := placement.in_hand(current_view()):
        view = current_view()
        good, _ = held
        if good in FACILITIES:
            tile = sites.facility_site(Assessment(view, plan.assessment.weights), good, plan.home, reserved)
        else:
            tile = _take_job(view, good, jobs)
        if tile is None:
            yield Skip(all=True)
            continue
        look = 1
        if good == Good.ROAD:
            look = road_shape(view, tile, plan.ways)
        elif good == Good.DISTRICT and view.thing_at(tile)[0] == Thing.LEVELLED:
            look = dice.roll(LOOKS[good])
        yield Place(*board.xy(tile), look)


def _take_job(view: View, good: Good, jobs: list[Job]) -> int | None:
    """Remove the first job that can be done with a good, and return its tile, or None if there is none."""
    allowed = placement.sites(view, good)
    for job in jobs:
        if job[0] == good and allowed.flat[job[1]]:
            jobs.remove(job)
            return job[1]
    return None


def road_shape(view: View, tile: int, route: list[int]) -> int:
    """Return the shape of road that joins up with the roads beside a tile, laid or planned (SG-17)."""
    joins = (way for way, other in board.beside(tile) if other in route or view.thing_at(other)[0] == Thing.ROAD)
    return SHAPES.get(tuple(joins), CROSSING)
