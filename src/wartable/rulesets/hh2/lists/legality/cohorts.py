"""The limits of a Solar Pattern Cohort."""

from collections.abc import Iterator

from wartable.armies.printed import mentions
from wartable.effects.vocabulary import Allow
from wartable.rulesets.hh2.lists.legality.reading import Units, choices, detachments, is_named, with_effect
from wartable.rulesets.hh2.lists.roles import Role, role_named
from wartable.rulesets.hh2.special_rules.list_building import Listing

RATIONED = ("Armoured Tercio", "Artillery Tercio")


def problems(units: Units) -> Iterator[str]:
    """The ways in which a detachment breaks its Cohort Doctrine. A tercio is known by its slot, or its unit's name."""
    for members in detachments(units).values():
        if not with_effect(members, Allow(Listing.FORM_A_SOLAR_COHORT)):
            continue
        for tercio in RATIONED:
            count = sum(mentions(choice[0].slot or choice[0].name, [tercio]) for choice in choices(members))
            if count > 1:
                yield f"A Solar Pattern Cohort may have only one {tercio}, and has {count}."
        for unit in members:
            are_troops = role_named(unit.role) is Role.TROOPS and is_named(unit, ["Veletaris"])
            if are_troops and not all("Line" in model.sub_types for model in unit.models):
                yield f"{unit.name} is Troops in a Solar Pattern Cohort, and needs the Line sub-type."
