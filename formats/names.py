"""Decides which file a name means, on any drive, and which files are passed over."""

import re
import unicodedata
from collections.abc import Iterable
from functools import partial

from formats.errors import BadFile

_DEVICE = re.compile(r"(CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|CLOCK\$|(COM|LPT)[0-9¹²³]) *(\.|\Z)", re.IGNORECASE)
_MAC_METADATA = re.compile(r"(^|/)(\._|__MACOSX(/|$))")


def name_key(name: str) -> str:
    """Return a name in composed capitals, which is the same for all its letter cases and Unicode forms."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold().upper())


def match_name(wanted: str, names: Iterable[str]) -> str | None:
    """Return the one of `names` that `wanted` means, or None. Raise `BadFile` if several fit equally well.

    In each part of a path, the exact spelling wins, and then one that differs only in form or only in case.
    """
    key = name_key(wanted)
    alike = sorted(name for name in names if name_key(name) == key)
    for at, part in enumerate(wanted.split("/")):
        for spell in (str, partial(unicodedata.normalize, "NFC"), str.upper):
            alike = [name for name in alike if spell(name.split("/")[at]) == spell(part)] or alike
    if len(alike) > 1:
        raise BadFile(wanted, "", f"it could mean {' or '.join(alike)}; rename one of them")
    return alike[0] if alike else None


def in_folder(folder: str, names: Iterable[str]) -> list[str]:
    """Return the paths at any depth under a folder, which is "" for the root.

    Folders whose names are alike count as one, unless one of them is spelt exactly so.
    """
    start = f"{folder.rstrip('/')}/" if folder else ""
    key = name_key(start)
    alike = [name for name in names if name_key(name).startswith(key)]
    return [name for name in alike if name.startswith(start)] or alike


def is_device_name(name: str) -> bool:
    """Tell whether Windows takes a file's name for a device, such as NUL or COM1."""
    return bool(_DEVICE.match(name))


def is_mac_metadata(name: str) -> bool:
    """Tell whether a name or path is where a Mac keeps another file's attributes: `._NAME`, or `__MACOSX`."""
    return bool(_MAC_METADATA.search(name))
