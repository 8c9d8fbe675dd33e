"""The computer's tunable numbers, and its levels. Prices, strengths and move costs come from the game's figures."""

from msgspec import Struct

from games.strego.computer.pathfinding import FAR


class Weights(Struct, frozen=True):
    """The numbers that steer the computer's choices. The defaults are those of the middle level."""

    # Spending
    second_best: int = 80
    """Rather than save up for the best investment, it buys one that returns this per cent of it."""
    min_horizon: int = 8
    """What pays for itself in so many rounds is bought however near the end seems."""
    max_horizon: int = FAR
    """What takes longer to pay for itself is not bought however far the end seems."""
    savings: int = 50
    """What it will not invest, per cent of a round's net income."""
    tax_share: int = 100
    """Its tax rate, per cent of the one that brings most."""
    forecast_budget: int = 0
    """How many purchases its forecast may simulate in a turn. With none, it buys by payback alone."""
    stepwise: int = 3
    """The rounds after the next that its forecast takes one by one."""
    city_lead: int = 8
    """Its cities are due so many rounds sooner than today's income suggests, since that income still grows."""
    beam: int = 2
    """How many baskets of each size its search keeps."""
    persistence: int = 2
    """The search stops when so many more investments have made no better basket."""
    army_wages: int = 30
    """The most that troops may cost each round, per cent of the gross."""
    recruits: int = 4
    """The most units that it recruits in one round."""

    # Choosing ground, in points. Each tile nearer home is worth one.
    home_rival: int = 36
    """Rivals further off than this make a home no better."""
    home_castle: int = 14
    """Its home is at least so far from the castle, where all armies meet."""
    home_noise: int = 8
    """The most points that chance adds to a home's score."""
    site_work_done: int = 4
    """The bonus for each district that need not be bought."""
    site_facility_lost: int = 12
    """The penalty for each of its facilities that a city would replace."""
    site_crowded: int = 25
    """The penalty for a rival's buildings within `city_room`."""
    site_by_castle: int = 30
    """The penalty for lying within `home_castle` of the castle."""
    site_overseas: int = 200
    """The penalty for lying on an island."""
    site_clearance: int = 0
    """The bonus for each tile between a city and the nearest rival's city or unit, up to `clear`."""
    site_apart: int = 0
    """The same for its own cities, so that one army cannot take them all."""
    clear: int = 40
    """Further than this is no safer."""
    city_room: int = 9
    """The distance within which it wants room for its own cities."""

    # War. Distances are in tiles.
    watch: int = 24
    """A city has a guard if a rival's city or unit is so near."""
    alarm: int = 9
    """Troops in the field so near a city are a threat to it."""
    siege_alarm: int = 4
    """The same during the siege. The castle's fall counts for all, so it lets other armies pass."""
    cover: int = 6
    """A unit protects what is so near it."""
    exposed: int = 20
    """It puts no facility so near a rival's holdings or troops, if the islands have room."""
    offshore: bool = False
    """Whether it puts its facilities on the islands from the start, before any rival is near."""
    raid_reach: int = 18
    """How far from its cities it looks for loot, and how far from home it builds facilities."""
    raid_turns: int = 3
    """The longest march for a raid, in turns."""
    raid_profit: int = 250
    """The loot for which a raider is hired, per cent of his price."""
    assault_reach: int = 0
    """It attacks a rival's guarded city with the troops that it has, or can muster, within this distance.

    With 0 it attacks no guarded city, and no troops that bar its way to the castle.
    """
    assault_price: int = 150
    """The most that it spends on recruits for that, per cent of the city's worth."""
    conquests: int = 0
    """The most recruits in a round for whom it lays a road to a rival's city, to take that at once.

    With 0 its units also pass by a city that they could take, if they have another task.
    """
    siege_lead: int = 12
    """It sets out for the castle so many rounds before it expects to have a Prince's funds."""
    siege_trust: int = 0
    """Rivals' troops in the field so near the castle count as doing their share, while there is time to spare."""
    trespass: int = 10
    """On the way to the castle, a blow at a city counts as so many times its MP."""


EASY = Weights(max_horizon=10, savings=200, tax_share=60, recruits=2, watch=12, alarm=6, raid_turns=2, siege_lead=8)
"""A cautious beginner: it taxes gently, sits on savings, shuns slow returns, and sees danger late."""
HARD = Weights(
    savings=0,
    forecast_budget=20_000,
    recruits=14,
    siege_lead=10,
    siege_trust=8,
    offshore=True,
    site_clearance=4,
    site_apart=3,
    assault_reach=14,
    conquests=6,
)
"""It plans its purchases to the end of the game, builds out of its rivals' reach, and attacks in force."""
