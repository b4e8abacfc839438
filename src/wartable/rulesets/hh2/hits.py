"""Rolling to hit, for shots and for blows alike."""

from collections import Counter
from collections.abc import Mapping

from wartable.effects.attack import Attack, Backfiring, Check, Wound
from wartable.effects.vocabulary import Roll
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.rolling import roll, roll_check
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.wounds import Exposure, suffer

REROLL_USED = Note("limited re-roll used", Lasts.TURN)

Bearers = Mapping[Attack, list[int]]
"""Attacks, each with the model behind every one of its dice."""


def count_shots(battle: HeresyBattle, unit: Unit, attacks: list[tuple[int, Attack]]) -> Procedure[Bearers]:
    """Turn models' attacks into dice, rolling for any random number of shots. Attacks that are alike roll together."""
    bearers: dict[Attack, list[int]] = {}
    alike: dict[object, Attack] = {}
    for model, attack in attacks:
        shots = yield from roll(battle, unit, attack.shots, Roll.SHOTS, rule="Number of Shots")
        first = alike.setdefault((attack.weapon, attack.to_hit, attack.to_wound), attack)
        bearers.setdefault(first, []).extend([model] * shots)
    return bearers


def roll_to_hit(
    battle: HeresyBattle, unit: Unit, attack: Attack, bearers: list[int]
) -> Procedure[Counter[Check[Wound]]]:
    """Roll one die for each entry of `bearers`, and count the hits by the wound roll that each leads to."""
    if attack.to_hit is None:
        return Counter({attack.to_wound: len(bearers)})
    again, used = attack.to_hit.second_try, REROLL_USED.about(attack.weapon)
    limited = again is not None and again.limit is not None
    spent = [model for model in bearers if used.on(battle.models[model])] if limited else []
    dice = yield from roll_check(battle, unit, attack.to_hit, bearers, spent=spent)
    for die in dice:
        if limited and die.rerolled:
            battle.note(battle.models[die.bearer], used)
        if attack.backfire and die.natural <= attack.backfire.on:
            yield from backfire(battle, unit, die.bearer, attack.backfire)
    return Counter(die.outcome for die in dice if die.outcome)


def backfire(battle: HeresyBattle, unit: Unit, model: int, backfiring: Backfiring) -> Procedure[None]:
    """A weapon wounds the model that fired it, and no other."""
    if battle.models[model].wounds:
        text = f"has a weapon overheat in the hands of its {battle.model_cards[model].name}"
        battle.tell(Noted(text, unit.id, rule=backfiring.rule))
        yield from suffer(battle, model, backfiring.wound, Exposure(unit, rule=backfiring.rule))
