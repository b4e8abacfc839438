"""Units that are bought with others or for others: retinues, transports, Talons and specialists."""

from collections import Counter
from collections.abc import Iterator

from wartable.armies.printed import mentions
from wartable.effects.vocabulary import Allow, Forbid
from wartable.rulesets.hh2.lists.legality.reading import Units, choices, detachments, has_effect, has_rule, with_effect
from wartable.rulesets.hh2.lists.roles import Role, role_named
from wartable.rulesets.hh2.missions.terms import Company
from wartable.rulesets.hh2.profiles import Datasheet, ModelProfile
from wartable.rulesets.hh2.special_rules.list_building import Listing

MOST_IN_A_SLOT = {"Dreadnought Talon": 3, "Apothecarion Detachment": 8, "Techmarine Covenant": 8}
SMALLER_TALONS = {"Deredeo": 2}
_SPECIALISTS = {"Apothecarion Detachment": "Apothecaries", "Techmarine Covenant": "Techmarines"}
_STEEDS = ("Spatha", "Scimitar")


def problems(units: Units) -> Iterator[str]:
    """The units that lack what they must be bought with, and the slots that hold too many models."""
    for unit in units:
        yield from _wrong_parent(unit, None if unit.parent is None else units[unit.parent])
    for unit in with_effect(units, Forbid(Listing.WEAR_ARTIFICER_ARMOUR)):
        if any(has_rule(model, "Artificer Armour") for model in unit.models):
            yield f"{unit.name} is a unit of Inductii, in which no model may have artificer armour."
    retinues = Counter(unit.parent for unit in units if role_named(unit.role) is Role.RETINUE)
    for leader, count in retinues.items():
        if leader is not None and count > 1:
            yield f"{units[leader].name} may have only one Retinue, and has {count}."
    for choice in choices(units):
        yield from _overfull(choice)
    for title, members in detachments(units).items():
        yield from _unassigned(title, members)


def _wrong_parent(unit: Datasheet, parent: Datasheet | None) -> Iterator[str]:
    role = role_named(unit.role)
    is_command_squad = "Retinue" in unit.models[0].rules and mentions(unit.name, ["Command Squad"])
    if parent is None:
        if role is Role.RETINUE or has_rule(unit.models[0], "Retinue"):
            yield f"{unit.name} is a Retinue, and has no leader. Buy it with one, or name one as its 'parent'."
        elif role is Role.DEDICATED_TRANSPORT:
            yield f"{unit.name} is a Dedicated Transport for no unit. Buy it with one, or name one as its 'parent'."
    elif parent.detachment != unit.detachment:
        yield f"{unit.name} must be in the same detachment as {parent.name}, which it was bought with."
    elif role is Role.RETINUE and with_effect([parent], Forbid(Listing.TAKE_A_COMMAND_SQUAD)):
        yield f"{parent.name} may have no Retinue, and has {unit.name}."
    elif is_command_squad and not with_effect([parent], Allow(Listing.TAKE_A_COMMAND_SQUAD)):
        yield f"{unit.name} needs a leader with Master of the Legion, which {parent.name} lacks."


def _overfull(choice: Units) -> Iterator[str]:
    for rule, usual in MOST_IN_A_SLOT.items():
        models = [model for unit in choice for model in unit.models if has_rule(model, rule)]
        smaller = (most for name, most in SMALLER_TALONS.items() if any(name in model.name for model in models))
        if len(models) > (most := min(smaller, default=usual)):
            yield f"{choice[0].slot or choice[0].name} may have at most {most} models, and has {len(models)}."


def _unassigned(detachment: str, units: Units) -> Iterator[str]:
    """Each specialist needs a squad of its own that rides what it rides."""
    hosts = Counter(_steed(unit.models[0]) for unit in units if all(map(_can_host, unit.models)))
    for rule, specialists in _SPECIALISTS.items():
        needed = Counter(_steed(model) for unit in units for model in unit.models if has_rule(model, rule))
        for steed, count in needed.items():
            if count > hosts[steed]:
                squads = f"{steed} squads" if steed else "Infantry squads without Terminator armour"
                yield f"The {detachment} has more {specialists} ({count}) than {squads} to join ({hosts[steed]})."


def _can_host(model: ModelProfile) -> bool:
    barred = ("Independent Character", "Unique Sub-type", "Bitter Duty", *_SPECIALISTS)
    return (
        (model.unit_type == "Infantry" or bool(_steed(model)))
        and not any(has_rule(model, rule) for rule in barred)
        and not has_effect(model, Forbid(Company.BE_JOINED))
        and not any(mentions(rule, ["Terminator Armour"]) for rule in model.rules)
    )


def _steed(model: ModelProfile) -> str:
    return next((steed for steed in _STEEDS if any(steed in rule for rule in model.rules)), "")
