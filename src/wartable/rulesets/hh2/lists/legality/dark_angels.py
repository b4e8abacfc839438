"""Who may carry the weapons of the Dark Angels' armoury, and what a Paladin must be. Points are taken on trust."""

from collections.abc import Iterator

from wartable.armies.printed import mentions
from wartable.effects.rulebook import spelling
from wartable.effects.vocabulary import Allow
from wartable.rulesets.hh2.lists.legality.consuls import ORDERS, PALADIN, office_of
from wartable.rulesets.hh2.lists.legality.reading import Units, has_rule, in_words, is_named, with_effect
from wartable.rulesets.hh2.lists.roles import Role, role_named
from wartable.rulesets.hh2.profiles import Datasheet, ModelProfile, Stat
from wartable.rulesets.hh2.special_rules.legions.terms import Legion
from wartable.rulesets.hh2.special_rules.list_building import Listing

WARBLADE, STASIS = "Calibanite warblade", "stasis missile"
PLASMA_GUN, PLASMA_RELICS = "plasma gun", ("plasma repeater", "plasma burner")
ARMED_BY_RIGHT = ("Deathwing", "Excindio")
"""The units whose own entries give these weapons to models that the armoury would not."""


def problems(units: Units) -> Iterator[str]:
    """The weapons in the wrong hands, and the Paladins that lack something."""
    for unit in with_effect(units, Allow(Listing.DRAW_ON_CALIBANS_ARMOURY)):
        yield from () if is_named(unit, ARMED_BY_RIGHT) else _wrongly_armed(unit)
    for unit in with_effect(units, Allow(Listing.BE_A_PALADIN)):
        is_a_paladin = role_named(unit.role) is Role.HQ and office_of(unit.models[0], unit.name) == PALADIN
        if is_a_paladin and (lacking := _paladin_lacks(unit.models[0])):
            yield f"{unit.name} is a Paladin of the Hekatonystika, and needs {in_words(lacking)}."


def _wrongly_armed(unit: Datasheet) -> Iterator[str]:
    models = list(dict.fromkeys(unit.models))
    for model in models:
        for weapon in (WARBLADE, STASIS, *PLASMA_RELICS):
            if _carries(model, weapon) and not _is_a_dark_angel(model):
                yield f"{model.name} is not of the Dark Angels, and may not have a {weapon}."
        if _carries(model, WARBLADE) and "Character" not in model.sub_types:
            yield f"{model.name} is not a Character, and may not have a {WARBLADE}."
    plasma = [kind for kind in (PLASMA_GUN, *PLASMA_RELICS) if any(_carries(model, kind) for model in models)]
    if len(plasma) > 1:
        mixed = in_words(f"{kind}s" for kind in plasma)
        yield f"{unit.name} must exchange all its plasma guns for one weapon, and has {mixed}."
    if len({_carries(model, STASIS) for model in models if _carries(model, "missile launcher")}) > 1:
        yield f"{unit.name} must have {STASIS}s for all its missile launchers, or for none."


def _paladin_lacks(model: ModelProfile) -> list[str]:
    needs = {
        "to be of the Dark Angels": _is_a_dark_angel(model),
        "WS 6": model.characteristics[Stat.WS] >= 6,
        "Ld 10": model.characteristics[Stat.LD] >= 10,
        "Stubborn": has_rule(model, "Stubborn"),
        "Adamantium Will (3+)": _has_exactly(model, "Adamantium Will (3+)"),
        "a Terranic greatsword": _carries(model, "Terranic greatsword"),
        "one Order of the Hekatonystika": sum(has_rule(model, order) for order in ORDERS) == 1,
    }
    return [need for need, is_met in needs.items() if not is_met]


def _carries(model: ModelProfile, name: str) -> bool:
    return any(mentions(f"{weapon.name} {mode.name}", [name]) for weapon in model.weapons for mode in weapon.modes)


def _is_a_dark_angel(model: ModelProfile) -> bool:
    return _has_exactly(model, Legion.DARK_ANGELS.trait)


def _has_exactly(model: ModelProfile, rule: str) -> bool:
    return spelling(rule) in map(spelling, model.rules)
