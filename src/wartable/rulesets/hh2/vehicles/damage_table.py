"""Rolling on the Vehicle Damage table, and the odds of it. The results wait until the unit's casualties are removed."""

from wartable.effects.attack import Wound, build_check
from wartable.effects.vocabulary import Roll
from wartable.engine.decisions import Procedure
from wartable.engine.events import NotApplied, Noted, Rolled
from wartable.engine.rolling import roll, roll_check, throw
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.garrison import is_building
from wartable.rulesets.hh2.buildings.terms import DAMAGE_RULE, HEADINGS
from wartable.rulesets.hh2.vehicles.damage_terms import (
    DAMAGE_TABLE,
    GLANCING,
    HITS_SUFFERED,
    INSTEAD_OF_EXPLODING,
    PENDING,
    PENETRATED,
    PENETRATING,
    DamageAct,
    DamageQuantity,
    Result,
    result_of,
)
from wartable.rulesets.hh2.wound_rolls import lowest

RULE = "Vehicle Damage table"
_COMBAT_WORTH = {GLANCING: 1, PENETRATING: 2}


def resolve_damage(battle: HeresyBattle, model: int, hit: Wound, by: Unit | None) -> Procedure[None]:
    """What follows once an unsaved hit has taken its Hull Points."""
    vehicle, unit = battle.models[model], battle.unit_of(model)
    battle.tally(unit, HITS_SUFFERED, sum(worth for kind, worth in _COMBAT_WORTH.items() if kind in hit.traits))
    if PENETRATING in hit.traits and battle.forbids(model, DamageAct.ROLL_ON_THE_TABLE):
        battle.note(unit, PENETRATED)
    elif PENETRATING in hit.traits:
        result = yield from _roll_on_the_table(battle, model, hit, by or unit)
        yield from incur(battle, model, result, rule=_table(battle, model), by=by)
    if vehicle.wounds and by and (volatile := lowest(battle.in_force(model, DamageQuantity.COOK_OFF_ON))):
        need, rule = volatile
        (die,) = yield from roll_check(battle, unit, build_check(DAMAGE_TABLE, rule, need, (), bool), [model])
        if die.outcome:
            yield from incur(battle, model, Result.EXPLODES, rule=rule, by=by)


def incur(battle: HeresyBattle, model: int, result: Result, *, rule: str, by: Unit | None = None) -> Procedure[None]:
    """A Vehicle suffers a result, unless it ignores it. One that is to explode can take no more hits."""
    vehicle, unit = battle.models[model], battle.unit_of(model)
    heading = HEADINGS[result] if is_building(battle, model) else result.heading
    battle.tell(Noted(f"suffers {result if heading == result.heading else f'a {heading} result'}", unit.id, rule=rule))
    if bar := battle.forbids(model, result):
        battle.tell(NotApplied(f"{bar} withstands it", unit.id, rule=result.heading))
        if result is Result.EXPLODES and vehicle.wounds:
            lost = yield from roll(battle, by or unit, INSTEAD_OF_EXPLODING, Roll.DAMAGE, rule=result.heading)
            battle.wound(vehicle, lost, rule=result.heading, by=by)
        return
    battle.tally(vehicle, PENDING.about(result))
    if result is Result.EXPLODES and vehicle.wounds:
        battle.wound(vehicle, vehicle.wounds, rule=heading, by=by)


def _roll_on_the_table(battle: HeresyBattle, model: int, hit: Wound, by: Unit) -> Procedure[Result]:
    sturdy = battle.allows(model, DamageAct.SHRUG_OFF_DAMAGE, hit.traits)
    face, *discarded = sorted((yield from throw(battle, by.player, DAMAGE_TABLE, 2 if sturdy else 1)))
    total, because = max(0, face + hit.severity), tuple(f"{sturdy}: a {each} discarded" for each in discarded)
    rule = _table(battle, model)
    battle.tell(
        Rolled(DAMAGE_TABLE, by.player, (face,), by.id, modifier=hit.severity, total=total, because=because, rule=rule)
    )
    return result_of(total)


def _table(battle: HeresyBattle, model: int) -> str:
    return DAMAGE_RULE if is_building(battle, model) else RULE
