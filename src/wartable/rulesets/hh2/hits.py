"""Rolling to hit, for shots and for blows alike."""

from collections import Counter
from collections.abc import Mapping

from wartable.effects.attack import Attack, Backfiring, Check, Wound, build_check
from wartable.effects.vocabulary import ATTACK, Reroll, Roll, Which
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.rolling import roll, roll_check
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.attack_data import OVERHEAT
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import WeaponProfile
from wartable.rulesets.hh2.terms import Fact
from wartable.rulesets.hh2.vehicles.damage import glance
from wartable.rulesets.hh2.vehicles.facings import is_armoured
from wartable.rulesets.hh2.wound_terms import FIRED_IN_SHOCK, SHOCKED
from wartable.rulesets.hh2.wounds import Exposure, suffer

VENTED_ON = 3
"""What a Vehicle must roll to come to no harm from an overheating weapon."""
REROLL_USED = Note("limited re-roll used", Lasts.TURN)

Bearers = Mapping[Attack, list[int]]
"""Attacks, each with the model behind every one of its dice."""


def count_shots(battle: HeresyBattle, unit: Unit, attacks: list[tuple[int, Attack]]) -> Procedure[Bearers]:
    """Turn models' attacks into dice, rolling for any random number of shots. Attacks that are alike roll together."""
    bearers: dict[Attack, list[int]] = {}
    alike: dict[object, Attack] = {}
    for model, attack in attacks:
        shots = yield from roll(battle, unit, attack.shots, Roll.SHOTS, rule="Number of Shots")
        if attack.ranged and SHOCKED.on(battle.models[model]):
            battle.note(battle.models[model], FIRED_IN_SHOCK)
        first = alike.setdefault((attack.weapon, attack.first_roll, attack.to_wound, attack.backfire), attack)
        bearers.setdefault(first, []).extend([model] * shots)
    return bearers


def roll_to_hit(
    battle: HeresyBattle, unit: Unit, attack: Attack, bearers: list[int]
) -> Procedure[Counter[Check[Wound]]]:
    """Roll one die for each entry of `bearers`, and count the hits by the wound roll that each leads to."""
    return (yield from hits_and_ones(battle, unit, attack, bearers))[0]


def hits_and_ones(
    battle: HeresyBattle, unit: Unit, attack: Attack, bearers: list[int]
) -> Procedure[tuple[Counter[Check[Wound]], int]]:
    """The same, and how many of the dice that miss show a 1 after any re-roll."""
    check = attack.first_roll
    if check is None:
        return Counter({attack.to_wound: len(bearers)}), 0
    limited = check.second_try is not None and check.second_try.limit is not None
    used = REROLL_USED.about(attack.weapon)
    spent = [model for model in bearers if used.on(battle.models[model])] if limited else []
    dice = yield from roll_check(battle, unit, check, bearers, spent=spent)
    for die in dice:
        if limited and die.rerolled:
            battle.note(battle.models[die.bearer], used)
        if attack.backfire and die.natural <= attack.backfire.on:
            yield from _backfire(battle, unit, die.bearer, attack.backfire)
    ones = sum(die.natural == 1 and not die.outcome for die in dice)
    return Counter(die.outcome for die in dice if die.outcome), ones


def spare_reroll(battle: HeresyBattle, model: int, weapon: WeaponProfile) -> str:
    """The rule by which a model could still re-roll any missed shot of a weapon; empty if there is none."""
    used = REROLL_USED.about(weapon.name).on(battle.models[model])
    rerolls = [
        (each.effect.limit is not None, each.rule)
        for each in battle.in_force(model, ATTACK, frozenset({Fact.SHOOTING}), weapon)
        if isinstance(each.effect, Reroll) and (each.effect.roll, each.effect.which) == (Roll.HIT, Which.FAILED)
    ]
    return next((rule for limited, rule in sorted(rerolls) if not (limited and used)), "")


def spend_reroll(battle: HeresyBattle, model: int, weapon: WeaponProfile) -> None:
    """Remember that a model has re-rolled a shot of a weapon, in case it may do so only once in a turn."""
    battle.note(battle.models[model], REROLL_USED.about(weapon.name))


def _backfire(battle: HeresyBattle, unit: Unit, model: int, backfiring: Backfiring) -> Procedure[None]:
    """A weapon wounds the model that fired it, and no other."""
    if not battle.models[model].wounds:
        return
    rule, name = backfiring.rule, battle.model_cards[model].name
    if not is_armoured(battle, model):
        battle.tell(Noted(f"has a weapon overheat in the hands of its {name}", unit.id, rule=rule))
        yield from suffer(battle, model, backfiring.wound, Exposure(unit, rule=rule))
        return
    battle.tell(Noted("has a weapon overheat", unit.id, rule=rule))
    (die,) = yield from roll_check(battle, unit, build_check(OVERHEAT, rule, VENTED_ON, (), bool), [model])
    if not die.outcome:
        yield from glance(battle, model, rule=rule)
