"""The Charge Move: the best that a unit can make, and what its player may make in its place."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from wartable.engine.answers import Fault
from wartable.engine.decisions import Procedure
from wartable.engine.moving import label
from wartable.engine.state import Unit
from wartable.rulesets.heresy.closing_in import holding_back
from wartable.rulesets.hh2.assault.closing_in import ask_to_close, closing
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.movement.limits import meeting_terrain, rough_going
from wartable.rulesets.hh2.veils import veil
from wartable.table.closing import Closing
from wartable.table.marching import Step, Steps
from wartable.table.measure import path_length, within

RULE = "Charge Move"
LEEWAY = 0.25
"""How much longer than the shortest route into contact the initial charger's may be."""


@dataclass(frozen=True)
class ChargeMove:
    """A unit about to charge. The first of its targets is the Primary Target."""

    battle: HeresyBattle
    unit: Unit
    targets: Sequence[Unit]
    inches: int
    avoiding: tuple[int, ...] = ()
    """The Difficult Terrain that it must keep out of, having taken no penalty for it."""

    @property
    def initial_charger(self) -> Step | None:
        """The shortest move into contact with the Primary Target; None if the charge falls short."""
        return self._way_in[0]

    @cached_property
    def best(self) -> Steps:
        """The move that brings most models into contact; none if the charge falls short."""
        if self.initial_charger is None:
            return ()
        move = self._closing(self.avoiding)
        return move.march.legal_part(move.close_in(self.unit.models, self.initial_charger))

    def is_as_good_as(self, other: "ChargeMove") -> bool:
        """Whether it succeeds, with as many models in contact as another and as much in coherency."""
        move = self._closing()
        return (
            bool(self.best)
            and move.in_contact_after(self.best) >= move.in_contact_after(other.best)
            and (not other.best or move.march.groups_after(self.best) <= move.march.groups_after(other.best))
        )

    def ask(self) -> Procedure[Steps]:
        """The move that the unit's player chooses."""
        battle, unit = self.battle, self.unit
        return ask_to_close(battle, unit, self._closing(), self.best, self._shortcomings, rule=RULE, movers=unit.models)

    def reached_by(self, steps: Steps) -> list[Unit]:
        """The targets that a move ends in contact with, and then any other enemy units that it has to touch."""
        field, contact = self._closing().march.after(steps), self.battle.ground.contact
        reached = [each for each in self.targets if contact.between(field, self.unit.models, each.models).any()]
        brushed = [model for model in self._way_in[1] if within(field.distance(self.unit.models, [model]), 0)]
        return reached + list({self.battle.unit_of(each).id: self.battle.unit_of(each) for each in brushed}.values())

    @cached_property
    def _way_in(self) -> tuple[Step | None, Sequence[int]]:
        """The initial charger's move, and the models of other units that may be touched because it has no other."""
        battle, unit = self.battle, self.unit
        others = [
            model for each in battle.enemies_of(unit.player) if each is not self.targets[0] for model in each.models
        ]
        secondary = [model for each in self.targets[1:] for model in each.models]
        base_width = 2 * max(map(battle.field.radius, unit.models))
        hemmed_in = within(battle.field.distance(self.targets[0].models, others), base_width)
        for bystanders in (secondary, others) if hemmed_in else (secondary,):
            move = closing(battle, unit, self.targets[:1], self.inches, bystanders=bystanders, avoiding=self.avoiding)
            if (step := move.first_contact()) and self._is_in_range(step) and move.march.legal_part((step,)):
                return step, [model for model in bystanders if model not in secondary]
        return None, ()

    def _is_in_range(self, step: Step) -> bool:
        further = veil(self.battle, self.targets[0])
        return not further or within(path_length(step.path) + further, self.inches)

    def _closing(self, avoiding: tuple[int, ...] = ()) -> Closing:
        return closing(self.battle, self.unit, self.targets, self.inches, bystanders=self._way_in[1], avoiding=avoiding)

    def _shortcomings(self, steps: Steps) -> list[Fault]:
        battle, move, primary = self.battle, self._closing(), self.targets[0]
        if strays := meeting_terrain(battle, self.unit, steps, self.avoiding):
            reason = (
                f"{label(battle, strays[0])} would enter {rough_going(battle)}, for which the charge took no penalty"
            )
            return [Fault(f"Charging through {rough_going(battle)}", reason)]
        lengths = {model: path_length(path) for model, path in steps}
        touching = move.contact.touching(move.march.after(steps), self.unit.models, primary.models)
        if not any(within(lengths.get(model, 0.0), path_length(self.best[0].path) + LEEWAY) for model in touching):
            reason = f"the nearest model must take the shortest route into base contact with {battle.name(primary)}"
            return [Fault(RULE, reason)]
        allowed = [*self.targets, *self.reached_by(self.best)]
        if needless := [each for each in self.reached_by(steps) if each not in allowed]:
            return [Fault(RULE, f"it is not charging {battle.name(needless[0])}, and need not touch it")]
        return holding_back(battle, move, self.unit.models, steps, self.best, RULE)
