"""What a unit's shots are worth, and the best sets of them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from wartable.engine.decisions import Forecast
from wartable.rulesets.wh40k8.attacks.forecasts import harm, risk, worth
from wartable.rulesets.wh40k8.shooting.guns import Gun
from wartable.rulesets.wh40k8.shooting.shots import Declaration, Hand, Shot, uses_of
from wartable.rulesets.wh40k8.shooting.targeting import FieldOfFire
from wartable.rulesets.wh40k8.terms import Fact

_KEPT_FOR_LATER = 0.5
"""The share of the most that a One use weapon could do to any enemy that it is worth while it is unfired."""
_WORTH_TURNING_FOR = 1.2
"""How much better a new target must be than one that is under fire already."""
_HINDRANCES = frozenset({Fact.OVERWATCH, Fact.IN_COVER})
_LITTLE = 1e-6


class Gunnery:
    """Weighs the shots of one unit. Harm counts for less and less as it nears all that its target has left."""

    def __init__(self, lines: FieldOfFire) -> None:
        self._lines, self._battle = lines, lines.armoury.battle
        self._alone: dict[object, Forecast] = {}
        self._worths: dict[int, float] = {}

    def alone(self, shot: Shot) -> Forecast:
        """What a shot does to a target that is big enough to take it all, and what it may cost the firer."""
        key = self._battle.kind(shot.gun.model), shot.setting, shot.target, shot.facts
        if key not in self._alone:
            battle, target, uses = self._battle, self._battle.units[shot.target], list(uses_of(self._lines, shot))
            inflicted = sum(harm(battle, use, target) for use in uses)
            suffered = sum(risk(battle, use, target) for use in uses if use.weapon.rules)
            self._alone[key] = Forecast(inflicted, suffered + self._kept_for_later(shot))
        return self._alone[key]

    def forecast(self, shots: Iterable[Shot], after: Iterable[Shot] = ()) -> Forecast:
        """What some shots add to others."""
        dealt, inflicted, suffered = self._dealt(after), 0.0, 0.0
        for shot in shots:
            more, cost = self.alone(shot)
            inflicted += self._added(shot.target, dealt[shot.target], more)
            suffered += cost
            dealt[shot.target] += more
        return Forecast(inflicted, suffered)

    def best(self, shots: Sequence[Shot], after: Sequence[Shot] = ()) -> list[Shot]:
        """The best of some shots that can be taken together, and as well as others.

        The heaviest guns choose first. Only a One use weapon or a Grenade is left unfired because it does not pay.
        """
        declared = Declaration()
        for shot in after:
            declared.add(shot)
        dealt = self._dealt(after)

        def gain(shot: Shot) -> float:
            more, cost = self.alone(shot)
            return self._added(shot.target, dealt[shot.target], more) - cost

        def appeal(shot: Shot) -> float:
            return gain(shot) * (_WORTH_TURNING_FOR if dealt[shot.target] else 1.0)

        for ways in self._guns_in_hand([shot for shot in shots if declared.admits(shot)]):
            shot = max(ways, key=appeal)
            if gain(shot) > 0 or not self._lines.armoury.is_one_use(shot.gun):
                declared.add(shot)
                dealt[shot.target] += self.alone(shot).inflicted
        return declared.shots[len(after) :]

    def safest(self, shots: Sequence[Shot]) -> list[Shot]:
        """The best of some shots that takes no risk that it need not take."""
        has_a_safe_way = {shot.gun for shot in shots if not self.alone(shot).suffered}
        return self.best([each for each in shots if each.gun not in has_a_safe_way or not self.alone(each).suffered])

    def _guns_in_hand(self, shots: Sequence[Shot]) -> list[list[Shot]]:
        """For each gun that it is best to use, its shots: a model's Pistols or the rest, and at most one Grenade."""
        hands: defaultdict[int, dict[Hand, dict[Gun, list[Shot]]]] = defaultdict(dict)
        promises: defaultdict[Gun, float] = defaultdict(float)
        for shot in shots:
            promises[shot.gun] = max(promises[shot.gun], self.alone(shot).gain)
            hands[shot.gun.model].setdefault(shot.hand, {}).setdefault(shot.gun, []).append(shot)
        in_hand: dict[int, list[list[Shot]]] = {}
        throws: list[tuple[float, int, list[Shot]]] = []

        def promise(guns: Iterable[list[Shot]]) -> float:
            return sum([promises[ways[0].gun] for ways in guns])

        for model, own in hands.items():
            grenades = own.pop(Hand.GRENADE, {})
            in_hand[model] = max((list(own[hand].values()) for hand in sorted(own)), key=promise, default=[])
            throws += [(promises[gun] - promise(in_hand[model]), model, ways) for gun, ways in grenades.items()]
        better_by, thrower, grenade = max(throws, key=lambda each: each[0], default=(0.0, 0, []))
        if better_by > _LITTLE:
            in_hand[thrower] = [grenade]
        return sorted((ways for guns in in_hand.values() for ways in guns), key=lambda ways: -promises[ways[0].gun])

    def _dealt(self, shots: Iterable[Shot]) -> defaultdict[int, float]:
        dealt: defaultdict[int, float] = defaultdict(float)
        for shot in shots:
            dealt[shot.target] += self.alone(shot).inflicted
        return dealt

    def _added(self, target: int, dealt: float, more: float) -> float:
        if target not in self._worths:
            self._worths[target] = max(_LITTLE, worth(self._battle, self._battle.units[target]))
        return _taken(dealt + more, self._worths[target]) - _taken(dealt, self._worths[target])

    def _kept_for_later(self, shot: Shot) -> float:
        battle = self._battle
        if not self._lines.armoury.is_one_use(shot.gun) or battle.state.round >= battle.mission.rounds:
            return 0.0
        uses = [use._replace(facts=use.facts - _HINDRANCES) for use in uses_of(self._lines, shot)]
        return _KEPT_FOR_LATER * max(sum(harm(battle, use, enemy) for use in uses) for enemy in self._lines.enemies)


def _taken(dealt: float, most: float) -> float:
    """Roughly the mean loss of a target that can lose only so much: 84% of it, when just that much is dealt."""
    return float(dealt / (1 + (dealt / most) ** 4) ** 0.25)
