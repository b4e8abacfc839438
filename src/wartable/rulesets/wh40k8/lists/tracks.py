"""A model's characteristics, for each band of its damage track."""

from collections.abc import Mapping

from wartable.armies.army import ModelEntry
from wartable.armies.printed import columns
from wartable.dice import Dice
from wartable.errors import BadInputError, naming
from wartable.rulesets.wh40k8.lists import values
from wartable.rulesets.wh40k8.profiles import Band, Stat

COLUMNS = tuple(map(str, Stat))
INVULNERABLE = "Inv"


def profile_row(model: ModelEntry) -> dict[str, str]:
    """A model's profile as plain text, under this edition's headings."""
    return columns(model.profile, COLUMNS, [INVULNERABLE])


def wounds(row: Mapping[str, str]) -> int:
    """A profile's Wounds characteristic."""
    with naming(Stat.W):
        value = values.characteristic(row[Stat.W])
        if value is None or value.count or not value.plus:
            raise BadInputError(f"'{row[Stat.W]}' is not a whole number of 1 or more.")
    return value.plus


def invulnerable_save(row: Mapping[str, str]) -> int | None:
    """The invulnerable save that a profile gives, in a column of its own or after its Save."""
    with naming(INVULNERABLE):
        own = values.invulnerable_save(row.get(INVULNERABLE, values.DASH))
    return own or (None if row[Stat.SV] == values.STAR else values.saves(row[Stat.SV]).invulnerable)


def track(model: ModelEntry) -> tuple[Band, ...]:
    """A model's bands, the healthiest first. A model with no damage track has one."""
    row = profile_row(model)
    if not model.track:
        return (_band(1, row),)
    bands = []
    for number, printed in enumerate(model.track, start=1):
        with naming(f"track row {number}"):
            changes = columns(printed, [Stat.W], COLUMNS)
            with naming(Stat.W):
                least = values.least_wounds(changes.pop(Stat.W))
            bands.append(_band(least, row | changes))
    if len({band.least_wounds for band in bands}) < len(bands):
        raise BadInputError("two rows of its track begin at the same number of Wounds. Change one.")
    return tuple(sorted(bands, key=lambda band: -band.least_wounds))


def _band(least_wounds: int, row: Mapping[str, str]) -> Band:
    characteristics: dict[Stat, Dice | None] = {}
    minimum_move = 0
    for stat in Stat:
        with naming(stat):
            if row[stat] == values.STAR:
                raise BadInputError(f"'*' needs a 'track' that gives {stat} in every row. Add it, or give a value.")
            if stat is Stat.M:
                minimum_move, characteristics[stat] = values.move(row[stat])
            else:
                characteristics[stat] = _characteristic(stat, row[stat])
    return Band(least_wounds, characteristics, minimum_move)


def _characteristic(stat: Stat, text: str) -> Dice | None:
    if stat in (Stat.WS, Stat.BS, Stat.SV):
        needed = values.saves(text).armour if stat is Stat.SV else values.skill(text)
        return None if needed is None else Dice(plus=needed)
    value = values.characteristic(text)
    if stat is Stat.T and not (value and value.mean):
        raise BadInputError(f"'{text}' is not a Toughness of 1 or more.")
    return value
