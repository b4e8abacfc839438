"""How the two Vanguards deploy in The Pyre of Ambition."""

import math
from functools import partial

import shapely

from wartable.dice import D6
from wartable.engine.agenda import activation
from wartable.engine.answers import Fault
from wartable.engine.decisions import Intent, Option, PlacePoint, Procedure, ask, choose
from wartable.engine.events import NotApplied, Noted
from wartable.engine.rolling import scatter
from wartable.engine.setting_down import whole_table
from wartable.engine.state import Unit
from wartable.rulesets.heresy.goals import enemy_models, goal_of, grid, nearest_first
from wartable.rulesets.hh2.apex import grav_mines
from wartable.rulesets.hh2.apex.siting import middles
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.garrison import is_fortification
from wartable.rulesets.hh2.buildings.raising import adjoining, raise_fortification
from wartable.rulesets.hh2.missions.company import disperse
from wartable.rulesets.hh2.missions.deployment import (
    INFILTRATE,
    RULE,
    deploy_in_zone,
    order_of_deployment,
    yet_to_deploy,
)
from wartable.rulesets.hh2.missions.reserves.actions import has_or_carries
from wartable.rulesets.hh2.missions.setting_down import Placement
from wartable.rulesets.hh2.missions.sides import attacker
from wartable.rulesets.hh2.missions.terms import HELD_BACK, Arrival
from wartable.table.battlefield import Battlefield, Disc
from wartable.table.marching import Step, Steps
from wartable.table.measure import Point, Position, closer_than, within
from wartable.table.placement import set_down
from wartable.table.terrain import Kind
from wartable.table.zones import Zone

SCATTERED = "Scattered Deployment"
MISHAP_REACH = 12.0
MISHAP_GAP = 6.0
_PITCH = 2.0
_ELBOW_ROOM = 2.0
_CAUTION = 1.5
"""How many inches further from its goal a suggestion goes, for each inch that this takes it out of a minefield."""


def deploy_vanguards(battle: HeresyBattle) -> None:
    """The Attacker's goes first."""
    battle.schedule(*map(deploy_from_a_vanguard, order_of_deployment(battle, attacker(battle))))


@activation("hh2: deploy a unit of a vanguard")
def deploy_from_a_vanguard(battle: HeresyBattle, player: int) -> Procedure[None]:
    """A player deploys one more unit, if they have one left."""
    waiting = yet_to_deploy(battle, player)
    if not waiting:
        return
    choices = [(Option(f"Deploy {battle.name(unit)}", Intent.ACTIVATE, unit.id), unit) for unit in waiting]
    unit = yield from choose(choices, player=player, rule=RULE, prompt="Choose a unit to deploy")
    battle.schedule(deploy_from_a_vanguard(player))
    if has_or_carries(battle, unit, Arrival.INFILTRATE):
        battle.tell(NotApplied("the mission says where each Vanguard deploys", unit.id, rule=INFILTRATE))
    if player == attacker(battle):
        rest = [each for each in waiting if each is not unit and each not in adjoining(battle, unit)]
        is_last = all(_zones_begun(battle, each) for each in rest)
        yield from deploy_in_zone(battle, unit, (yield from _choose_zone(battle, unit, is_last=is_last)))
    elif is_fortification(battle, unit):
        yield from raise_fortification(battle, _between_the_zones(battle, unit))
    else:
        yield from _Descent(battle, unit).make()


def _between_the_zones(battle: HeresyBattle, unit: Unit) -> Placement:
    """The largest stretch of ground that is in neither zone."""
    zones = shapely.union_all([shapely.Polygon(zone.outline) for zone in battle.state.zones])
    ground = max(shapely.get_parts(shapely.Polygon(whole_table(battle)) - zones), key=shapely.area)
    outline = tuple((x, y) for x, y in shapely.get_coordinates(ground.exterior)[:-1].tolist())
    return Placement(battle, unit, RULE, outline, "outside the Deployment Zones")


def _choose_zone(battle: HeresyBattle, unit: Unit, *, is_last: bool) -> Procedure[Zone]:
    """The last unit that has a choice must go to a zone that is still empty. The suggestion is the emptier."""
    deployed = [shapely.Point(battle.field.position(each.models[0]).point) for each in battle.units_of(unit.player)]
    counts = {zone: int(shapely.covers(shapely.Polygon(zone.outline), deployed).sum()) for zone in battle.state.zones}
    zones = sorted(counts, key=counts.__getitem__)
    if is_last and not counts[zones[0]]:
        zones = [zone for zone in zones if not counts[zone]]
    choices = [(Option(f"The {zone.name} zone"), zone) for zone in _zones_begun(battle, unit) or zones]
    prompt = f"Where does {battle.name(unit)} deploy?"
    return choose(choices, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id)


def _zones_begun(battle: HeresyBattle, unit: Unit) -> list[Zone]:
    """Where other parts of a multi-part Fortification already stand."""
    standing = (part.models[0] for part in adjoining(battle, unit) if battle.on_table(part))
    spots = [shapely.Point(battle.field.position(building).point) for building in standing]
    return [zone for zone in battle.state.zones if any(map(shapely.Polygon(zone.outline).covers, spots))]


class _Descent:
    """One of the Defender's units: its first model is placed and scatters, and the rest form up on it."""

    def __init__(self, battle: HeresyBattle, unit: Unit) -> None:
        self.battle, self.unit, self.model = battle, unit, unit.models[0]
        self._anywhere = Placement(battle, unit, RULE, whole_table(battle), facing=0.0)
        self._rehearsal = self._anywhere.limits.rehearse()
        self._mines = tuple(Disc(mine, 2 * grav_mines.RADIUS) for mine in middles(battle, Kind.GRAV_MINE).values())
        """The suggestion treads on none."""

    def make(self) -> Procedure[None]:
        """Deploy the unit."""
        battle, unit = self.battle, self.unit
        spots = sorted(grid(battle, _PITCH), key=partial(self._drawback, goal_of(battle, unit)))
        aims = [spot for spot in spots if not self._bar_to_aiming(spot)]
        if not aims:
            self._stay_in_reserve()
            return
        aim = yield from self._ask(unit.player, f"Place the first model of {battle.name(unit)}", aims, None)
        landed = yield from scatter(battle, unit, aim, D6, always=False)
        if self._is_lost(landed):
            battle.tell(Noted("scatters off the battlefield or into Impassable Terrain", unit.id, rule=SCATTERED))
            if worst_first := [spot for spot in reversed(spots) if not self._bar_after_a_mishap(aim, spot)]:
                prompt = f"Place the first model of the enemy's {battle.name(unit)}"
                landed = yield from self._ask(attacker(battle), prompt, worst_first, aim)
        yield from self._form_up(landed, spots)

    def _drawback(self, goal: Point, spot: Point) -> float:
        """A place is worse for being far from the unit's goal, and for being within the pull of a mine."""
        depths = (grav_mines.REACH + _ELBOW_ROOM - math.dist(spot, mine.centre) for mine in self._mines)
        return math.dist(spot, goal) + _CAUTION * max([0.0, *depths])

    def _form_up(self, landed: Point, spots: list[Point]) -> Procedure[None]:
        """A first model that has come down where the unit cannot stand goes to the nearest place where it can."""
        battle, unit = self.battle, self.unit
        suggestion = next(filter(None, map(self._round, [landed, *nearest_first(spots, landed)])), None)
        if suggestion is None:
            self._stay_in_reserve()
            return
        anchor = suggestion[0].path[0].point

        def objection(field: Battlefield) -> str:
            has_strayed = not within(math.dist(field.position(self.model).point, anchor), 0.0)
            return "the first model must stay where it came down" if has_strayed else ""

        placement = Placement(battle, unit, RULE, whole_table(battle), facing=0.0, objection=objection)
        battle.deploy(unit, (yield from placement.choose(unit.player, suggestion, plan=lambda _: None)))
        disperse(battle, unit)

    def _round(self, point: Point) -> Steps | None:
        """The unit with its first model on a point, if it fits there."""
        if self._is_blocked(point):
            return None
        steps: Steps = (Step(self.model, (Position(*point).rounded(),)),)
        if others := self.unit.models[1:]:
            limits, area = self._anywhere.limits.with_freedom(markers=self._mines), self._anywhere.area
            form = partial(set_down, near=point, facing=0.0, zone=area, freedom=limits.freedom)
            steps += form(self._rehearsal.field, self.unit.id, others, coherency=limits.coherency) or ()
        return None if self._anywhere.faults(steps) else steps

    def _ask(self, player: int, prompt: str, spots: list[Point], aim: Point | None) -> Procedure[Point]:
        bar = partial(self._bar_after_a_mishap, aim) if aim else self._bar_to_aiming

        def check(point: Point) -> list[Fault]:
            return [Fault(SCATTERED, why)] if (why := bar(point)) else []

        decision = PlacePoint(
            player=player, rule=SCATTERED, prompt=prompt, unit=self.unit.id, check=check, candidates=spots
        )
        return (yield from ask(decision)).point

    def _bar_to_aiming(self, point: Point) -> str:
        if self._is_blocked(point):
            return "the model has no room to stand there"
        gaps = (self._rehearsal.field.gaps_to(zone.outline, [self.model])[0] for zone in self.battle.state.zones)
        return "the model may not be in a Deployment Zone" if any(closer_than(gap, 0.0) for gap in gaps) else ""

    def _bar_after_a_mishap(self, aim: Point, point: Point) -> str:
        if not within(math.dist(aim, point), MISHAP_REACH):
            return f'the model must be within {MISHAP_REACH:g}" of where it was first placed'
        if self._is_blocked(point):
            return "the model has no room to stand there"
        enemies = enemy_models(self.battle, self.unit)
        is_near = enemies and within(self._rehearsal.field.distance([self.model], enemies), MISHAP_GAP)
        return f'the model may not be within {MISHAP_GAP:g}" of an enemy' if is_near else ""

    def _is_lost(self, point: Point) -> bool:
        """Whether any of the model is off the table or in Impassable Terrain."""
        self._is_blocked(point)
        base = shapely.Polygon(self.battle.model_cards[self.model].footprint.outline(Position(*point)))
        in_rocks = self._rehearsal.field.in_terrain([self.model], self.battle.ground.impassable).any()
        return bool(in_rocks) or not shapely.Polygon(whole_table(self.battle)).covers(base)

    def _is_blocked(self, point: Point) -> bool:
        """Stand the model at a point, and say whether it could not stay there."""
        self._rehearsal.set_down(self.model, Position(*point).rounded(), self.unit.id)
        return self._rehearsal.obstruction(self.model) is not None

    def _stay_in_reserve(self) -> None:
        self.battle.note(self.unit, HELD_BACK)
        self.battle.tell(Noted("has no room on the table and goes into Reserve", self.unit.id, rule=RULE))
