"""Declaring a unit's attacks, with their targets and weapons, and then resolving them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from wartable.dice import Dice
from wartable.effects.attack import ONE
from wartable.effects.vocabulary import Roll
from wartable.engine.decisions import Allocate, Option, Procedure, ask, choose
from wartable.engine.events import Declared
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.attacks.forecasts import harm, worth
from wartable.rulesets.wh40k8.attacks.numbers import extra_blows, rolled_blows
from wartable.rulesets.wh40k8.attacks.sequence import Use, resolve
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.fight import reach
from wartable.rulesets.wh40k8.fight.terms import MeleeQuantity
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.profiles import CLOSE_COMBAT_WEAPON, Stat, WeaponProfile
from wartable.rulesets.wh40k8.terms import Fact

TARGETS = "Choose Melee Targets"
WEAPONS = "Choose Melee Weapon"
SEQUENCE = "Order of Melee Targets"
_MELEE = frozenset({Fact.MELEE})
_NO_LIMIT = 1000
_OVERKILL = 0.01
"""What harm is worth beyond all that its target has left. It serves only to break ties."""


def strike(battle: Battle40k, unit: Unit) -> Procedure[None]:
    """All of a unit's attacks are declared. Those at one target are resolved before those at the next."""
    declaration = _Declaration(battle, unit)
    for targets, models in _alike(battle, unit):
        yield from declaration.declare_for(models, targets)
    targets = [battle.units[target] for target in sorted(declaration.blows)]
    inches = max(0.0, battle.distance(unit, targets[0])) if targets else 0.0
    battle.tell(Declared("fight", unit.id, tuple(target.id for target in targets), inches, rule=TARGETS))
    while battle.on_table(unit) and (targets := [target for target in targets if battle.on_table(target)]):
        choices = [(Option(battle.name(each), unit=unit.id, target=each.id), each) for each in targets]
        prompt = "Choose the target whose attacks are resolved next"
        target = yield from choose(
            choices, player=unit.player, rule=SEQUENCE, prompt=prompt, unit=unit.id, routine=True
        )
        targets.remove(target)
        blows = declaration.blows[target.id].items()
        uses = [Use(model, weapon, Dice(plus=n), _MELEE) for (model, weapon), n in blows if model in unit.models]
        yield from mission_of(battle).before_attacks(battle, unit, target)
        yield from resolve(battle, unit, target, uses)


def _alike(battle: Battle40k, unit: Unit) -> Iterator[tuple[list[Unit], list[int]]]:
    """The models that can strike, in groups of one kind with the same targets. Those with least choice come first."""
    in_reach = {enemy.id: reach.strikers(battle, unit, enemy) for enemy in reach.targets(battle, unit)}
    groups: defaultdict[tuple[tuple[int, ...], object], list[int]] = defaultdict(list)
    for model in unit.models:
        targets = tuple(enemy for enemy, models in in_reach.items() if model in models)
        if targets and battle.characteristic(model, Stat.WS, _MELEE) is not None:
            groups[targets, battle.kind(model)].append(model)
    for (targets, _), models in sorted(groups.items(), key=lambda group: len(group[0][0])):
        yield [battle.units[target] for target in targets], models


class _Arms(NamedTuple):
    """A model's attacks, and what it may make them with."""

    attacks: Dice
    unlimited: list[WeaponProfile]
    limited: Counter[WeaponProfile]
    """The most of those attacks that each of these may make."""
    extras: Counter[tuple[WeaponProfile, ...]]
    """The further attacks that weapons make, in any of some modes."""


def _arms(battle: Battle40k, model: int) -> _Arms:
    attacks = battle.characteristic(model, Stat.A, _MELEE) or Dice()
    innate = extra_blows(battle, model, CLOSE_COMBAT_WEAPON, _MELEE)
    arms = _Arms(replace(attacks, plus=attacks.plus + innate), [], Counter(), Counter())
    for weapon in battle.profiles[model].weapons:
        extras = {mode: extra_blows(battle, model, mode, _MELEE) - innate for mode in weapon.melee_modes}
        if granting := tuple(mode for mode, extra in extras.items() if extra > 0):
            arms.extras[granting] += max(extras.values())
        for mode, extra in extras.items():
            most = battle.value(model, MeleeQuantity.MOST_ATTACKS, _NO_LIMIT, _MELEE, mode)
            if most != _NO_LIMIT:
                arms.limited[mode] += max(0, most - extra)
            elif mode not in arms.unlimited:
                arms.unlimited.append(mode)
    arms.unlimited.append(CLOSE_COMBAT_WEAPON)
    return arms


class _Declaration:
    """One unit's attacks, as they are declared."""

    def __init__(self, battle: Battle40k, unit: Unit) -> None:
        self._battle, self._unit = battle, unit
        self.blows: defaultdict[int, Counter[tuple[int, WeaponProfile]]] = defaultdict(Counter)
        """For each target, how many attacks each model makes with each weapon."""
        self._expected: defaultdict[int, float] = defaultdict(float)

    def declare_for(self, models: list[int], targets: list[Unit]) -> Procedure[None]:
        """Models that are alike declare their extra attacks, those with weapons that have a limit, and the rest."""
        arms = _arms(self._battle, models[0])
        left = Counter[int]()
        for model in models:
            rolled = yield from rolls.roll(self._battle, self._unit, arms.attacks, Roll.SHOTS, rule="Attacks")
            left[model] = max(0, rolled)
        for modes, extra in arms.extras.items():
            yield from self._share(models * extra, targets, modes, "extra attacks")
        for dice, modes in rolled_blows(self._battle, models[0], _MELEE):
            bearers = []
            for model in models:
                rolled = yield from rolls.roll(self._battle, self._unit, dice, Roll.SHOTS, rule="Extra attacks")
                bearers += [model] * rolled
            yield from self._share(bearers, targets, modes, "extra attacks")
        for mode, most in arms.limited.items():
            bearers = [model for model in models for _ in range(min(most, left[model]))]
            left.subtract(bearers)
            yield from self._share(bearers, targets, [*arms.unlimited, mode], f"attacks that {mode.name} may make")
        yield from self._share(list(left.elements()), targets, arms.unlimited, "attacks")

    def _share(
        self, bearers: list[int], targets: list[Unit], weapons: Sequence[WeaponProfile], what: str
    ) -> Procedure[None]:
        """Share out one attack for each entry of `bearers`."""
        if not bearers:
            return
        battle, unit, model = self._battle, self._unit, bearers[0]
        ways = [(target, weapon) for target in targets for weapon in weapons]
        harms = [harm(battle, Use(model, weapon, ONE, _MELEE), target) for target, weapon in ways]
        shares: Sequence[int] = (len(bearers),)
        if len(ways) > 1:
            gains = [self._gain(target, each * len(bearers)) for (target, _), each in zip(ways, harms, strict=True)]
            decision = Allocate(
                player=unit.player,
                rule=TARGETS if len(targets) > 1 else WEAPONS,
                prompt=f"{battle.model_cards[model].name}: share out the {what}",
                unit=unit.id,
                routine=True,
                options=[Option(f"{w.name} at {battle.name(t)}", unit=unit.id, target=t.id) for t, w in ways],
                total=len(bearers),
                default=gains.index(max(gains)),
            )
            shares = (yield from ask(decision)).shares
        queue = iter(bearers)
        for (target, weapon), each, share in zip(ways, harms, shares, strict=True):
            self._expected[target.id] += each * share
            for bearer in islice(queue, share):
                self.blows[target.id][bearer, weapon] += 1

    def _gain(self, target: Unit, harm: float) -> float:
        """What some more harm to a target is worth, after the attacks already declared."""
        return min(harm, max(0.0, worth(self._battle, target) - self._expected[target.id])) + _OVERKILL * harm
