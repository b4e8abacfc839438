"""The limits that Rites of War set on a list. Units are known by words in their names."""

from collections.abc import Iterator

from wartable.effects.rulebook import spelling
from wartable.effects.vocabulary import Forbid
from wartable.rulesets.hh2.lists.detachments import ALLIED, LORDS_OF_WAR
from wartable.rulesets.hh2.lists.legality import berths
from wartable.rulesets.hh2.lists.legality.berths import DRILLS, PODS
from wartable.rulesets.hh2.lists.legality.limits import (
    Limit,
    Listed,
    aboard,
    all_are,
    at_most_one,
    led_by_one,
    of_legion,
    sworn,
    troops_of,
)
from wartable.rulesets.hh2.lists.legality.reading import (
    Units,
    detachments,
    has_rule,
    is_named,
    uses,
    with_effect,
)
from wartable.rulesets.hh2.lists.legality.troops import CONTEMPTORS, TEMPLARS, WARDERS
from wartable.rulesets.hh2.lists.roles import Role
from wartable.rulesets.hh2.missions.terms import Arrival, Berth
from wartable.rulesets.hh2.profiles import PRIMARY, ModelProfile, Stat
from wartable.rulesets.hh2.special_rules.legions.command_terms import (
    MASTER_OF_ARMOUR,
    RECONNAISSANCE,
    TRANSPONDERS,
    VENERABLE,
    VENERABLE_NAMES,
    Rite,
)
from wartable.rulesets.hh2.special_rules.legions.terms import Legion

AUTOMATA_FOR_A_CONTROLLER = 3


def _half_are(units: Units, unit_type: str) -> int:
    """Twice the units of a type, less all the units: 0 if exactly half are of it."""
    return 2 * sum(all_are(unit, unit_type) for unit in units) - len(units)


def _has_controllers(each: Listed) -> bool:
    automata = sum(model.unit_type == "Automata" for model in each.models)
    return sum(has_rule(model, "Cortex Controller") for model in each.models) >= automata // AUTOMATA_FOR_A_CONTROLLER


def _has_pods_for_dreadnoughts(each: Listed) -> bool:
    with_pods = [each.army[unit.parent] for unit in each.own if unit.parent is not None and is_named(unit, PODS)]
    return all(len(unit.models) == 1 and unit in with_pods for unit in each.own if all_are(unit, "Dreadnought"))


def _is_swift(model: ModelProfile) -> bool:
    return model.unit_type != "Vehicle" or not {"Flyer", "Fast", "Skimmer"}.isdisjoint(model.sub_types)


def _has_only_drills_in_reserve(each: Listed) -> bool:
    return all(is_named(unit, DRILLS) for unit in with_effect(each.own, Forbid(Arrival.DEPLOY)))


def _has_one_thanatar_at_most(each: Listed) -> bool:
    return sum(len(unit.models) for unit in each.own if is_named(unit, ["Thanatar"])) <= 1


_FISTS, _SONS = of_legion(Legion.IMPERIAL_FISTS), of_legion(Legion.SONS_OF_HORUS)
_TEND_THE_ANCIENTS = {"Forge Lord", "Primus Medicae", "Mortificator"}
_PRIMARY_ONLY: Limit = "to be the Primary Detachment's", lambda each: each.own[0].detachment == PRIMARY
_UNFORTIFIED: Limit = "a Detachment with no Fortification", lambda each: not each.count(Role.FORTIFICATION)
_TROOPS_FOREMOST: Limit = (
    "no more Elites and Fast Attack choices together than Troops choices",
    lambda each: each.count(Role.ELITES, Role.FAST_ATTACK) <= each.count(Role.TROOPS),
)
LIMITS: dict[Rite, tuple[Limit, ...]] = {
    Rite.HAMMERFALL_STRIKE_FORCE: (_FISTS,),
    Rite.STONE_GAUNTLET: (
        _FISTS,
        troops_of("Phalanx Warder Squads", WARDERS),
        _TROOPS_FOREMOST,
        (
            "a Detachment with no drop pod or drill",
            lambda each: not any(is_named(it, PODS + DRILLS) for it in each.own),
        ),
    ),
    Rite.TEMPLAR_ASSAULT: (
        _FISTS,
        troops_of("Templar Brethren", TEMPLARS),
        sworn("Loyalist"),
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
        _SONS,
        ("a Master of Signals", lambda each: "Master of Signal" in each.consuls),
        (
            "more Fast Attack choices than Heavy Support choices",
            lambda each: each.count(Role.FAST_ATTACK) > each.count(Role.HEAVY_SUPPORT),
        ),
    ),
    Rite.LONG_MARCH: (_SONS, sworn("Traitor")),
    Rite.PRIDE_OF_THE_LEGION: (
        _PRIMARY_ONLY,
        _UNFORTIFIED,
        ("an army with no Allied Detachment", lambda each: not each.has_a(ALLIED)),
        at_most_one(Role.HEAVY_SUPPORT),
        at_most_one(Role.FAST_ATTACK),
        ("an army with at least as many Infantry units as others", lambda each: _half_are(each.army, "Infantry") >= 0),
    ),
    Rite.BRETHREN_OF_IRON: (
        ("no more units of Automata than of others", lambda each: _half_are(each.own, "Automata") <= 0),
        ("a cortex controller for every three Automata", _has_controllers),
        ("a Detachment with no Paragon of Metal", lambda each: not each.includes("Paragon of Metal")),
        ("a Forge Lord", lambda each: "Forge Lord" in each.consuls),
        ("at most one Thanatar", _has_one_thanatar_at_most),
    ),
    Rite.FURY_OF_THE_ANCIENTS: (
        _PRIMARY_ONLY,
        _UNFORTIFIED,
        led_by_one("a Venerable Ancient Contemptor", VENERABLE, CONTEMPTORS),
        (
            "every Consul to be a Forge Lord, a Primus Medicae or a Mortificator",
            lambda each: each.consuls <= _TEND_THE_ANCIENTS,
        ),
        troops_of("Contemptor Dreadnought Talons", CONTEMPTORS),
        at_most_one(Role.HEAVY_SUPPORT, but="Dreadnought"),
        at_most_one(Role.FAST_ATTACK, but="Dreadnought"),
        ("an army with no Lord of War", lambda each: not each.has_a(LORDS_OF_WAR)),
    ),
    Rite.DROP_POD_ASSAULT: (
        _UNFORTIFIED,
        ("every Dreadnought to be alone, with a drop pod", _has_pods_for_dreadnoughts),
    ),
    Rite.UNDERWORLD_ASSAULT: (
        _UNFORTIFIED,
        aboard(Berth.DRILL, "Infantry that is not Bulky", berths.is_unladen),
        ("a Detachment with no unit but its drills that must start in Reserve", _has_only_drills_in_reserve),
    ),
    Rite.ANGELS_WRATH: (
        _UNFORTIFIED,
        aboard(Berth.FLYER, "Infantry without jump packs", berths.is_on_foot),
        (
            "every Vehicle to be a Flyer",
            lambda each: all(it.unit_type != "Vehicle" or "Flyer" in it.sub_types for it in each.models),
        ),
    ),
    Rite.RECON_COMPANY: (_UNFORTIFIED, troops_of("Reconnaissance or Scout Squads", RECONNAISSANCE)),
    Rite.SKY_HUNTER_PHALANX: (
        _PRIMARY_ONLY,
        _UNFORTIFIED,
        ("every Vehicle to be a Flyer, Fast or a Skimmer", lambda each: all(map(_is_swift, each.models))),
        aboard(Berth.FLYER, "Infantry", berths.is_infantry),
        ("a Detachment with no Dreadnought", lambda each: all(it.unit_type != "Dreadnought" for it in each.models)),
    ),
    Rite.ARMOURED_SPEARHEAD: (
        _PRIMARY_ONLY,
        _UNFORTIFIED,
        led_by_one("a Predator or Sicaran with Master of Armour", MASTER_OF_ARMOUR, ("Predator", "Sicaran")),
        aboard(Berth.TRANSPORT, "Infantry", berths.is_infantry),
        ("every model to have a Movement", lambda each: all(it.characteristics[Stat.M] for it in each.models)),
    ),
}
_UPGRADES = {
    Rite.HAMMERFALL_STRIKE_FORCE: TRANSPONDERS,
    Rite.FURY_OF_THE_ANCIENTS: VENERABLE_NAMES,
    Rite.ARMOURED_SPEARHEAD: (MASTER_OF_ARMOUR,),
}
"""What only a Rite lets a unit have, in each of its spellings."""


def problems(units: Units, allegiance: str) -> Iterator[str]:
    """The ways in which an army breaks the limits of its Rites of War."""
    for members in detachments(units).values():
        for rite, limits in LIMITS.items():
            if uses(members, rite):
                listed = Listed(members, units, allegiance)
                yield from (f"{rite} needs {needed}." for needed, is_kept in limits if not is_kept(listed))
        yield from _without_their_rite(members)


def _without_their_rite(detachment: Units) -> Iterator[str]:
    for rite, names in _UPGRADES.items():
        for unit in () if uses(detachment, rite) else detachment:
            if any(spelling(rule) in map(spelling, names) for model in set(unit.models) for rule in model.rules):
                yield f"{unit.name} may have {names[0]} only in a Detachment that uses {rite}."
