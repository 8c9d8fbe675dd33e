"""The placement phase: each good goes where the plan wants it, and waits if there is no such place."""

from collections.abc import Callable, Iterator

from games.strego.computer import sites
from games.strego.computer.plan import Plan
from games.strego.computer.survey import Survey
from games.strego.computer.works import Job, road_shape
from games.strego.rules import board, placement
from games.strego.rules.actions import Action, Place, Skip
from games.strego.rules.board import CITY_GROUNDS, Thing
from games.strego.rules.figures import FACILITIES, LOOKS, TROOPS, Good
from games.strego.rules.placement import near
from games.strego.rules.state import View
from retro.rules.dice import Dice


def placements(now: Callable[[], View], plan: Plan, dice: Dice) -> Iterator[Action]:
    yards = plan.yards[: sum(now().mover.unplaced[kind] for kind in TROOPS)]
    jobs = [job for yard in yards for job in plan.levelling(yard)] + plan.repairs
    jobs += (plan.city.jobs if plan.city else []) + plan.roads + [(kind, yard) for kind in TROOPS for yard in yards]
    mains = plan.survey.cities + ([plan.city.main] if plan.city else [])
    reserved = near(mains, CITY_GROUNDS) | near(plan.route + plan.yards, 0)
    while held := placement.in_hand(view := now()):
        good, look = held[0], 1
        if good in FACILITIES:
            tile = sites.facility_site(Survey(view, plan.survey.weights), good, plan.home, reserved)
        else:
            tile = _take_job(view, good, jobs)
        if tile is None:
            yield Skip(all=True)
            continue
        if good == Good.ROAD:
            look = road_shape(view, tile, plan.route)
        elif good == Good.DISTRICT and view.thing_at(tile)[0] == Thing.LEVELLED:
            look = dice.roll(LOOKS[good])
        yield Place(*board.xy(tile), look)


def _take_job(view: View, good: Good, jobs: list[Job]) -> int | None:
    allowed = placement.sites(view, good)
    for job in jobs:
        if job[0] == good and allowed.flat[job[1]]:
            jobs.remove(job)
            return job[1]
    return None
