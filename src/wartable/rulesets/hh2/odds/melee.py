"""The ways in which a unit's models could strike a target."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import cache

from msgspec import structs

from wartable.dice import D3, Dice
from wartable.effects.attack import Attack
from wartable.engine.state import Unit
from wartable.odds.answer import Reason
from wartable.odds.loadouts import Loadout, Use
from wartable.odds.question import Question
from wartable.rulesets.hh2.assault.combats import can_fight
from wartable.rulesets.hh2.assault.extra_attacks import impact_hits, impact_weapon, stomp_weapon, stomps
from wartable.rulesets.hh2.assault.foes import VEHICLES_ARE_STRUCK_ON, is_giant
from wartable.rulesets.hh2.assault.grenades import GRENADES
from wartable.rulesets.hh2.assault.melee_weapons import (
    FIRST_STEP,
    IN_MELEE,
    LAST_STEP,
    attack_with,
    can_use,
    further_attacks,
    initiative_step,
    melee_weapons,
    number_of_attacks,
)
from wartable.rulesets.hh2.assault.terms import AssaultQuantity
from wartable.rulesets.hh2.attack_data import automatic_hit
from wartable.rulesets.hh2.foe import Foe
from wartable.rulesets.hh2.odds.quarry import Quarry
from wartable.rulesets.hh2.profiles import Stat, WeaponProfile


class Striking:
    """A unit whose models are all in base contact with a target. `allowed` has the weapons that it may choose from."""

    def __init__(self, unit: Unit, quarry: Quarry, question: Question, allowed: set[WeaponProfile]) -> None:
        self._battle, self._unit, self._quarry = quarry.battle, unit, quarry
        self._question, self._allowed = question, allowed
        self.reasons: dict[str, Reason] = {}
        """Why each weapon that could not be used could not."""

    def choices(self) -> list[list[Loadout]]:
        """For each kind of model, its attacks with each weapon that it could fight with."""
        battle = self._battle
        return [list(self._loadouts(kind)) for kind in battle.kinds(self._unit) if can_fight(battle, self._unit)]

    def _loadouts(self, model: int) -> Iterator[Loadout]:
        battle = self._battle
        besides = () if self._question.weapons else tuple(self._besides(model))
        limbs = tuple(self._with_limbs(model))
        weapons = [weapon for weapon in melee_weapons(battle, model) if weapon in self._allowed]
        if limbs and not weapons:
            yield limbs
        for weapon in weapons:
            if not can_use(battle, model, weapon, self._quarry.models[0]):
                self.reasons[weapon.name] = Reason(name=weapon.name, why="it cannot be used on this target")
            elif weapon in GRENADES:
                yield self._blows(model, weapon, Dice(plus=number_of_attacks(battle, model, weapon))), *limbs
            else:
                yield self._blows(model, weapon, self._attacks(model, weapon)), *limbs, *besides

    def _attacks(self, model: int, weapon: WeaponProfile) -> Dice:
        attacks = number_of_attacks(self._battle, model, weapon)
        rampages = attacks and self._battle.value(model, AssaultQuantity.RAMPAGE_D3S, 0, IN_MELEE, weapon)
        return structs.replace(D3, plus=attacks) if rampages else Dice(plus=attacks)

    def _with_limbs(self, model: int) -> Iterator[Use]:
        for limb, attacks in further_attacks(self._battle, model).items():
            if limb in self._allowed:
                yield self._blows(model, limb, Dice(plus=attacks))

    def _besides(self, model: int) -> Iterator[Use]:
        """The attacks that a model makes whichever weapon it fights with."""
        battle = self._battle
        if hits := impact_hits(battle, model):
            impact = impact_weapon(battle, model)
            yield self._use(model, FIRST_STEP, hits, lambda foe: automatic_hit(battle, impact, foe), Stat.FRONT)
        if (dice := stomps(battle, model)) and not is_giant(battle, self._quarry.models[0]):
            yield self._blows(model, stomp_weapon(battle, model), dice, LAST_STEP)

    def _blows(self, model: int, weapon: WeaponProfile, attacks: Dice, step: int | None = None) -> Use:
        battle = self._battle
        step = step or initiative_step(battle, model, weapon)
        return self._use(
            model,
            step,
            attacks,
            lambda foe: attack_with(battle, model, weapon, foe, attacks.plus),
            VEHICLES_ARE_STRUCK_ON,
        )

    def _use(self, model: int, step: int, attacks: Dice, against: Callable[[Foe], Attack], usual: Stat) -> Use:
        battle, facing = self._battle, Stat(self._question.facing.title() or usual)

        @cache
        def attack(aspect: Hashable) -> Attack:
            found = against(self._quarry.foe(aspect, facing))
            return found if found.shots == attacks else replace(found, shots=attacks)

        models = tuple(each for each in self._unit.models if battle.kind(each) == battle.kind(model))
        return Use(f"Initiative step {step}", models, attack, step=step)
