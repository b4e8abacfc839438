"""Which units fight together. A Vehicle is never locked, and is in a combat while an enemy touches it."""

from collections.abc import Sequence

from wartable.engine.state import Unit
from wartable.rulesets.heresy.sides import locked
from wartable.rulesets.hh2.assault.terms import ODDS
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import LOCKED
from wartable.rulesets.hh2.vehicles.facings import is_armoured
from wartable.rulesets.hh2.vehicles.terms import BULK


def is_vehicle(battle: HeresyBattle, unit: Unit) -> bool:
    """Whether a unit is of Vehicles, or is a Building. It stays so once it is destroyed."""
    models = unit.models or [next(model for model, card in enumerate(battle.model_cards) if card.unit == unit.id)]
    return is_armoured(battle, models[0])


def can_fight(battle: HeresyBattle, unit: Unit) -> bool:
    """Whether a unit is of a kind that strikes blows. Of Vehicles, only those with Attacks are."""
    return not is_vehicle(battle, unit) or bool(battle.printed(unit.models[0], Stat.A))


def combats(battle: HeresyBattle) -> list[tuple[int, ...]]:
    """The ids of the units in each combat on the table."""
    found: list[tuple[int, ...]] = []
    for unit in battle.units:
        may_be_fighting = battle.on_table(unit) and (LOCKED.on(unit) or is_vehicle(battle, unit))
        if may_be_fighting and not any(unit.id in ids for ids in found):
            combat = [unit]
            for member in combat:
                combat += [enemy for enemy in _opponents(battle, member) if enemy not in combat]
            found.append(tuple(sorted(member.id for member in combat)))
    return [ids for ids in found if len(ids) > 1]


def count_heads(battle: HeresyBattle, combat: Sequence[Unit]) -> None:
    """Note by how many each side outnumbers the other, counting every model that is locked in the combat."""
    heads = {
        unit.id: sum(count * battle.value(model, BULK, 1) for model, count in battle.kinds(unit).items())
        for unit in locked(combat)
    }
    for unit in locked(combat):
        sides = [(battle.are_enemies(unit.player, other.player), heads[other.id]) for other in locked(combat)]
        battle.note(unit, ODDS, sum(-count if hostile else count for hostile, count in sides))


def _opponents(battle: HeresyBattle, unit: Unit) -> list[Unit]:
    def fights(enemy: Unit) -> bool:
        if is_vehicle(battle, unit) or is_vehicle(battle, enemy):
            return can_fight(battle, unit) or can_fight(battle, enemy)
        return LOCKED.on(unit) and LOCKED.on(enemy)

    beside = battle.ground.contact.units_beside(battle.field, unit.models)
    enemies = (enemy for enemy in battle.enemies_of(unit.player) if enemy.id in beside)
    return [enemy for enemy in enemies if fights(enemy) and battle.in_contact(enemy, unit)]
