"""A model as the odds meet it."""

from dataclasses import replace
from functools import cache

from wartable.effects.attack import Defence, Wound
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.odds.answer import WOUNDS
from wartable.odds.target import Victim
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.defence import Cover, defence
from wartable.rulesets.hh2.odds.damage_table import Hull
from wartable.rulesets.hh2.shooting.guns import guns_built_with, guns_of
from wartable.rulesets.hh2.terms import Act
from wartable.rulesets.hh2.vehicles.facings import is_armoured


def victim(
    battle: HeresyBattle, model: int, cover: Cover | None = None, facts: Facts = NO_FACTS, *, unhurt: bool = False
) -> Victim:
    """One model, as it is or as it began. It may be used only while the battle stays as it is."""
    wounds = (battle.model_cards if unhurt else battle.models)[model].wounds
    hull = None
    if is_armoured(battle, model):
        guns = guns_built_with(model, battle.profiles[model]) if unhurt else guns_of(battle, model)
        hull = Hull.of(battle, model, wounds, len(guns), facts)

    @cache
    def against(wound: Wound) -> Defence:
        found = defence(battle, model, wound, cover, facts)
        return replace(found, aftermath=hull.aftermath(wound)) if hull else found

    name, leads = battle.model_cards[model].name, bool(battle.allows(model, Act.LEAD, facts))
    return Victim(1, wounds, against, name, leads, hull.scars if hull else 1)


def wounds_name(battle: HeresyBattle, model: int) -> str:
    """What a model loses as it is hurt."""
    return "Hull Points" if is_armoured(battle, model) else WOUNDS
