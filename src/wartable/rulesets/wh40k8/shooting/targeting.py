"""Which enemies each model of a unit may target."""

from functools import cached_property

import numpy as np

from wartable.engine.answers import Fault
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.amendments import FireRule
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.profiles import WeaponProfile, WeaponType
from wartable.rulesets.wh40k8.shooting.guns import Armoury
from wartable.rulesets.wh40k8.shooting.terms import CHOOSE_TARGETS, Firing
from wartable.table.measure import closer_than, within
from wartable.table.sight import can_see

TOO_BIG_TO_HIDE = 10
"""The Wounds from which a CHARACTER can be targeted like any other unit."""


def is_visible(battle: Battle40k, model: int, unit: Unit) -> bool:
    """Whether a model can see any part of a unit. It sees all round, and through its own unit."""
    return battle.field.measured(can_see, (model,), tuple(unit.models))


def is_sheltered_character(battle: Battle40k, unit: Unit) -> bool:
    """Whether a unit is made up of CHARACTERS that are small enough to go unnoticed."""
    profiles = (battle.profiles[model] for model in battle.kinds(unit))
    return all(Keyword.CHARACTER in each.keywords and each.wounds < TOO_BIG_TO_HIDE for each in profiles)


class FieldOfFire:
    """The ranges and lines of sight from one unit to its enemies. It holds for as long as no model moves."""

    def __init__(self, armoury: Armoury) -> None:
        self.armoury, self._battle = armoury, armoury.battle
        self.enemies = self._battle.enemies_of(armoury.unit.player)
        self.rules = mission_of(self._battle).parts(FireRule)
        self._friends_beside: dict[int, list[Unit]] = {}

    def inches(self, model: int, target: Unit) -> float:
        """From a model to the closest model of an enemy unit."""
        return self._inches[self.armoury.origin(model)][target.id]

    def is_closest(self, model: int, target: Unit) -> bool:
        """Whether no enemy unit is closer to a model than this one."""
        return not self._closer(model, target)

    def is_closest_visible(self, model: int, target: Unit) -> bool:
        """Whether no enemy unit that a model can see is closer to it than this one."""
        return not any(is_visible(self._battle, self.armoury.origin(model), it) for it in self._closer(model, target))

    def objection(self, model: int, mode: WeaponProfile, target: Unit) -> Fault | None:
        """Why a model may not fire a weapon at an enemy; None if it may."""
        for rule in self.rules:
            if fault := rule.objection(self._battle, self.armoury.origin(model), mode, target):
                return fault
        return (
            self._out_of_reach(model, mode, target)
            or self._too_near_friends(model, mode, target)
            or self._behind_others(model, mode, target)
        )

    @cached_property
    def _inches(self) -> dict[int, dict[int, float]]:
        origins = list(dict.fromkeys(map(self.armoury.origin, self.armoury.unit.models)))
        distances = self._battle.field.distances(origins, [model for each in self.enemies for model in each.models])
        firsts = np.cumsum([0, *(len(each.models) for each in self.enemies[:-1])])
        ids, rows = [each.id for each in self.enemies], np.minimum.reduceat(distances, firsts, axis=1).tolist()
        return {origin: dict(zip(ids, row, strict=True)) for origin, row in zip(origins, rows, strict=True)}

    def _closer(self, model: int, target: Unit) -> list[Unit]:
        inches = self._inches[self.armoury.origin(model)]
        return [each for each in self.enemies if closer_than(inches[each.id], inches[target.id])]

    def _out_of_reach(self, model: int, mode: WeaponProfile, target: Unit) -> Fault | None:
        """One and the same model of the target must be in range and visible."""
        field, origin, models = self._battle.field, self.armoury.origin(model), tuple(target.models)
        inches, reach = self.inches(model, target), self.armoury.reach(model, mode)
        if not within(inches, reach):
            return Fault(CHOOSE_TARGETS, f'the target is {inches:.1f}" away, and the {mode.name} reaches {reach:g}"')
        if closer_than(inches, mode.min_range):
            apart = zip(models, field.distances([origin], models)[0].tolist(), strict=True)
            models = tuple(each for each, far in apart if not closer_than(far, mode.min_range) and within(far, reach))
            if not models or self.armoury.forbids(model, Firing.AT_THE_FAR_SIDE, mode):
                return Fault(CHOOSE_TARGETS, f'the {mode.name} cannot fire at less than {mode.min_range:g}"')
        if field.measured(can_see, (origin,), models, reach) or self.armoury.allows(model, Firing.UNSEEN, mode):
            return None
        return Fault(CHOOSE_TARGETS, "no model of the target that is in range is visible")

    def _too_near_friends(self, model: int, mode: WeaponProfile, target: Unit) -> Fault | None:
        armoury = self.armoury
        if target.id not in self._friends_beside:
            beside = self._battle.engaged_with(target)
            own = (each for each in beside if not self._battle.are_enemies(each.player, armoury.unit.player))
            self._friends_beside[target.id] = list(own)
        if armoury.is_engaged and mode.type is WeaponType.PISTOL:
            if self.is_closest(model, target):
                return None
            if not armoury.allows(armoury.origin(model), Firing.WHILE_ENGAGED, mode):
                return Fault("Pistol", 'with an enemy within 1", a Pistol must target the closest enemy unit')
        friends = [each for each in self._friends_beside[target.id] if each is not armoury.platform]
        if friends and not armoury.allows(model, Firing.INTO_COMBAT, mode):
            return Fault(CHOOSE_TARGETS, f'the target is within 1" of {self._battle.name(friends[0])}')
        return None

    def _behind_others(self, model: int, mode: WeaponProfile, target: Unit) -> Fault | None:
        """The rules that let only the closest enemy be targeted. Overwatch is at the charger, whatever they say."""
        battle, armoury, origin = self._battle, self.armoury, self.armoury.origin(model)
        if armoury.overwatch:
            return None
        if rule := battle.forbids(target, Firing.BE_PICKED_OUT):
            return self._visible_and_closer(model, target, rule, "it can be attacked only as the closest target")
        if rule := armoury.forbids(model, Firing.AT_WILL, mode):
            return self._visible_and_closer(model, target, rule, "it must target the closest visible enemy")
        if not is_sheltered_character(battle, target) or armoury.allows(model, Firing.AT_CHARACTERS, mode):
            return None
        rule = "Targeting Characters" if battle.is_matched_play else "Characters"
        if not is_visible(battle, origin, target):
            return Fault(rule, "the target is a CHARACTER, and is not visible")
        if not battle.is_matched_play:
            return self._visible_and_closer(model, target, rule, "the target is a CHARACTER")
        screen = next((each for each in self._closer(model, target) if not is_sheltered_character(battle, each)), None)
        return Fault(rule, f"the target is a CHARACTER, and {battle.name(screen)} is closer") if screen else None

    def _visible_and_closer(self, model: int, target: Unit, rule: str, why: str) -> Fault | None:
        battle, origin = self._battle, self.armoury.origin(model)
        screen = next((each for each in self._closer(model, target) if is_visible(battle, origin, each)), None)
        return Fault(rule, f"{why}, and {battle.name(screen)} is visible and closer") if screen else None
