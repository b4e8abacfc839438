"""One unit joining another. Its models are then the host's in every way, and its own Unit stands empty."""

from wartable.engine.battle import Battle
from wartable.engine.events import Joined, Parted
from wartable.engine.state import Unit


def attached_to(battle: Battle, host: Unit) -> list[Unit]:
    """The units whose models have joined a unit."""
    ids = dict.fromkeys(battle.model_cards[model].unit for model in host.models)
    return [battle.units[unit] for unit in ids if unit != host.id]


def join(battle: Battle, unit: Unit, host: Unit, *, rule: str) -> None:
    """Make a unit part of another, along with any that had joined it. Both are on the table, or both are off it."""
    for follower in attached_to(battle, unit):
        part(battle, follower, unit, rule=rule)
        join(battle, follower, host, rule=rule)
    _transfer(battle, list(unit.models), unit, host)
    unit.inside = None
    battle.tell(Joined(unit.id, host.id, rule=rule))


def part(battle: Battle, unit: Unit, host: Unit, *, rule: str) -> None:
    """Make a unit that had joined another its own again. A host that is left with no models is destroyed."""
    _transfer(battle, [model for model in host.models if battle.own_unit(model) is unit], host, unit)
    unit.inside = host.inside
    battle.tell(Parted(unit.id, host.id, rule=rule))
    if not host.models:
        battle.strike_off(host, rule=rule)


def _transfer(battle: Battle, models: list[int], source: Unit, destination: Unit) -> None:
    for model in (battle.models[each] for each in models):
        source.models.remove(model.id)
        destination.models.append(model.id)
        model.unit = destination.id
        if model.position is not None:
            battle.field.place(model.id, model.position, destination.id)
    battle.changed(source)
    battle.changed(destination)
