"""How many attacks a model makes with a weapon."""

from collections.abc import Iterator

from wartable.dice import Dice
from wartable.effects.attack import ONE
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import Modify
from wartable.engine.effects_battle import Facts
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.attacks.terms import Count, Number
from wartable.rulesets.wh40k8.attacks.uses import Quarry, facts_of
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.profiles import CLOSE_COMBAT_WEAPON, ModelProfile, WeaponProfile, WeaponType
from wartable.rulesets.wh40k8.terms import Fact


def shots(battle: Battle40k, model: int, weapon: WeaponProfile, target: Unit, facts: Facts) -> Dice:
    """The number on a weapon's profile and any extra shots, doubled for Rapid Fire within half range."""
    facts = facts_of(battle.profiles[model], weapon, facts, Quarry.of(battle, target).facts)
    dice = weapon.shots
    if effects := battle.in_force(model, Number.SHOTS, facts, weapon):
        dice = _counted(effects, dice)
        dice = Dice(dice.count, dice.sides, dice.times, dice.plus + _added(effects))
    if dice.count and battle.allows(model, Number.MOST_SHOTS, facts, weapon):
        dice = Dice(plus=dice.chances()[-1][0])
    is_doubled = weapon.type is WeaponType.RAPID_FIRE and (
        Fact.HALF_RANGE in facts or battle.allows(model, Number.RAPID_FIRE, facts, weapon)
    )
    return multiple(dice, 2) if is_doubled else dice


def why_so_many(battle: Battle40k, model: int, weapon: WeaponProfile, facts: Facts) -> list[str]:
    """The rules that give a model more hit rolls than its weapon's profile or its Attacks say."""
    more = Number.BLOWS if weapon.type is WeaponType.MELEE else Number.SHOTS
    rules = [each.written for at in (more, Number.HIT_ROLLS) for each in battle.in_force(model, at, facts, weapon)]
    if weapon.shots.count:
        rules.append(battle.allows(model, Number.MOST_SHOTS, facts, weapon))
    if weapon.type is WeaponType.RAPID_FIRE:
        rules.append(
            weapon.type if Fact.HALF_RANGE in facts else battle.allows(model, Number.RAPID_FIRE, facts, weapon)
        )
    return [str(rule) for rule in rules if rule]


def extra_blows(battle: Battle40k, model: int, weapon: WeaponProfile, facts: Facts) -> int:
    """The attacks that a model makes with a melee weapon each time that it fights, on top of its Attacks."""
    return _added(battle.in_force(model, Number.BLOWS, facts_of(battle.profiles[model], weapon, facts), weapon))


def rolled_blows(battle: Battle40k, model: int, facts: Facts) -> Iterator[tuple[Dice, tuple[WeaponProfile, ...]]]:
    """Each random number of extra attacks, with the weapons that may make them. A model's own may use any."""
    profile = battle.profiles[model]
    if not any(battle.effects(model, mode).at(Number.ROLLED_BLOWS) for mode in _melee_modes(profile)):
        return

    def given(mode: WeaponProfile) -> list[RuleEffect]:
        return list(battle.in_force(model, Number.ROLLED_BLOWS, facts_of(profile, mode, facts), mode))

    innate = given(CLOSE_COMBAT_WEAPON)
    lots = [(each, _melee_modes(profile)) for each in innate]
    for weapon in profile.weapons:
        for each in dict.fromkeys(it for mode in weapon.melee_modes for it in given(mode) if it not in innate):
            lots.append((each, tuple(mode for mode in weapon.melee_modes if each in given(mode))))
    yield from ((each.effect.dice, modes) for each, modes in lots if isinstance(each.effect, Count))


def _melee_modes(profile: ModelProfile) -> tuple[WeaponProfile, ...]:
    return (*dict.fromkeys(mode for weapon in profile.weapons for mode in weapon.melee_modes), CLOSE_COMBAT_WEAPON)


def hit_rolls(battle: Battle40k, model: int, weapon: WeaponProfile, facts: Facts) -> Dice:
    """How many hit rolls each attack makes."""
    return _counted(battle.in_force(model, Number.HIT_ROLLS, facts, weapon), ONE)


def multiple(dice: Dice, times: int) -> Dice:
    """One roll, multiplied."""
    return Dice(dice.count, dice.sides, dice.times * times if dice.count else 1, dice.plus * times)


def repeated(dice: Dice, times: int) -> Dice:
    """So many rolls, added together."""
    return Dice(dice.count * times, dice.sides, dice.times, dice.plus * times)


def _counted(effects: tuple[RuleEffect, ...], usual: Dice) -> Dice:
    counts = [each.effect.dice for each in effects if isinstance(each.effect, Count)]
    return max(counts, key=lambda dice: dice.mean) if counts else usual


def _added(effects: tuple[RuleEffect, ...]) -> int:
    return sum(each.effect.add for each in effects if isinstance(each.effect, Modify))
