"""How one model fares against one wound, as data: its best save, the damage, and its roll to ignore each Wound."""

from collections.abc import Iterator
from functools import lru_cache

from wartable.effects.attack import Check, Defence, Wound, build_check
from wartable.effects.damage import DamageRoll
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import DEFENCE, Mitigate, Roll, Save
from wartable.rulesets.wh40k8.attacks.attack_data import SLAIN_OUTRIGHT
from wartable.rulesets.wh40k8.attacks.edge import Edge, modifying
from wartable.rulesets.wh40k8.attacks.terms import BEST_ROLL, CONVENTIONS, AttackFact, Figure
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.rulesets.wh40k8.terms import Fact

ARMOUR_SAVE = "Save"
INVULNERABLE_SAVE = "Invulnerable save"
_COVER_BONUS = 1


def defence_of(battle: Battle40k, model: int, wound: Wound) -> Defence:
    """A model's defence as things stand. Models that are protected alike get the same object."""
    return _defence(battle.stat(model, Stat.SV, wound.traits), battle.in_force(model, DEFENCE, wound.traits), wound)


@lru_cache(maxsize=16_384)
def _defence(armour: int, effects: tuple[RuleEffect, ...], wound: Wound) -> Defence:
    if wound == SLAIN_OUTRIGHT:
        return Defence(fatal=True)
    edge = Edge(effects)
    if wound.ap is None:
        return Defence(shrug=_ignoring(edge))
    fields = list(_invulnerable_saves(edge))
    barred_by = ["the weapon"] if AttackFact.PIERCES_FIELDS in wound.traits else edge.rules(Figure.NO_FIELD)
    is_pierced = bool(fields and barred_by)
    saves = [*([_armour_save(armour, edge, wound.ap, wound)] if armour else []), *([] if is_pierced else fields)]
    return Defence(
        save=max((save for save in saves if save.chance), key=lambda save: save.chance, default=None),
        denied=((INVULNERABLE_SAVE, f"{barred_by[0]} allows none"),) if is_pierced else (),
        shrug=_ignoring(edge),
        damage_roll=_lessened(wound.damage_roll or DamageRoll(wound.damage), edge),
    )


def _armour_save(armour: int, edge: Edge, ap: int, wound: Wound) -> Check[bool]:
    is_ignored = ap >= min(edge.values(Figure.AP_IGNORED), default=0)
    modifiers = [modifying(Roll.SAVE, ap, f"AP {ap}")] if not is_ignored else []
    if ap and is_ignored:
        modifiers += _modifiers(edge, Figure.AP_IGNORED, 0)
    if Fact.IN_COVER in wound.traits:
        bonus = max(edge.values(Figure.COVER), default=_COVER_BONUS)
        modifiers += _modifiers(edge, Figure.COVER, bonus) or [modifying(Roll.SAVE, bonus, "Cover")]
    modifiers += _modifiers(edge, Figure.ARMOUR, edge.total(Figure.ARMOUR))
    return _check(Roll.SAVE, ARMOUR_SAVE, armour, [*modifiers, *edge.effects])


def _invulnerable_saves(edge: Edge) -> Iterator[Check[bool]]:
    effects = [*_modifiers(edge, Figure.FIELD, edge.total(Figure.FIELD)), *edge.effects]
    for each in edge.effects:
        if isinstance(each.effect, Save):
            yield _check(Roll.SAVE, INVULNERABLE_SAVE, each.effect.on, effects)


def _ignoring(edge: Edge) -> Check[bool] | None:
    """Only one ability may be used for each Wound, so it is the best."""
    abilities = [(each.effect.on, each.rule) for each in edge.effects if isinstance(each.effect, Mitigate)]
    if not abilities:
        return None
    on, rule = min(abilities)
    return _check(Roll.MITIGATION, rule, on, edge.effects)


def _lessened(roll: DamageRoll, edge: Edge) -> DamageRoll:
    return roll._replace(
        halved=bool(edge.values(Figure.DAMAGE_DIVISOR)),
        add=roll.add + edge.total(Figure.DAMAGE),
        rules=roll.rules + edge.rules(Figure.DAMAGE_DIVISOR, Figure.DAMAGE),
    )


def _modifiers(edge: Edge, figure: Figure, by: int) -> list[RuleEffect]:
    """One modifier to a save, in the name of the abilities that give a figure; none if none does."""
    return [modifying(Roll.SAVE, by, ", ".join(rules))] if (rules := edge.rules(figure)) else []


def _check(roll: Roll, name: str, need: int, effects: list[RuleEffect]) -> Check[bool]:
    return build_check(roll, name, max(BEST_ROLL, need), effects, lambda _: True, CONVENTIONS)
