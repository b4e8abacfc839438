"""Who may ride in a Transport, where its doors are, and getting aboard."""

from collections.abc import Iterable

from wartable.engine.state import Unit
from wartable.rulesets.heresy.access import EMBARKING, Door, doors_in
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.movement.company import factions_in
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.terms import Quantity
from wartable.rulesets.hh3.transports.buildings import battlements_of, take_sides
from wartable.rulesets.hh3.transports.terms import BOARDED, Berth, Carriage, carrying

_NO_LIMIT = 1000


def bulk(battle: Battle3e, models: Iterable[int]) -> int:
    """How many models some count as."""
    return sum(battle.value(model, Quantity.BULK, 1) for model in models)


def may_carry(battle: Battle3e, transport: int, unit: Unit) -> bool:
    """Whether a model has room for the whole of a unit, beside those already inside it."""
    return not why_not_carried(battle, transport, unit)


def why_not_carried(battle: Battle3e, transport: int, unit: Unit) -> str:
    """Why a model cannot take a unit aboard; empty if it can."""
    capacity, takes_several = battle.profiles[transport].capacity, battle.allows(transport, Carriage.CARRY_SEVERAL)
    if not (unit.models and capacity and (takes_several or battle.allows(transport, Carriage.CARRY))):
        return "it is not a Transport"
    if objection := next(filter(None, (_objection(battle, transport, model) for model in battle.kinds(unit))), ""):
        return objection
    own = factions_in(battle, battle.unit_of(transport))
    if own and factions_in(battle, unit) - own and not battle.allows(transport, Carriage.CARRY_ANY_FACTION):
        return "it carries only models of its own Faction"
    others = [model for other in battle.passengers(transport) if other is not unit for model in other.models]
    if others and not takes_several:
        return "it already carries a unit"
    models, most = [*unit.models, *others], battle.value(transport, Berth.MOST_MACHINES, _NO_LIMIT)
    if sum(not battle.allows(model, Carriage.RIDE) for model in models) > most:
        return f"it carries only {most} that are not Infantry"
    needed = bulk(battle, models)
    return f"it has room for {capacity}, and would carry {needed}" if needed > capacity else ""


def _objection(battle: Battle3e, transport: int, model: int) -> str:
    """Why a Transport takes no model of some kind."""
    unit_type, bulkiest = battle.profiles[model].unit_type, battle.value(transport, Berth.GREATEST_BULK, _NO_LIMIT)
    is_welcome = battle.allows(model, Carriage.RIDE) or battle.allows(transport, carrying(unit_type))
    if not is_welcome or battle.forbids(transport, carrying(unit_type)) or battle.forbids(model, Carriage.RIDE):
        return f"it cannot carry {unit_type} models"
    if bulk(battle, [model]) > bulkiest:
        return "it cannot carry Bulky models" + f" that count as more than {bulkiest}" * (bulkiest > 1)
    toughest = battle.value(transport, Berth.GREATEST_WOUNDS, _NO_LIMIT)
    return f"it cannot carry models with more than {toughest} Wounds" * (battle.printed(model, Stat.W) > toughest)


def doors(battle: Battle3e, transport: int) -> list[Door]:
    """The Access Points of a Transport on the table."""
    profile, at = battle.profiles[transport], battle.field.position(transport)
    facings = (
        (Stat.FRONT, Stat.SIDE, Stat.REAR) if battle.allows(transport, Carriage.OPEN_ALL_ROUND) else profile.access
    )
    roof = battlements_of(battle, transport)
    return doors_in(profile.footprint, at, facings) + (
        [Door("the battlements", roof.outline, roof.height)] if roof else []
    )


def embark(battle: Battle3e, unit: Unit, transport: int, *, rule: str = EMBARKING) -> None:
    """Put a unit inside a model, from the table or from off it."""
    if battle.on_table(unit):
        battle.note(unit, BOARDED)
    battle.withdraw(unit, rule=rule, inside=transport)
    if battle.is_neutral(carrier := battle.unit_of(transport)):
        take_sides(battle, carrier)
