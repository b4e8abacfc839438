"""Which units fight together, and which are locked. A Vehicle is in a combat without being locked or locking."""

from collections.abc import Iterable, Sequence

from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.heresy.terms import LOCKED
from wartable.rulesets.hh3.assault.terms import COMBAT, DUELLING, AssaultAct, AssaultFact
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.terms import Act, Quantity

FORMED = Note("the combats are settled", Lasts.PHASE)
BEATEN = frozenset({AssaultFact.LOST_THE_COMBAT})


def touched_by(battle: Battle3e, unit: Unit) -> list[Unit]:
    """The enemy units that are in base contact with a unit."""
    beside = battle.contact.units_beside(battle.field, unit.models)
    return [enemy for enemy in battle.enemies_of(unit.player) if enemy.id in beside and battle.in_contact(unit, enemy)]


def lock(battle: Battle3e, unit: Unit, enemies: Sequence[Unit], *, rule: str) -> None:
    """Lock a unit in combat with those of some enemies that are not Vehicles."""
    held = [enemy for enemy in enemies if not battle.is_vehicle(enemy)]
    for each in (unit, *held) if held else ():
        if not LOCKED.on(each):
            battle.give(each, LOCKED, rule=rule)


def release_locks(battle: Battle3e, units: Sequence[Unit] = ()) -> None:
    """Any unit, or any of some, that touches no locked enemy is no longer locked."""
    for unit in filter(LOCKED.on, units or battle.units):
        if not (battle.on_table(unit) and any(map(LOCKED.on, touched_by(battle, unit)))):
            battle.lift(unit, LOCKED, rule=LOCKED.name)


def combats(battle: Battle3e) -> list[list[Unit]]:
    """The combats of this phase. They are settled when first asked for, and keep their units whoever dies."""
    if not FORMED.on(battle.state):
        battle.note(battle.state, FORMED)
        _form_combats(battle)
    numbers = sorted({number for unit in battle.units if (number := COMBAT.of(unit)) is not None})
    return [combat_numbered(battle, number) for number in numbers]


def combat_numbered(battle: Battle3e, number: int) -> list[Unit]:
    """The units of one combat, destroyed or not."""
    return [unit for unit in battle.units if COMBAT.of(unit) == number and (battle.on_table(unit) or not unit.models)]


def choose_a_combat(battle: Battle3e, waiting: Sequence[list[Unit]], done: Note, prompt: str) -> Procedure[list[Unit]]:
    """The active player's next of those combats that are not yet noted as done; empty if there is none."""
    choices = [
        (Option(", ".join(map(battle.name, combat)), Intent.ACTIVATE, left[0].id), combat)
        for combat in waiting
        if not any(map(done.on, combat)) and (left := [unit for unit in combat if unit.models] or combat)
    ]
    if not choices:
        return []
    combat = yield from choose(choices, player=battle.state.active, rule="Choose a Combat", prompt=prompt, routine=True)
    for unit in combat:
        battle.note(unit, done)
    return combat


def sides(battle: Battle3e, combat: Sequence[Unit]) -> tuple[list[Unit], list[Unit]]:
    """The units of a combat: the active player's side, and the other."""
    theirs = [unit for unit in combat if battle.are_enemies(battle.state.active, unit.player)]
    return [unit for unit in combat if unit not in theirs], theirs


def in_the_fray(battle: Battle3e, unit: Unit) -> list[int]:
    """A unit's models, but for any in a Challenge."""
    return [model for model in unit.models if not DUELLING.on(battle.models[model])]


def head_count(battle: Battle3e, models: Iterable[int]) -> int:
    """How many some models count as when numbers are compared."""
    return sum(battle.profiles[it].wounds if battle.allows(it, AssaultAct.COUNT_BY_WOUNDS) else 1 for it in models)


def bulk_in_the_fray(battle: Battle3e, unit: Unit) -> int:
    """The same for a unit's models that are not in a Challenge, where bulk counts too."""
    known = battle.derived[unit.id]
    count: int | None = known.get("bulk in the fray")
    if count is None:
        count = known["bulk in the fray"] = sum(
            number * max(head_count(battle, [model]), battle.value(model, Quantity.BULK, 1))
            for model, number in battle.kinds(unit).items()
            if not DUELLING.on(battle.models[model])
        )
    return count


def spokesmen(battle: Battle3e, models: Sequence[int]) -> list[int]:
    """Who may Check for some models that have lost a combat: one with the Leadership of most, and their leaders."""
    usual, kinds = battle.majority(models, Stat.LD, BEATEN), {battle.kind(model): model for model in reversed(models)}
    return [it for it in kinds.values() if battle.stat(it, Stat.LD, BEATEN) == usual or battle.allows(it, Act.LEAD)]


def _form_combats(battle: Battle3e) -> None:
    release_locks(battle)
    for unit in battle.units:
        if battle.on_table(unit) and not COMBAT.on(unit) and _is_fighting(battle, unit):
            combat = [unit]
            for member in combat:
                opponents = (each for each in touched_by(battle, member) if _fight(battle, member, each))
                combat += [each for each in opponents if each not in combat]
            for member in combat if len(combat) > 1 else ():
                battle.note(member, COMBAT, min(each.id for each in combat))


def _is_fighting(battle: Battle3e, unit: Unit) -> bool:
    """A unit that touches only Vehicles strikes them in its own turn."""
    return LOCKED.on(unit) or (unit.player == battle.state.active and not battle.is_vehicle(unit))


def _fight(battle: Battle3e, unit: Unit, enemy: Unit) -> bool:
    if battle.is_vehicle(unit) or battle.is_vehicle(enemy):
        return _is_fighting(battle, unit) or _is_fighting(battle, enemy)
    return LOCKED.on(unit) and LOCKED.on(enemy)
