"""Choosing the group that is resolved next, and the model that its wounds fall on."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from wartable.effects.attack import Wound
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.state import Unit
from wartable.rulesets.heresy.victims import choose_victim, least_missed_first, pick_out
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
        models = exposed or eligible
        return (yield from pick_out(battle, exposure.by, models, models, rule=AttackFact.PRECISION.value))
    eligible = list(in_front(battle, unit, eligible, wound.traits))
    hurt = [
        model
        for model in eligible
        if battle.models[model].wounds < battle.model_cards[model].wounds
        and not battle.allows(model, AttackAct.BE_PASSED_OVER, wound.traits)
    ]
    risks: dict[object, float] = {}

    def risk(model: int) -> float:
        cover = cover_of(battle, model)
        if (key := (battle.kind(model), cover)) not in risks:
            risks[key] = defence_of(battle, model, wound, cover).unsaved
        return risks[key]

    in_order = least_missed_first(battle, unit, hurt or eligible, exposure.precious, risk)
    return (yield from choose_victim(battle, unit, in_order, rule=RULE))


def _describe(wound: Wound, count: int) -> str:
    precision = ", Precision" if AttackFact.PRECISION in wound.traits else ""
    return f"{count} at AP {wound.ap or '-'}, Damage {wound.damage}{precision}"
