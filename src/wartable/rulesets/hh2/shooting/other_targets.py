"""The weapons that may fire at a unit other than their own unit's target."""

from collections.abc import Sequence
from functools import partial

from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.gunnery import aimed_fire
from wartable.rulesets.hh2.profiles import Mount
from wartable.rulesets.hh2.shooting.arcs import in_arc
from wartable.rulesets.hh2.shooting.guns import Gun, guns_of, is_defensive
from wartable.rulesets.hh2.shooting.targeting import targets
from wartable.rulesets.hh2.shooting.terms import FiringAct
from wartable.rulesets.hh2.vehicles.facings import is_armoured

SPONSONS = "Sponson Mounted"
DEFENSIVE = "Defensive Weapons"
_TWINS = {Mount.SPONSON_LEFT: Mount.SPONSON_RIGHT, Mount.SPONSON_RIGHT: Mount.SPONSON_LEFT}


def choose_other_targets(battle: HeresyBattle, unit: Unit, target: Unit) -> Procedure[dict[Gun, Unit]]:
    """Declare, before any dice are rolled, each weapon that fires at another unit."""
    elsewhere = yield from _split_fire(battle, unit, target)
    for model in unit.models:
        if is_armoured(battle, model) or battle.allows(model, FiringAct.TARGET_EACH_WEAPON):
            for gun in guns_of(battle, model):
                if gun not in elsewhere and (other := (yield from _own_target(battle, gun, target))) is not target:
                    elsewhere[gun] = other
            elsewhere |= _beside_the_turret(guns_of(battle, model), elsewhere)
    return elsewhere


def _beside_the_turret(guns: Sequence[Gun], elsewhere: dict[Gun, Unit]) -> dict[Gun, Unit]:
    """A co-axial weapon fires at whatever the first weapon of its turret does."""
    turret = next((gun for gun in guns if gun.weapon.mount is Mount.TURRET), None)
    if turret is None or turret not in elsewhere:
        return {}
    return {gun: elsewhere[turret] for gun in guns if gun.weapon.mount is Mount.CO_AXIAL}


def _own_target(battle: HeresyBattle, gun: Gun, target: Unit) -> Procedure[Unit]:
    unit = battle.unit_of(gun.model)
    rule, others = _freedom(battle, gun, target)
    candidates = [target, *(other for other in others if other is not target)]
    if len(candidates) == 1:
        return target
    worth = {each.id: aimed_fire(battle, unit, each, guns=[gun]) for each in candidates}
    choices = [
        (_option(f"Fire it at {battle.name(each)}", unit, each, gun.model, worth[each.id]), each)
        for each in sorted(candidates, key=lambda each: -worth[each.id])
    ]
    prompt = f"Choose the target of the {gun.weapon.name}" + (f" ({gun.weapon.mount})" if gun.weapon.mount else "")
    return (yield from choose(choices, player=unit.player, rule=rule, prompt=prompt, unit=unit.id))


def _freedom(battle: HeresyBattle, gun: Gun, target: Unit) -> tuple[str, list[Unit]]:
    """The rule that lets a weapon fire at other units, and the units at which it then could."""
    unit = battle.unit_of(gun.model)
    if gun.weapon.mount is Mount.CO_AXIAL:
        return "", []
    if rule := battle.allows(gun.model, FiringAct.TARGET_EACH_WEAPON, weapon=gun.modes[0]):
        return rule, targets(battle, unit, [gun])
    if _is_the_idle_sponson(battle, gun, target):
        return SPONSONS, targets(battle, unit, [gun])
    if all(is_defensive(battle, gun, mode) for mode in gun.modes):
        infantry = [each for each in targets(battle, unit, [gun]) if _is_infantry(battle, each)]
        return DEFENSIVE, sorted(infantry, key=lambda each: battle.field.distance([gun.model], each.models))[:1]
    return "", []


def _is_the_idle_sponson(battle: HeresyBattle, gun: Gun, target: Unit) -> bool:
    """Whether a weapon is one of a pair of sponsons, and the target is in the arc of the other alone."""
    twin = _TWINS.get(gun.weapon.mount)
    if twin is None or all(weapon.mount is not twin for weapon in battle.profiles[gun.model].weapons):
        return False
    return not in_arc(battle, gun.model, gun.weapon.mount, dict.fromkeys(target.models, 0.0))


def _is_infantry(battle: HeresyBattle, unit: Unit) -> bool:
    return any(battle.profiles[model].unit_type == "Infantry" for model in battle.kinds(unit))


def _split_fire(battle: HeresyBattle, unit: Unit, target: Unit) -> Procedure[dict[Gun, Unit]]:
    """One model may fire at another unit. The suggestion is the one that gains most by it, if any does."""
    rule = battle.allows(unit, FiringAct.SPLIT_FIRE)
    if not rule or len(unit.models) == 1:
        return {}
    gains: list[tuple[float, Option, dict[Gun, Unit]]] = [(0.0, Option("Do not split fire", Intent.PASS), {})]
    for model in unit.models:
        guns = guns_of(battle, model)
        forgone = aimed_fire(battle, unit, target, guns=guns)
        for other in targets(battle, unit, guns):
            if other is not target:
                gain = aimed_fire(battle, unit, other, guns=guns) - forgone
                label = f"{battle.model_cards[model].name} fires at {battle.name(other)}"
                gains.append((gain, _option(label, unit, other, model, gain), dict.fromkeys(guns, other)))
    choices = [(option, split) for _, option, split in sorted(gains, key=lambda each: -each[0])]
    return (yield from choose(choices, player=unit.player, rule=rule, prompt="Split fire?", unit=unit.id))


def _option(label: str, unit: Unit, target: Unit, model: int, worth: float) -> Option:
    return Option(label, Intent.SHOOT, unit.id, target.id, model, forecast=partial(Forecast, worth))
