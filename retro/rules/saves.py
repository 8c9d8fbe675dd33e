"""A saved game: one snapshot of the rules' state, in the container that recordings use too."""

from typing import Annotated

import msgspec

from formats import container
from retro.rules.report_line import SeatLog
from retro.rules.setup import Setup

MAX_STATE_BYTES = 4 * 2**20


class Save(msgspec.Struct, frozen=True, omit_defaults=True):
    """A game's state, with what is needed to go on with it. It is stored by these field names."""

    game: str
    state_version: int
    state: Annotated[bytes, msgspec.Meta(max_length=MAX_STATE_BYTES)]
    max_rounds: Annotated[int, msgspec.Meta(ge=1)] | None = None
    players: tuple[str, ...] = ()
    """Who played each seat; empty if the game was saved through the rules alone."""
    trail: tuple["LoggedTurn", ...] = ()
    """The turn before and the one under way, in a game that can show them again."""
    logs: tuple[SeatLog, ...] = ()
    """What each seat has been told, in a game that has reports."""
    setup: Setup | None = None
    """What such a game was made from, for a rematch."""


class LoggedTurn(msgspec.Struct, frozen=True):
    """A seat's turn: the game as it began, and the actions."""

    start: Save
    lines: list[str]


def pack(save: Save) -> bytes:
    """Return the bytes of a save file."""
    return container.pack(container.SAVE, save)


def unpack(data: bytes, name: str) -> Save:
    """Read the bytes of a save file, or raise `BadFile`, which calls it `name`."""
    return container.unpack(data, name, container.SAVE, Save)
