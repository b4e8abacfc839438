"""One unit's attack on another, with the weapons that serve it best."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple, Self

from wartable.engine.effects_battle import Facts
from wartable.engine.state import Unit
from wartable.odds.answer import Reason
from wartable.odds.exact import Butt, Outcome
from wartable.odds.loadouts import Loadout, Use, best_loadouts, estimate
from wartable.odds.question import Question
from wartable.odds.weapon_names import modes_named
from wartable.rulesets.wh40k8.attacks.armament import Choice, Guns, Way, blows_of, guns_at
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.fight.reach import out_of_reach
from wartable.rulesets.wh40k8.odds.caveats import approximations
from wartable.rulesets.wh40k8.odds.translation import in_ranks, in_the_kernel
from wartable.rulesets.wh40k8.profiles import CLOSE_COMBAT_WEAPON, Weapon, WeaponProfile
from wartable.rulesets.wh40k8.shooting.guns import greatest_range
from wartable.rulesets.wh40k8.shooting.terms import Firing
from wartable.rulesets.wh40k8.terms import Fact
from wartable.table.measure import closer_than, within

_BARE_HANDS = Weapon(CLOSE_COMBAT_WEAPON.name, (CLOSE_COMBAT_WEAPON,))


class Trial(NamedTuple):
    """An attack, worked out."""

    butt: Butt
    uses: list[Use]
    outcome: Outcome
    approximations: list[str]

    @classmethod
    def of(
        cls,
        battle: Battle40k,
        unit: Unit,
        target: Unit,
        butt: Butt,
        question: Question,
        allowed: Collection[WeaponProfile] | None,
    ) -> Self:
        """The weapons are resolved in whichever order does most."""
        options = _Options(battle, unit, target, butt, allowed)
        uses, outcome = best_loadouts(butt, options.blows() if question.in_combat else options.shots(question))
        inexact = [*approximations(battle, target, uses), *map(str, sorted(outcome.shortcuts))]
        return cls(butt, uses, outcome, list(dict.fromkeys(inexact)))


def weapons_allowed(battle: Battle40k, units: Sequence[Unit], question: Question) -> set[WeaponProfile] | None:
    """The weapons of some units that a question names; None if it names none."""
    weapons = [weapon for unit in units for model in battle.kinds(unit) for weapon in battle.profiles[model].weapons]
    named: dict[str, set[WeaponProfile]] = {}
    for weapon in [*weapons, _BARE_HANDS]:
        for mode in weapon.melee_modes if question.in_combat else weapon.ranged_modes:
            for name in (weapon.name, mode.name):
                named.setdefault(name, set()).add(mode)
    kind = "melee weapon" if question.in_combat else "ranged weapon"
    return {mode for typed in question.weapons for mode in modes_named(typed, named, kind)} or None


def idle_weapons(
    battle: Battle40k, unit: Unit, target: Unit, question: Question, allowed: Collection[WeaponProfile] | None
) -> Iterator[Reason]:
    """Why each weapon that cannot be used cannot."""
    if question.in_combat:
        if rule := out_of_reach(battle, unit, target):
            yield Reason(name=rule, why="only units that can FLY fight an airborne one")
        return
    for model in battle.kinds(unit):
        for mode in (mode for weapon in battle.profiles[model].weapons for mode in weapon.ranged_modes):
            if allowed is not None and mode not in allowed:
                continue
            if not within(question.range, reach := greatest_range(battle, model, mode)):
                yield Reason(name=mode.name, why=f'its range is {reach:g}"')
            elif closer_than(question.range, mode.min_range):
                yield Reason(name=mode.name, why=f'its least range is {mode.min_range:g}"')


class _Options:
    """The choices that a unit's models have, as loadouts."""

    def __init__(
        self, battle: Battle40k, unit: Unit, target: Unit, butt: Butt, allowed: Collection[WeaponProfile] | None
    ) -> None:
        self._battle, self._unit, self._target, self._butt, self._allowed = battle, unit, target, butt, allowed
        self._ranks = in_ranks(battle, unit.models)

    def blows(self) -> list[list[Loadout]]:
        if out_of_reach(self._battle, self._unit, self._target):
            return []
        facts: Facts = frozenset({Fact.MELEE})
        choices = (
            (rank, each) for rank in self._ranks for each in blows_of(self._battle, rank[0], facts, self._allowed)
        )
        return [self._loadouts(choice, rank) for rank, choice in choices]

    def shots(self, question: Question) -> list[list[Loadout]]:
        """One model, of the kind that gains most by it, may throw a grenade."""
        battle, target = self._battle, self._target
        is_covered = question.in_cover or all(
            battle.allows(each, Firing.COVER_ANYWHERE) for each in battle.kinds(target)
        )
        facts: Facts = frozenset({Fact.SHOOTING, *([Fact.IN_COVER] if is_covered else ())})
        armed = [(rank, guns_at(battle, rank[0], target, question.range, facts, self._allowed)) for rank in self._ranks]
        throwers = [(rank, guns) for rank, guns in armed if guns.grenades]
        if not throwers:
            return [self._hands(guns, rank) for rank, guns in armed]
        (thrower, *_), own = max(throwers, key=lambda each: self._gain_by_throwing(each[1], each[0][:1]))
        others = [self._hands(guns, rest) for rank, guns in armed if (rest := [it for it in rank if it != thrower])]
        return [*others, [*self._hands(own, [thrower]), *self._loadouts(own.grenades, [thrower])]]

    def _gain_by_throwing(self, guns: Guns, models: list[int]) -> float:
        otherwise = max(map(self._estimate, self._hands(guns, models)), default=0.0)
        return max(map(self._estimate, self._loadouts(guns.grenades, models))) - otherwise

    def _hands(self, guns: Guns, models: list[int]) -> list[Loadout]:
        """For each hand, every gun in the setting that seems best; and the same with any one gun in another."""
        found: list[Loadout] = []
        for hand in guns.hands:
            ranked = [sorted(self._loadouts(choice, models), key=self._estimate, reverse=True) for choice in hand]
            best = [settings[0] for settings in ranked]
            others = (
                [*best[:at], each, *best[at + 1 :]] for at, settings in enumerate(ranked) for each in settings[1:]
            )
            found += [tuple(use for setting in settings for use in setting) for settings in (best, *others)]
        return found

    def _loadouts(self, choice: Choice, models: list[int]) -> list[Loadout]:
        return [self._loadout(way, models) for way in choice]

    def _loadout(self, way: Way, models: list[int]) -> Loadout:
        return tuple(in_the_kernel(self._battle, use, self._target, models) for use in way)

    def _estimate(self, loadout: Loadout) -> float:
        return sum(estimate(self._butt, use) for use in loadout)
