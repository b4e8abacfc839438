"""The Ground Objectives: five targets, each underground or in a Fortification."""

import dataclasses
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

import shapely
from msgspec.structs import replace

from wartable.armies.army import Army
from wartable.armies.starters import army_in
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.marks import Note, Status
from wartable.engine.missions.maps import own_zone
from wartable.engine.missions.markers import Clearance, MarkerLimits, choose_point
from wartable.engine.picture import Overlay
from wartable.engine.setting_down import whole_table
from wartable.engine.setup import Setup
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.deployment import leave_out
from wartable.rulesets.wh40k8.missions.fortifications.raising import abreast, outlook
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.sides import Side, appointed_attacker
from wartable.rulesets.wh40k8.missions.skies.arcs import is_a_flyer
from wartable.rulesets.wh40k8.missions.terms import LEFT_OUT
from wartable.rulesets.wh40k8.movement.deployment import take_on_passengers, undeployed
from wartable.rulesets.wh40k8.movement.placing import Placement, outline_of
from wartable.rulesets.wh40k8.profiles import Role
from wartable.table.marching import Step
from wartable.table.measure import Outline, Point, Position, centre_of, offset
from wartable.table.templates import blast_outline

RULE = "Ground Objective"
UNDERGROUND = "GROUND OBJECTIVE"
"""The keyword of one that is not in a Fortification."""
COUNT, APART = 5, 6
_WOUNDS = 10
_REAR, _SET_BACK, _SPREAD = 3, 12, 16
IS_A_TARGET = Note("is a Ground Objective", Lasts.BATTLE)
_BUSTERS = "Bunker Busters = Hit modifier (+1){0}; Wound modifier (+1){0}"
BUNKER_BUSTERS = Status(_BUSTERS.format(f", against [{UNDERGROUND}]"), Lasts.BATTLE)
_AT_A_FORTIFICATION = Status(_BUSTERS.format(""), Lasts.PHASE)


def attacker_in(setup: Setup) -> int:
    """A campaign's; or else the army with the higher Power Level; or else more points; or else the first."""
    if (attacker := appointed_attacker(setup)) is not None:
        return attacker
    levels = [(army.power, army.points) for army in setup.armies]
    return levels.index(max(levels))


def targets(battle: Battle40k) -> list[Unit]:
    """The Ground Objectives, destroyed or not."""
    return list(filter(IS_A_TARGET.on, battle.units))


def destroyed(battle: Battle40k) -> int:
    """How many of them are."""
    return sum(not unit.models for unit in targets(battle))


@cache
def _underground_targets() -> Army:
    one = army_in(__package__, "ground-objective.toml")
    return replace(one, units=one.units * COUNT)


@dataclass(frozen=True)
class GroundObjectives(MissionRule):
    """The Defender has five to protect. The Attacker's Flyers add 1 to hit and wound them."""

    def issued(self, setup: Setup, player: int) -> Army | None:
        """One whose marker goes on a Fortification is never set up."""
        return None if player == attacker_in(setup) else _underground_targets()

    def before_round(self, battle: Battle40k) -> None:
        """Arm the Attacker's Flyers."""
        for unit in battle.units:
            if unit.player == Side.ATTACKER.player(battle) and is_a_flyer(battle, unit):
                battle.give(unit, BUNKER_BUSTERS)

    def before_attacks(self, battle: Battle40k, unit: Unit, target: Unit) -> None:
        """A Fortification has no keyword to say that it is one."""
        battle.lift(unit, _AT_A_FORTIFICATION)
        if BUNKER_BUSTERS.on(unit) and IS_A_TARGET.on(target) and not battle.has(target, UNDERGROUND):
            battle.give(unit, _AT_A_FORTIFICATION)

    def counters(self, battle: Battle40k, player: int) -> Iterable[tuple[str, str]]:
        """The tally so far."""
        is_attacker = player == Side.ATTACKER.taken_by(battle)
        return [("Ground Objectives destroyed", f"{destroyed(battle)} of {COUNT}")] * is_attacker

    def overlays(self, battle: Battle40k, viewer: int | None) -> Iterator[Overlay]:  # noqa: ARG002
        """A ring round each that stands."""
        for unit in filter(battle.on_table, targets(battle)):
            diameter = 2 * battle.field.radius(unit.models[0]) + 1
            yield Overlay("area", blast_outline(_spot(battle, unit), diameter), RULE)


def place_ground_objectives(battle: Battle40k) -> Procedure[None]:
    """A step: the Defender sets up any Fortifications, and then each marker on one of those or in the open."""
    player = Side.DEFENDER.player(battle)
    zone = own_zone(battle, player).outline
    works = [unit for unit in undeployed(battle, player) if battle.unit_cards[unit.id].role == Role.FORTIFICATION]
    spare = [unit for unit in works if battle.has(unit, UNDERGROUND)]
    buildings, facing = [unit for unit in works if unit not in spare], outlook(battle, zone)
    sites = abreast(offset(centre_of(zone), facing, -_SET_BACK), facing, len(buildings), _SPREAD)
    for unit, site in zip(buildings, sites, strict=True):
        if not (yield from Placement(battle, unit, RULE, zone, "in its zone", facing).make(site, routine=True)):
            leave_out(battle, unit)
            continue
        yield from take_on_passengers(battle, unit)
        if spare and (yield from _takes_a_marker(battle, unit)):
            battle.note(unit, IS_A_TARGET)
            battle.note(spare.pop(), LEFT_OUT)
            battle.tell(Noted("is a Ground Objective", unit.id, rule=RULE))
    built = [battle.profiles[each].footprint.outline(battle.field.position(each)) for each in battle.field.standing()]
    obstacles = (*built, *(piece.outline for piece in battle.table.terrain))
    for unit in spare:
        model, others = unit.models[0], [_spot(battle, each) for each in targets(battle)]
        radius = battle.profiles[model].footprint.radius
        in_the_open = Clearance(obstacles, radius, "it may not be in terrain")
        limits = MarkerLimits(radius, APART, others=others, clearance=in_the_open)
        advised = dataclasses.replace(limits, shuns=_exposed(battle, others))
        limits = advised if advised.candidates(battle) else limits
        point = yield from choose_point(battle, player, limits, centre_of(zone), f"Place {battle.name(unit)}")
        battle.note(unit, IS_A_TARGET)
        battle.deploy(unit, (Step(model, (Position(*point).rounded(),)),), rule=RULE)


def _exposed(battle: Battle40k, others: list[Point]) -> list[Outline]:
    """The ground on which no marker is suggested: all but that furthest from the Attacker, and any near the others."""
    enemy = shapely.Polygon(own_zone(battle, Side.ATTACKER.player(battle)).outline)
    furthest = shapely.distance(enemy, shapely.points(whole_table(battle))).max()
    return [outline_of(enemy.buffer(furthest - _REAR)), *(blast_outline(spot, 2 * _SPREAD) for spot in others)]


def _takes_a_marker(battle: Battle40k, unit: Unit) -> Procedure[bool]:
    spot = shapely.Point(_spot(battle, unit))
    choices = [(Option("Leave it unmarked", Intent.PASS), False)]
    if all(spot.distance(shapely.Point(_spot(battle, each))) >= APART for each in targets(battle)):
        is_sturdier = battle.models[unit.models[0]].wounds >= _WOUNDS
        choices.insert(not is_sturdier, (Option("Place a marker on it"), True))
    prompt = f"Is {battle.name(unit)} a Ground Objective?"
    return choose(choices, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id)


def _spot(battle: Battle40k, unit: Unit) -> Point:
    return battle.field.position(unit.models[0]).point
