"""Every number that is a matter of taste. Prices, strengths and move costs come from the game's figures."""

from msgspec import Struct

from games.strego.computer.ground import FAR


class Weights(Struct, frozen=True):
    # Spending
    second_best: int = 80
    """Sooner than save up, it buys what returns this per cent of the best."""
    least_horizon: int = 8
    """What pays for itself in so many rounds is bought however near the end seems."""
    most_horizon: int = FAR
    """What takes longer to pay for itself is not bought however far the end seems."""
    nest_egg: int = 0
    """What it will not invest, per cent of a round's net income."""
    tax_nerve: int = 100
    """Its tax rate, per cent of the one that brings most."""
    foresight: int = 0
    """The purchases that it may play through on paper in a turn. With none, it buys by payback alone."""
    stepwise: int = 3
    """The rounds after the next that its forecast takes one by one."""
    beam: int = 2
    """The baskets of each size that it goes on filling."""
    persistence: int = 2
    """It stops after so many more ventures have made no better basket."""
    army_wages: int = 30
    """The most that troops may cost each round, per cent of the gross."""
    recruits: int = 4
    """The most in one round."""

    # Choosing ground, in points. Each tile nearer home is worth one.
    home_rival: int = 36
    """Rivals further off than this make a home no better."""
    home_castle: int = 14
    """Its home is at least so far from the castle, where all armies meet."""
    home_whim: int = 8
    site_work_done: int = 4
    """For each district that need not be bought."""
    site_facility_lost: int = 12
    site_crowded: int = 25
    """For a rival's buildings within `elbow_room`."""
    site_by_castle: int = 30
    """For lying within `home_castle` of it."""
    site_overseas: int = 200
    elbow_room: int = 9

    # War. Distances are in tiles.
    watch: int = 24
    """A city has a guard if a rival's city or unit is so near."""
    alarm: int = 9
    """Troops in the field so near a city are a threat to it."""
    siege_alarm: int = 4
    """The same during the siege. The deed counts for all, so it lets other armies pass."""
    cover: int = 6
    """A unit protects what is so near it."""
    exposed: int = 20
    """It puts no facility so near a rival's holdings or troops, if the islands have room."""
    raid_reach: int = 18
    raid_turns: int = 3
    """The longest march for a raid."""
    raid_profit: int = 250
    """The loot for which a raider is hired, per cent of his price."""
    siege_lead: int = 15
    """It sets out for the castle so many rounds before it expects to have a Prince's funds."""
    siege_trust: int = 0
    """Rivals' troops in the field so near the castle count as doing their share, while there is time to spare."""
    trespass: int = 10
    """On the way to the castle, a blow at a city counts as so many times its MP."""


EASY = Weights(most_horizon=20, nest_egg=100, tax_nerve=60, recruits=2, watch=12, alarm=6, raid_turns=2, siege_lead=10)
"""A cautious beginner: it taxes gently, sits on savings, shuns slow returns, and sees danger late."""
HARD = Weights(foresight=20_000, recruits=6, siege_lead=10, siege_trust=30)
"""It plans its purchases to the end of the race, and keeps a siege army for as short a time as it can."""
