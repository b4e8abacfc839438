"""The special rules of attackers who pick their victims."""

import re

from wartable.effects.conditions import Condition, all_of, any_of, unless
from wartable.effects.rulebook import spelling
from wartable.effects.vocabulary import Effects, OnRoll, Reroll, Roll, Scope, SucceedOn, Trait, Which
from wartable.rulesets.hh2.attack_terms import PRECISION, any_target_has, target_has
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Fact
from wartable.rulesets.hh2.wound_terms import WoundTrait

_AIMED = all_of(Fact.SHOOTING, unless(Fact.SNAP_SHOT, Fact.BLAST, Fact.TEMPLATE))
_EVERYTHING = "Everything"


@special_rule("Precision Shots", "Precision Shot")
def precision_shots(on: int) -> Effects:
    return [OnRoll(Roll.HIT, at_least=on, then=Trait(PRECISION), when=_AIMED)]


@special_rule("Precision Strikes", "Precision Strike")
def precision_strikes(on: int) -> Effects:
    return [OnRoll(Roll.HIT, at_least=on, then=Trait(PRECISION), when=Fact.MELEE)]


@special_rule("Sniper")
def sniper() -> Effects:
    return [OnRoll(Roll.HIT, at_least=1, then=Trait(PRECISION), when=_AIMED)]


@special_rule("Monster Hunter")
def monster_hunter() -> Effects:
    monsters = any_of(*map(target_has, ("Dreadnought", "Automata", "Primarch")), any_target_has("Monstrous"))
    return [Reroll(Roll.WOUND, when=monsters, scope=Scope.ANY)]


@special_rule("Preferred Enemy")
def preferred_enemy(foes: str = _EVERYTHING) -> Effects | None:
    if spelling(foes) in ("x", "chosenfaction"):
        return None
    present = None if spelling(foes) == spelling(_EVERYTHING) else any_of(*map(_present, _names(foes)))
    return [Reroll(roll, Which.ONES, when=present, scope=Scope.ANY) for roll in (Roll.HIT, Roll.WOUND)]


@special_rule("Sanctic")
def sanctic() -> Effects:
    daemonic = target_has("Daemon")
    return [SucceedOn(Roll.WOUND, 2, when=daemonic), Trait(WoundTrait.TESTS_FAITH, when=daemonic)]


def _names(foes: str) -> list[str]:
    return [name for name in re.split(",| and ", foes) if spelling(name)]


def _present(foe: str) -> Condition:
    """That the target holds a model of a type, a rule, an allegiance or a Legion, named in either number."""
    name = spelling(foe).replace("independant", "independent")
    return any_of(*map(any_target_has, (name, name.removesuffix("s"), f"Legiones Astartes ({name})")))
