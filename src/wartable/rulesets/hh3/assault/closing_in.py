"""Moves towards base contact: the Set-up Move, the Charge Move, a pursuit and the Pile-in. Terrain slows none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from wartable.engine.answers import Fault
from wartable.engine.decisions import Procedure
from wartable.engine.moving import path_faults
from wartable.engine.state import Unit
from wartable.rulesets.heresy.closing_in import ask_for_steps, holding_back
from wartable.rulesets.heresy.sides import active_player_first, foes
from wartable.rulesets.hh3.assault.combats import in_the_fray, touched_by
from wartable.rulesets.hh3.assault.engagement import engaged_among
from wartable.rulesets.hh3.assault.terms import DUELLING
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.movement.dangerous_terrain import make_move
from wartable.rulesets.hh3.movement.limits import march
from wartable.rulesets.hh3.profiles import Stat
from wartable.table.closing import Closing
from wartable.table.marching import Step, Steps
from wartable.table.measure import split_path, within

PILE_IN = "Pile-in"
RETURN = "Return from the Challenge"
_LEEWAY = 0.25
"""How much further from the enemy than it need be the nearest model may stop."""
_LOOK_AHEAD = 8.0
"""How far beyond its move a way into contact is sought, for a unit that falls short."""
_ANYWHERE_NEAR = 12.0
"""How far from where it stood a duellist may be put back."""


@dataclass(frozen=True)
class Onset:
    """A whole unit about to move at another, its nearest model first."""

    battle: Battle3e
    unit: Unit
    target: Unit
    allowances: Mapping[int, float]
    rule: str
    may_brush: bool = False
    """Whether it may touch other enemies, if it has no other way into contact."""

    @property
    def first_contact(self) -> Step | None:
        """The shortest move into base contact with the target; None if it falls short."""
        return self._way_in[1]

    def make(self) -> Procedure[None]:
        """Ask for the move, and make it."""
        battle, unit, (move, first) = self.battle, self.unit, self._way_in
        if best := move.march.legal_part(move.close_in(unit.models, first or self._first_stride(move))):
            prompt = f"Move {battle.name(unit)} towards {battle.name(self.target)}"
            steps = yield from ask_to_close(battle, move, best, unit.models, rule=self.rule, prompt=prompt)
            allowance = max(self.allowances.values())
            yield from make_move(battle, unit, steps, rule=self.rule, allowance=allowance, target=self.target)

    @cached_property
    def _way_in(self) -> tuple[Closing, Step | None]:
        direct = self._closing(())
        if (first := direct.first_contact()) or not self.may_brush:
            return direct, first
        battle, width = self.battle, 2 * max(map(self.battle.field.radius, self.unit.models))
        near = battle.field.units_near(self.target.models, width) - {self.target.id}
        bystanders = [model for each in battle.enemies_of(self.unit.player) if each.id in near for model in each.models]
        if bystanders and (first := (brushing := self._closing(bystanders)).first_contact()):
            return brushing, first
        return direct, None

    def _first_stride(self, move: Closing) -> Step | None:
        """As much of the shortest way into contact as its model can cover; None if it could not stop there."""
        further = {model: inches + _LOOK_AHEAD for model, inches in self.allowances.items()}
        if not (way := replace(move, march=replace(move.march, allowances=further)).first_contact()):
            return None
        stride = Step(way.model, split_path(way.path, self.allowances[way.model])[0])
        return next(iter(move.march.legal_part((stride,))), None)

    def _closing(self, bystanders: Sequence[int]) -> Closing:
        move = march(self.battle, self.unit, self.allowances, charging=[*self.target.models, *bystanders])
        return Closing(move, self.target.models, self.battle.contact)


def ask_to_close(
    battle: Battle3e, move: Closing, best: Steps, movers: Sequence[int], *, rule: str, prompt: str
) -> Procedure[Steps]:
    """Ask for a move of some models that brings as many into contact as the best, and the rest as near."""

    def faults(steps: Steps) -> list[Fault]:
        if found := path_faults(battle, move.march, steps, distance_rule=rule):
            return found
        gap, least = (move.march.after(each).distance(movers, move.targets) for each in (steps, best))
        if not within(gap, least + _LEEWAY):
            return [Fault(rule, "the nearest model must move as near the enemy as it can")]
        return holding_back(battle, move, movers, steps, best, rule)

    return ask_for_steps(battle.unit_of(movers[0]), move.march, best, faults, rule=rule, prompt=prompt, movers=movers)


def pile_in(battle: Battle3e, unit: Unit, combat: Sequence[Unit], models: Sequence[int]) -> Procedure[None]:
    """Those of some models that touch no enemy move their Initiative towards the enemies in their combat."""
    enemies = foes(battle, unit, combat)
    targets = [model for enemy in enemies for model in in_the_fray(battle, enemy)]
    if not (models and targets) or battle.is_vehicle(unit):
        return
    gaps = battle.field.distances(models, targets).min(axis=1).tolist()
    movers = [model for model, gap in zip(models, gaps, strict=True) if not within(gap, 0)]
    if not movers:
        return
    allowances = {model: float(battle.stat(model, Stat.I)) for model in unit.models}
    everyone = [model for enemy in enemies for model in enemy.models]
    aside = [model for model in everyone if model not in targets]
    move = Closing(march(battle, unit, allowances, charging=everyone, through=aside), targets, battle.contact)
    if best := move.march.legal_part(move.close_in(movers)):
        steps = yield from ask_to_close(battle, move, best, movers, rule=PILE_IN, prompt=f"Pile in {battle.name(unit)}")
        yield from make_move(battle, unit, steps, rule=PILE_IN, allowance=max(allowances[model] for model in movers))


def all_pile_in(battle: Battle3e, combat: Sequence[Unit]) -> Procedure[None]:
    """Every model of a combat that is not in a Challenge piles in, the active player's first."""
    for unit in active_player_first(battle, combat):
        yield from pile_in(battle, unit, combat, in_the_fray(battle, unit))


def reached(battle: Battle3e, unit: Unit, target: Unit) -> list[Unit]:
    """The enemies that a unit touches after moving at one of them; none unless it touches that one."""
    touched = touched_by(battle, unit) if unit.models else []
    return touched if target in touched else []


def return_duellists(battle: Battle3e, combat: Sequence[Unit]) -> Procedure[None]:
    """Each survivor of a Challenge is put back in coherency with its unit, and engaged if it can be."""
    models = [model for unit in active_player_first(battle, combat) for model in unit.models]
    returning = [model for model in models if DUELLING.on(battle.models[model])]
    for model in returning:
        battle.lift(battle.models[model], DUELLING, rule=RETURN)
    for model in returning:
        unit = battle.unit_of(model)
        targets = [each for enemy in foes(battle, unit, combat) for each in enemy.models]
        if not targets or (model in engaged_among(battle, unit.models, targets) and not _is_astray(battle, model)):
            continue
        terms = march(battle, unit, _ANYWHERE_NEAR, charging=targets, through=models)
        move = Closing(terms, targets, battle.contact)
        if best := terms.legal_part(move.close_in([model])):
            prompt = f"Put {battle.model_cards[model].name} back in the combat"
            steps = yield from ask_to_close(battle, move, best, [model], rule=RETURN, prompt=prompt)
            battle.move(unit, steps, rule=RETURN, allowance=_ANYWHERE_NEAR)


def _is_astray(battle: Battle3e, model: int) -> bool:
    unit = battle.unit_of(model)
    return len(unit.models) > 1 and [model] in battle.coherency(unit).groups(battle.field, unit.models)
