"""The limits that Rites of War set on a list. Units are known by words in their names."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from wartable.effects.vocabulary import Allow
from wartable.rulesets.hh2.lists.detachments import ALLIED, LORDS_OF_WAR, kind_of
from wartable.rulesets.hh2.lists.legality.chart import CRUSADE, Slots
from wartable.rulesets.hh2.lists.legality.reading import Units, choices, detachments, has_rule, with_effect
from wartable.rulesets.hh2.lists.roles import Role, role_named
from wartable.rulesets.hh2.lists.rule_names import mentions
from wartable.rulesets.hh2.profiles import PRIMARY, Datasheet, ModelProfile, Stat
from wartable.rulesets.hh2.special_rules.legions.command_terms import COMPULSORY, Rite

WARDERS = ("Phalanx Warder",)
TEMPLARS = ("Templar Brethren",)
CONTEMPTORS = ("Contemptor",)
PODS = ("Drop Pod", "Dreadclaw", "Kharybdis")
AUTOMATA_FOR_A_CONTROLLER = 3


class _List(NamedTuple):
    """A detachment that has a Rite, and its army."""

    own: Units
    army: Units
    allegiance: str

    @property
    def models(self) -> list[ModelProfile]:
        return [model for unit in self.own for model in unit.models]

    def count(self, *roles: Role) -> int:
        return len(choices([unit for unit in self.own if role_named(unit.role) in roles]))

    def has_a(self, kind: str) -> bool:
        return any(kind_of(unit.detachment) == kind for unit in self.army)

    def includes(self, name: str) -> bool:
        named = any(is_named(unit, (name,)) for unit in self.own)
        return named or any(mentions(" ".join((model.name, *model.rules)), (name,)) for model in self.models)


_Limit: TypeAlias = tuple[str, Callable[[_List], bool]]
"""What a Rite needs, and whether a list has it."""


def is_named(unit: Datasheet, names: Sequence[str]) -> bool:
    """Whether a unit's name has one of some words in it."""
    return mentions(unit.name, names)


def is_troops(unit: Datasheet) -> bool:
    """Whether a unit was taken as Troops."""
    return role_named(unit.role) is Role.TROOPS


def uses(detachment: Units, rite: Rite) -> bool:
    """Whether a detachment has a Rite. A rule that only some of its units have merely shares the Rite's name."""
    return all(has_rule(unit.models[0], rite) for unit in detachment)


def compulsory_troops(detachment: Units, names: Sequence[str]) -> list[Datasheet]:
    """The units of some names that fill a detachment's Compulsory Troops choices: any so marked, then the first."""
    eligible = choices([unit for unit in detachment if is_troops(unit) and is_named(unit, names)])
    eligible.sort(key=lambda choice: not with_effect(choice, Allow(COMPULSORY)))
    return [unit for choice in eligible[: _compulsory(detachment)] for unit in choice]


def _compulsory(detachment: Units) -> int:
    return CRUSADE[kind_of(detachment[0].detachment)].get(Role.TROOPS, Slots()).compulsory


def _troops_of(what: str, names: Sequence[str]) -> _Limit:
    return (
        f"{what} as its Compulsory Troops",
        lambda each: len(choices(compulsory_troops(each.own, names))) == _compulsory(each.own),
    )


def _sworn(allegiance: str) -> _Limit:
    return f"a {allegiance} army", lambda each: each.allegiance.casefold() in ("", allegiance.casefold())


def _at_most_one(role: Role, *, but: str = "") -> _Limit:
    def is_kept(each: _List) -> bool:
        counted = [unit for unit in each.own if role_named(unit.role) is role and not _all_are(unit, but)]
        return len(choices(counted)) <= 1

    return f"at most one {role} choice{f' that is not of {but}s' if but else ''}", is_kept


def _all_are(unit: Datasheet, unit_type: str) -> bool:
    return all(model.unit_type == unit_type for model in unit.models)


def _half_are(units: Units, unit_type: str) -> int:
    """Twice the units of a type, less all the units: 0 if exactly half are of it."""
    return 2 * sum(_all_are(unit, unit_type) for unit in units) - len(units)


def _has_controllers(each: _List) -> bool:
    automata = sum(model.unit_type == "Automata" for model in each.models)
    return sum(has_rule(model, "Cortex Controller") for model in each.models) >= automata // AUTOMATA_FOR_A_CONTROLLER


def _has_pods_for_dreadnoughts(each: _List) -> bool:
    with_pods = [each.army[unit.parent] for unit in each.own if unit.parent is not None and is_named(unit, PODS)]
    return all(len(unit.models) == 1 and unit in with_pods for unit in each.own if _all_are(unit, "Dreadnought"))


def _is_swift(model: ModelProfile) -> bool:
    return model.unit_type != "Vehicle" or not {"Flyer", "Fast", "Skimmer"}.isdisjoint(model.sub_types)


_PRIMARY_ONLY: _Limit = "to be the Primary Detachment's", lambda each: each.own[0].detachment == PRIMARY
_UNFORTIFIED: _Limit = "a Detachment with no Fortification", lambda each: not each.count(Role.FORTIFICATION)
_TROOPS_FOREMOST: _Limit = (
    "no more Elites and Fast Attack choices together than Troops choices",
    lambda each: each.count(Role.ELITES, Role.FAST_ATTACK) <= each.count(Role.TROOPS),
)
LIMITS: dict[Rite, tuple[_Limit, ...]] = {
    Rite.HAMMERFALL_STRIKE_FORCE: (),
    Rite.STONE_GAUNTLET: (_troops_of("Phalanx Warder Squads", WARDERS), _TROOPS_FOREMOST),
    Rite.TEMPLAR_ASSAULT: (
        _troops_of("Templar Brethren", TEMPLARS),
        _sworn("Loyalist"),
        (
            "an army whose every Detachment is of a Legion",
            lambda each: all(
                any(has_rule(unit.models[0], "Legiones Astartes") for unit in members)
                for members in detachments(each.army).values()
            ),
        ),
        _TROOPS_FOREMOST,
    ),
    Rite.BLACK_REAVING: (
        ("a Master of Signals", lambda each: each.includes("Master of Signal")),
        (
            "more Fast Attack choices than Heavy Support choices",
            lambda each: each.count(Role.FAST_ATTACK) > each.count(Role.HEAVY_SUPPORT),
        ),
    ),
    Rite.LONG_MARCH: (_sworn("Traitor"),),
    Rite.PRIDE_OF_THE_LEGION: (
        _PRIMARY_ONLY,
        _UNFORTIFIED,
        ("an army with no Allied Detachment", lambda each: not each.has_a(ALLIED)),
        _at_most_one(Role.HEAVY_SUPPORT),
        _at_most_one(Role.FAST_ATTACK),
        ("an army with at least as many Infantry units as others", lambda each: _half_are(each.army, "Infantry") >= 0),
    ),
    Rite.BRETHREN_OF_IRON: (
        ("no more units of Automata than of others", lambda each: _half_are(each.own, "Automata") <= 0),
        ("a cortex controller for every three Automata", _has_controllers),
        ("a Detachment with no Paragon of Metal", lambda each: not each.includes("Paragon of Metal")),
        ("a Forge Lord", lambda each: each.includes("Forge Lord")),
    ),
    Rite.FURY_OF_THE_ANCIENTS: (
        _PRIMARY_ONLY,
        _UNFORTIFIED,
        _troops_of("Contemptor Dreadnought Talons", CONTEMPTORS),
        _at_most_one(Role.HEAVY_SUPPORT, but="Dreadnought"),
        _at_most_one(Role.FAST_ATTACK, but="Dreadnought"),
        ("an army with no Lord of War", lambda each: not each.has_a(LORDS_OF_WAR)),
    ),
    Rite.DROP_POD_ASSAULT: (
        _UNFORTIFIED,
        ("every Dreadnought to be alone, with a drop pod", _has_pods_for_dreadnoughts),
    ),
    Rite.UNDERWORLD_ASSAULT: (_UNFORTIFIED,),
    Rite.RECON_COMPANY: (_UNFORTIFIED, _troops_of("Reconnaissance or Scout Squads", ("Recon", "Scout"))),
    Rite.SKY_HUNTER_PHALANX: (
        _PRIMARY_ONLY,
        _UNFORTIFIED,
        ("every Vehicle to be a Flyer, Fast or a Skimmer", lambda each: all(map(_is_swift, each.models))),
        ("a Detachment with no Dreadnought", lambda each: all(it.unit_type != "Dreadnought" for it in each.models)),
    ),
    Rite.ARMOURED_SPEARHEAD: (
        _PRIMARY_ONLY,
        _UNFORTIFIED,
        ("a tank with Master of Armour as its Warlord", lambda each: each.includes("Master of Armour")),
        ("every model to have a Movement", lambda each: all(it.characteristics[Stat.M] for it in each.models)),
    ),
}


def problems(units: Units, allegiance: str) -> Iterator[str]:
    """The ways in which an army breaks the limits of its Rites of War."""
    for members in detachments(units).values():
        for rite, limits in LIMITS.items():
            if uses(members, rite):
                listed = _List(members, units, allegiance)
                yield from (f"{rite} needs {needed}." for needed, is_kept in limits if not is_kept(listed))
