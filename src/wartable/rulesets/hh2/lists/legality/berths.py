"""The Transports in which a Rite of War makes units begin the battle."""

from collections.abc import Callable

from wartable.effects.vocabulary import Allow
from wartable.rulesets.hh2.lists.legality.reading import Units, has_effect, has_rule, is_named
from wartable.rulesets.hh2.lists.roles import Role, role_named
from wartable.rulesets.hh2.missions.terms import Berth, Company
from wartable.rulesets.hh2.movement.terms import Going
from wartable.rulesets.hh2.profiles import Datasheet, ModelProfile

PODS = ("Drop Pod", "Dreadclaw", "Kharybdis")
DRILLS = ("Termite",)
_FOLLOWERS = Allow(Company.COME_AND_GO), Allow(Company.BE_ASSIGNED)


def is_berth(transport: Datasheet, berth: Berth) -> bool:
    """Whether a unit's models are Transports of some sort."""
    sub_types = transport.models[0].sub_types
    match berth:
        case Berth.TRANSPORT:
            return "Transport" in sub_types
        case Berth.FLYER:
            return "Transport" in sub_types and "Flyer" in sub_types
        case Berth.DRILL:
            return is_named(transport, DRILLS)
        case Berth.OWN_POD:
            return transport.parent is not None and is_named(transport, PODS)


def is_infantry(model: ModelProfile) -> bool:
    """Whether a model is Infantry."""
    return model.unit_type == "Infantry"


def is_on_foot(model: ModelProfile) -> bool:
    """Whether a model is Infantry with no jump pack."""
    return is_infantry(model) and not has_effect(model, Allow(Going.JUMP))


def is_unladen(model: ModelProfile) -> bool:
    """Whether a model is Infantry that is not Bulky."""
    return is_on_foot(model) and not has_rule(model, "Bulky")


def has_berths(detachment: Units, army: Units, berth: Berth, must_ride: Callable[[ModelProfile], bool]) -> bool:
    """Whether each squad that must ride has a Dedicated Transport of the right sort, or room in a spare one."""
    transports = [unit for unit in detachment if is_berth(unit, berth)]
    owners = [army[unit.parent] for unit in transports if unit.parent is not None]
    spare = sorted(model.capacity for unit in transports if unit.parent is None for model in unit.models)
    riders = [unit for unit in detachment if all(map(must_ride, unit.models))]
    for squad in sorted(riders, key=lambda unit: -len(unit.models)):
        leader = army[squad.parent] if squad.parent is not None and role_named(squad.role) is Role.RETINUE else None
        if _follows(squad) or any(owner is squad or owner is leader for owner in owners):
            continue
        fitting = [capacity for capacity in spare if capacity >= len(squad.models) + bool(leader)]
        if not fitting:
            return False
        spare.remove(fitting[0])
    return bool(transports) or not riders


def _follows(unit: Datasheet) -> bool:
    """Whether a unit's models can ride with a squad, as part of it."""
    return any(has_effect(unit.models[0], effect) for effect in _FOLLOWERS)
