"""The events that tell the screens what happened. Who may know of one is settled as it happens (BW-60)."""

from typing import Literal, NamedTuple

from msgspec import Struct

from games.boardwarfare.rules.actions import Job
from games.boardwarfare.rules.state import TEAMS, Phase, State, Unit
from retro.rules.game import ONLOOKER

MoveKind = Literal["walk", "fly", "retreat"]
Cause = Literal["combat", "bombardment", "mines", "no retreat"]


class PhaseBegan(Struct, frozen=True):
    """The start of a team's phase."""

    team: int
    phase: Phase


class TurnEnded(Struct, frozen=True):
    """The end of a turn, after both teams have played and the score has been counted."""

    round: int


class CityChanged(Struct, frozen=True):
    """A city's change of owner as a turn ends. `hex` is one of its hexes, and 0 stands for nobody."""

    hex: int
    before: int
    owner: int


class Blockaded(Struct, frozen=True):
    """A team's missing its reinforcements, since enemies hold all hexes where they come in. `hex` is one of those."""

    hex: int


class Resigned(Struct, frozen=True):
    """A team's giving up."""

    team: int


class Moved(Struct, frozen=True):
    """One step of a unit, or a whole flight. An end that is out of sight is None, and `unit.hex` is the other."""

    unit: Unit
    start: int | None
    end: int | None
    gait: MoveKind


class Worked(Struct, frozen=True):
    """An Engineer's finished job."""

    hex: int
    job: Job


class Fired(Struct, frozen=True):
    """One unit's part in the battle or bombardment that follows."""

    unit: Unit
    at: int


class Battle(Struct, frozen=True):
    """A battle and its die. Its losses and retreats follow as events of their own."""

    target: Unit
    odds: int
    """The row of the table; `combat.odds_text` writes it out."""
    die: int


class Bombarded(Struct, frozen=True):
    """Shells or bombs falling on a hex."""

    hex: int


class Hurt(Struct, frozen=True):
    """A unit's loss of strength. `unit` is as it was, and `left` its strength now: 0 if it is gone."""

    unit: Unit
    left: int
    cause: Cause


class Flew(Struct, frozen=True):
    """The aircraft of one mission, each at the hex that it has now reached."""

    aircraft: tuple[Unit, ...]


class Intercepted(Struct, frozen=True):
    """A shot at an aircraft by a Fighter or by Anti Aircraft. `by` is None where that is out of sight."""

    by: Unit | None
    aircraft: Unit
    left: int


class Landed(Struct, frozen=True):
    """An aircraft's landing at the end of its mission."""

    unit: Unit


Announcement = PhaseBegan | TurnEnded | CityChanged | Blockaded | Resigned
"""The events that have no animation."""
EventData = Announcement | Moved | Worked | Fired | Battle | Bombarded | Hurt | Flew | Intercepted | Landed
EVERYBODY = (ONLOOKER, *TEAMS)


class Event(NamedTuple):
    """Something that happened, and the seats that may know of it."""

    what: EventData
    witnesses: tuple[int, ...] = EVERYBODY


def witnesses(state: State, hex_: int, team: int = ONLOOKER) -> tuple[int, ...]:
    """Return the seats that see a hex, and `team` in any case."""
    if state.settings.sight == "off":
        return EVERYBODY
    return tuple([seat for seat in TEAMS if seat == team or state.side(seat).seen[hex_]])


def moved(state: State, unit: Unit, start: int, end: int, gait: MoveKind) -> list[Event]:
    """Return the events of a move, one for each seat, which is told only of the ends that it sees."""
    saw_start, saw_end = witnesses(state, start, unit.team), witnesses(state, end, unit.team)
    events = []
    for seat in sorted({*saw_start, *saw_end}):
        shown = Unit(unit.team, unit.kind, end if seat in saw_end else start, unit.strength, unit.morale)
        what = Moved(shown, start if seat in saw_start else None, end if seat in saw_end else None, gait)
        events.append(Event(what, (seat,)))
    return events
