"""The numbers that decide how the hard level plays. They were tuned together, in simulated games."""

from msgspec import Struct


class HardWeights(Struct, frozen=True):
    """Worths are in points, of which a plain soldier has some 2,500. Shares are in per cent."""

    # What a unit is worth. The first three go by its mean chance to hit, as if that were certain.
    firepower: int = 467
    range: int = 631
    """For each square of its range."""
    deadliness: int = 1540
    """For its chance to hit a leader, divided by the MP of its step."""
    base_worth: int = 286
    our_commander: int = 178_000
    """This and the next are divided by the team's MP, since a commander counts for more the fewer are left."""
    their_commander: int = 332_000
    our_last_leader: int = 21_500
    their_last_leader: int = 30_000
    our_leaders: int = 11_800
    """This and the next are shared among several leaders."""
    their_leaders: int = 12_600

    # The risk on a square.
    caution: int = 386
    """How much of a unit's likely loss counts. A leader's counts once."""
    crowding: int = 12
    """How much each other unit under fire lessens caution, since the enemy's MP will not do for all."""

    # The pull of a square.
    prospect: int = 43
    """How much of the best attack from a square counts in a later turn."""
    prospect_reach: int = 443
    """The walk, as a share of a turn's MP, at which that has dwindled to nothing."""
    leader_as_target: int = 18
    """How much of an enemy leader's worth draws units towards it."""
    step: int = 39
    """For each step towards a target."""
    step_behind: int = 83
    """How much more a step counts for each 20 steps that are left, up to 40, so that the rear closes up."""
    detour: int = 61
    """The steps further that a unit goes for a target that promises 100,000 points more."""
    commander_step: int = 8
    """This and the next are shares of a soldier's step, and the one after of its prospect."""
    leader_step: int = 57
    leader_prospect: int = 19

    # Orders.
    attack_overhead: int = 9
    """This and the next are tenths of an MP that are added to an order's cost, so that large orders go first."""
    move_overhead: int = 27
    move: int = 66
    """How much a move's gain counts beside an attack's."""
    firing_square: int = 113
    """How much the square counts on which an attacker ends."""
    withdrawal: int = 45
    """How much of the MP count that it spends on getting away."""
    menace: int = 131
    """How much of the risk that an enemy causes is added to its worth."""
    escort: int = 4
    """The share of an enemy leader's worth that is added to that of a unit next to it."""

    # A stand-off. A quiet round is one in which no unit falls.
    grace: int = 5
    """The quiet rounds that change nothing."""
    impatience: int = 12
    """The share of its caution that each further one takes."""
    urge: int = 8
    """What each adds to the worth of a step."""
    quiet_kept: int = 54
    """The share of the quiet rounds that still count after a unit has fallen."""
    stalemate: int = 40
    """After so many it plays as the normal level does, which clears a blocked way and sends its leaders out."""

    # The budget of work.
    engaged: int = 30
    """The units of each team that it minds: the leaders, and those nearest to the other team."""
    withdrawals: int = 3
    """The attacks for which it searches a way to safety."""
    orders: int = 24
    """After so many in a turn, it plays the rest of the turn as the normal level does."""
