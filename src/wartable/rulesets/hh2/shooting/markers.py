"""Blast markers: where they may go, and whom they hit."""

import math
from collections.abc import Callable
from typing import NamedTuple

from wartable.dice import Dice
from wartable.engine.answers import Fault
from wartable.engine.decisions import Option, PlacePoint, Procedure, ask, choose
from wartable.engine.effects_battle import Facts
from wartable.engine.events import AreaCovered, Noted
from wartable.engine.rolling import scatter
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.hits import spare_reroll, spend_reroll
from wartable.rulesets.hh2.mortalis.fire_terms import FIRESTORM
from wartable.rulesets.hh2.profiles import Stat, WeaponProfile
from wartable.rulesets.hh2.shooting.flyers import on_the_ground
from wartable.rulesets.hh2.shooting.sighting import Sighting
from wartable.rulesets.hh2.shooting.terms import RANGED_IN, FiringFact, FiringQuantity
from wartable.rulesets.hh2.shooting.vantage import vantage
from wartable.rulesets.hh2.sight_of_ground import spotter
from wartable.rulesets.hh2.terms import LOCKED, NIGHT, Fact
from wartable.rulesets.hh2.veils import added_range
from wartable.table.measure import TOLERANCE, Point, bearing, offset, within
from wartable.table.ranges import halted, is_in_a_wall, is_roofed, under_blast
from wartable.table.templates import blast_outline

BLAST = "Blast"
SCATTER = Dice(2)
RINGS = (5, 7)
"""The diameters of the inner and the middle zone of the largest marker."""
_COMPASS = range(0, 360, 30)


class Landing(NamedTuple):
    """Where a Blast marker has come to rest, and the models beneath it."""

    centre: Point
    beneath: list[int]


class BlastAim(NamedTuple):
    """One model about to place a Blast marker over one of the target models that its weapon bears on."""

    battle: HeresyBattle
    model: int
    weapon: WeaponProfile
    diameter: int
    sighting: Sighting
    facts: Facts
    in_the_dark: bool = False
    """Whether the target is further away than its firer could see."""

    @property
    def unit(self) -> Unit:
        """The firer's unit."""
        return self.battle.unit_of(self.model)

    def faults(self, point: Point) -> list[Fault]:
        """Why the marker may not be centred on a point."""
        battle, field = self.battle, self.battle.field
        if not (field.gaps_to((point,), list(self.sighting.models)) < -TOLERANCE).any():
            return [Fault(BLAST, "the hole must be over a model of the target that the firer can see")]
        if is_in_a_wall(field, point):
            return [Fault(BLAST, "the hole must be on the firer's side of the door")]
        inches = float(field.gaps_to((point,), [vantage(battle, self.model)])[0])
        inches += min(added_range(battle, self.model, model) for model in self.sighting.models)
        if not (within(self.sighting.least, inches) and within(inches, self.weapon.max_range)):
            return [Fault(BLAST, f'the hole is {inches:.1f}" away, outside the range of the {self.weapon.name}')]
        if not may_cover(battle, self.model, on_the_ground(battle, under_blast(field, point, self.diameter))):
            return [Fault(BLAST, "the marker may not be over a friendly model, or one locked in combat")]
        return []

    def points(self) -> list[Point]:
        """Points over the target's models, legal or not: each one's middle, and then its near edge."""
        field, start = self.battle.field, self.battle.field.position(vantage(self.battle, self.model)).point
        middles = [field.position(model).point for model in self.sighting.models]
        rims = [
            offset(middle, bearing(middle, start), field.bodies[model].footprint.width / 2 - 0.1)
            for model, middle in zip(self.sighting.models, middles, strict=True)
        ]
        middles = [halted(field, start, middle) if is_in_a_wall(field, middle) else middle for middle in middles]
        return middles + [(round(x, 3), round(y, 3)) for x, y in rims]

    def is_possible(self) -> bool:
        """Whether the marker can be placed at all."""
        return any(not self.faults(point) for point in self.points())

    def fire(self) -> Procedure[Landing]:
        """Place the marker, scatter it, and see who is beneath."""
        aimed_at = yield from self.place()
        landed = yield from self._crawl((yield from self.stray(aimed_at)))
        return self.land(landed, aimed_at)

    def place(self) -> Procedure[Point]:
        """The point that the marker is aimed at."""
        legal = [point for point in self.points() if not self.faults(point)]
        legal.sort(key=lambda point: -len(self.beneath(point)))
        return self.ask_where(BLAST, self.faults, legal)

    def ask_where(self, rule: str, check: Callable[[Point], list[Fault]], candidates: list[Point]) -> Procedure[Point]:
        """Have the firer's player put the marker somewhere."""
        unit, prompt = self.unit, f"Place the Blast marker of the {self.weapon.name}"
        decision = PlacePoint(
            player=unit.player,
            rule=rule,
            prompt=prompt,
            unit=unit.id,
            routine=True,
            check=check,
            candidates=candidates,
            covers=lambda point: blast_outline(point, self.diameter),
        )
        return (yield from ask(decision)).point

    def stray(self, aimed_at: Point) -> Procedure[Point]:
        """Where the marker scatters to, after any re-roll."""
        battle, unit = self.battle, self.unit
        skill = 0 if self.sighting.indirect else battle.stat(self.model, Stat.BS, self.facts | {Fact.SHOOTING})
        landed = yield from self.scatter(aimed_at, SCATTER, less=skill)
        if landed == aimed_at:
            if not self.in_the_dark:
                return landed
            rule = NIGHT.name
        else:
            is_ranged_in = FiringFact.FROM_A_TURRET in self.facts and RANGED_IN.on(battle.models[self.model])
            rule = RANGED_IN.name if is_ranged_in else spare_reroll(battle, self.model, self.weapon)
            spotted = spotter(battle, unit.player, aimed_at)
            rule = spotted or rule
            if not (rule and (yield from self._wants_reroll(aimed_at, landed, rule))):
                return landed
            if not spotted:
                spend_reroll(battle, self.model, self.weapon)
        battle.tell(Noted("rolls the scatter again", unit.id, rule=rule))
        return (yield from self.scatter(aimed_at, SCATTER, less=skill))

    def scatter(self, start: Point, dice: Dice, *, less: int = 0) -> Procedure[Point]:
        """Scatter the marker once. Under a Ceiling it stops at any wall or Closed door."""
        thrown = yield from scatter(self.battle, self.unit, start, dice, less=less)
        landed = self.flown(start, thrown)
        if landed != thrown:
            self.battle.tell(Noted("has its marker stopped by a wall or a door", self.unit.id, rule=FIRESTORM))
        return landed

    def land(self, centre: Point, aimed_at: Point | None = None, *, rule: str = BLAST) -> Landing:
        """The marker comes to rest."""
        beneath = self.beneath(centre)
        self.battle.tell(AreaCovered(self.model, tuple(beneath), centre, self.diameter, aimed_at, rule=rule))
        return Landing(centre, beneath)

    def beneath(self, point: Point) -> list[int]:
        """The models that the marker would hit at a point. One whose hole is off the table hits nothing."""
        field = self.battle.field
        return on_the_ground(self.battle, under_blast(field, point, self.diameter)) if field.contains(point) else []

    def zones(self, landing: Landing) -> dict[WeaponProfile, list[int]]:
        """The weapon as it strikes each zone of its marker, with the models for which that is the innermost."""
        if not self.weapon.outer_zones:
            return {self.weapon: landing.beneath}
        rings = [self.battle.field.under_blast(landing.centre, diameter) for diameter in RINGS]
        return {
            mode: [model for model in landing.beneath if sum(model not in ring for ring in rings) == zone]
            for zone, mode in enumerate((self.weapon, *self.weapon.outer_zones))
        }

    def balance(self, point: Point) -> int:
        """How many more enemies than friends the marker would hit at a point."""
        return sum(-1 if _is_friend(self.battle, self.model, model) else 1 for model in self.beneath(point))

    def flown(self, start: Point, end: Point) -> Point:
        """How far the marker gets between two points. Under a Ceiling it passes no wall or Closed door."""
        return halted(self.battle.field, start, end) if is_roofed(self.battle.field) else end

    def _wants_reroll(self, aimed_at: Point, landed: Point, rule: str) -> Procedure[bool]:
        enemies = sum(not _is_friend(self.battle, self.model, model) for model in self.beneath(landed))
        choices = [(Option("Keep it"), False), (Option("Roll the scatter again"), True)]
        if 2 * enemies < len(self.beneath(aimed_at)):
            choices.reverse()
        prompt = f'The marker scatters {math.dist(aimed_at, landed):.0f}" and covers {enemies} enemy models'
        return choose(choices, player=self.unit.player, rule=rule, prompt=prompt, unit=self.unit.id, routine=True)

    def _crawl(self, landed: Point) -> Procedure[Point]:
        """Shift a marker that may be shifted, if its player wishes and it then covers more models."""
        rules = self.battle.in_force(self.model, FiringQuantity.CRAWL, weapon=self.weapon)
        if not (rules and self.battle.field.contains(landed)):
            return landed
        rule, inches = rules[0].rule, self.battle.value(self.model, FiringQuantity.CRAWL, 0, weapon=self.weapon)
        covered = len(self.beneath(landed))

        def faults(point: Point) -> list[Fault]:
            is_in_reach = within(math.dist(point, landed), inches) and self.flown(landed, point) == point
            if point == landed or (is_in_reach and len(self.beneath(point)) > covered):
                return []
            return [Fault(rule, f'the marker may move up to {inches}", and only so as to cover more models')]

        shifted = [point for point in (*around(landed, inches / 2), *around(landed, inches)) if not faults(point)]
        return (yield from self.ask_where(rule, faults, sorted([landed, *shifted], key=lambda at: -self.balance(at))))


def around(centre: Point, inches: float) -> list[Point]:
    """Points on a circle, anticlockwise."""
    return [(round(x, 3), round(y, 3)) for x, y in (offset(centre, degrees, inches) for degrees in _COMPASS)]


def may_cover(battle: HeresyBattle, firer: int, models: list[int]) -> bool:
    """Whether a model may aim a marker or a template so as to cover some others."""
    return not any(_is_friend(battle, firer, model) or LOCKED.on(battle.unit_of(model)) for model in models)


def _is_friend(battle: HeresyBattle, one: int, other: int) -> bool:
    return battle.field.bodies[one].team == battle.field.bodies[other].team
