"""Attacks made straight away, with no phase around them."""

from wartable.rulesets.wh40k8.attacks import numbers
from wartable.rulesets.wh40k8.attacks.sequence import Use, resolve
from wartable.rulesets.wh40k8.profiles import Stat, WeaponType


def uses_of(attacker, target, *facts):
    """Every model's attacks with every weapon that it has."""
    battle, facts, uses = attacker.battle, frozenset(facts), []
    for model in attacker.unit.models:
        for (mode,) in (weapon.modes for weapon in battle.profiles[model].weapons):
            if mode.type is WeaponType.MELEE:
                uses.append(Use(model, mode, battle.characteristic(model, Stat.A), facts))
            else:
                uses.append(Use(model, mode, numbers.shots(battle, model, mode, target.unit, facts), facts))
    return uses


def attack(scene, attacker, target, *facts):
    scene.run(resolve(scene.battle, attacker.unit, target.unit, uses_of(attacker, target, *facts)))
