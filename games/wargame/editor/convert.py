"""The Map Maker without a window."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from formats.errors import BadFile
from formats.files import Files
from formats.wargame import HEIGHT, WIDTH
from games.wargame.editor import importing, source
from games.wargame.editor.draft import Draft, imported_draft, open_draft
from games.wargame.editor.options import LANES
from retro.rules.options import Value
from retro.sdk.port import ConvertResult
from retro.ui.importing.grid import unattended

_MAX_OF_A_KIND = 20


def convert(files: Files, names: Sequence[str], options: Mapping[str, Value]) -> ConvertResult:
    if data := source.to_import(files, names, options):
        grid, warning = unattended(data, names[0], importing.TARGET)
        try:
            draft, warnings = imported_draft(grid, options), [warning]
        except BadFile as refusal:
            cause = f"by the best guess at its layout, {refusal.cause} (leave out --output to do so)"
            raise BadFile(refusal.file, refusal.place, cause) from None
    else:
        draft, warnings = open_draft(files, names, options), []
    if draft.cut_off:
        raise _cut_off(draft)
    sea = ", sea in #{:02X}{:02X}{:02X}".format(*draft.sea) if draft.sea else ", no sea" * (draft.picture is not None)
    return ConvertResult(draft.build(), draft.summary + sea, [*warnings, *_warnings(draft, names)])


def _cut_off(draft: Draft) -> BadFile:
    places = [f"{x},{y}" for _, x, y in draft.cut_off]
    listed = " and ".join(places[:_MAX_OF_A_KIND]) + " and more" * (len(places) > _MAX_OF_A_KIND)
    what = "this zone cannot be reached; join it" if len(places) == 1 else "these zones cannot be reached; join each"
    cure = f"by a sea lane, with --option {LANES.name}={places[0]}-X,Y (+ between lanes) or without --output"
    return BadFile(draft.file, f"at {listed}", f"{what} to the others {cure}")


def _warnings(draft: Draft, names: Sequence[str]) -> Iterator[str]:
    for kind, group in groupby(draft.problems, lambda problem: problem.kind):
        problems = list(group)
        for _, x, y in problems[:_MAX_OF_A_KIND]:
            yield f"{_place(names, x, y)}: {kind.name}: {kind.advice}"
        if len(problems) > _MAX_OF_A_KIND:
            yield f"{draft.file}: {kind.name}: {len(problems) - _MAX_OF_A_KIND} more of these"


def _place(names: Sequence[str], x: int, y: int) -> str:
    if len(names) == 1:
        return f"{names[0]}, at {x},{y}"
    (column, across), (row, down) = divmod(x, WIDTH // 2), divmod(y, HEIGHT // 2)
    return f"{names[2 * row + column]}, at {across},{down}" + f" ({x},{y} of the map)" * bool(row or column)
