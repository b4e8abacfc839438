"""The defender chooses the model that takes a wound."""

import math
from collections.abc import Callable, Sequence

from wartable.effects.attack import Wound
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.attacks.defence import defence_of
from wartable.rulesets.wh40k8.attacks.terms import AttackFact
from wartable.rulesets.wh40k8.battle import COHERENCY, Battle40k
from wartable.rulesets.wh40k8.casualties import standing
from wartable.rulesets.wh40k8.cover import stragglers
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.rulesets.wh40k8.terms import Fact

ALLOCATE_WOUND = "Allocate Wound"


def eligible(battle: Battle40k, unit: Unit) -> list[int]:
    """The models that a wound may go to: any, unless one has already lost Wounds."""
    models = standing(battle, unit)
    return [model for model in models if battle.models[model].wounds < battle.profiles[model].wounds] or models


def holding_up_cover(battle: Battle40k, unit: Unit, wound: Wound) -> Sequence[int] | None:
    """The models that keep a unit out of cover against a wound; None if losing some would make no difference."""
    is_open = Fact.SHOOTING in wound.traits and wound.traits.isdisjoint((Fact.IN_COVER, AttackFact.PIERCES_COVER))
    return stragglers(battle, unit) if is_open else None


def allocate(battle: Battle40k, unit: Unit, wound: Wound, by: Unit | None) -> Procedure[int]:
    """The model that its player gives a wound to. The suggestion spares those that would be missed most."""
    models = eligible(battle, unit)
    if len(models) == 1:
        return models[0]
    rank, is_placed = dearness(battle, unit, wound), battle.on_table(unit)
    linchpins = COHERENCY.linchpins(battle.field, unit.models) if is_placed and len(unit.models) > 2 else set()
    exposed = holding_up_cover(battle, unit, wound) or ()
    threat = battle.models[by.models[0]].position if by and by.models else None

    def order(model: int) -> tuple[object, ...]:
        position = battle.models[model].position
        return (
            rank(model),
            model in linchpins,
            model not in exposed,
            -math.dist(position[:2], threat[:2]) if position and threat else 0,
            -model,
        )

    choices = [(Option(_label(battle, model), unit=unit.id, model=model), model) for model in sorted(models, key=order)]
    prompt = f"Choose the model of {battle.name(unit)} that takes {_described(wound)}"
    return (
        yield from choose(choices, player=unit.player, rule=ALLOCATE_WOUND, prompt=prompt, unit=unit.id, routine=True)
    )


def dearness(battle: Battle40k, unit: Unit, wound: Wound | None = None) -> Callable[[int], tuple[float, ...]]:
    """Ranks a unit's models, first to go first: not leaders; then the best saves, the commonest, the least armed."""
    ranks: dict[object, tuple[float, ...]] = {}
    for model, count in battle.kinds(unit).items():
        profile = battle.profiles[model]
        leadership = battle.band(model).characteristics[Stat.LD]
        leads = battle.has(model, Keyword.CHARACTER), leadership.plus if leadership else 0
        exposed = defence_of(battle, model, wound).unsaved if wound else 0.0
        ranks[battle.kind(model)] = (*leads, exposed, -count, len(profile.weapons) + len(profile.rules))
    return lambda model: ranks[battle.kind(model)]


def _label(battle: Battle40k, model: int) -> str:
    profile = battle.profiles[model]
    weapons = ", ".join(dict.fromkeys(weapon.name for weapon in profile.weapons))
    return f"{profile.name} ({weapons})" if weapons else profile.name


def _described(wound: Wound) -> str:
    return "a mortal wound" if wound.ap is None else f"a wound at AP {wound.ap}, Damage {wound.damage}"
