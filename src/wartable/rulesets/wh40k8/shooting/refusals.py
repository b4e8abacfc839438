"""Why a unit may not shoot, or not at some target, in a player's words."""

from collections.abc import Sequence

from wartable.engine.answers import Fault
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.shooting.guns import Armoury, Gun
from wartable.rulesets.wh40k8.shooting.targeting import FieldOfFire
from wartable.rulesets.wh40k8.shooting.terms import CHOOSE_TARGETS


def why_not_shoot(battle: Battle40k, unit: int, target: int | None) -> Fault | None:
    """None if it may."""
    armoury = Armoury(battle, battle.units[unit])
    return armoury.refusal() or why_not_with(FieldOfFire(armoury), list(armoury.guns()), unit, target)


def why_not_with(lines: FieldOfFire, guns: Sequence[Gun], unit: int, target: int | None) -> Fault | None:
    """The same for some of a unit's guns. The reason is that of the gun that comes nearest to reaching."""
    armoury = lines.armoury
    if unit != armoury.unit.id:
        return Fault(CHOOSE_TARGETS, f"{armoury.battle.name(armoury.unit)} is shooting")
    if target is None:
        has_one = any(not why_not_with(lines, guns, unit, enemy.id) for enemy in lines.enemies)
        return None if has_one else Fault(CHOOSE_TARGETS, "it has no target")
    enemy = next((each for each in lines.enemies if each.id == target), None)
    if enemy is None:
        return Fault(CHOOSE_TARGETS, "the target must be an enemy on the battlefield")
    loaded = sorted(armoury.loaded, key=lambda each: lines.inches(each[0].model, enemy) - each[2])
    faults = [lines.objection(gun.model, mode, enemy) for gun, setting, _ in loaded if gun in guns for mode in setting]
    return next(iter(faults), None) if all(faults) else None
