"""An army's Warlord and its Rites of War."""

from collections.abc import Iterator

from wartable.effects.vocabulary import Allow, Forbid
from wartable.rulesets.hh2.lists.legality.names import gives_a_reaction, rites_of_war, warlord_traits
from wartable.rulesets.hh2.lists.legality.reading import (
    Units,
    detachments,
    has_effect,
    has_rule,
    in_words,
    rule_with,
    with_effect,
)
from wartable.rulesets.hh2.profiles import PRIMARY, Datasheet, ModelProfile
from wartable.rulesets.hh2.special_rules.legions.command_terms import MASTER_OF_ARMOUR
from wartable.rulesets.hh2.special_rules.list_building import Listing
from wartable.rulesets.hh2.terms import Act


def problems(units: Units, *, with_a_trait: bool = True) -> Iterator[str]:
    """What is wrong with an army's command, in a battle that uses Warlord Traits or one that is too small to."""
    yield from _warlords(units, with_a_trait=with_a_trait)
    for title, members in detachments(units).items():
        rites = rites_of_war(members)
        if len(rites) > 1:
            yield f"The {title} may have only one Rite of War, and has {in_words(rites)}."
        if rites and not with_effect(members, Allow(Listing.CHOOSE_A_RITE)):
            yield f"The {title} needs a model with Master of the Legion to use {in_words(rites)}."


def _warlords(units: Units, *, with_a_trait: bool) -> Iterator[str]:
    models = [(unit, model) for unit in units for model in unit.models]
    warlords = [(unit, model) for unit, model in models if _commands(model)]
    names = [model.name for _, model in warlords]
    if not warlords:
        trait = ", with a Warlord Trait" if with_a_trait else ""
        yield f"The army has no Warlord. Make one of its Characters the Warlord{trait}."
    elif len(warlords) == 1:
        yield from _unfit(*warlords[0])
        yield from _wrong_traits(warlords[0][1], with_a_trait=with_a_trait)
    elif primarchs := [model.name for _, model in warlords if _is_primarch(model)]:
        yield f"{primarchs[0]} is a Primarch, and must be the army's only Warlord. It has {in_words(names)}."
    else:
        yield f"The army may have only one Warlord, and has {len(warlords)}: {in_words(names)}."
    for _, model in models:
        if not _commands(model) and "Unique" not in model.sub_types and (traits := warlord_traits(model)):
            yield f"{model.name} is not the Warlord, and so cannot have {in_words(traits)}."


def _unfit(unit: Datasheet, warlord: ModelProfile) -> Iterator[str]:
    if unit.detachment != PRIMARY:
        yield f"The Warlord, {warlord.name}, must be in the Primary Detachment."
    if "Character" not in warlord.sub_types and not (_is_primarch(warlord) or has_rule(warlord, MASTER_OF_ARMOUR)):
        yield f"The Warlord, {warlord.name}, must be a Character."
    if rule := rule_with(warlord, Forbid(Act.COMMAND)):
        yield f"{warlord.name} may never be the Warlord ({rule})."


def _wrong_traits(warlord: ModelProfile, *, with_a_trait: bool) -> Iterator[str]:
    """A named character's Trait is printed with him, and so is no fault of the list."""
    traits = warlord_traits(warlord)
    if traits and not with_a_trait and "Unique" not in warlord.sub_types:
        yield f"Warlord Traits are not used in so small a battle. Take {in_words(traits)} from {warlord.name}."
    elif len(traits) > 1:
        yield f"The Warlord, {warlord.name}, may have only one Warlord Trait, and has {in_words(traits)}."
    if with_a_trait and not traits and not gives_a_reaction(warlord):
        yield f"The Warlord, {warlord.name}, has no Warlord Trait. Choose one, such as Stoic Defender."


def _commands(model: ModelProfile) -> bool:
    return _is_primarch(model) or has_effect(model, Allow(Act.COMMAND))


def _is_primarch(model: ModelProfile) -> bool:
    return model.unit_type == "Primarch"
