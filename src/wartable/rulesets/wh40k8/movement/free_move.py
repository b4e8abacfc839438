"""A move that goes wherever its player likes: a normal move, an Advance or a Fall Back."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar

from wartable.engine.answers import Fault
from wartable.engine.decisions import Forecast, Intent, MoveModels, Option, Procedure, ask, choose
from wartable.engine.events import Noted
from wartable.engine.moving import label, shortfall
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.terms import Exit
from wartable.rulesets.wh40k8.movement import going, roads
from wartable.rulesets.wh40k8.movement.ground import ground_of
from wartable.rulesets.wh40k8.movement.leaving import WayOff, depart, way_off
from wartable.rulesets.wh40k8.movement.limits import JUST_OVER, Gait, enemy_models, make_move, march, move_faults
from wartable.rulesets.wh40k8.movement.terms import CREPT_IN
from wartable.rulesets.wh40k8.terms import ENGAGEMENT_RANGE, Phase
from wartable.table.marching import March, Step, Steps
from wartable.table.measure import Point, closer_than, within

MOVEMENT = "Movement"
ADVANCE = "Advance"


@dataclass(frozen=True)
class FreeMove:
    """The terms of one unit's move."""

    battle: Battle40k
    unit: Unit
    rule: str
    moves: Mapping[int, float]
    """Each model's Move."""
    advance: int = 0
    """What an Advance adds, unless an obstacle halves it."""
    clear_of_enemies: float = ENGAGEMENT_RANGE
    """How far from the enemy it must end."""
    bolts: bool = False
    """Whether its player has already chosen to take it off the table, if it can get there."""
    standing_order: ClassVar[str] = ""
    """The name under which it is asked for, if its suggestion is nearly always wanted."""
    gait: ClassVar[Gait] = Gait.NORMAL
    _judged: dict[Steps, list[Fault]] = field(default_factory=dict, init=False, compare=False)
    """A plan is judged as it is made, as it is chosen, and as it is played."""

    def make(self) -> Procedure[Steps]:
        """Ask for the move, and make it."""
        battle, unit = self.battle, self.unit
        if self.exit and self.way_off and (self.bolts or (yield from self._leaves(self.exit))):
            yield from self._run_the_risks(self.way_off.steps)
            if battle.on_table(unit):
                depart(battle, unit, self.exit)
            return self.way_off.steps
        decision = MoveModels(
            player=self.player,
            rule=self.standing_order or self.rule,
            prompt=self.prompt,
            unit=unit.id,
            routine=self.is_routine,
            models=tuple(unit.models),
            allowance=max(self.ways[0].allowances.values()),
            check=self.faults,
            default=self.default,
            plan=self.toward,
            ways=lambda: self.ways,
            turns_freely=False,
        )
        steps = tuple(step for step in (yield from ask(decision)).steps if len(set(step.path)) > 1)
        terms = self.terms_for(steps)
        if self.advance:
            going.tell_of_slowing(battle, unit, steps, charging=False)
        if any(not within(terms.length(*step), self._at_full_pace.allowances[step.model]) for step in steps):
            battle.tell(Noted("keeps to the road, and goes further", unit.id, rule=roads.RULE))
        make_move(battle, unit, terms, steps, rule=self.rule)
        if battle.state.phase == Phase.MOVEMENT:
            self._remember(terms, steps)
        yield from self._run_the_risks(steps)
        return steps

    @cached_property
    def exit(self) -> Exit | None:
        """The edge that the mission lets the unit move off, if a move of this kind could."""
        return mission_of(self.battle).way_out(self.battle, self.unit)

    @cached_property
    def way_off(self) -> WayOff | None:
        """How this move takes the unit off by that edge, if it can."""
        found = (way_off(way, self.exit.edge) for way in self.ways) if self.exit else ()
        return next(filter(None, found), None)

    @property
    def is_routine(self) -> bool:
        """Whether its suggestion is taken without asking, unless the player says otherwise."""
        return bool(self.standing_order)

    @property
    def player(self) -> int:
        """Who makes the move."""
        return self.unit.player

    @property
    def prompt(self) -> str:
        """What the player is asked."""
        return f"Move {self.battle.name(self.unit)}"

    def default(self) -> Steps:
        """A unit that is split closes ranks, if it can. Any other stays where it is."""
        return next((steps for way in self.ways if (steps := way.gather()) and not self.faults(steps)), ())

    def toward(self, goal: Point, level: float) -> Steps:
        """The legal move that ends nearest a point: round any obstacles, or more slowly over them."""
        plans = sorted(
            (way.toward(goal, level) for way in self.ways),
            key=lambda steps: shortfall(self.battle, self.unit.models, steps, goal),
        )
        return next((steps for steps in plans if not self.faults(steps)), None) or self.default()

    def faults(self, steps: Steps) -> list[Fault]:
        """Why a move is illegal."""
        if steps not in self._judged:
            terms = self.terms_for(steps)
            rule = "Obstacles" if self._slowed_by(steps) else self.rule
            faults = move_faults(self.battle, terms, steps, rule=rule)
            self._judged[steps] = faults or list(self.objections(steps))
        return self._judged[steps]

    def objections(self, steps: Steps) -> Iterator[Fault]:
        """What is wrong with a move whose paths are clear: a model, moved or not, that ends too near the enemy."""
        if steps and (enemies := enemy_models(self.battle, self.unit.player)):
            distances = self._at_full_pace.after(steps).distances(self.unit.models, enemies)
            if within(distances.min(), self.clear_of_enemies):
                ours, theirs = divmod(int(distances.argmin()), len(enemies))
                name, enemy = label(self.battle, self.unit.models[ours]), label(self.battle, enemies[theirs])
                yield Fault(self.rule, f'{name} would end within {self.clear_of_enemies:g}" of the enemy {enemy}')

    @cached_property
    def ways(self) -> list[March]:
        """The terms on which the unit can move, fastest first."""
        stand = [Step(model, (self.battle.field.position(model),)) for model in self.unit.models]
        if len(self._on_the_road(stand)) < len(stand):
            return self._ways_across_country
        by_road = self.terms(self.advance, ground_of(self.battle.table).ruins)
        return [self._sped(by_road, self.unit.models), *self._ways_across_country]

    @cached_property
    def _ways_across_country(self) -> list[March]:
        if not self.advance:
            return [self._at_full_pace]
        reach = max(self.moves.values()) + self.advance
        routes = going.routes(self.battle, self.unit, self.advance, charging=False, reach=reach)
        return [self.terms(inches, avoided) for inches, avoided in routes]

    def terms_for(self, steps: Steps) -> March:
        """The terms by which some steps are judged, given what they cross."""
        crossed = self._slowed_by(steps)
        terms = self.terms(going.slowed(self.advance, crossed)) if crossed else self._at_full_pace
        return self._sped(terms, sped) if (sped := self._on_the_road(steps)) else terms

    def _slowed_by(self, steps: Steps) -> list[going.Hindrance]:
        return going.met(self.battle, self.unit, steps, charging=False) if self.advance else []

    def _on_the_road(self, steps: Iterable[Step]) -> list[int]:
        """The models that spend their Movement phase on roads."""
        battle = self.battle
        if not ground_of(battle.table).roads or battle.state.phase != Phase.MOVEMENT:
            return []
        return [model for model, path in steps if self.moves[model] and roads.keeps_to_the_road(battle, model, path)]

    def _sped(self, terms: March, models: Iterable[int]) -> March:
        further = roads.FURTHER_IF_ADVANCING if self.advance else roads.FURTHER
        return replace(terms, allowances={**terms.allowances, **{it: terms.allowances[it] + further for it in models}})

    def terms(self, advance: int, avoiding: tuple[int, ...] = ()) -> March:
        """The limits on the move, with so much added to the Move of each model that has one."""
        allowances = {model: inches and inches + advance for model, inches in self.moves.items()}
        move = march(self.battle, self.unit, allowances, self.gait, avoiding=avoiding)
        if self.clear_of_enemies == ENGAGEMENT_RANGE:
            return move
        return move.with_freedom(keep_away=self.clear_of_enemies + JUST_OVER)

    def _leaves(self, by: Exit) -> Procedure[bool]:
        unit, prompt = self.unit, f"{self.battle.name(self.unit)} can move off the table"
        leave = Option(f"Leave by the {by.rule}", Intent.SUPPORT, unit.id, forecast=lambda: Forecast(by.worth))
        choices = [(leave, True), (Option("Stay on the table", Intent.PASS, unit.id), False)]
        return choose(choices, player=self.player, rule=by.rule, prompt=prompt, unit=unit.id)

    def _run_the_risks(self, steps: Steps) -> Procedure[None]:
        if self.advance:
            yield from going.trigger_mines(self.battle, self.unit, steps, charging=False)
            yield from mission_of(self.battle).after_advance(self.battle, self.unit, steps)

    def _remember(self, terms: March, steps: Steps) -> None:
        battle = self.battle
        for model, path in steps:
            if not battle.has_moved(model) and closer_than(terms.length(model, path), self.moves[model] / 2):
                battle.note(battle.models[model], CREPT_IN, battle.state.turn)
        battle.count_as_moved(model for model, _ in steps)

    @cached_property
    def _at_full_pace(self) -> March:
        return self.terms(self.advance)
