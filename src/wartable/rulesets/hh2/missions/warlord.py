"""Which model is each player's Warlord."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from wartable.effects.vocabulary import Allow, Forbid
from wartable.engine.setup import Setup
from wartable.rulesets.hh2.buildings.terms import FORTIFICATION_TYPES
from wartable.rulesets.hh2.lists.legality.missions import ENGAGEMENTS
from wartable.rulesets.hh2.lists.legality.names import warlord_traits
from wartable.rulesets.hh2.lists.legality.reading import has_effect
from wartable.rulesets.hh2.profiles import Datasheet, ModelProfile, Stat
from wartable.rulesets.hh2.special_rules import RULEBOOK
from wartable.rulesets.hh2.terms import Act

_FLYER = "Flyer Sub-type"


class Warlord(NamedTuple):
    """A model, and whether it is the one that its army list names."""

    model: int
    is_named: bool


def warlords(sheets: Sequence[tuple[int, Datasheet]]) -> dict[int, Warlord]:
    """The Warlord of each player who has a playable unit, from all the battle's units with their players.

    An army that names none is led by a model with a Warlord Trait, or else by the Character with the best Leadership,
    from its HQ if it can be. A model that may never be the Warlord is the last resort, even if it is named.
    Where allies name several, a Primarch comes first, and the rest are ranked in the same way.
    """
    models = [(player, sheet, profile) for player, sheet in sheets for profile in sheet.models]

    def rank(model: int) -> tuple[int, ...]:
        _, sheet, profile = models[model]
        is_hq, is_character = sheet.role.casefold() == "hq", "Character" in profile.sub_types
        may, has_a_trait = not has_effect(profile, Forbid(Act.COMMAND)), bool(warlord_traits(profile))
        is_primarch, leadership = profile.unit_type == "Primarch", profile.characteristics[Stat.LD]
        return may, is_primarch, _commands(profile), has_a_trait, is_hq, is_character, leadership

    best_first = sorted(range(len(models)), key=rank, reverse=True)
    best_first.sort(key=lambda model: models[model][2].unit_type in FORTIFICATION_TYPES)
    found: dict[int, Warlord] = {}
    for model in best_first:
        player, sheet, profile = models[model]
        if player not in found and not unplayable(sheet):
            found[player] = Warlord(model, _commands(profile))
    return found


def uses_traits(setup: Setup, army_terms: str) -> bool:
    """Whether a battle is large enough for Warlord Traits. Its limit is that of the larger army, or else its cost."""
    terms = ENGAGEMENTS.get(army_terms)
    limit = max(army.points_limit or army.points for army in setup.armies)
    return not (terms and terms.traits_above) or limit > terms.traits_above


def without_others_traits(sheet: Datasheet, warlord: ModelProfile | None) -> Datasheet:
    """A unit without the Warlord Traits that are printed on models other than a Warlord, if any is to keep his."""
    idle = {each: traits for each in set(sheet.models) if each is not warlord and (traits := warlord_traits(each))}
    plain = {
        each: replace(each, special_rules=tuple(r for r in each.special_rules if RULEBOOK.name_of(r) not in traits))
        for each, traits in idle.items()
    }
    return replace(sheet, models=tuple(plain.get(each, each) for each in sheet.models)) if plain else sheet


def unplayable(sheet: Datasheet) -> str:
    """The type that keeps a unit off the table, because it is not on foot and has no rules. Empty if none does."""
    if any(_FLYER in profile.rules for profile in sheet.models) and not RULEBOOK.knows(_FLYER):
        return _FLYER
    armoured = (profile.unit_type for profile in sheet.models if not profile.characteristics[Stat.T])
    return next((unit_type for unit_type in armoured if not RULEBOOK.effects(unit_type)), "")


def _commands(profile: ModelProfile) -> bool:
    return profile.unit_type == "Primarch" or has_effect(profile, Allow(Act.COMMAND))
