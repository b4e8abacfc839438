"""Units that start the battle aboard a transport."""

from collections.abc import Sequence

from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.moving import label
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.movement.terms import Arrival, Infiltration
from wartable.rulesets.wh40k8.profiles import WeaponType
from wartable.rulesets.wh40k8.transports.capacity import has_room
from wartable.rulesets.wh40k8.transports.terms import Carriage

RULE = "Transport Capacity"


def load(battle: Battle40k, transport: int, waiting: Sequence[Unit]) -> Procedure[None]:
    """A player says which of the units that are yet to be set up start aboard a transport, one at a time."""
    carrier = battle.unit_of(transport)
    name = battle.name(carrier) if len(carrier.models) == 1 else label(battle, transport)
    is_a_building = battle.allows(transport, Carriage.GARRISON)
    verb = "Send in" if is_a_building else "Embark"
    while units := [unit for unit in waiting if unit.inside is None and has_room(battle, transport, unit)]:
        keenness = {unit.id: _keenness(battle, unit, transport) for unit in units}
        units.sort(key=lambda unit: -keenness[unit.id])
        choices: list[tuple[Option, Unit | None]] = [
            (Option(f"{verb} {battle.name(unit)}", Intent.EMBARK, unit.id, carrier.id, transport), unit)
            for unit in units
        ]
        enough = Option("Nobody else" if battle.passengers(transport) else "Start empty", Intent.PASS, carrier.id)
        choices.insert(sum(each > 0 for each in keenness.values()), (enough, None))
        prompt = f"Who garrisons {name}?" if is_a_building else f"Who starts aboard {name}?"
        unit = yield from choose(choices, player=carrier.player, rule=RULE, prompt=prompt, unit=carrier.id)
        if unit is None:
            return
        battle.withdraw(unit, rule="Embark", inside=transport)


def is_heavily_armed(battle: Battle40k, unit: Unit) -> bool:
    """Whether so much of a unit has Heavy weapons that it wants to stand and fire."""
    heavy = sum(
        count
        for model, count in battle.kinds(unit).items()
        if any(mode.type is WeaponType.HEAVY for weapon in battle.profiles[model].weapons for mode in weapon.modes)
    )
    return 3 * heavy > len(unit.models)


def _keenness(battle: Battle40k, unit: Unit, transport: int) -> float:
    """The dearest squad that has no other way forward wants a ride most. A character wants one only in company."""
    if battle.allows(transport, Carriage.GARRISON):
        return 0.0 if battle.passengers(transport) or battle.has(unit, Keyword.CHARACTER) else long_guns(battle, unit)
    has_a_way = battle.concerned(unit, Arrival.at) or battle.concerned(unit, Infiltration.at)
    is_alone = battle.has(unit, Keyword.CHARACTER) and not battle.passengers(transport)
    if has_a_way or is_alone or is_heavily_armed(battle, unit):
        return 0.0
    return battle.datasheets[unit.id].points_a_wound * sum(model.wounds for model in battle.models_of(unit))


def long_guns(battle: Battle40k, unit: Unit) -> float:
    """How far a unit's guns reach between them. Those with the most are wanted for a garrison."""
    weapons = (battle.profiles[model].weapons for model in unit.models)
    return sum(max((mode.max_range for each in own for mode in each.modes), default=0.0) for own in weapons)
