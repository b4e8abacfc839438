"""The end of a Vehicle, or of another model that explodes: the blast, the passengers and the wreck."""

from collections import Counter
from typing import NamedTuple

from wartable.dice import D3, D6, Dice
from wartable.engine.added_terrain import add_terrain
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.hh2.automatic_hits import hazard, inflict_hits
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import RULE as CASUALTY
from wartable.rulesets.hh2.casualties import remove
from wartable.rulesets.hh2.profiles import Stat, WeaponProfile
from wartable.rulesets.hh2.routines import run_routines
from wartable.rulesets.hh2.scattering import scatter_model
from wartable.rulesets.hh2.terms import Routine
from wartable.rulesets.hh2.vehicles.damage_terms import PENDING, DamageAct, DamageQuantity, Result
from wartable.rulesets.hh2.vehicles.facings import facing_towards, is_armoured
from wartable.rulesets.hh2.vehicles.terms import EXPLODED, ZOOMING
from wartable.rulesets.hh2.wound_terms import WoundAct
from wartable.rulesets.hh2.wounds import Exposure
from wartable.table.measure import Point, Position, placed
from wartable.table.ranges import reached, under_blast
from wartable.table.terrain import Kind, Solid, Terrain

WRECKED = "Wrecked"
CATASTROPHE = "Catastrophic Damage"
CRASH = "Crash and Burn"
RADIUS = "explosion"
"""The purpose of the dice for a blast's reach and Strength."""

EXPLOSION_STRENGTH = 8
CATASTROPHE_REACH = Dice(1, plus=6)
CATASTROPHE_STRENGTH = 7
"""With a D3 added."""
CATASTROPHE_AP = 4
CRASH_SCATTER = Dice(2)
CRASH_DIAMETER = 5
CRASH_ON_PASSENGERS = hazard(CRASH, 10, 1)
WRECKS_ARE_DANGEROUS = True
_CLEARANCE = 0.05
"""How far a wreck's solid body lies inside its outline, so that a model that touched the hull is not in it."""


class Blast(NamedTuple):
    """An explosion, measured while the model is still there: one hit for each model that it reaches."""

    hits: WeaponProfile
    centre: Point
    caught: list[int]
    pins: bool = True


def goes_loudly(battle: HeresyBattle, model: int) -> bool:
    """Whether there is more to a model's end than its removal."""
    return is_armoured(battle, model) or bool(battle.allows(model, WoundAct.DIE_EXPLOSIVELY))


def meet_its_end(battle: HeresyBattle, model: int) -> Procedure[None]:
    """Remove a model that has no Hull Points or Wounds left, with all that follows."""
    victim, unit = battle.models[model], battle.unit_of(model)
    if victim.position is None:
        remove(battle, unit, [model], CASUALTY)
        return
    if ZOOMING.on(victim):
        yield from _crash(battle, model, victim.position)
        return
    at, blasts, fate = victim.position, [], WRECKED if is_armoured(battle, model) else CASUALTY
    if rule := battle.allows(model, WoundAct.DIE_EXPLOSIVELY):
        blasts.append((yield from _measure(battle, model, hazard(rule, EXPLOSION_STRENGTH), D6))._replace(pins=False))
    if explosion := (yield from _explosion(battle, model)):
        blasts, fate = [*blasts, explosion], explosion.hits.name
        battle.note(victim, EXPLODED)
    passengers = battle.passengers(model)
    remove(battle, unit, [model], fate)
    for blast in blasts:
        yield from engulf(battle, unit, blast)
    for each in passengers:
        yield from run_routines(battle, each, [Routine.EVACUATE])
    if fate == WRECKED:
        add_terrain(battle, _wreck(battle, model, at), rule=WRECKED)


def _explosion(battle: HeresyBattle, model: int) -> Procedure[Blast | None]:
    if battle.allows(model, DamageAct.DIE_CATASTROPHICALLY):
        strength = CATASTROPHE_STRENGTH + (yield from roll(battle, battle.unit_of(model), D3, RADIUS, rule=CATASTROPHE))
        hits = hazard(CATASTROPHE, strength, battle.value(model, DamageQuantity.CATASTROPHE_AP, CATASTROPHE_AP))
        return (yield from _measure(battle, model, hits, CATASTROPHE_REACH))
    if PENDING.about(Result.EXPLODES).on(battle.models[model]):
        return (yield from _measure(battle, model, hazard(Result.EXPLODES.heading, EXPLOSION_STRENGTH), D6))
    return None


def _measure(battle: HeresyBattle, model: int, hits: WeaponProfile, reach: Dice) -> Procedure[Blast]:
    return burst(battle, model, hits, (yield from roll(battle, battle.unit_of(model), reach, RADIUS, rule=hits.name)))


def burst(battle: HeresyBattle, model: int, hits: WeaponProfile, inches: int) -> Blast:
    """The explosion of a model on the table."""
    battle.tell(Noted(f'explodes, hitting every model within {inches}"', battle.unit_of(model).id, rule=hits.name))
    others = [each.id for each in battle.models if each.position is not None and each.id != model]
    return Blast(hits, battle.field.position(model).point, reached(battle.field, [model], others, inches))


def engulf(battle: HeresyBattle, source: Unit | None, blast: Blast) -> Procedure[None]:
    """A Vehicle is hit on the facing that is towards the blast. A Zooming Flyer is above it.

    With no `source`, each unit rolls for the hits on itself.
    """
    caught = [model for model in blast.caught if not ZOOMING.on(battle.models[model])]
    for unit_id, count in Counter(battle.models[model].unit for model in caught).items():
        unit = battle.units[unit_id]
        hulls = [model for model in caught if model in unit.models and is_armoured(battle, model)]
        facing = facing_towards(battle, hulls[0], blast.centre) if hulls else Stat.SIDE
        exposure = Exposure(unit, rule=blast.hits.name)
        yield from inflict_hits(battle, source or unit, count, blast.hits, exposure, facing)
        if blast.pins and not hulls:
            yield from run_routines(battle, unit, [Routine.PINNING_TEST])


def _crash(battle: HeresyBattle, model: int, at: Position) -> Procedure[None]:
    """The survivors among its passengers climb out where it comes down."""
    unit, passengers = battle.unit_of(model), battle.passengers(model)
    battle.tell(Noted("falls out of the sky", unit.id, rule=CRASH))
    x, y = centre = yield from scatter_model(battle, model, at.point, CRASH_SCATTER)
    remove(battle, unit, [model], CRASH)
    battle.models[model].fell_at = Position(min(max(x, 0), battle.table.width), min(max(y, 0), battle.table.depth))
    beneath = under_blast(battle.field, centre, CRASH_DIAMETER)
    yield from engulf(battle, unit, Blast(hazard(CRASH, EXPLOSION_STRENGTH), centre, beneath, pins=False))
    for each in passengers:
        yield from inflict_hits(battle, unit, len(each.models), CRASH_ON_PASSENGERS, Exposure(each, rule=CRASH))
        yield from run_routines(battle, each, [Routine.EVACUATE])


def _wreck(battle: HeresyBattle, model: int, at: Position) -> Terrain:
    """The hull blocks sight, unless a model stands where it would be."""
    footprint = battle.profiles[model].footprint
    body = placed(footprint.corners(_CLEARANCE), at.point, at.facing)
    solids = () if battle.field.under_template(body) else (Solid(body, at.z + footprint.height, at.z),)
    name = f"Wreck of {battle.model_cards[model].name}"
    return Terrain(Kind.DEBRIS, footprint.outline(at), name, solids, dangerous=WRECKS_ARE_DANGEROUS)
