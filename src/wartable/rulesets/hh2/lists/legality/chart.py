"""Force Organisation charts, and the Crusade chart."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

from wartable.effects.vocabulary import Forbid
from wartable.errors import did_you_mean
from wartable.rulesets.hh2.lists.detachments import ALLIED, LORDS_OF_WAR, kind_of
from wartable.rulesets.hh2.lists.legality.reading import (
    Units,
    choices,
    detachments,
    in_words,
    is_named,
    rule_with,
    uses,
)
from wartable.rulesets.hh2.lists.roles import Role, role_named
from wartable.rulesets.hh2.profiles import PRIMARY, Datasheet
from wartable.rulesets.hh2.special_rules.legions.command_terms import RECONNAISSANCE, TERMINATORS, Rite
from wartable.rulesets.hh2.special_rules.list_building import Listing


class Slots(NamedTuple):
    """How many choices of one role a detachment must and may have."""

    compulsory: int = 0
    most: int = 0


Chart: TypeAlias = Mapping[str, Mapping[Role, Slots]]
"""The slots of each kind of detachment that an army may have."""

CRUSADE: Chart = {
    PRIMARY: {
        Role.HQ: Slots(1, 3),
        Role.TROOPS: Slots(2, 6),
        Role.ELITES: Slots(0, 4),
        Role.FAST_ATTACK: Slots(0, 3),
        Role.HEAVY_SUPPORT: Slots(0, 3),
        Role.FORTIFICATION: Slots(0, 1),
        Role.PRIMARCH: Slots(0, 1),
    },
    ALLIED: {
        Role.HQ: Slots(1, 1),
        Role.TROOPS: Slots(1, 4),
        Role.ELITES: Slots(0, 2),
        Role.FAST_ATTACK: Slots(0, 1),
        Role.HEAVY_SUPPORT: Slots(0, 1),
    },
    LORDS_OF_WAR: {Role.LORDS_OF_WAR: Slots(1, 1)},
}
_NOT_COMPULSORY = {Rite.LONG_MARCH: TERMINATORS, Rite.BRETHREN_OF_IRON: ("Castellax",)}
"""The units that a Rite makes Troops, but not Compulsory Troops."""
_TAKE_NO_SLOT = (Role.RETINUE, Role.DEDICATED_TRANSPORT)
_FORTIFICATION_ROLES = (Role.FORTIFICATION, Role.LORDS_OF_WAR)


def problems(units: Units, chart: Chart = CRUSADE) -> Iterator[str]:
    """The ways in which an army does not fit a chart."""
    kinds = Counter(map(kind_of, dict.fromkeys(unit.detachment for unit in units)))
    if PRIMARY not in kinds:
        yield "The army has no Primary Detachment, and it must have one."
    for kind, count in kinds.items():
        if kind not in chart:
            yield f"The army may have no {kind} Detachment on this chart."
        elif count > 1:
            yield f"The army has {count} {kind} Detachments, and may have only one."
    for unit in units:
        yield from _wrong_role(unit)
    for title, members in detachments(units).items():
        slots = chart.get(kind_of(members[0].detachment), {})
        for role in Role if slots else ():
            if role not in _TAKE_NO_SLOT:
                yield from _wrong_number(title, members, role, slots.get(role, Slots()))


def _wrong_role(unit: Datasheet) -> Iterator[str]:
    role = role_named(unit.role)
    types = {model.unit_type for model in unit.models}
    if role is None:
        fault = f"the role '{unit.role}', which is not on the chart" if unit.role else "no battlefield role"
        yield f"{unit.name} has {fault}.{did_you_mean(unit.role, Role)}"
    elif types & {"Building", "Fortification"} and role not in _FORTIFICATION_ROLES:
        yield f"{unit.name} must be a Fortification or a Lords of War choice, not {role}."
    elif "Primarch" in types and role is not Role.PRIMARCH:
        yield f"{unit.name} must be the Primarch choice, not {role}."


def _wrong_number(detachment: str, members: Units, role: Role, slots: Slots) -> Iterator[str]:
    taken = choices([unit for unit in members if role_named(unit.role) is role])
    if len(taken) > slots.most:
        allowed = f"at most {_choices(slots.most, role)}" if slots.most else f"no {role} choices"
        yield f"The {detachment} may have {allowed}, and has {len(taken)}: {in_words(map(_name, taken))}."
    barred = [(_name(choice), rule) for choice in taken if (rule := _bar_to_a_compulsory_slot(choice, members))]
    if (filled := len(taken) - len(barred)) < slots.compulsory:
        names, rules = [name for name, _ in barred], dict.fromkeys(rule for _, rule in barred)
        why = f" {in_words(names)} cannot fill a compulsory slot ({', '.join(rules)})." if barred else ""
        yield f"The {detachment} needs {_choices(slots.compulsory, role)}, and has {filled or 'none'}.{why}"


def _bar_to_a_compulsory_slot(choice: Units, detachment: Units) -> str:
    for rite, names in _NOT_COMPULSORY.items():
        if uses(detachment, rite) and role_named(choice[0].role) is Role.TROOPS and is_named(choice[0], names):
            return rite.value
    is_excused = uses(detachment, Rite.RECON_COMPANY) and is_named(choice[0], RECONNAISSANCE)
    bars = (rule_with(model, Forbid(Listing.FILL_A_COMPULSORY_SLOT)) for unit in choice for model in set(unit.models))
    return "" if is_excused else max(bars)


def _choices(count: int, role: Role) -> str:
    return f"{count} {role} choice{'' if count == 1 else 's'}"


def _name(choice: Units) -> str:
    return choice[0].slot or choice[0].name
