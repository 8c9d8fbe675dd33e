"""What the views of all our games have in common."""

from enum import IntEnum
from typing import Any

from msgspec import Struct


class PlainData:
    """Gives a view, which is a msgspec structure, its `to_dict`."""

    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        """Return the view as plain JSON data, without its art."""
        assert isinstance(self, Struct)
        return {name: _plain(getattr(self, name)) for name in self.__struct_fields__ if name != "art"}


def _plain(value: Any) -> Any:
    """Return a value as JSON holds it. Bytes become a list of numbers, which msgspec would make Base64."""
    if isinstance(value, Struct):
        return {name: _plain(getattr(value, name)) for name in value.__struct_fields__}
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if hasattr(value, "_asdict"):
        return _plain(value._asdict())
    if isinstance(value, bytes):
        return list(value)
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return int(value) if isinstance(value, IntEnum) else value
