"""Each kind of move is made in its own phase, once, and no further than the unit's profile or its dice allow."""

import math
from collections.abc import Iterator

import shapely

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.obstacles import Leeway
from wartable.engine.audit.shapes import SLACK, across, area, exceeds, length
from wartable.engine.audit.witness import Check
from wartable.rulesets.wh40k8.audit.witness import Witness40k
from wartable.rulesets.wh40k8.fight.terms import INTERVENTION_RANGE, PILE_IN_MOVE, MeleeQuantity
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.battlezones.fire_and_fury import SLOWED
from wartable.rulesets.wh40k8.movement.terms import Going, StepsOver
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.rulesets.wh40k8.terms import DiceTest, Phase
from wartable.table.measure import Path
from wartable.table.terrain import Kind

MOVEMENT, ADVANCE, FALL_BACK = "Movement", "Advance", "Fall Back"
CHARGE, INTERVENTION, PILE_IN, CONSOLIDATE = "Charge", "Heroic Intervention", "Pile In", "Consolidate"
CLOSING_IN = INTERVENTION, PILE_IN, CONSOLIDATE
_PHASE_OF = {
    **dict.fromkeys((MOVEMENT, ADVANCE, FALL_BACK), Phase.MOVEMENT),
    **dict.fromkeys((CHARGE, INTERVENTION), Phase.CHARGE),
    **dict.fromkeys((PILE_IN, CONSOLIDATE), Phase.FIGHT),
}
_LONGEST_FIXED_ADVANCE = 24
_BY_ROAD = {MOVEMENT: 2, FALL_BACK: 2, ADVANCE: 4}


def leeway(seen: Witness40k, move: events.Moved) -> Leeway:
    """What a move may pass over."""
    flies = seen.is_a(move.unit, Keyword.FLY) and move.rule not in (PILE_IN, CONSOLIDATE)
    units = range(len(seen.living))
    strides = move.rule == FALL_BACK and any(seen.effects_at(model, StepsOver.at) for model in seen.living[move.unit])
    passed = units if flies or strides or seen.unit_may(move.unit, Going.OVER_MODELS) else ()
    aircraft = [unit for unit in units if seen.is_a(unit, Keyword.AIRCRAFT)]
    return Leeway(passed or aircraft, impassable_terrain=_soars(seen, move))


def longest_move(seen: Witness40k, model: int) -> float:
    """The most that a model's Move might be."""
    printed = seen.band(model).characteristics[Stat.M]
    most = seen.at_most(model, Stat.M, printed.chances()[-1][0] if printed else 0)
    return math.ceil(most / 2) if math.isfinite(most) and seen.has(seen.unit_of(model), SLOWED.label) else most


def _soars(seen: Witness40k, move: events.Moved) -> bool:
    flies = seen.is_a(move.unit, Keyword.FLY) and _PHASE_OF.get(move.rule, Phase.MOVEMENT) is Phase.MOVEMENT
    return flies or seen.unit_may(move.unit, Going.OVER_TERRAIN)


class Moves(Check[Witness40k]):
    """A move that an ability gives is held only to the allowance that its event states."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._made: set[int] = set()
        """The units that have had their one move of this phase, or have arrived in it."""
        self._rolled: dict[tuple[int | None, str], int] = {}
        roads = [area(piece.outline) for piece in witness.setup.table.terrain if piece.kind is Kind.ROAD]
        self._roads = shapely.union_all(roads).buffer(SLACK)

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a move."""
        match event:
            case events.PhaseBegan():
                self._made, self._rolled = set(), {}
            case events.Rolled(total=int(total)):
                self._rolled[event.unit, event.purpose] = total
            case events.Moved() if event.rule in _PHASE_OF:
                yield from self._timing(event)
                yield from self._distance(event)
                yield from self._engagement(event)

    def _timing(self, move: events.Moved) -> Iterator[Fault]:
        seen, name = self.witness, self.witness.name(move.unit)
        is_own_turn = seen.owner(move.unit) == seen.player
        if move.rule in (PILE_IN, CONSOLIDATE) and seen.is_time_to_fight(move.unit):
            return
        if seen.phase != _PHASE_OF[move.rule] or is_own_turn == (move.rule == INTERVENTION):
            yield Fault(move.rule, f"{name} makes this move in player {seen.player}'s {seen.phase} phase")
        elif move.unit in self._made:
            yield Fault(move.rule, f"{name} moves twice in one phase")
        self._made.add(move.unit)

    def _distance(self, move: events.Moved) -> Iterator[Fault]:
        seen = self.witness
        for model, path in seen.paths(move):
            inches, most = across(path) if _soars(seen, move) else length(path), self._most(move, model)
            most += self._by_road(move, path)
            if exceeds(inches, most):
                yield Fault(move.rule, f'{seen.label(model)} moves {inches:.2f}", and may move {most:g}"')

    def _by_road(self, move: events.Moved, path: Path) -> int:
        """What Streets and Roads adds to a move."""
        if self._roads.is_empty or move.rule not in _BY_ROAD or self.witness.is_a(move.unit, Keyword.FLY):
            return 0
        return _BY_ROAD[move.rule] * self._roads.covers(shapely.LineString([at.point for at in (path[0], *path)]))

    def _most(self, move: events.Moved, model: int) -> float:
        seen = self.witness
        if move.rule == CHARGE:
            return self._rolled.get((move.unit, DiceTest.CHARGE), 0)
        if move.rule == INTERVENTION:
            return seen.at_most(model, MeleeQuantity.INTERVENTION, INTERVENTION_RANGE)
        if move.rule in CLOSING_IN:
            return PILE_IN_MOVE
        inches = longest_move(seen, model)
        if move.rule != ADVANCE:
            return inches
        return inches + self._rolled.get((move.unit, DiceTest.ADVANCE), _LONGEST_FIXED_ADVANCE)

    def _engagement(self, move: events.Moved) -> Iterator[Fault]:
        seen, name = self.witness, self.witness.name(move.unit)
        if move.rule in (MOVEMENT, ADVANCE):
            if any(not seen.is_a(enemy, Keyword.AIRCRAFT) for enemy in seen.surely_engaged_with(move.unit)):
                yield Fault(FALL_BACK, f'{name} starts within 1" of an enemy, and does not Fall Back')
        elif move.rule in CLOSING_IN:
            yield from self._closing_in(move)

    def _closing_in(self, move: events.Moved) -> Iterator[Fault]:
        seen, after, player = self.witness, self.witness.after(move), self.witness.owner(move.unit)
        enemies = [model for model in seen.positions if seen.are_enemies(player, seen.owner(seen.unit_of(model)))]
        for model, _ in seen.paths(move):
            if seen.distance([model], enemies, after) > seen.distance([model], enemies) + SLACK:
                yield Fault(move.rule, f"{seen.label(model)} ends further from the nearest enemy")
