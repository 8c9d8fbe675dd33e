"""What a user is told who opens a picture as if it were a scenario."""

from pathlib import PurePath

PICTURE_ADVICE = "To make a map of a picture, choose WAR GAME in the launcher, then Editor"
_SUFFIXES = (".PNG", ".GIF", ".BMP", ".JPG", ".JPEG", ".PCX", ".WEBP")


def is_named_as_picture(path: PurePath) -> bool:
    """Tell whether a file has the suffix of a paint program's or a camera's picture."""
    return path.suffix.upper() in _SUFFIXES
