"""Blast markers and templates: where they may go, and whom they hit."""

import math
from itertools import pairwise
from typing import NamedTuple

from wartable.dice import Dice
from wartable.engine.answers import Fault
from wartable.engine.decisions import Option, PlacePoint, Procedure, ask, choose
from wartable.engine.events import AreaCovered, Noted
from wartable.engine.rolling import scatter
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.hits import spare_reroll, spend_reroll
from wartable.rulesets.hh2.profiles import Stat, WeaponProfile
from wartable.rulesets.hh2.terms import LOCKED
from wartable.table.measure import TOLERANCE, Outline, Point, bearing, offset, within
from wartable.table.templates import Teardrop

BLAST = "Blast"
SCATTER = Dice(2)
_TEMPLATE_SWINGS = (0.0, -4.0, 4.0, -9.0, 9.0)


class BlastAim(NamedTuple):
    """One model about to place a Blast marker over one of the target models that it can see."""

    battle: HeresyBattle
    model: int
    weapon: WeaponProfile
    diameter: int
    visible: tuple[int, ...]

    def faults(self, point: Point) -> list[Fault]:
        """Why the marker may not be centred on a point."""
        field = self.battle.field
        if not (field.gaps_to((point,), self.visible) < -TOLERANCE).any():
            return [Fault(BLAST, "the hole must be over a model of the target that the firer can see")]
        inches = float(field.gaps_to((point,), [self.model])[0])
        if not (within(self.weapon.min_range, inches) and within(inches, self.weapon.max_range)):
            return [Fault(BLAST, f'the hole is {inches:.1f}" away, outside the range of the {self.weapon.name}')]
        if not _may_cover(self.battle, self.model, field.under_blast(point, self.diameter)):
            return [Fault(BLAST, "the marker may not be over a friendly model, or one locked in combat")]
        return []

    def points(self) -> list[Point]:
        """Points over the visible models, legal or not: each one's middle, and then its near edge."""
        field, start = self.battle.field, self.battle.field.position(self.model).point
        middles = [field.position(model).point for model in self.visible]
        rims = [
            offset(middle, bearing(middle, start), field.bodies[model].footprint.width / 2 - 0.1)
            for model, middle in zip(self.visible, middles, strict=True)
        ]
        return middles + [(round(x, 3), round(y, 3)) for x, y in rims]

    def is_possible(self) -> bool:
        """Whether the marker can be placed at all."""
        return any(not self.faults(point) for point in self.points())

    def fire(self) -> Procedure[list[int]]:
        """Place the marker, scatter it, and return the models beneath."""
        battle, unit = self.battle, self.battle.unit_of(self.model)
        legal = [point for point in self.points() if not self.faults(point)]
        legal.sort(key=lambda point: -len(battle.field.under_blast(point, self.diameter)))
        prompt = f"Place the Blast marker of the {self.weapon.name}"
        decision = PlacePoint(
            player=unit.player,
            rule=BLAST,
            prompt=prompt,
            unit=unit.id,
            routine=True,
            check=self.faults,
            candidates=legal,
        )
        aimed_at = (yield from ask(decision)).point
        skill = battle.stat(self.model, Stat.BS)
        landed = yield from scatter(battle, unit, aimed_at, SCATTER, less=skill)
        rule = spare_reroll(battle, self.model, self.weapon)
        if rule and landed != aimed_at and (yield from self._wants_reroll(unit, aimed_at, landed, rule)):
            spend_reroll(battle, self.model, self.weapon)
            battle.tell(Noted("rolls the scatter again", unit.id, rule=rule))
            landed = yield from scatter(battle, unit, aimed_at, SCATTER, less=skill)
        beneath = self._beneath(landed)
        battle.tell(AreaCovered(self.model, tuple(beneath), landed, self.diameter, aimed_at, rule=BLAST))
        return beneath

    def _beneath(self, point: Point) -> list[int]:
        """A marker whose hole is off the table hits nothing."""
        return self.battle.field.under_blast(point, self.diameter) if self.battle.field.contains(point) else []

    def _wants_reroll(self, unit: Unit, aimed_at: Point, landed: Point, rule: str) -> Procedure[bool]:
        enemies = sum(not _is_friend(self.battle, self.model, model) for model in self._beneath(landed))
        choices = [(Option("Keep it"), False), (Option("Roll the scatter again"), True)]
        if 2 * enemies < len(self._beneath(aimed_at)):
            choices.reverse()
        prompt = f'The marker scatters {math.dist(aimed_at, landed):.0f}" and covers {enemies} enemy models'
        return choose(choices, player=unit.player, rule=rule, prompt=prompt, unit=unit.id, routine=True)


class TemplateAim(NamedTuple):
    """A template laid from a model's base."""

    model: int
    outline: Outline
    beneath: tuple[int, ...]

    def fire(self, battle: HeresyBattle) -> list[int]:
        """Lay the template, and return the models beneath."""
        battle.tell(AreaCovered(self.model, self.beneath, outline=self.outline, rule="Template Weapons"))
        return list(self.beneath)


def best_template(
    battle: HeresyBattle, model: int, template: Teardrop, visible: dict[int, float]
) -> TemplateAim | None:
    """The placing that covers most models of the target, and no friend; None if it can cover none."""
    field, start = battle.field, battle.field.position(model).point
    near = [other for other, inches in visible.items() if inches < template.length]
    best, most = None, 0
    for degrees in _headings([bearing(start, field.position(other).point) for other in near]):
        tip = offset(start, degrees, field.radius(model))
        tip = offset(tip, degrees, -float(field.gaps_to((tip,), [model])[0]))
        outline = template.outline(tip, degrees)
        beneath = [other for other in field.under_template(outline) if other != model]
        covered = sum(battle.models[other].unit == battle.models[near[0]].unit for other in beneath)
        if covered > most and _may_cover(battle, model, beneath):
            rounded = tuple((round(x, 3), round(y, 3)) for x, y in outline)
            best, most = TemplateAim(model, rounded, tuple(beneath)), covered
    return best


def _headings(bearings: list[float]) -> list[float]:
    """The ways worth pointing a template: at each model, a little to either side, and between neighbours."""
    turns = sorted((each - bearings[0] + 180) % 360 - 180 for each in bearings)
    between = [bearings[0] + (one + other) / 2 for one, other in pairwise(turns)]
    return [each + swing for each in bearings for swing in _TEMPLATE_SWINGS] + between


def _may_cover(battle: HeresyBattle, firer: int, models: list[int]) -> bool:
    return not any(_is_friend(battle, firer, model) or LOCKED.on(battle.unit_of(model)) for model in models)


def _is_friend(battle: HeresyBattle, one: int, other: int) -> bool:
    return battle.field.bodies[one].team == battle.field.bodies[other].team
