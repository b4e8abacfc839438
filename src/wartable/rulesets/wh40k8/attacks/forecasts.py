"""What attacks are expected to do, in points' worth of models. They are quick estimates, for bots and hints."""

from collections.abc import Hashable
from functools import lru_cache, partial
from typing import NamedTuple

from wartable.effects.attack import FACES, ONE, Attack, Backfiring, Defence, Wound
from wartable.effects.in_force import EffectIndex
from wartable.effects.vocabulary import ATTACK
from wartable.engine.state import Unit
from wartable.odds.expected import expected_hits, wounds_taken
from wartable.odds.memory import remembered
from wartable.rulesets.wh40k8.attacks.attack_data import attack_of, brought_to_bear
from wartable.rulesets.wh40k8.attacks.defence import defence_of
from wartable.rulesets.wh40k8.attacks.strikes import Face, Salvo, Strike, as_heeded, token
from wartable.rulesets.wh40k8.attacks.terms import Overheats
from wartable.rulesets.wh40k8.attacks.uses import Quarry, Use
from wartable.rulesets.wh40k8.attacks.worth import points_a_wound, worth, wounds_left
from wartable.rulesets.wh40k8.attacks.wound_rolls import mortal_wounds
from wartable.rulesets.wh40k8.battle import IN_GENERAL, Battle40k
from wartable.rulesets.wh40k8.terms import Fact

__all__ = ["harm", "likeness", "mortal_harm", "outcome", "points_a_wound", "potential", "risk", "worth", "wounds_from"]

_MORTAL_WOUND = mortal_wounds(ONE, IN_GENERAL)
_WOUNDS_A_MARK = 0.1


def harm(battle: Battle40k, use: Use, target: Unit) -> float:
    """What one model's attacks are expected to take from a unit. It is never more than the unit is worth."""
    return min(potential(battle, use, target), worth(battle, target))


def potential(battle: Battle40k, use: Use, target: Unit) -> float:
    """The same, if the unit had models enough to take it all. A hit that marks its target is worth a little."""
    if not target.models:
        return 0.0
    salvo = Salvo.of(battle, use, target)
    return salvo.rolls * outcome(battle, salvo.strike, target).wounds * points_a_wound(battle, target)


def risk(battle: Battle40k, use: Use, target: Unit) -> float:
    """What a model is expected to lose to its own weapon."""
    if not target.models or not _may_overheat(battle.effects(use.model, use.weapon)):
        return 0.0
    strike = Salvo.of(battle, use, target).strike
    return outcome(battle, strike, target).cost(battle, use.model, use.attacks.mean)


class Outcome(NamedTuple):
    """What one hit roll is expected to do."""

    wounds: float
    heat: Backfiring | None = None
    backfires: float = 0.0
    """The probability that it harms the attacker."""

    def cost(self, battle: Battle40k, model: int, attacks: float) -> float:
        """What a model is expected to lose by making some such attacks."""
        if self.heat is None:
            return 0.0
        times = 1 - (1 - self.backfires) ** attacks if self.heat.once else self.backfires * attacks
        lost = times * min(self.heat.wound.damage.mean, battle.profiles[model].wounds)
        return lost * points_a_wound(battle, battle.unit_of(model))


def outcome(battle: Battle40k, strike: Strike, target: Unit) -> Outcome:
    """What a strike does to a unit. In general, it is the same for all units that are guarded alike."""
    face = Face.of(battle, target)
    strike = as_heeded(strike, face.heeds, face.facts)
    if Fact.IN_GENERAL in strike.aim.facts:
        return remembered((strike, face.guard), partial(_outcome, battle, strike, target))
    return _outcome(battle, strike, target)


def _outcome(battle: Battle40k, strike: Strike, target: Unit) -> Outcome:
    attack = attack_of(brought_to_bear(battle, strike.aim, Quarry.of(battle, target)))
    wounds = sum(mean * wounds_from(battle, wound, target) for wound, mean in _wounds(attack))
    if strike.marks:
        wounds += _WOUNDS_A_MARK * (attack.to_hit.chance if attack.to_hit else 1.0)
    if attack.backfire is None or attack.to_hit is None:
        return Outcome(wounds)
    heat, again = attack.backfire, attack.to_hit.second_try
    picked_up = again.faces if again else frozenset()
    chance = (sum(face not in picked_up for face in FACES[: heat.on]) + len(picked_up) * heat.on / 6) / 6
    return Outcome(wounds, heat, chance)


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
        make_up = derived[likeness] = token((kinds, statuses, points_a_wound(battle, unit)))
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
