"""What a new game is made from."""

import msgspec

from retro.rules.options import Value


class Setup(msgspec.Struct, frozen=True):
    """All that decides a new game. `file` is the scenario or map, one of ours if `bundled`."""

    file: str
    bundled: bool
    seed: int
    seats: int
    options: dict[str, Value] = {}
    players: tuple[str, ...] = ()
    """Who plays each seat, for rules that give the computer other odds; empty if nobody is seated."""
    own: dict[str, bytes] = {}
    """Files from the user's home folder that count for this game. One named `file` is played in its place."""
