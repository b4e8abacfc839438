"""The Prime Advantages that better a unit's printed profile."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import StrEnum

from wartable.effects.rulebook import spelling
from wartable.rulesets.hh3.profiles import ADVANCED, ModelProfile, Stat

VETERANS_BEST = 10


class Prime(StrEnum):
    """The Prime Advantages that are open to every army."""

    MASTER_SERGEANT = "Master Sergeant"
    COMBAT_VETERANS = "Combat Veterans"
    PARAGON_OF_BATTLE = "Paragon of Battle"
    SPECIAL_ASSIGNMENT = "Special Assignment"
    LOGISTICAL_BENEFIT = "Logistical Benefit"


BEARERS = {Prime.MASTER_SERGEANT: "Sergeant", Prime.PARAGON_OF_BATTLE: "Command"}
"""The Sub-type of the one model that an advantage betters."""


def prime_named(written: str) -> Prime | None:
    """The advantage that a list means, if it is one of these."""
    return next((prime for prime in Prime if spelling(prime) == spelling(written)), None)


def with_advantage(models: Sequence[ModelProfile], prime: Prime | None) -> tuple[ModelProfile, ...]:
    """A unit's models as its advantage leaves them. One for a single model goes to the first that suits."""
    if prime is Prime.COMBAT_VETERANS:
        veterans = {model: _veteran(model) for model in dict.fromkeys(models)}
        return tuple(veterans[model] for model in models)
    bettered = list(models)
    for index, model in enumerate(models):
        if prime in BEARERS and BEARERS[prime] in model.sub_types:
            is_sergeant = prime is Prime.MASTER_SERGEANT
            bettered[index] = _master(model) if is_sergeant else _raised(model, {Stat.A: 1, Stat.WS: 1, Stat.BS: 1})
            break
    return tuple(bettered)


def _veteran(model: ModelProfile) -> ModelProfile:
    return _raised(model, {stat: 1 for stat in ADVANCED if 0 < model.characteristics[stat] < VETERANS_BEST})


def _master(model: ModelProfile) -> ModelProfile:
    is_champion = "Champion" in model.sub_types
    raised = _raised(model, {Stat.A: 1, Stat.WS: 1, Stat.LD: 2 if is_champion else 1})
    return raised if is_champion else replace(raised, sub_types=(*model.sub_types, "Champion"))


def _raised(model: ModelProfile, by: Mapping[Stat, int]) -> ModelProfile:
    return replace(model, characteristics={stat: own + by.get(stat, 0) for stat, own in model.characteristics.items()})
