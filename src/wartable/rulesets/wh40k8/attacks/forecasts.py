"""What attacks are expected to do, in points' worth of models. They are quick estimates, for bots and hints."""

from collections.abc import Hashable
from functools import lru_cache

from wartable.effects.attack import FACES, ONE, Attack, Defence, Wound
from wartable.effects.in_force import EffectIndex
from wartable.effects.vocabulary import ATTACK
from wartable.engine.state import Unit
from wartable.odds.expected import expected_hits, wounds_taken
from wartable.rulesets.wh40k8.attacks.attack_data import attack_of, take_aim
from wartable.rulesets.wh40k8.attacks.defence import defence_of
from wartable.rulesets.wh40k8.attacks.numbers import hit_rolls
from wartable.rulesets.wh40k8.attacks.terms import AttackTiming, Overheats
from wartable.rulesets.wh40k8.attacks.uses import Quarry, Use
from wartable.rulesets.wh40k8.attacks.worth import points_a_wound, worth, wounds_left
from wartable.rulesets.wh40k8.attacks.wound_rolls import mortal_wounds
from wartable.rulesets.wh40k8.battle import IN_GENERAL, Battle40k
from wartable.rulesets.wh40k8.terms import Fact

__all__ = ["harm", "likeness", "mortal_harm", "points_a_wound", "potential", "risk", "worth", "wounds_from"]

_MORTAL_WOUND = mortal_wounds(ONE, IN_GENERAL)
_WOUNDS_A_MARK = 0.1


def harm(battle: Battle40k, use: Use, target: Unit) -> float:
    """What one model's attacks are expected to take from a unit. It is never more than the unit is worth."""
    return min(potential(battle, use, target), worth(battle, target))


def potential(battle: Battle40k, use: Use, target: Unit) -> float:
    """The same, if the unit had models enough to take it all. A hit that marks its target is worth a little."""
    if not target.models:
        return 0.0
    aim = take_aim(battle, use, Quarry.of(battle, target))
    attack = attack_of(aim)
    each = sum(mean * wounds_from(battle, wound, target) for wound, mean in _wounds(attack))
    if battle.in_force(use.model, AttackTiming.HIT, aim.facts, use.weapon):
        each += _WOUNDS_A_MARK * (attack.to_hit.chance if attack.to_hit else 1.0)
    rolls = use.attacks.mean * hit_rolls(battle, use.model, use.weapon, aim.facts).mean
    return rolls * each * points_a_wound(battle, target)


def risk(battle: Battle40k, use: Use, target: Unit) -> float:
    """What a model is expected to lose to its own weapon."""
    if not target.models or not _may_overheat(battle.effects(use.model, use.weapon)):
        return 0.0
    attack = attack_of(take_aim(battle, use, Quarry.of(battle, target)))
    if attack.backfire is None or attack.to_hit is None:
        return 0.0
    heat, again = attack.backfire, attack.to_hit.second_try
    picked_up = again.faces if again else frozenset()
    chance = (sum(face not in picked_up for face in FACES[: heat.on]) + len(picked_up) * heat.on / 6) / 6
    times = 1 - (1 - chance) ** use.attacks.mean if heat.once else chance * use.attacks.mean
    lost = times * min(heat.wound.damage.mean, battle.profiles[use.model].wounds)
    return lost * points_a_wound(battle, battle.unit_of(use.model))


def mortal_harm(battle: Battle40k, unit: Unit, wounds: float) -> float:
    """What some mortal wounds are expected to take from a unit."""
    lost = min(wounds * wounds_from(battle, _MORTAL_WOUND, unit), wounds_left(battle, unit))
    return lost * points_a_wound(battle, unit)


def wounds_from(battle: Battle40k, wound: Wound, unit: Unit) -> float:
    """The mean Wounds that a wound takes from a unit's commonest model: unhurt, unless it is known to be the last."""
    if not unit.models:
        return 0.0
    model = next(iter(battle.kinds(unit)))
    left = (
        battle.models[model].wounds
        if len(unit.models) == 1 and Fact.IN_GENERAL not in wound.traits
        else battle.profiles[model].wounds
    )
    return sum(_taken(each, defence_of(battle, model, each), left) for each in wound.in_turn())


def likeness(battle: Battle40k, unit: Unit) -> Hashable:
    """What is equal for two units, in any battles, only if no estimate made in general can tell them apart."""
    derived = battle.derived[unit.id]
    if (make_up := derived.get(likeness)) is None:
        kinds = tuple((battle.kind(model), count) for model, count in battle.kinds(unit).items())
        marked = battle.state, battle.state.players[unit.player], unit
        statuses = tuple(status for each in marked for status in each.statuses)
        make_up = derived[likeness] = kinds, statuses, points_a_wound(battle, unit)
    return make_up, wounds_left(battle, unit)


@lru_cache(maxsize=16_384)
def _may_overheat(index: EffectIndex) -> bool:
    return any(isinstance(each.effect, Overheats) for each in index.at(ATTACK))


@lru_cache(maxsize=16_384)
def _wounds(attack: Attack) -> list[tuple[Wound, float]]:
    """The mean number of each wound that one attack causes."""
    hits = expected_hits(attack).items()
    return [(wound, mean * chance) for to_wound, mean in hits for wound, chance in to_wound.chances().items()]


@lru_cache(maxsize=16_384)
def _taken(wound: Wound, defence: Defence, left: int) -> float:
    return wounds_taken(wound, defence, left)
