"""What a unit's shots are expected to be worth together, and the best of the ways in which it could fire."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations
from typing import TypeAlias

from wartable.engine.decisions import Shares
from wartable.engine.missions.stakes import POINTS_A_VP
from wartable.engine.state import Unit
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.attack_data import attack_of
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.forecasts import shooting_harm, stray_harm
from wartable.rulesets.hh3.shooting.guns import Gun, uses_left
from wartable.rulesets.hh3.shooting.off_table import DistantTarget
from wartable.rulesets.hh3.shooting.shots import Quarry, Shot, may_fire_together, together
from wartable.rulesets.hh3.shooting.terms import FiringAct, FiringQuantity

_KEPT_IN_HAND = 4.0
"""The points' worth of harm for which a weapon with few shots is worth firing."""
_MISFIRES_THAT_TELL = 0.5
_PASSES = 2
_A_GAIN = 1e-6

Loadout: TypeAlias = list[list[Shot]]
"""One way for some models that are alike to fire: the shots of each."""


class Gunner:
    """Weighs one unit's shots. Nothing may move or be hurt while it is in use."""

    def __init__(self, battle: Battle3e, unit: Unit) -> None:
        self.battle, self.unit = battle, unit
        self._harms: dict[tuple[Shot, ...], float] = {}
        self._cost = cache(self._cost_of)

    def fires_everything(self, model: int) -> bool:
        """Whether a model fires any number of its weapons."""
        return bool(self.battle.allows(model, FiringAct.FIRE_EVERYTHING))

    def harm(self, shots: Sequence[Shot]) -> float:
        """The points' worth that some shots are expected to destroy, if all are made."""
        return sum(map(self._harm_to_one, by_quarry(together(self.battle, shots)).values()))

    def shares(self, shots: Sequence[Shot]) -> Shares:
        """The same for each target."""
        harms = {quarry: self._harm_to_one(own) for quarry, own in by_quarry(together(self.battle, shots)).items()}
        afar = sum(harm for quarry, harm in harms.items() if isinstance(quarry, DistantTarget))
        return Shares(tuple((it.target, harm) for it, harm in harms.items() if isinstance(it, Aim)), afar / POINTS_A_VP)

    def gain(self, shots: Sequence[Shot]) -> float:
        """The same, less what it costs to make them."""
        return self.harm(shots) - sum(map(self._cost, shots))

    def best(self, offered: Sequence[Shot]) -> list[Shot]:
        """The best of some shots at one target that may be made together."""
        free = [shot for shot in offered if self.fires_everything(shot.model)]
        chosen = [shot for ways in self.loadouts(offered) for shots in ways[0] for shot in shots]
        return chosen + self.improved(self._first_modes(free), free)

    def improved(self, plan: Sequence[Shot], offered: Sequence[Shot]) -> list[Shot]:
        """A plan with one weapon after another turned to the best of the shots that it has, or left unfired."""
        chosen, ways = {shot.gun: [shot] for shot in plan}, by_gun(offered)
        in_doubt = [gun for gun, shots in ways.items() if len(shots) > 1 or gun not in chosen or self._cost(shots[0])]

        def gain_with(gun: Gun, shots: list[Shot]) -> float:
            return self.gain([shot for each in ways for shot in (shots if each == gun else chosen.get(each, ()))])

        for _ in range(_PASSES):
            before = dict(chosen)
            for gun in sorted(in_doubt, key=lambda gun: -max(shot.mode.damage for shot in ways[gun])):
                most = gain_with(gun, chosen.get(gun, []))
                for shots in ([], *([shot] for shot in ways[gun])):
                    if (gain := gain_with(gun, shots)) > most + _A_GAIN:
                        chosen[gun], most = shots, gain
            if chosen == before:
                break
        return [shot for gun in ways for shot in chosen.get(gun, ())]

    def loadouts(self, offered: Sequence[Shot]) -> list[list[Loadout]]:
        """For each set of models that must choose among the same weapons, the ways in which they can, best first."""
        by_model: dict[int, list[Shot]] = defaultdict(list)
        for shot in offered:
            by_model[shot.model].append(shot)
        alike: dict[object, list[list[Shot]]] = defaultdict(list)
        for model, shots in by_model.items():
            alike[self.battle.kind(model), *((shot.gun.slot, shot.mode) for shot in shots)].append(shots)
        return [self._ways(models) for models in alike.values() if not self.fires_everything(models[0][0].model)]

    def _ways(self, models: Loadout) -> list[Loadout]:
        battle, first = self.battle, models[0]
        most = battle.value(first[0].model, FiringQuantity.WEAPONS, 1)

        picks = {
            tuple(first[index].mode for index in pick): pick
            for size in range(max(most, 2), 0, -1)
            for pick in combinations(range(len(first)), size)
            if may_fire_together(battle, [first[index] for index in pick])
        }
        ways = [[[shots[index] for index in pick] for shots in models] for pick in picks.values()]
        if len(ways) == 1 and not any(map(self._cost, first)):
            return [*ways, [[] for _ in models]]
        ways.append([[] for _ in models])
        return sorted(ways, key=lambda way: -self.gain([shot for shots in way for shot in shots]))

    def _first_modes(self, offered: Sequence[Shot]) -> list[Shot]:
        battle = self.battle
        frugal = [shot for shot in offered if not battle.allows(shot.model, FiringAct.DRAIN_POWER, weapon=shot.mode)]
        return [shots[0] for shots in by_gun(frugal).values()]

    def _harm_to_one(self, shots: list[Shot]) -> float:
        if (harm := self._harms.get(key := tuple(shots))) is None:
            quarry, uses = shots[0].quarry, [shot.use for shot in shots]
            if isinstance(quarry, DistantTarget):
                harm = POINTS_A_VP * quarry.points(uses)
            else:
                harm = shooting_harm(self.battle, self.unit, quarry, uses)
            self._harms[key] = harm
        return harm

    def _cost_of(self, shot: Shot) -> float:
        """A shot that cannot be made again, or that may hurt its firer or its friends."""
        battle = self.battle
        cost = 0.0 if uses_left(battle, shot.model, shot.gun.slot, shot.mode) is None else _KEPT_IN_HAND
        if isinstance(shot.quarry, Aim) and shot.mode.special_rules:
            attack = attack_of(battle, shot.model, shot.mode, shot.quarry, shot.facts)
            misfires = attack.shots.mean * attack.backfire.on / 6 if attack.backfire else 0.0
            cost += _MISFIRES_THAT_TELL * misfires * battle.datasheets[self.unit.id].points_a_wound
            cost += stray_harm(battle, self.unit, shot.quarry, shot.use)
        return cost


def by_gun(shots: Iterable[Shot]) -> dict[Gun, list[Shot]]:
    """Some shots, sorted by their weapons."""
    found: dict[Gun, list[Shot]] = defaultdict(list)
    for shot in shots:
        found[shot.gun].append(shot)
    return found


def by_quarry(shots: Iterable[Shot]) -> dict[Quarry, list[Shot]]:
    """Some shots, sorted by their targets."""
    found: dict[Quarry, list[Shot]] = defaultdict(list)
    for shot in shots:
        found[shot.quarry].append(shot)
    return found
