"""Properties of random play between armies in contact, with aircraft, mines and every option."""

from itertools import product

import pytest
from msgspec.structs import replace

from formats.boardwarfare import AIRFIELD, FORT, HEXES, MINES, ROAD, RUBBLE, Terrain
from games.boardwarfare.rules import sight
from games.boardwarfare.rules.actions import JOBS, Buy, Cancel, Done, Fly, Land, Move, PlayOn, Return, Target, Work
from games.boardwarfare.rules.events import Bombarded, CityChanged, Fired, Flew, Hurt, Intercepted, Moved
from games.boardwarfare.rules.game import BoardWarfare
from games.boardwarfare.rules.hexes import xy
from games.boardwarfare.rules.state import Ground, Unit, enemy_of
from games.boardwarfare.rules.stats import AIRCRAFT, CLIMATES, SEASONS, Kind, bundled
from retro.rules import saves
from retro.rules.dice import Dice
from retro.rules.game import IllegalAction
from tests.games.boardwarfare.positions import at, blue, position, red, refusal

PATCH = list(product(range(16), range(12)))
HEXES_IN_PLAY = [at(*place) for place in PATCH]


def melee(seed, **options):
    """Return a game with two mingled armies of every type on random terrain, and dice for the test's own use."""
    dice = Dice.seeded(seed, "test")
    terrain = {place: dice.choice(range(Terrain.ROAD)) for place in PATCH if dice.below(2)}
    kinds = [*Kind, Kind.FIELD_ARTILLERY, Kind.ENGINEER]
    places = PATCH.copy()
    dice.shuffle(places)
    # Each army has its own side, and they mingle in the middle.
    places = sorted(places[: 2 * len(kinds)], key=lambda place: place[0] + dice.below(7))
    units, works = [], {place: dice.choice([FORT, AIRFIELD, RUBBLE]) for place in PATCH if not dice.below(6)}
    for team in (blue, red):
        dice.shuffle(kinds)
        for kind in kinds:
            place = places.pop(0)
            units.append(team(kind, *place))
            if kind in AIRCRAFT:
                terrain[place], works[place] = Terrain.CLEAR, AIRFIELD
    some = [[place for place in PATCH if not dice.below(n)] for n in (5, 12, 20)]
    options |= {"climate": CLIMATES[seed % 4], "season": ("all", *SEASONS)[seed % 5], "aircraft": True}
    game = position(
        *units,
        terrain=terrain,
        works=works,
        roads=some[0],
        mines=some[1],
        marks=dict.fromkeys(some[2], MINES),
        seed=seed,
        bundled=True,
        turn=3,
        turns=4,
        players=("human", "human"),
        **options,
    )
    game.state.figures = bundled(options["climate"])
    return game, dice


def any_action(game, dice):
    """Return a random action, which is often illegal, and often has a far goal that is not listed."""
    army = game.state.army(game.to_move)
    unit = dice.choice(army).hex if dice.below(8) else dice.choice(HEXES_IN_PLAY)
    to, then, kind = dice.choice(HEXES_IN_PLAY), dice.choice(HEXES_IN_PLAY), dice.choice(list(Kind))
    fitting = {
        "purchase": [Buy(kind), Return(kind)],
        "air": [Target(unit, to), Target(unit, to), Land(unit, to)],
        "targeting": [Target(unit, to), Cancel(unit)],
    }
    moves = [Move(unit, (to,)), Move(unit, (to, then)), Fly(unit, to), Work(unit, dice.choice(JOBS))]
    return dice.choice(fitting.get(game.phase, moves) if dice.below(8) else [*moves, PlayOn()])


def playing(game, dice, per_phase=8):
    """Yield random legal actions up to the end of turn 4. The caller applies each."""
    while not game.result and game.round <= 4:
        for _ in range(per_phase):
            groups = game.legal_by_verb(game.view(game.to_move))
            groups = [group for verb, group in groups.items() if group and verb not in ("done", "continue", "cancel")]
            if groups and not game.result:
                yield dice.choice(dice.choice(groups))
            if not game.result:
                action = any_action(game, dice)
                if not refusal(game, action):
                    yield action
        if not game.result:
            yield Done()


def check_play(seed, sight, zoc, every):
    game, dice = melee(seed, sight=sight, zoc=zoc, sight_rule=("standard", "alternative")[seed % 2])
    for n, action in enumerate(playing(game, dice, per_phase=5)):
        if n % every == seed % every:
            for listed in game.legal_actions():
                assert game.parse(str(listed)) == listed
                game.copy().apply(listed)
        game.apply(action)
        assert len(game.state.by_hex()) == len(game.state.units)
        assert all(0 < unit.strength <= game.state.type_of(unit).defence for unit in game.state.units)
        if action == Done():
            loaded = BoardWarfare.restore(saves.unpack(saves.pack(game.to_save()), "SAVE"), "SAVE")
            assert loaded.state == game.state


OPTIONS = [(seed, *pair) for seed, pair in enumerate(product(("full", "partial", "off"), ("loose", "full", "off")))]


@pytest.mark.rule("BW-42")
@pytest.mark.parametrize(("seed", "sight", "zoc"), OPTIONS)
def test_what_is_listed_applies_a_refusal_changes_nothing_and_saves_load(seed, sight, zoc):
    check_play(seed, sight, zoc, every=23)


def with_other_secrets(game, dice):
    """Return a game that differs in everything that the team to move does not know."""
    twin = game.copy()
    state, team = twin.state, game.to_move
    seen, other = state.side(team).seen, state.side(enemy_of(team))
    free = [hex_ for hex_ in [*HEXES_IN_PLAY, *range(HEXES - 30, HEXES)] if not seen[hex_]]
    dice.shuffle(free)
    hidden = free[:40]

    def disguised(unit):
        if unit.team == team:
            return unit
        if not seen[unit.hex]:
            unit = replace(unit, hex=free.pop(), kind=dice.choice(list(Kind)))
        orders = {"target": dice.choice(HEXES_IN_PLAY), "destination": dice.choice(HEXES_IN_PLAY)}
        return replace(unit, mp=dice.below(200), advance=40, stopped=not unit.stopped, jump_ready=True, **orders)

    state.units = tuple(map(disguised, reversed(state.units)))
    roads, works, mines = bytearray(state.ground.roads), bytearray(state.ground.works), bytearray(HEXES)
    for hex_ in hidden:
        roads[hex_] = 0 if roads[hex_] else ROAD
        works[hex_] ^= FORT | AIRFIELD | RUBBLE
    for hex_ in HEXES_IN_PLAY:
        mines[hex_] = dice.below(3)
    state.ground = other.known = Ground(bytes(roads), bytes(works), bytes(mines))
    other.points, other.basket, other.seen = other.points + 7, (Kind.ARMOR,), sight.ALL
    state.dice = Dice(dice.bits())
    sight.learn_ground(state, team)
    return twin


def check_events(game, events, seat, seen_before):
    """Assert that a seat's events name only hexes that it saw, and return the classes that were kept from it."""
    seen = [a or b for a, b in zip(seen_before, game.state.side(seat).seen, strict=True)]
    told = game.seen_by(seat, events)
    for what, witnesses in told:
        assert witnesses == (seat,)
        if isinstance(what, CityChanged):
            # The owners of cities are known to all (BW-60).
            continue
        parts = {name: getattr(what, name) for name in what.__struct_fields__}
        units = list(what.aircraft) if isinstance(what, Flew) else [v for v in parts.values() if isinstance(v, Unit)]
        assert all(unit == unit.outside for unit in units)
        in_flight = []
        if isinstance(what, Flew):
            in_flight = units
        elif isinstance(what, Intercepted):
            in_flight = [what.aircraft]
        named = [unit.hex for unit in units if unit not in in_flight and unit.team != seat]
        # A team knows where its own blind fire falls.
        if not (isinstance(what, Fired | Bombarded) and seat == game.firing):
            named += [parts[name] for name in ("hex", "at", "start", "end") if parts.get(name) is not None]
        assert [xy(hex_) for hex_ in named if not seen[hex_]] == [], what
    return {type(event.what) for event in events if seat not in event.witnesses}


def check_secrets(seed, monkeypatch):
    game, dice = melee(seed, sight="full", sight_rule=("standard", "alternative")[seed % 2])
    # Combat's own sightings are gone once phase 5 has begun, so they are noted before that.
    last_seen, refresh, withheld = {}, sight.refresh, set()

    def noting(state):
        if state is game.state:
            last_seen.update({team: state.side(team).seen for team in (1, 2)})
        refresh(state)

    with monkeypatch.context() as patch:
        patch.setattr(sight, "refresh", noting)
        for n, action in enumerate(playing(game, dice)):
            team = game.firing = game.to_move
            if n % 3 == 0:
                twin = with_other_secrets(game, dice)
                assert twin.view(team) == game.view(team)
                assert list(twin.legal_actions()) == list(game.legal_actions())
                for trial in [any_action(game, dice) for _ in range(3)]:
                    assert refusal(twin, trial) == refusal(game, trial), trial
            last_seen.update({seat: game.state.side(seat).seen for seat in (1, 2)})
            events = game.apply(action)
            for seat in (1, 2) if events else ():
                withheld |= check_events(game, events, seat, last_seen[seat])
    return withheld


@pytest.mark.rule("BW-55", "BW-60", "BW-94", "BW-107")
def test_what_a_team_cannot_know_shows_in_neither_view_actions_refusals_nor_events(monkeypatch):
    withheld = set().union(*(check_secrets(seed, monkeypatch) for seed in range(4)))
    assert withheld >= {Moved, Fired, Hurt}


@pytest.mark.long
@pytest.mark.parametrize("seed", range(10, 55))
def test_the_same_in_many_more_games(seed, monkeypatch):
    check_play(seed, *OPTIONS[seed % len(OPTIONS)][1:], every=7)
    check_secrets(seed, monkeypatch)


@pytest.mark.parametrize(
    "line", ["", "move 1,1", "move 60,0 1,1", "fly 1,1 1,40", "buy tank", "work 1,1 dig", "done 1"]
)
def test_a_line_that_is_no_action_is_refused(line):
    with pytest.raises(IllegalAction, match="is not"):
        BoardWarfare.parse(line)
