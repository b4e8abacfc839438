"""A unit's Prime Advantage. A roster prints the profiles that it has bettered, and an army has them as they were."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from wartable.armies.army import ModelEntry
from wartable.armies.roster import Selection
from wartable.rulesets.hh3.lists.primes import VETERANS_BEST, Prime, prime_named
from wartable.rulesets.hh3.lists.unit_types import UnitType
from wartable.rulesets.hh3.profiles import ADVANCED, Stat

_PALADIN = "Paladin of the Hekatonystika"
_PRIME_UNIT = "Prime Unit"


def is_prime(selection: Selection) -> bool:
    """Whether a selection is a Prime Advantage, or the heading over one."""
    return selection.name == _PRIME_UNIT or "Prime Benefits" in selection.group or "Prime Advantages" in selection.group


def prime_of(entry: Selection) -> str:
    """The advantage that was chosen for a unit; empty if none was."""
    return next((each.name for each in entry.walk() if is_prime(each) and each.name != _PRIME_UNIT), "")


def unimproved(models: Sequence[ModelEntry], advantage: str) -> list[ModelEntry]:
    """Single models without what an advantage adds. The one that it is for comes first, and so gets it back."""
    prime = prime_named(advantage)
    if prime is Prime.COMBAT_VETERANS:
        return [_lowered(model, ADVANCED, at_most=VETERANS_BEST) for model in models]
    if advantage == _PALADIN:
        return [_lowered(model, [Stat.WS]) for model in models]
    for index, model in enumerate(models):
        kind, others = UnitType.parse(model.type), (*models[:index], *models[index + 1 :])
        if prime is Prime.MASTER_SERGEANT and {"Sergeant", "Champion"} <= set(kind.sub_types):
            kind = kind._replace(sub_types=tuple(each for each in kind.sub_types if each != "Champion"))
            return [replace(_lowered(model, (Stat.A, Stat.WS, Stat.LD)), type=str(kind)), *others]
        if prime is Prime.PARAGON_OF_BATTLE and "Command" in kind.sub_types:
            return [_lowered(model, (Stat.A, Stat.WS, Stat.BS)), *others]
    return list(models)


def _lowered(model: ModelEntry, stats: Iterable[Stat], at_most: int = 99) -> ModelEntry:
    printed = {stat.value: model.profile.get(stat) for stat in stats}
    lower = {stat: value - 1 for stat, value in printed.items() if isinstance(value, int) and 1 < value <= at_most}
    return replace(model, profile=model.profile | lower)
