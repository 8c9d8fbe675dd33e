"""The Map Maker without a window."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from formats.errors import BadFile
from formats.files import Files
from formats.wargame import HEIGHT, WIDTH
from games.wargame.editor import importing, loading
from games.wargame.editor.draft import Draft
from games.wargame.editor.options import LANES
from retro.rules.options import Value
from retro.sdk.port import ConvertResult
from retro.ui.importing.grid import unattended

_MAX_OF_A_KIND = 20


def convert(files: Files, names: Sequence[str], options: Mapping[str, Value]) -> ConvertResult:
    """Make a map from the named files, as `retro edit wargame --output` does. Raise `BadFile` if a zone is cut off."""
    if data := loading.foreign_data(files, names, options):
        grid, warning = unattended(data, names[0], importing.TARGET)
        try:
            draft = loading.imported_draft(grid, options)
        except BadFile as refusal:
            cause = f"by the best guess at its layout, {refusal.cause} (leave out --output to do so)"
            raise BadFile(refusal.file, refusal.place, cause) from None
        warnings = [warning]
    else:
        draft = loading.open_draft(files, names, options)
        warnings = []
    if draft.cut_off:
        raise _cut_off_error(draft)
    if draft.drawing and LANES.name not in options:
        warnings += _added_lanes(draft)
    summary = draft.summary
    if draft.sea:
        summary += ", sea in #{:02X}{:02X}{:02X}".format(*draft.sea)
    elif draft.drawing is not None:
        summary += ", no sea"
    return ConvertResult(draft.build(), summary, [*warnings, *_warnings(draft, names)])


def _added_lanes(draft: Draft) -> list[str]:
    """Return a note of the lanes that were added to reach islands, if any were."""
    lanes = ["-".join(f"{draft.zones[end].x},{draft.zones[end].y}" for end in lane) for lane in sorted(draft.lanes)]
    option = f"--option {LANES.name}={'+'.join(lanes)}"
    return [f"{draft.file}: each island got a sea lane, as by {option}; that option sets others"] if lanes else []


def _cut_off_error(draft: Draft) -> BadFile:
    points = [f"{x},{y}" for _, x, y in draft.cut_off]
    listed = " and ".join(points[:_MAX_OF_A_KIND])
    if len(points) > _MAX_OF_A_KIND:
        listed += " and more"
    what = "this zone cannot be reached; join it" if len(points) == 1 else "these zones cannot be reached; join each"
    cure = f"by a sea lane, with --option {LANES.name}={points[0]}-X,Y (+ between lanes) or without --output"
    return BadFile(draft.file, f"at {listed}", f"{what} to the others {cure}")


def _warnings(draft: Draft, names: Sequence[str]) -> Iterator[str]:
    for kind, group in groupby(draft.problems, lambda problem: problem.kind):
        problems = list(group)
        for _, x, y in problems[:_MAX_OF_A_KIND]:
            yield f"{_location(draft, names, x, y)}: {kind.name}: {kind.advice}"
        if len(problems) > _MAX_OF_A_KIND:
            yield f"{draft.file}: {kind.name}: {len(problems) - _MAX_OF_A_KIND} more of these"


def _location(draft: Draft, names: Sequence[str], x: int, y: int) -> str:
    """Return the file that holds a pixel of the map, and where the pixel is in it."""
    if len(names) == 1:
        across, down = draft.drawing.in_painting(x, y) if draft.drawing else (x, y)
        return f"{names[0]}, at {across},{down}" + ("" if (across, down) == (x, y) else f" ({x},{y} of the map)")
    column, across = divmod(x, WIDTH // 2)
    row, down = divmod(y, HEIGHT // 2)
    location = f"{names[2 * row + column]}, at {across},{down}"
    if row or column:
        location += f" ({x},{y} of the map)"
    return location
