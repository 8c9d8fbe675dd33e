"""Gives each team its own file of unit icons and its own file of figures, by codes 14 to 17."""

from itertools import count
from pathlib import PurePosixPath

from formats.errors import BadFile
from formats.stratsys import amend, stream
from formats.stratsys.scenario import STATS_CODES, UNIT_ICON_CODES, Code, Step
from games.stratsys.draft import Draft, key_of
from games.stratsys.rules.scenario import icons_in_play
from games.stratsys.rules.state import TEAMS

_STEM_LENGTH = 8
"""The most that DOS allows."""


def shares_icons(draft: Draft) -> bool:
    """Tell whether both teams' icons come from one file."""
    return len({key_of(draft.scenario.icon_file(team)) for team in TEAMS}) == 1


def shares_figures(draft: Draft) -> bool:
    """Tell whether both teams' figures come from one file."""
    return len({key_of(draft.scenario.stats_file(team)) for team in TEAMS}) == 1


def separated(draft: Draft) -> Draft:
    """Return a scenario that plays and looks the same, but whose teams share no file.

    Raises `BadFile` for a unit file from before 2.0 that is in another layout than ours.
    """
    before = draft.parts
    for step in _steps(draft, (Code.OLD_UNITS,)):
        draft = _without_old_format(draft, step.file)
    if shares_figures(draft):
        draft = _with_own_figures(draft)
    if shares_icons(draft):
        draft = _with_own_icons(draft)
    unused = set(map(key_of, before)) - set(map(key_of, draft.parts))
    return Draft(draft.script, {key: data for key, data in draft.files.items() if key not in unused})


def _without_old_format(draft: Draft, file: str) -> Draft:
    """Replace a code 3, whose file holds both icons and figures, by codes 8 and 10."""
    data, layout = draft.read(file), draft.layout
    if stream.layout_of(data, file, layout.icon_files):
        raise BadFile(file, "", "a unit file from before 2.0 cannot be divided in this layout")
    icons, stats = _free_name(draft, file, ".DAT", 1), _free_name(draft, file, ".UNT", 1)
    icon_data, stats_data = amend.split_old_units(data, file)
    draft = draft.with_file(icons, icon_data).with_file(stats, stats_data)
    step = _steps(draft, (Code.OLD_UNITS,))[0]
    return draft.amended(draft.script, amend.replace_step, step, [(Code.ICONS, icons), (Code.FIGURES, stats)])


def _with_own_figures(draft: Draft) -> Draft:
    file = draft.scenario.stats_file(1)
    copy = _free_name(draft, file, ".UNT", 2)
    draft = draft.with_file(copy, draft.read(file))
    steps = _steps(draft, STATS_CODES)
    return _replaced(draft, steps, steps[-1], [(Code.FIGURES_TEAM_1, file), (Code.FIGURES_TEAM_2, copy)])


def _with_own_icons(draft: Draft) -> Draft:
    """Give team 2 a copy of the icons as it has them in play, so that what is painted there is what shows."""
    file = draft.scenario.icon_file(1)
    copy = _free_name(draft, file, ".DAT", 2)
    icons = icons_in_play(draft.script, draft, 2)
    draft = draft.with_file(copy, draft.read(file))
    for n, pixels in enumerate(icons.pixels):
        colours = {(at % icons.width, at // icons.width): colour for at, colour in enumerate(pixels)}
        draft = draft.amended(copy, amend.pixels, draft.layout, n, colours)
    steps = _steps(draft, UNIT_ICON_CODES)
    team_1 = [step for step in steps if step.code not in (Code.ICONS_TEAM_2, Code.FLIPPED_TEAM_2)][-1]
    code = Code.ICONS_TEAM_1 if team_1.code == Code.ICONS else team_1.code
    draft = _replaced(draft, steps, team_1, [(code, file)])
    # It goes before every code 7, since the copy has been recoloured already.
    return draft.amended(draft.script, amend.with_first_step, Code.ICONS_TEAM_2, copy)


def _steps(draft: Draft, codes: tuple[Code, ...]) -> list[Step]:
    return [step for step in draft.scenario.steps if step.code in codes]


def _replaced(draft: Draft, steps: list[Step], kept: Step, new: list[tuple[Code, str]]) -> Draft:
    """Put new codes in the place of one of some steps, and remove the others, as the manual advises."""
    for step in reversed(steps):
        draft = draft.amended(draft.script, amend.replace_step, step, new if step == kept else [])
    return draft


def _free_name(draft: Draft, file: str, suffix: str, first: int) -> str:
    """Return an unused DOS name that is a file's own with a number."""
    stem = PurePosixPath(key_of(file)).stem
    names = (f"{stem[: _STEM_LENGTH - len(str(n))]}{n}{suffix}" for n in count(first))
    return next(name for name in names if key_of(name) not in draft.files)
