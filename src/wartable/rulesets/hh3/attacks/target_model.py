"""Choosing the group that is resolved next, and the model that its wounds fall on."""

import math
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from wartable.effects.attack import Wound
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.state import Unit
from wartable.rulesets.hh3.attacks.defence import cover_of, defence_of
from wartable.rulesets.hh3.attacks.foe import in_front
from wartable.rulesets.hh3.attacks.shaping import NO_SAVE
from wartable.rulesets.hh3.attacks.terms import AttackAct, AttackFact
from wartable.rulesets.hh3.battle import Battle3e

RULE = "Allocate Wounds"
NEXT_GROUP = "Order of Groups"


class Exposure(NamedTuple):
    """A unit that wounds are falling on."""

    unit: Unit
    by: Unit | None
    models: tuple[int, ...]
    """The only ones that can be hurt, if not all can."""
    rule: str
    precious: Collection[int]
    """Those that their player would rather lose last."""
    explained: set[tuple[str, str]]
    """What has been said already about protections that do not work."""


def severity(wound: Wound) -> tuple[bool, bool, float, int]:
    """Sorts the groups that one attack splits into: the plain remainder, and then the changed ones, mildest first."""
    is_picked, is_glancing = (trait in wound.traits for trait in (AttackFact.PRECISION, AttackFact.GLANCING))
    return is_glancing, is_picked, wound.damage.mean, -(wound.ap or NO_SAVE)


def choose_group(groups: Counter[Wound], exposure: Exposure, *, is_first: bool) -> Procedure[Wound]:
    """The plainest group comes first, and the attacker orders the rest. Their order is nothing to a lone model."""
    in_order, by = sorted(groups, key=severity), exposure.by
    if is_first or by is None or len(exposure.models or exposure.unit.models) == 1:
        return in_order[0]
    choices = [(Option(_describe(wound, groups[wound])), wound) for wound in in_order]
    prompt = "Choose the wounds that are resolved next"
    return (yield from choose(choices, player=by.player, rule=NEXT_GROUP, prompt=prompt, unit=by.id, routine=True))


def choose_model(battle: Battle3e, wound: Wound, exposure: Exposure) -> Procedure[int | None]:
    """The Target Model; None if no model is left. One that is already wounded must be chosen."""
    unit = exposure.unit
    eligible = [model for model in battle.standing(unit) if not exposure.models or model in exposure.models]
    if len(eligible) <= 1:
        return next(iter(eligible), None)
    if AttackFact.PRECISION in wound.traits and exposure.by:
        exposed = [model for model in eligible if not battle.forbids(model, AttackAct.BE_PICKED_OUT, wound.traits)]
        return (yield from _pick_out(battle, exposed or eligible, exposure.by))
    eligible = list(in_front(battle, unit, eligible, wound.traits))
    hurt = [
        model
        for model in eligible
        if battle.models[model].wounds < battle.model_cards[model].wounds
        and not battle.allows(model, AttackAct.BE_PASSED_OVER, wound.traits)
    ]
    choices = _among(battle, _least_missed_first(battle, hurt or eligible, wound, exposure))
    prompt = "Choose the model that takes the next wound"
    return (yield from choose(choices, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id, routine=True))


def _describe(wound: Wound, count: int) -> str:
    precision = ", Precision" if AttackFact.PRECISION in wound.traits else ""
    return f"{count} at AP {wound.ap or '-'}, Damage {wound.damage}{precision}"


def _among(battle: Battle3e, models: list[int]) -> list[tuple[Option, int]]:
    return [(Option(battle.model_cards[model].name, model=model), model) for model in models]


def _pick_out(battle: Battle3e, models: list[int], attacker: Unit) -> Procedure[int]:
    """The attacker chooses. The suggestion is a leader, then a specialist, and of those the nearest to death."""
    alike = Counter(battle.profiles[model] for model in models)

    def rank(model: int) -> tuple[bool, int, int]:
        return not battle.model_cards[model].leader, alike[battle.profiles[model]], battle.models[model].wounds

    choices, rule = _among(battle, sorted(models, key=rank)), AttackFact.PRECISION.value
    prompt = "Choose the enemy model that takes the next wound"
    return choose(choices, player=attacker.player, rule=rule, prompt=prompt, unit=attacker.id, routine=True)


def _least_missed_first(battle: Battle3e, models: list[int], wound: Wound, exposure: Exposure) -> list[int]:
    """The rank and file before leaders, none that holds the unit together, the best protected, then the outermost."""
    unit = exposure.unit
    if len(models) == 1 or not battle.on_table(unit):
        return sorted(models, key=lambda model: battle.model_cards[model].leader)
    linchpins = battle.coherency(unit).linchpins(battle.field, battle.standing(unit))
    alike = Counter(battle.profiles[model] for model in unit.models)
    centre = battle.field.middle_of(unit.models)
    risks: dict[object, float] = {}

    def worth(model: int) -> tuple[bool, bool, bool, float, int, float]:
        cover = cover_of(battle, model)
        if (key := (battle.kind(model), cover)) not in risks:
            risks[key] = defence_of(battle, model, wound, cover).unsaved
        out = round(math.dist(centre, battle.field.position(model).point), 3)
        is_leader, is_precious = battle.model_cards[model].leader, model in exposure.precious
        return is_leader, is_precious, model in linchpins, risks[key], -alike[battle.profiles[model]], -out

    return sorted(models, key=worth)
