"""What city ruins do for those who fight in them: cover, height and grenades."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wartable.engine.marks import Status
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.amendments import FireRule
from wartable.rulesets.wh40k8.missions.cities.terms import HUNKERED_DOWN
from wartable.rulesets.wh40k8.movement.ground import ground_of
from wartable.rulesets.wh40k8.movement.terms import EASY_CLIMBS
from wartable.rulesets.wh40k8.shooting.terms import target_has
from wartable.rulesets.wh40k8.terms import Phase
from wartable.table.battlefield import Battlefield
from wartable.table.marching import Steps
from wartable.table.measure import within

RULE = "City Ruins"
A_STOREY = 3
_BELOW, _IN_RUINS = "below the firer", "in ruins"
HEIGHT_ADVANTAGE = Status(f"Height Advantage = Ignores cover, against units marked ({_BELOW})", Lasts.BATTLE)
_THROWN_IN = f"with grenade weapons, against units marked ({_IN_RUINS})"
FIRE_IN_THE_HOLE = Status(
    f"Fire in the Hole = Re-roll wounds (failed), {_THROWN_IN}; Most shots, {_THROWN_IN}", Lasts.BATTLE
)


def ruins_under(field: Battlefield, models: tuple[int, ...]) -> tuple[frozenset[int], ...]:
    """For each of some models, the ruins that any of its base is on or in."""
    ruins = ground_of(field.table).ruins
    rows = field.in_terrain(models, ruins).tolist()
    return tuple(frozenset(ruin for ruin, is_in in zip(ruins, row, strict=True) if is_in) for row in rows)


def is_at_street_level(battle: Battle40k, models: Sequence[int]) -> bool:
    """Whether some models all stand on the table itself."""
    return not any(battle.field.position(model).z for model in models)


def has_height_advantage(battle: Battle40k, firer: int, target: Unit) -> bool:
    """Whether a model is upstairs in a ruin, with all of a unit 3" or more below it in the street or in ruins."""
    field = battle.field
    if not (height := field.position(firer).z) or not field.measured(ruins_under, (firer,))[0]:
        return False
    levels = (field.position(model).z for model in target.models)
    places = zip(levels, field.measured(ruins_under, tuple(target.models)), strict=True)
    return all(within(A_STOREY, height - level) and (ruins or not level) for level, ruins in places)


@dataclass(frozen=True)
class CityRuins(FireRule):
    """Ruins cover those behind them too, and INFANTRY that keep still have twice the good of any cover."""

    def shelters(self, battle: Battle40k, firer: int, target: Unit) -> bool:
        """Every model must be on a ruin, or behind one that the firer is not in."""
        return battle.field.measured(_is_on_or_behind_ruins, firer, tuple(target.models))

    def after_phase(self, battle: Battle40k, phase: str) -> None:
        """Mark the INFANTRY that have not moved in their Movement phase."""
        for unit in battle.units_of(battle.state.active) if phase == Phase.MOVEMENT else ():
            if battle.has(unit, Keyword.INFANTRY) and not any(map(battle.has_moved, unit.models)):
                battle.give(unit, HUNKERED_DOWN, rule=RULE)

    def on_move(self, battle: Battle40k, unit: Unit, steps: Steps) -> None:  # noqa: ARG002
        """Any move ends it."""
        battle.lift(unit, HUNKERED_DOWN, rule=RULE)

    def closing(self, battle: Battle40k) -> None:
        """So does getting into a transport, or being set up afresh."""
        for unit in filter(HUNKERED_DOWN.on, battle.units):
            if not battle.on_table(unit) or any(map(battle.has_moved, unit.models)):
                battle.lift(unit, HUNKERED_DOWN, rule=RULE)


def open_the_stairs(battle: Battle40k) -> None:
    """A step: only VEHICLES, MONSTERS and BIKERS that cannot FLY must keep to the ground floor."""
    battle.note(battle.state, EASY_CLIMBS)


def _is_on_or_behind_ruins(field: Battlefield, firer: int, models: tuple[int, ...]) -> bool:
    (own,), eye = field.measured(ruins_under, (firer,)), field.position(firer).point
    screens = [ruin for ruin in ground_of(field.table).ruins if ruin not in own]
    places = zip(models, field.measured(ruins_under, models), strict=True)
    return all(ruins or field.crosses(eye, field.position(model).point, screens) for model, ruins in places)


@dataclass(frozen=True)
class HeightAdvantage(FireRule):
    """A model that shoots down from a ruin leaves its target no cover."""

    def before_round(self, battle: Battle40k) -> None:
        """Put it in force."""
        battle.give(battle.state, HEIGHT_ADVANTAGE)

    def facts(self, battle: Battle40k, firer: int, target: Unit) -> Iterator[str]:
        """It is judged for each model that fires."""
        if has_height_advantage(battle, firer, target):
            yield target_has(_BELOW)


@dataclass(frozen=True)
class FireInTheHole(FireRule):
    """A Grenade that is thrown at a unit in ruins makes all its attacks, and re-rolls failed wound rolls."""

    def before_round(self, battle: Battle40k) -> None:
        """Put it in force."""
        battle.give(battle.state, FIRE_IN_THE_HOLE)

    def facts(self, battle: Battle40k, firer: int, target: Unit) -> Iterator[str]:  # noqa: ARG002
        """Every model of the target must be on or in a ruin."""
        if all(battle.field.measured(ruins_under, tuple(target.models))):
            yield target_has(_IN_RUINS)
