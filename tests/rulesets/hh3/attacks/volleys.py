"""One unit's attack on another, from its Hit Tests to its casualties."""

from tests.rulesets.hh3.troops import squad
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.attack_data import attack_of
from wartable.rulesets.hh3.attacks.hits import count_dice, roll_to_hit
from wartable.rulesets.hh3.attacks.wounds import resolve_hits
from wartable.rulesets.hh3.casualties import remove_casualties


def attack(attacker, target, *facts, **aimed):
    """What the first model's first weapon does."""
    battle, model = attacker.battle, attacker.models[0]
    weapon = battle.profiles[model].weapons[0].modes[0]
    return attack_of(battle, model, weapon, Aim(target.id, **aimed), frozenset(facts))


def striking(attacker, target, *facts, **aimed):
    """As far as the Damage."""
    battle, data, aim = attacker.battle, attack(attacker, target, *facts, **aimed), Aim(target.id, **aimed)
    dice = yield from count_dice(battle, attacker.unit, data, attacker.unit.models)
    hits = yield from roll_to_hit(battle, attacker.unit, data, dice, aim)
    return (yield from resolve_hits(battle, attacker.unit, aim, hits.scored))


def attacking(attacker, target, *facts, **aimed):
    toll = yield from striking(attacker, target, *facts, **aimed)
    yield from remove_casualties(attacker.battle, target.unit)
    return toll


def duel(scene, weapon, target=None, *, inches=6, **attacker):
    """One model with a weapon, and its target."""
    return scene.face_off(squad(1, weapon, **attacker), target or squad(), inches=inches)


def succeeds_on(check):
    """The least natural roll that passes; None if none does."""
    return next((face for face, outcome in enumerate(check.outcomes, start=1) if outcome), None)
