"""Reposition and Evade, the Reactions in which a unit moves by its Initiative."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from wartable.engine.decisions import Forecast, Intent, Option, Procedure
from wartable.engine.state import Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.movement.free_move import FreeMove
from wartable.rulesets.hh3.movement.speed import speed
from wartable.rulesets.hh3.movement.terms import Going, Pace
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.reactions.allotment import Reaction, advanced_reactions, follow_through, offer_reaction
from wartable.rulesets.hh3.sight import can_see
from wartable.rulesets.hh3.terms import Timing
from wartable.rulesets.hh3.transports.embarking import boardings
from wartable.table.marching import Steps
from wartable.table.measure import bearing, offset

REPOSITION = "Reposition"
EVADE = "Evade"
REACH = 12.0


@dataclass(frozen=True, kw_only=True)
class _Sidestep(FreeMove):
    """A Reaction's move, which no terrain slows."""

    against: Unit

    def default(self) -> Steps:
        """Straight away from the enemy."""
        ours, theirs = (self.battle.field.middle_of(each.models) for each in (self.unit, self.against))
        return self.toward(offset(ours, bearing(theirs, ours), self.furthest), 0.0)

    def step_aside(self) -> Procedure[None]:
        """Make the move."""
        yield from self.make()


class _Evasion(_Sidestep):
    """The same, where there is seldom anything better to do than to get away."""

    routine = True


def react_to_move(battle: Battle3e, mover: Unit) -> Procedure[None]:
    """Offer a Reaction to the enemy units near enough to see where a unit has stopped."""

    def reactions(unit: Unit) -> list[Reaction]:
        is_provoked = reaction_allowances(battle, unit) and can_see(battle, unit, mover, REACH)
        moves = reaction_moves(battle, unit, mover, REPOSITION) if is_provoked else []
        return moves + advanced_reactions(battle, unit, mover, Timing.ENEMY_MOVED)

    if battle.on_table(mover):
        reaction = yield from offer_reaction(battle, mover, battle.enemies_of(mover.player), reactions)
        yield from follow_through(reaction)


def evasions(
    battle: Battle3e, target: Unit, charger: Unit, spared: Callable[[float], Forecast] | None = None
) -> list[Reaction]:
    """The ways in which a unit could Evade. `spared` says what it is worth to get so many inches further off."""
    if not all(battle.allows(model, Going.EVADE) for model in battle.kinds(target)):
        return []
    return [
        each._replace(option=replace(each.option, forecast=spared and partial(spared, each.option.inches)))
        for each in reaction_moves(battle, target, charger, EVADE)
    ]


def reaction_moves(battle: Battle3e, unit: Unit, against: Unit, name: str) -> list[Reaction]:
    """A move by Initiative in any direction, and one into each Transport that it would reach."""
    if not (allowances := reaction_allowances(battle, unit)):
        return []
    overhead = against.models if battle.is_titan(against) and name == REPOSITION else ()
    move = (_Evasion if name == EVADE else _Sidestep)(battle, unit, name, allowances, through=overhead, against=against)
    label = f"{name} with {battle.name(unit)}"
    option = Option(label, Intent.RETREAT, unit.id, against.id, inches=min(allowances.values()))
    return [
        Reaction(name, option, move.step_aside),
        *(
            Reaction(name, replace(option, label=f"{label}, into {battle.name(it.carrier)}"), it.go_aboard)
            for it in boardings(battle, unit, allowances, slowed_by_terrain=False)
        ),
    ]


def reaction_allowances(battle: Battle3e, unit: Unit) -> dict[int, float]:
    """Each model's unmodified Initiative, with any change to such moves; empty if one has none, or cannot move."""
    if not speed(battle, unit) or not all(battle.printed(model, Stat.I) for model in battle.kinds(unit)):
        return {}
    return {each: float(battle.value(each, Pace.REACTION_MOVE, battle.printed(each, Stat.I))) for each in unit.models}
