"""A saved game: one snapshot of the rules' state, in the container that recordings use too."""

import io
from typing import Annotated

import msgspec

from formats import container


class Save(msgspec.Struct, frozen=True):
    game: str
    state_version: int
    state: bytes
    max_rounds: Annotated[int, msgspec.Meta(ge=1)] | None = None
    players: tuple[str, ...] = ()
    """Who played each seat; empty if the game was saved through the rules alone."""


def pack(save: Save) -> bytes:
    return container.signature(container.SAVE) + container.chunk(msgspec.msgpack.encode(save))


def unpack(data: bytes, name: str) -> Save:
    chunks = container.chunks(io.BytesIO(data), name, container.SAVE)
    chunk = next(chunks, None)
    if chunk is None:
        raise container.cut_short(name, f"offset {len(data)}", container.SAVE)
    if extra := next(chunks, None):
        raise container.damaged(name, extra.place, container.SAVE, "there is more after the game")
    try:
        return msgspec.msgpack.decode(chunk.data, type=Save)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise container.damaged(name, chunk.place, container.SAVE, str(error)) from None
