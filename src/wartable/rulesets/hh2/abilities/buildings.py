"""Manning a Fortification, and moving into and about one."""

from functools import partial

from wartable.engine.decisions import Intent, Option, Procedure
from wartable.engine.events import NotApplied
from wartable.engine.marks import Status
from wartable.engine.setting_down import whole_table
from wartable.engine.state import Unit
from wartable.rulesets.heresy.access import REACH
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.claiming import claim, claim_by_contact
from wartable.rulesets.hh2.buildings.garrison import CONTACT, buildings, crew, home_of, is_garrison
from wartable.rulesets.hh2.buildings.raising import other_parts
from wartable.rulesets.hh2.buildings.terms import (
    BATTLEMENTS,
    BREACHED,
    ROOF,
    SHAKEN,
    BuildingAct,
    BuildingFact,
    BuildingRoutine,
    crewed_at,
)
from wartable.rulesets.hh2.facts import model_fact, numbered_fact, table_fact
from wartable.rulesets.hh2.missions.setting_down import Placement
from wartable.rulesets.hh2.movement.moved import count_as_moved
from wartable.rulesets.hh2.movement.normal_move import FORGONE_BY_RUNNING, movement
from wartable.rulesets.hh2.movement.terms import HAS_MOVED
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.routines import Action, action, routine
from wartable.rulesets.hh2.terms import Phase
from wartable.rulesets.hh2.vehicles.disembarking import alight
from wartable.rulesets.hh2.vehicles.embarking import RULE as EMBARKING
from wartable.rulesets.hh2.vehicles.embarking import Boarding
from wartable.rulesets.hh2.vehicles.transports import board, may_carry
from wartable.table.marching import Step, Steps
from wartable.table.measure import Position, placed, within

MULTI_PART = "Multi-part Fortifications"
_ELBOW_ROOM = 0.02


@model_fact(BuildingFact.UNMANNED)
def _is_unmanned(battle: HeresyBattle, model: int) -> bool:
    return not crew(battle, model)


@numbered_fact(crewed_at)
def _is_crewed_at(battle: HeresyBattle, model: int, skill: int) -> bool:
    return any(battle.printed(gunner, Stat.BS) == skill for gunner in crew(battle, model)[:1])


def _home_has(status: Status, battle: HeresyBattle, unit: Unit) -> bool:
    home = home_of(battle, unit)
    return home is not None and status.on(battle.models[home])


table_fact(BuildingFact.IN_A_SHAKEN_BUILDING)(partial(_home_has, SHAKEN))
table_fact(BuildingFact.IN_A_BREACHED_BUILDING)(partial(_home_has, BREACHED))


@routine(BuildingRoutine.CHANGE_HANDS)
def _change_hands(battle: HeresyBattle, unit: Unit) -> None:
    claim_by_contact(battle, unit.models[0])


@routine(BuildingRoutine.SEAL)
def _seal(battle: HeresyBattle, unit: Unit) -> None:
    """Those inside a breached Building lose their move."""
    if battle.state.phase == Phase.MOVEMENT and battle.state.active == unit.player:
        for passengers in battle.passengers(unit.models[0]):
            battle.note(passengers, HAS_MOVED)
            battle.tell(NotApplied(f"{BREACHED.name} keeps it inside", passengers.id, rule="Disembarking"))


@action(BuildingRoutine.ENTER)
def _ways_in(battle: HeresyBattle, unit: Unit) -> list[Action]:
    """Down from the battlements, or into an enemy's empty Building. A unit enters its own as it would a Transport."""
    actions: list[Action] = []
    for building in buildings(battle):
        host = battle.unit_of(building)
        if not may_carry(battle, building, unit) or (host.player != unit.player and battle.passengers(building)):
            continue
        option = partial(Option, unit=unit.id, target=host.id, model=building, forgoes=FORGONE_BY_RUNNING)
        if home_of(battle, unit) == building and within(battle.field.gaps([building], unit.models).max(), REACH):
            enter = partial(_enter, battle, unit, building, BATTLEMENTS)
            actions.append((option(f"Go down into {battle.name(host)}", Intent.EMBARK), enter))
        elif host.player != unit.player:
            move = Boarding(battle, unit, EMBARKING, movement(battle, unit), slowed_by_terrain=True, transport=building)
            if move.way_in is not None:
                actions.append((option(f"Enter and Claim {battle.name(host)}", Intent.EMBARK), partial(_storm, move)))
    return actions


def _storm(move: Boarding) -> Procedure[None]:
    yield from move.make()
    if move.unit.models:
        _enter(move.battle, move.unit, move.transport, EMBARKING)


def _enter(battle: HeresyBattle, unit: Unit, building: int, rule: str) -> None:
    claim(battle, building, unit.player)
    battle.note(unit, HAS_MOVED)
    count_as_moved(battle, unit)
    board(battle, unit, building, rule=rule)


@action(BuildingRoutine.MOVE_WITHIN)
def _ways_within(battle: HeresyBattle, unit: Unit) -> list[Action]:
    """Up to the battlements, or through to an empty part that adjoins."""
    if unit.inside is None or not is_garrison(battle, unit):
        return []
    building, actions = unit.inside, list[Action]()
    if steps := _on_the_roof(battle, unit, building):
        option = Option("Go up to the battlements", Intent.CHOOSE, unit.id)
        actions.append((option, partial(alight, battle, unit, building, steps, rule=BATTLEMENTS)))
    for part in other_parts(battle, building) if battle.allows(building, BuildingAct.ADJOIN) else ():
        adjoins = within(battle.field.distance([building], [part]), CONTACT)
        if adjoins and not battle.passengers(part) and may_carry(battle, part, unit):
            host = battle.unit_of(part)
            option = Option(f"Move through to {battle.name(host)} #{part}", Intent.EMBARK, unit.id, host.id, part)
            actions.append((option, partial(_enter, battle, unit, part, MULTI_PART)))
    return actions


def _on_the_roof(battle: HeresyBattle, unit: Unit, building: int) -> Steps:
    """Places for all of a unit in ranks on the battlements, from the front; none if it does not fit."""
    number = ROOF.of(battle.models[building])
    if number is None:
        return ()
    (roof,) = battle.state.added_terrain[number].floors
    at, hull = battle.field.position(building), battle.profiles[building].footprint
    pitch = 2 * max(map(battle.field.radius, unit.models)) + _ELBOW_ROOM

    def across(inches: float) -> list[float]:
        count = int((inches + pitch / 2) // pitch)
        return [((count - 1) / 2 - index) * pitch for index in range(count)]

    spots = placed(tuple((x, y) for x in across(hull.length) for y in across(hull.width)), at.point, at.facing)
    positions = (Position(*spot, roof.height, at.facing).rounded() for spot in spots)
    steps = tuple(Step(model, (position,)) for model, position in zip(unit.models, positions, strict=False))
    return () if Placement(battle, unit, BATTLEMENTS, whole_table(battle)).faults(steps) else steps
