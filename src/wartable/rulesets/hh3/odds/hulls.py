"""A Vehicle and a Strategic Objective, as machines that take one hit after another."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple, TypeAlias

from wartable.dice.expression import halved
from wartable.effects.attack import Check, Defence, Wound
from wartable.odds.target import Turn
from wartable.rulesets.hh3.attacks.after_effects import VEHICLE_DAMAGE_TABLE
from wartable.rulesets.hh3.attacks.damage import gives_no_status, meets_void_shields
from wartable.rulesets.hh3.attacks.terms import AttackFact
from wartable.rulesets.hh3.missions.strategic_targets import StrategicObjective

STATUSES = frozenset(VEHICLE_DAMAGE_TABLE)
"""They are all as likely, so only how many a Vehicle has matters."""

Defences: TypeAlias = Callable[[Wound], Defence]


class Repair(NamedTuple):
    """The state that a Vehicle is in."""

    hull_points: int
    statuses: int = 0
    shields: int = 0


@dataclass(frozen=True)
class Hull:
    """Glancing Hits wait for the end of an attack, but cost the same if they are rolled for at once."""

    start: Repair
    defence: Defences
    shrugs_off_glances: bool = False

    def states(self) -> list[Repair]:
        """The present one first."""
        left, statuses, shields = self.start
        ranges = range(left, -1, -1), range(statuses, len(STATUSES) + 1), range(shields, -1, -1)
        return [Repair(*each) for each in product(*ranges)]

    def after(self, state: Repair, to_wound: Check[Wound]) -> Iterator[Turn[Repair]]:
        """The ways in which a hit can end."""
        for wound, chance in to_wound.chances().items():
            defence = self.defence(wound)
            if AttackFact.GLANCING in wound.traits:
                yield from self._glanced(state, wound, chance * defence.unsaved)
            elif state.shields and meets_void_shields(wound):
                yield Turn(state._replace(shields=max(0, state.shields - wound.collapses)), chance, wounds=1)
            else:
                yield Turn(state, chance * (1 - defence.unsaved), wounds=1)
                for damage, share in defence.damage_chances(wound):
                    wasted = max(0, damage - state.hull_points)
                    yield Turn(_less(state, damage), chance * defence.unsaved * share, 1, 1, wasted)

    def lost(self, state: Repair) -> int:
        """Hull Points."""
        return self.start.hull_points - state.hull_points

    def is_destroyed(self, state: Repair) -> bool:
        """At no Hull Points."""
        return not state.hull_points

    def milestones(self, state: Repair) -> Mapping[str, bool]:
        """What Glancing Hits leave on a survivor, and whether its shields last."""
        is_shaken = bool(state.hull_points) and state.statuses > self.start.statuses
        shaken = {} if self.shrugs_off_glances else {"it survives with a status from a Glancing Hit": is_shaken}
        return shaken | ({"all its void shields are down": not state.shields} if self.start.shields else {})

    def _glanced(self, state: Repair, wound: Wound, chance: float) -> Iterator[Turn[Repair]]:
        repeats = 1.0 if self.shrugs_off_glances else state.statuses / len(STATUSES)
        yield Turn(_less(state, 1), chance * repeats)
        if repeats < 1 and not gives_no_status(wound):
            yield Turn(state._replace(statuses=state.statuses + 1), chance * (1 - repeats))


@dataclass(frozen=True)
class Stronghold:
    """A Strategic Objective. Its state is the Hull Points that it has left."""

    objective: StrategicObjective

    def states(self) -> range:
        """From all of them to none."""
        return range(self.objective.hull_points, -1, -1)

    def after(self, state: int, to_wound: Check[Wound]) -> Iterator[Turn[int]]:
        """A Glancing Hit does half Damage."""
        for wound, chance in to_wound.chances().items():
            for full, share in (wound.damage_roll or wound.damage).chances():
                damage = halved(full) if AttackFact.GLANCING in wound.traits else full
                yield Turn(max(0, state - damage), chance * share, 1, 1, max(0, damage - state))

    def lost(self, state: int) -> int:
        """Hull Points."""
        return self.objective.hull_points - state

    def is_destroyed(self, state: int) -> bool:
        """At no Hull Points, unless it has no end of them."""
        return not (state or self.objective.is_endless)

    def milestones(self, state: int) -> Mapping[str, bool]:
        """The Victory Points that one which cannot be destroyed yields."""
        objective = self.objective
        prizes = range(objective.points, objective.earned(0) + 1, objective.points) if objective.is_endless else ()
        return {f"it yields {points} Victory Points or more": objective.earned(state) >= points for points in prizes}


def _less(state: Repair, damage: int) -> Repair:
    return state._replace(hull_points=max(0, state.hull_points - damage))
