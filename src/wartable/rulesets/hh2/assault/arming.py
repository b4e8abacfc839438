"""Choosing the weapon that each model fights with, and making it ready."""

from collections.abc import Sequence

from wartable.engine.decisions import Allocate, Option, Procedure, ask
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.assault.challenges import opponent_of
from wartable.rulesets.hh2.assault.hooks import TO_STRIKE
from wartable.rulesets.hh2.assault.melee_weapons import (
    WIELDING,
    can_use,
    initiative_step,
    melee_weapons,
    wielded,
)
from wartable.rulesets.hh2.assault.prospects import weapon_worth
from wartable.rulesets.hh2.battle import HeresyBattle

FAILED = Note("could not use the weapon", Lasts.PHASE)
"""About an index into a model's `melee_weapons`."""


def choose_weapons(battle: HeresyBattle, unit: Unit, enemies: Sequence[Unit]) -> Procedure[None]:
    """Each of a unit's models picks one of the weapons that it can use against some enemy in its combat."""
    for kind in list(battle.kinds(unit)):
        models = [model for model in unit.models if battle.kind(model) == battle.kind(kind)]
        yield from _arm(battle, models, enemies)


def make_ready(battle: HeresyBattle, model: int, enemies: Sequence[Unit], step: int) -> Procedure[bool]:
    """Do what a model's weapon asks for first. Returns whether the model strikes at this step.

    If the weapon fails it, it takes up another, which may strike later.
    """
    fighter = battle.models[model]
    while not (yield from TO_STRIKE.make(battle, model, wielded(battle, model))):
        battle.note(fighter, FAILED.about(WIELDING.of(fighter) or 0))
        if not (fighter.wounds and (yield from _arm(battle, [model], enemies))):
            return False
        if initiative_step(battle, model, wielded(battle, model)) < step:
            return False
    return not fighter.slain


def is_disarmed(battle: HeresyBattle, model: int) -> bool:
    """Whether a model's weapon has failed it, and it has no other."""
    return FAILED.about(WIELDING.of(battle.models[model]) or 0).on(battle.models[model])


def _arm(battle: HeresyBattle, models: list[int], enemies: Sequence[Unit]) -> Procedure[bool]:
    """Share out the weapons among some models that are alike. Returns whether they have any."""
    kind, opponent = models[0], opponent_of(battle, models[0])
    victims = [victim for enemy in enemies for victim in battle.kinds(enemy)] if opponent is None else [opponent]
    weapons = {
        index: weapon
        for index, weapon in enumerate(melee_weapons(battle, kind))
        if not FAILED.about(index).on(battle.models[kind])
        and any(can_use(battle, kind, weapon, victim) for victim in victims)
    }
    shares: Sequence[int] = [len(models)] * len(weapons)
    if len(weapons) > 1:
        unit = battle.unit_of(kind)
        harms = [
            sum(weapon_worth(battle, kind, weapon, enemy, charging=False) for enemy in enemies)
            for weapon in weapons.values()
        ]
        decision = Allocate(
            player=unit.player,
            rule="More than One Weapon",
            prompt=f"How many of {len(models)} {battle.model_cards[kind].name} fight with each weapon?",
            unit=unit.id,
            routine=True,
            options=[Option(weapon.name, model=kind) for weapon in weapons.values()],
            total=len(models),
            default=harms.index(max(harms)),
        )
        shares = (yield from ask(decision)).shares
    chosen = [index for index, share in zip(weapons, shares, strict=True) for _ in range(share)]
    for model, index in zip(models, chosen, strict=False):
        battle.note(battle.models[model], WIELDING, index)
    return bool(weapons)
