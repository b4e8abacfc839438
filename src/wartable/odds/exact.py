"""The exact outcome of some volleys against a unit."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, cached_property
from itertools import permutations
from math import prod
from typing import NamedTuple, TypeAlias

import numpy as np

from wartable.effects.attack import Attack
from wartable.errors import BadInputError
from wartable.odds.answer import Funnel, Losses
from wartable.odds.casualties import Casualties, Tally
from wartable.odds.expected import expected_hits, expected_wounds
from wartable.odds.stage import Shortcut, Stage, all_commute, wounds_of
from wartable.odds.target import Target
from wartable.odds.transitions import Weights
from wartable.odds.volley import Volley
from wartable.odds.workings import Workings

MOST_ORDERED = 5
"""Up to this many volleys are tried in every order."""
MOST_STATES_TO_PICK_FROM = 400
MOST_WOUNDS = 5_000
MOST_HITS = 10_000

_Order: TypeAlias = tuple[Stage, ...]
_Values: TypeAlias = Callable[[_Order], Weights]


class Outcome(NamedTuple):
    """What some volleys do to a unit."""

    losses: Losses
    funnel: tuple[Funnel, ...]
    """In the order in which the volleys are resolved."""
    shortcuts: set[Shortcut]


class Butt:
    """A target to try attacks on. What it works out for one attack, it keeps for the next."""

    def __init__(self, target: Target) -> None:
        if target.wounds > MOST_WOUNDS:
            raise BadInputError(f"The target has {target.wounds:,} Wounds. The odds take up to {MOST_WOUNDS:,}.")
        self.target = target
        self.unharmed = target.aspect(tuple(victim.models for victim in target.victims))
        """Its aspect before any attack."""
        self.estimate = cache(self._estimate)
        self._stages: dict[Hashable, Stage] = {}

    def outcome(self, volleys: Sequence[Volley], *, in_order: bool = False) -> Outcome:
        """What some volleys do: `in_order`, or else in the order that takes most Wounds."""
        casualties, shortcuts = self.casualties_under(volleys)
        stages = tuple(self.stage(volley, casualties, is_alone=len(volleys) == 1) for volley in volleys)
        shortcuts = shortcuts.union(*(stage.shortcuts for stage in stages))

        @cache
        def values(order: _Order) -> Weights:
            """The mean harm in the end, from each state, if these volleys are still to come."""
            return order[0].behind(values(order[1:]), np.ones(casualties.size)) if order else casualties.harm()

        effects = (effect for stage in stages for effect in stage.effects)
        is_plain = not self.target.machine and all(stage.is_constant for stage in stages)
        is_free = len(stages) <= 1 or (is_plain and all_commute(casualties, effects))
        if not (is_free or in_order):
            stages = _best_order(stages, values, casualties.start())
            shortcuts |= {Shortcut.WEAPON_ORDER} if len(stages) > MOST_ORDERED else set()
        chances, funnel = casualties.start(), []
        for number, stage in enumerate(stages, start=1):
            after = stage.ahead(chances, values(() if is_free else stages[number:]))
            funnel.append(_funnel(stage.volley, casualties, chances, after))
            chances = np.concatenate([after[: Tally.WOUNDS], np.zeros(len(Tally))])
        return Outcome(casualties.losses(chances[: Tally.WOUNDS]), tuple(funnel), shortcuts)

    def casualties_under(self, volleys: Sequence[Volley]) -> tuple[Casualties, set[Shortcut]]:
        """The states that some volleys can lead to. There are many more if the attacker allocates any wounds."""
        target, strikes = self.target, [strike for volley in volleys for strike in volley.strikes(self.unharmed)]
        if (most := sum(strike.most_hits for strike in strikes)) > MOST_HITS:
            raise BadInputError(f"The attack could score {most:,} hits. The odds take up to {MOST_HITS:,}.")
        if len(target.victims) == 1 or any(victim.scars > 1 for victim in target.victims):
            return self._one_by_one, set()
        if not any(target.picked_out_by in wound.traits for wound in wounds_of(strikes)):
            return self._one_by_one, set()
        if prod(victim.models * victim.wounds + 1 for victim in target.victims) > MOST_STATES_TO_PICK_FROM:
            return self._one_by_one, {Shortcut.NOT_PICKED_OUT}
        return self._in_any_order, set()

    def stage(self, volley: Volley, casualties: Casualties, *, is_alone: bool) -> Stage:
        """A volley, ready to be worked out. One that `is_alone` meets the target unharmed."""
        aspects = list(casualties.aspects)[: 1 if is_alone else None]
        key = volley.name, casualties, is_alone, *map(volley.strikes, aspects)
        if key not in self._stages:
            self._stages[key] = Stage(volley, casualties, is_alone=is_alone)
        return self._stages[key]

    def _estimate(self, attack: Attack) -> float:
        """The mean Wounds that one model's attack takes from a model of the unit, picked at random."""
        victims = self.target.victims
        return sum(victim.models * expected_wounds(attack, victim) for victim in victims) / self.target.models

    @cached_property
    def _one_by_one(self) -> Casualties:
        return Workings(self.target, self.target.machine) if self.target.machine else Casualties(self.target)

    @cached_property
    def _in_any_order(self) -> Casualties:
        return Casualties(self.target, picked_out=True)


def _best_order(stages: _Order, values: _Values, start: Weights) -> _Order:
    """Of too many to try in every order, each in turn is put where it does most among those before it."""

    def harm(order: _Order) -> float:
        return round(float(order[0].behind(values(order[1:]), start) @ start), 11)

    best = max(permutations(stages[:MOST_ORDERED]), key=harm)
    for stage in stages[MOST_ORDERED:]:
        best = max(((*best[:at], stage, *best[at:]) for at in range(len(best), -1, -1)), key=harm)
    return best


def _funnel(volley: Volley, casualties: Casualties, before: Weights, after: Weights) -> Funnel:
    attacks, hits = 0.0, float(after[Tally.EXTRA_HITS])
    for aspect, states in casualties.aspects.items():
        for strike in volley.strikes(aspect) if (share := float(before @ states)) else ():
            shots = sum(chance * each.shots.mean for chance, each in strike.attack.ways)
            scored = sum(expected_hits(strike.attack).values())
            beneath, astray = (sum(count * chance for count, chance in it) for it in (strike.hits, strike.strays[1]))
            attacks += share * strike.bearers * shots
            hits += share * strike.bearers * (beneath * scored + astray * (shots - scored))
    lost = float((after - before)[: Tally.WOUNDS] @ casualties.wounds_lost)
    wounds, unsaved, wasted = (float(after[tally]) for tally in (Tally.WOUNDS, Tally.UNSAVED, Tally.WASTED))
    return Funnel(
        name=volley.name, attacks=attacks, hits=hits, wounds=wounds, unsaved=unsaved, wounds_lost=lost, wasted=wasted
    )
