"""Laying a template by hand. It must cover as many of the target as the best placing that is known."""

from collections.abc import Callable
from dataclasses import dataclass

from wartable.engine.answers import Fault
from wartable.engine.decisions import PlacePoint, Procedure, ask
from wartable.engine.events import AreaCovered
from wartable.rulesets.heresy.teardrops import beyond, gap_from, in_thousandths
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.shooting.markers import may_cover
from wartable.rulesets.hh2.shooting.teardrops import TemplateAim, beneath_template
from wartable.rulesets.hh2.shooting.vantage import vantage
from wartable.table.measure import Outline, Point, bearing, offset, within

RULE = "Template Weapons"
TORRENT = "Torrent"
_TURNS = range(0, 360, 3)
"""The directions that are tried from a torrent's narrow end."""


@dataclass(frozen=True)
class Laying:
    """One template, about to be laid."""

    battle: HeresyBattle
    best: TemplateAim

    def fire(self) -> Procedure[Outline]:
        """Have its player lay it, and return where it lies."""
        best = self.best
        tip = (yield from self._place_the_tip()) if best.torrent else None
        degrees = best.degrees if tip in (None, best.tip) else self._best_direction(tip)
        start = tip or self.battle.field.position(self._muzzle).point
        suggested = in_thousandths(offset(tip or best.tip, degrees, best.template.length))

        def placing(point: Point) -> tuple[Point, float]:
            towards = degrees if point == suggested else bearing(start, point)
            return tip or beyond(self.battle.field, self._muzzle, towards, 0.0), towards

        prompt = f"Aim the template of the {self.battle.model_cards[best.model].name}"
        point = yield from self._ask(
            prompt, suggested, lambda at: self._faults(*placing(at)), lambda at: best.template.outline(*placing(at))
        )
        outline = best.template.outline(*placing(point))
        beneath = beneath_template(self.battle, best.model, outline)
        self.battle.tell(AreaCovered(best.model, beneath, outline=tuple(map(in_thousandths, outline)), rule=RULE))
        return outline

    @property
    def _muzzle(self) -> int:
        return vantage(self.battle, self.best.model)

    def _place_the_tip(self) -> Procedure[Point]:
        best = self.best

        def faults(tip: Point) -> list[Fault]:
            if not within(gap_from(self.battle.field, self._muzzle, tip), best.torrent):
                return [Fault(TORRENT, f'the narrow end must be within {best.torrent}" of the firer')]
            return self._faults(tip, self._best_direction(tip))

        def covers(tip: Point) -> Outline:
            return best.template.outline(tip, self._best_direction(tip))

        return self._ask("Place the template's narrow end", best.tip, faults, covers)

    def _best_direction(self, tip: Point) -> float:
        if tip == self.best.tip:
            return self.best.degrees
        return min(_TURNS, key=lambda degrees: (len(self._faults(tip, degrees)), -self._covered(tip, degrees)))

    def _covered(self, tip: Point, degrees: float) -> int:
        return self._of_the_target(
            beneath_template(self.battle, self.best.model, self.best.template.outline(tip, degrees))
        )

    def _of_the_target(self, models: tuple[int, ...]) -> int:
        return sum(self.battle.models[model].unit == self.best.target for model in models)

    def _faults(self, tip: Point, degrees: float) -> list[Fault]:
        battle, best, faults = self.battle, self.best, []
        beneath = beneath_template(battle, best.model, best.template.outline(tip, degrees))
        wide_end = offset(tip, degrees, best.template.length)
        if not within(gap_from(battle.field, self._muzzle, tip), gap_from(battle.field, self._muzzle, wide_end)):
            faults.append(Fault(TORRENT, "the wide end may not be nearer the firer than the narrow end"))
        if not may_cover(battle, best.model, list(beneath)):
            faults.append(Fault(RULE, "the template may not be over a friendly model, or one locked in combat"))
        if (covered := self._of_the_target(beneath)) < (most := self._of_the_target(best.beneath)):
            faults.append(Fault(RULE, f"it can cover {most} of the target's models, and would cover {covered}"))
        return faults

    def _ask(
        self, prompt: str, suggested: Point, faults: Callable[[Point], list[Fault]], covers: Callable[[Point], Outline]
    ) -> Procedure[Point]:
        unit = self.battle.unit_of(self.best.model)
        decision = PlacePoint(
            player=unit.player,
            rule=RULE,
            prompt=prompt,
            unit=unit.id,
            routine=True,
            check=lambda point: [] if point == suggested else faults(point),
            candidates=[suggested],
            covers=covers,
        )
        return (yield from ask(decision)).point
