"""The values on a roster's selections: their costs, and their profiles as the rows of an army file."""

import re
from collections.abc import Sequence

from wartable.armies.army import Printed
from wartable.armies.roster import Profile, Selection
from wartable.effects.rulebook import spelling
from wartable.rulesets.wh40k8.lists import weapons
from wartable.rulesets.wh40k8.lists.values import DASH, STAR
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.typography import plain

POINTS, POWER, COMMAND_POINTS = "pts", "pl", "cp"
_BAND_COLUMNS = ("remainingw", "remainingwounds", "wounds", "woundsremaining")
HEADINGS = {spelling(stat): stat for stat in Stat} | {
    "save": Stat.SV,
    "move": Stat.M,
    "movement": Stat.M,
    "strength": Stat.S,
    "attacks": Stat.A,
}


def cost(selection: Selection, kind: str) -> float:
    """What a selection costs, with all that is inside it."""
    return sum(value for each in selection.walk() for name, value in each.costs.items() if name.casefold() == kind)


def is_stat_line(profile: Profile) -> bool:
    """Whether a profile is a model's, whatever its kind is called."""
    return all(column in profile.values for column in (Stat.WS, Stat.T, Stat.W))


def is_weapon(profile: Profile) -> bool:
    """Whether a profile is a line of a weapon."""
    return all(column in profile.values for column in ("Range", "Type", "AP"))


def is_track_row(profile: Profile) -> bool:
    """Whether a profile is a row of a damage track, or the headings of one."""
    return len(profile.values) > 1 and spelling(next(iter(profile.values))) in _BAND_COLUMNS


def stat_lines(selection: Selection) -> list[Profile]:
    """A selection's own profiles of models."""
    return list(filter(is_stat_line, selection.profiles))


def has_models(selection: Selection) -> bool:
    """Whether there is a model's profile on a selection or anywhere inside it."""
    return any(map(stat_lines, selection.walk()))


def model_row(profile: Profile) -> Printed:
    """A model's characteristics."""
    row = {HEADINGS.get(spelling(column)): value for column, value in profile.values.items()}
    return {str(stat): _printed(row.get(stat, "") or DASH) for stat in Stat}


def weapon_row(profile: Profile) -> Printed:
    """A line of a weapon's profile, without its abilities."""
    return {column: _printed(profile.values.get(column, "") or DASH) for column in weapons.COLUMNS}


def track(row: Printed, profiles: Sequence[Profile]) -> tuple[Printed, ...]:
    """The damage track of a model whose profile has asterisks, its healthiest row first."""
    starred = [column for column, value in row.items() if value == STAR]
    lines = [[plain(value) for value in profile.values.values()] for profile in profiles]
    bands = {int(digits[0]): line for line in lines if (digits := re.match(r"\d{1,3}", line[0]))}
    if not starred or not bands:
        return ()
    headings = _track_headings([*(line for line in lines if not line[0][:1].isdigit()), [*profiles[0].values]], starred)
    return tuple(
        {str(Stat.W): line[0]}
        | {stat: _printed(value) for stat, value in zip(headings, line[1:], strict=False) if stat}
        for _, line in sorted(bands.items(), reverse=True)
    )


def _track_headings(candidates: Sequence[Sequence[str]], starred: list[str]) -> list[str]:
    """The characteristic in each column, or '' for none. Columns with no useful names follow the asterisks' order."""
    for _, *written in candidates:
        headings = [str(HEADINGS.get(spelling(each), "")) for each in written]
        if set(starred) <= set(headings):
            return headings
    return starred


def _printed(value: str) -> int | str:
    number = re.fullmatch(r'(-?\d{1,4})"?', plain(value))
    return int(number[1]) if number else plain(value)
