"""The facing of a Vehicle that an attack strikes."""

from collections import Counter
from collections.abc import Sequence

from wartable.rulesets.heresy.hulls import Sector, extremes, quadrant_of
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.profiles import Stat
from wartable.table.measure import Point

_FACINGS = Stat.FRONT, Stat.SIDE, Stat.REAR
_ENDS = {Sector.FRONT: Stat.FRONT, Sector.REAR: Stat.REAR}


def facing_towards(battle: Battle3e, vehicle: int, point: Point) -> Stat:
    """The facing that a point lies in."""
    return _ENDS.get(quadrant_of(battle.field, vehicle, point), Stat.SIDE)


def facings_seen(battle: Battle3e, viewers: Sequence[int], vehicle: int) -> list[Stat]:
    """The facings that most of some models stand in, best armoured first. One on a diagonal stands in both."""
    counts: Counter[Stat] = Counter()
    for viewer in viewers:
        counts.update({facing_towards(battle, vehicle, point) for point in extremes(battle.field, viewer, vehicle)})
    most = max(counts.values())
    return sorted((each for each in _FACINGS if counts[each] == most), key=lambda each: -battle.stat(vehicle, each))


def facing_seen(battle: Battle3e, viewers: Sequence[int], vehicle: int) -> Stat:
    """The facing that some models attack. Its owner settles a tie, and takes the thickest armour."""
    profile = battle.profiles[vehicle]
    return facings_seen(battle, viewers, vehicle)[0] if profile.is_armoured and not profile.is_titan else Stat.FRONT
