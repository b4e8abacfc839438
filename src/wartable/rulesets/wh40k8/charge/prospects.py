"""What a charge is expected to achieve."""

from collections.abc import Sequence
from functools import cache
from itertools import product

from wartable.effects.attack import FACES
from wartable.effects.vocabulary import Modify, ModifyRoll
from wartable.engine.decisions import Forecast
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import IN_GENERAL, Battle40k
from wartable.rulesets.wh40k8.charge.eligibility import why_it_stays, why_not_a_target
from wartable.rulesets.wh40k8.fight.mobility import is_mobile
from wartable.rulesets.wh40k8.fight.prospects import exchange, harm_done
from wartable.rulesets.wh40k8.fight.terms import CHARGE_RANGE, MeleeQuantity
from wartable.rulesets.wh40k8.terms import ENGAGEMENT_RANGE, Act, DiceTest, Fact, SecondThrow
from wartable.table.measure import within


def may_charge(battle: Battle40k, unit: Unit, target: Unit) -> bool:
    """Whether a unit could declare a charge at a target in this turn, if it did nothing more until then."""
    return not (why_it_stays(battle, unit) or why_not_a_target(battle, unit, target))


def charge_chances(battle: Battle40k, unit: Unit) -> Sequence[float]:
    """Entry k is the probability that a charge closes a gap of k inches of open ground to within 1"."""
    known = battle.derived[unit.id]
    if (chances := known.get(charge_chances)) is None:
        can_charge = is_mobile(battle, unit) and not battle.forbids(unit, Act.CHARGE, IN_GENERAL)
        needs = (gap - int(ENGAGEMENT_RANGE) for gap in range(CHARGE_RANGE + 1) if can_charge)
        chances = known[charge_chances] = tuple(chance_of(battle, unit, need, IN_GENERAL) for need in needs)
    return chances


def chance_of(battle: Battle40k, unit: Unit, need: int, facts: Facts) -> float:
    """The probability that a unit's charge roll is at least so much, with its own modifiers and re-rolls."""
    models = battle.concerned(unit, DiceTest.CHARGE)
    effects = [each for model in models for each in battle.in_force(model, DiceTest.CHARGE, facts)]
    modifiers = {each.rule: each.effect.by for each in effects if isinstance(each.effect, ModifyRoll)}
    rerolls = [each.effect.any_dice for each in effects if isinstance(each.effect, SecondThrow)]
    return _chance(need - sum(modifiers.values()), rerolls=bool(rerolls), any_dice=any(rerolls))


@cache
def _chance(need: int, *, rerolls: bool, any_dice: bool) -> float:
    throws = list(product(FACES, repeat=2))
    failures = [faces for faces in throws if sum(faces) < need]
    afresh = 1 - len(failures) / len(throws)

    def second_chance(kept: int) -> float:
        return max(afresh, any_dice * sum(kept + face >= need for face in FACES) / len(FACES))

    return afresh + rerolls * sum(second_chance(max(faces)) for faces in failures) / len(throws)


def circumstances(battle: Battle40k, unit: Unit, targets: Sequence[Unit]) -> Facts:
    """The facts of a charge roll: whether the closest enemy is its only target."""
    least = min(battle.distance(unit, enemy) for enemy in battle.enemies_of(unit.player))
    is_closest = len(targets) == 1 and within(battle.distance(unit, targets[0]), least)
    return frozenset({Fact.CLOSEST}) if is_closest else NO_FACTS


def hindrance(battle: Battle40k, targets: Sequence[Unit]) -> int:
    """What the abilities of some targets add to a charge roll against them. The worst applies."""
    timing = MeleeQuantity.CHARGES_AGAINST
    models = (model for target in targets for model in battle.concerned(target, timing))
    effects = (each.effect for model in models for each in battle.in_force(model, timing))
    return min((effect.add for effect in effects if isinstance(effect, Modify)), default=0)


def assault(battle: Battle40k, unit: Unit, target: Unit) -> Forecast:
    """The harm expected to each if a charge reaches its target: the charger strikes, and the survivors reply."""
    opening, reply = harm_done(battle, unit, target, Fact.CHARGED), harm_done(battle, target, unit, Fact.WAS_CHARGED)
    return exchange(battle, unit, target, opening, reply)
