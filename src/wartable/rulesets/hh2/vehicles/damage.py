"""Harm that a Vehicle comes to without being attacked."""

from wartable.effects.attack import Wound
from wartable.engine.decisions import Procedure
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import remove_unless_lingering
from wartable.rulesets.hh2.terms import Fact
from wartable.rulesets.hh2.vehicles.damage_table import incur
from wartable.rulesets.hh2.vehicles.damage_terms import GLANCING, Result
from wartable.rulesets.hh2.wounds import Exposure, suffer

FROM_WITHIN = Wound(0, None, frozenset({GLANCING, Fact.IGNORES_MITIGATION}))


def bog_down(battle: HeresyBattle, model: int, *, rule: str = "Dangerous Terrain") -> Procedure[None]:
    """A Vehicle fails a Dangerous Terrain test: it loses a Hull Point, and is Immobilised."""
    battle.wound(battle.models[model], 1, rule=rule)
    yield from suffer_result(battle, model, Result.IMMOBILISED, rule=rule)


def glance(battle: HeresyBattle, model: int, *, rule: str) -> Procedure[None]:
    """A Vehicle suffers a Glancing Hit from within, against which only an Invulnerable Save may be taken."""
    yield from suffer(battle, model, FROM_WITHIN, Exposure(battle.unit_of(model), rule=rule))


def suffer_result(battle: HeresyBattle, model: int, result: Result, *, rule: str) -> Procedure[None]:
    """A Vehicle suffers a result of the Vehicle Damage table without a roll, and loses no Hull Point for it."""
    if battle.models[model].wounds:
        yield from incur(battle, model, result, rule=rule)
    yield from remove_unless_lingering(battle, battle.unit_of(model))


def wreck(battle: HeresyBattle, model: int, *, rule: str) -> Procedure[None]:
    """A Vehicle loses all its Hull Points."""
    battle.wound(battle.models[model], battle.models[model].wounds, rule=rule)
    yield from remove_unless_lingering(battle, battle.unit_of(model))
