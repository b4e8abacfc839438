"""Deny the Witch."""

import math
from collections.abc import Callable
from functools import partial

from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.effects_battle import Facts
from wartable.engine.events import Noted
from wartable.rulesets.wh40k8.abilities.aiming import Doer
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.precedence import choose_a_player
from wartable.rulesets.wh40k8.psychic.psykers import TWO_DICE, Psyker
from wartable.rulesets.wh40k8.psychic.terms import Limit
from wartable.rulesets.wh40k8.rolls import take_test
from wartable.rulesets.wh40k8.shooting.terms import target_beyond
from wartable.rulesets.wh40k8.terms import POWERS_WIELDED, DiceTest
from wartable.table.measure import within

RULE = "Deny the Witch"
CHOICE = "Choose Who Denies"
_RANGE = 24


def deny_the_witch(battle: Battle40k, caster: Doer, result: int, stake: Callable[[], float]) -> Procedure[bool]:
    """Whether a power that is worth `stake` is resisted. Only one psyker may try, and only one that could succeed."""

    def forecast(psyker: Psyker) -> Forecast:
        return Forecast(suffered=-_chance(psyker, caster, result) * stake())

    willing: dict[int, Psyker] = {}
    for player in battle.opponents(caster.unit.player):
        psykers = (Psyker(battle, unit, Limit.DENY) for unit in battle.units_of(player))
        if not (able := [each for each in psykers if each.attempts_left > 0 and _chance(each, caster, result)]):
            continue
        choices: list[tuple[Option, Psyker | None]] = []
        for each in sorted(able, key=lambda psyker: -_chance(psyker, caster, result)):
            chance = _chance(each, caster, result)
            label = f"Deny with {battle.name(each.unit)} ({each.attempts_left} left): {chance:.0%} to succeed"
            choices.append((Option(label, Intent.SUPPORT, each.unit.id, forecast=partial(forecast, each)), each))
        choices.append((Option("Do not deny it", Intent.PASS), None))
        prompt = f"{battle.name(caster.unit)} has manifested {caster.rule} with {result}"
        if denier := (yield from choose(choices, player=player, rule=RULE, prompt=prompt, unit=choices[0][0].unit)):
            willing[player] = denier
    if not willing:
        return False
    weakest_first = sorted(willing, key=lambda player: _chance(willing[player], caster, result))
    prompt = f"Who may try to deny {caster.rule}?"
    chosen = yield from choose_a_player(battle, battle.state.active, weakest_first, rule=CHOICE, prompt=prompt)
    return (yield from _attempt(willing[chosen], caster, result, stake))


def _attempt(denier: Psyker, caster: Doer, result: int, stake: Callable[[], float]) -> Procedure[bool]:
    battle, unit = denier.battle, denier.unit
    denier.spend()
    _, total, _ = yield from take_test(
        battle,
        unit,
        DiceTest.DENY,
        TWO_DICE,
        rule=RULE,
        passes=lambda total: total > result,
        worth=lambda total: stake() * (total > result),
        trouble=lambda roll: f"needs {result + 1}" * (roll.total <= result),
        model=denier.models[0],
        facts=_how_far(denier, caster),
    )
    if is_denied := total > result:
        battle.tally(unit, POWERS_WIELDED)
    battle.tell(Noted(f"{'denies' if is_denied else 'fails to deny'} {caster.rule}", unit.id, rule=RULE))
    return is_denied


def _chance(denier: Psyker, caster: Doer, result: int) -> float:
    if not within(denier.battle.field.distance(denier.models, caster.models), _RANGE):
        return 0.0
    modifier = denier.modifier(DiceTest.DENY, _how_far(denier, caster))
    return sum(chance for total, chance in TWO_DICE.chances() if total + modifier > result)


def _how_far(denier: Psyker, caster: Doer) -> Facts:
    """For abilities that help only against a psyker that is near."""
    apart = denier.battle.field.distance(denier.models, caster.models)
    return frozenset(target_beyond(inches) for inches in range(math.ceil(apart)) if not within(apart, inches))
