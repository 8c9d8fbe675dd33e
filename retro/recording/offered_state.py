"""Encodes the state that a program without turns offers, so that equal states give equal bytes."""

import dataclasses
from collections import deque

import msgspec
import numpy as np

from retro.rules.saves import MAX_STATE_BYTES


def encode(state: object) -> bytes:
    """Return a state as MessagePack. Raise `TypeError` if it is not plain data, and `ValueError` if it is too large."""
    try:
        data = _ENCODER.encode(state)
    except TypeError:
        # msgspec sorts only keys that are text. Walking the state in Python is far slower, so it is not done first.
        data = _ENCODER.encode(_with_text_keys(state))
    if len(data) > MAX_STATE_BYTES:
        raise ValueError(f"a state may take {MAX_STATE_BYTES:,} bytes, and this one takes {len(data):,}")
    return data


def _substitute(value: object) -> object:
    """Return what MessagePack can hold in place of a value that it cannot."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, deque):
        return list(value)
    raise TypeError(f"a state must be plain data, and this one holds something of type {type(value).__name__}")


_ENCODER = msgspec.msgpack.Encoder(enc_hook=_substitute, order="deterministic")


def _with_text_keys(value: object) -> object:
    if dataclasses.is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    elif isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    if isinstance(value, dict):
        return {str(key): _with_text_keys(item) for key, item in value.items()}
    if isinstance(value, list | tuple | deque):
        return [_with_text_keys(item) for item in value]
    return value
