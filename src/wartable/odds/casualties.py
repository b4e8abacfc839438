"""Every state that attacks can leave a unit in, and how each wound leads from one to another.

After the states come a few tallies. Chance flows into them as it flows between states, and never out, so whatever
works out the chances of the states also works out the mean of each tally.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from enum import IntEnum
from functools import cache, cached_property, reduce
from itertools import product
from typing import NamedTuple

import numpy as np

from wartable.effects.attack import Check, Wound
from wartable.odds.answer import Losses
from wartable.odds.target import Harm, Survivors, Target, harms
from wartable.odds.transitions import Transition, Weights


class Tally(IntEnum):
    """What is counted along the way, by its index from the end of an array of chances."""

    WOUNDS = -4
    UNSAVED = -3
    WASTED = -2
    EXTRA_HITS = -1


class _State(NamedTuple):
    left: tuple[int, ...]
    """The Wounds that each victim's models have between them. No more than one of those models is hurt."""
    scars: int = 0
    shields: int = 0


class Casualties:
    """The states of a target, the unharmed one first. It remembers each wound's effect, for any attack to use."""

    def __init__(self, target: Target, *, picked_out: bool = False) -> None:
        self.target, self._picked_out = target, picked_out
        self._states = list(self._every_state())
        self._index = {state: number for number, state in enumerate(self._states)}
        self.size = len(self._states) + len(Tally)
        self.nothing = Transition.nothing(self.size)
        self.survivors: list[Survivors] = [
            tuple(-(-left // victim.wounds) for left, victim in zip(state.left, target.victims, strict=True))
            for state in self._states
        ]
        self.wounds_lost = np.array([target.wounds - sum(state.left) for state in self._states])
        self._slain_of_each = np.array(self.survivors[0]) - np.array(self.survivors)
        self.slain = self._slain_of_each.sum(axis=1)
        self.by_unsaved = cache(self._by_unsaved)
        self.allocated = cache(self._allocated)
        self.commute = cache(self._commute)
        self._defences = cache(lambda wound: tuple(victim.defence(wound) for victim in target.victims))
        self._effects: dict[Hashable, tuple[Transition, ...]] = {}

    def start(self) -> Weights:
        """The chances before any attack."""
        return np.eye(1, self.size).ravel()

    def harm(self) -> Weights:
        """What the attacker wants most of and the defender least: Wounds lost, with models slain to break a tie."""
        return np.concatenate([self.wounds_lost + 1e-7 * self.slain, np.zeros(len(Tally))])

    def losses(self, chances: Weights) -> Losses:
        """What some chances of the states come to."""
        chances = chances.clip(0.0, 1.0)
        slain, lost = (tuple(np.bincount(each, chances).tolist()) for each in (self.slain, self.wounds_lost))
        of_each = (chances @ self._slain_of_each).tolist()
        models = ((each.name, each.models, mean) for each, mean in zip(self.target.victims, of_each, strict=True))
        name = self.target.wounds_name
        return Losses(slain=slain, wounds_lost=lost, destroyed=slain[-1], models=tuple(models), wounds_name=name)

    @cached_property
    def aspects(self) -> dict[Hashable, Weights]:
        """Each way in which the target can look to an attack, with a 1 for each state in which it does."""
        masks: dict[Hashable, Weights] = defaultdict(lambda: np.zeros(self.size))
        aspect = cache(self.target.aspect)
        for number, alive in enumerate(self.survivors):
            masks[aspect(alive if any(alive) else self.survivors[0])][number] = 1.0
        masks[aspect(self.survivors[0])][Tally.WOUNDS :] = 1.0
        return dict(masks)

    def whole_hit(self, to_wound: Check[Wound]) -> Transition | None:  # noqa: ARG002
        """A hit's effect, if it is not simply that of the wound that it leads to."""
        return None

    def shielded(self, collapses: float, otherwise: Transition) -> Transition:
        """A hit that strikes a shield while one stands, and collapses it with some probability."""
        rows: list[dict[int, float]] = [{} for _ in range(self.size)]
        bare = [{number: 1.0} for number in range(self.size)]
        for number, state in enumerate(self._states):
            if state.shields:
                weaker = self._index[state._replace(shields=state.shields - 1)]
                rows[number], bare[number] = {number: 1 - collapses, weaker: collapses}, {}
        return Transition.mixed([(1.0, Transition.of(rows)), (1.0, Transition.of(bare).then(otherwise))])

    def _every_state(self) -> Iterator[_State]:
        victims = self.target.victims
        full = tuple(victim.models * victim.wounds for victim in victims)
        lefts = product(*(range(most, -1, -1) for most in full)) if self._picked_out else _one_by_one(full)
        for left, shields in product(lefts, range(self.target.shields, -1, -1)):
            foremost = next((victim for victim, wounds in zip(victims, left, strict=True) if wounds), None)
            yield from (_State(left, scars, shields) for scars in range(foremost.scars if foremost else 1))

    def _by_unsaved(self, wound: Wound, brings_hits: bool) -> tuple[Transition, ...]:
        """A wound's effect, in parts by how many extra hits it brings. Wounds that do the same share the answer."""
        if wound.then:
            return (reduce(Transition.then, map(self.allocated, wound.in_turn())),)
        if wound.spills:
            return (self._spilling(wound),)
        picked = self._picked_out and self.target.picked_out_by in wound.traits
        ends = cache(lambda victim, left, scars: harms(wound, self._defences(wound)[victim], left, scars))
        each = (
            (it.unsaved, it.fatal, it.damage_chances(wound), it.aftermath, it.shrug) for it in self._defences(wound)
        )
        key = *each, wound.repeats, picked, brings_hits
        if key not in self._effects:
            parts = [[defaultdict[int, float](float) for _ in range(self.size)] for _ in range(wound.repeats + 1)]
            for number, state in enumerate(self._states):
                victim = self._picked(state, wound) if picked else self._next(state)
                left = self._foremost(state, victim)
                for harm, chance in ends(victim, left, state.scars).items():
                    after = self._index[_after(state, victim, left, harm)]
                    parts[harm.unsaved * brings_hits][number][after] += chance
                    _count(parts[0][number], self.size, harm, chance, brings_hits)
            for tally in Tally:
                parts[0][tally][self.size + tally] = 1.0
            self._effects[key] = tuple(map(Transition.of, parts if brings_hits else parts[:1]))
        return self._effects[key]

    def _spilling(self, wound: Wound) -> Transition:
        """The first model saves against the wound. Each point of its damage then goes to whichever model is next."""
        defences, tallies = self._defences(wound), [{self.size + tally: 1.0} for tally in Tally]
        victims = [self._next(state) for state in self._states]
        point: list[dict[int, float]] = []
        for number, (state, victim) in enumerate(zip(self._states, victims, strict=True)):
            left, shrug = self._foremost(state, victim), defences[victim].shrug
            felt = 1 - shrug.chance if shrug else 1.0
            after = self._index[_after(state, victim, left, Harm(left - 1))] if left else self.size + Tally.WASTED
            point.append({number: 1 - felt if left else 1.0, after: felt})
        damages = [dict(defence.damage_chances(wound)) for defence in defences]
        counts = [
            {self.size + Tally.WOUNDS: 1.0, self.size + Tally.UNSAVED: defences[each].unsaved} for each in victims
        ]
        saved = [{number: 1 - defences[each].unsaved} | counts[number] for number, each in enumerate(victims)]
        parts, points, one_more = [Transition.of(saved + tallies)], self.nothing, Transition.of(point + tallies)
        for damage in range(max(map(max, damages)) + 1):
            shares = [defences[each].unsaved * damages[each].get(damage, 0.0) for each in victims]
            parts.append(points.weighed(np.array(shares + [0.0] * len(Tally))))
            points = points.then(one_more)
        return Transition.mixed((1.0, part) for part in parts)

    def _allocated(self, wound: Wound) -> Transition:
        """A wound's effect, without any hits that it brings."""
        return self.by_unsaved(wound, False)[0]

    def _commute(self, one: Transition, other: Transition) -> bool:
        """Whether the order of two transitions makes no difference, as shown on values with no pattern to them."""
        values = np.sqrt(np.arange(self.size) * np.pi + 2) % 1
        values[Tally.WOUNDS :] = 0.0
        gaps = one.behind(other.behind(values)) - other.behind(one.behind(values))
        return one is other or bool(np.abs(gaps).max() < 1e-13)

    def _foremost(self, state: _State, victim: int) -> int:
        """The Wounds of the next of a victim's models to be hurt."""
        return state.left[victim] and (state.left[victim] - 1) % self.target.victims[victim].wounds + 1

    def _next(self, state: _State) -> int:
        """The victim that the defender gives a wound to. Wounds on a unit that is gone fall on its last model."""
        victims = self.target.victims
        standing = [number for number, left in enumerate(state.left) if left] or [len(victims) - 1]
        hurt = [each for each in standing if state.left[each] % victims[each].wounds and not victims[each].leader]
        return min(hurt, key=lambda each: self._foremost(state, each)) if hurt else standing[0]

    def _picked(self, state: _State, wound: Wound) -> int:
        """The victim that the attacker gives a wound to: where it does most, and of equals the best guarded."""

        def mean_loss(victim: int) -> float:
            left = self._foremost(state, victim)
            ends = harms(wound, self._defences(wound)[victim], left)
            return round(sum((left - harm.left) * chance for harm, chance in ends.items()), 12)

        standing = [number for number, left in enumerate(state.left) if left]
        return max(reversed(standing), key=mean_loss) if standing else self._next(state)


def _one_by_one(full: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """The Wounds left after each loss, if no victim is hurt before those ahead of it are gone."""
    for victim, most in enumerate(full):
        yield from ((*[0] * victim, left, *full[victim + 1 :]) for left in range(most, 0, -1))
    yield (0,) * len(full)


def _after(state: _State, victim: int, before: int, harm: Harm) -> _State:
    left = (*state.left[:victim], state.left[victim] - before + harm.left, *state.left[victim + 1 :])
    return _State(left, harm.scars, state.shields)


def _count(row: dict[int, float], size: int, harm: Harm, chance: float, brings_hits: bool) -> None:
    row[size + Tally.WOUNDS] += chance
    row[size + Tally.UNSAVED] += chance * harm.unsaved
    row[size + Tally.WASTED] += chance * harm.wasted
    if brings_hits:
        row[size + Tally.EXTRA_HITS] += chance * harm.unsaved
