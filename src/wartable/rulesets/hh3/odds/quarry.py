"""What is under attack, as both the attacker's dice and the odds meet it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import Any

from wartable.effects.attack import ONE, Defence, Wound
from wartable.engine.effects_battle import Facts
from wartable.odds.exact import Butt
from wartable.odds.target import Machine, Survivors, Target, Victim
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.attack_data import attack_of, strategic_attack
from wartable.rulesets.hh3.attacks.defence import Cover, defence_of
from wartable.rulesets.hh3.attacks.foe import in_front, part_of
from wartable.rulesets.hh3.attacks.shaping import Attack3e
from wartable.rulesets.hh3.attacks.target_model import severity
from wartable.rulesets.hh3.attacks.terms import AttackAct, AttackFact
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.missions.strategic_targets import StrategicObjective
from wartable.rulesets.hh3.odds.hulls import STATUSES, Defences, Hull, Repair, Stronghold
from wartable.rulesets.hh3.odds.titan import Engine
from wartable.rulesets.hh3.profiles import WeaponProfile
from wartable.rulesets.hh3.terms import Fact
from wartable.rulesets.hh3.titans import condition, shields

HULL_POINTS = "Hull Points"


class Quarry:
    """A unit. Wounds go to the models that the rules force them on, and otherwise to the last of `models`."""

    def __init__(
        self,
        battle: Battle3e,
        aim: Aim,
        models: Sequence[int] = (),
        cover: Callable[[int], Cover | None] = lambda _: None,
        *,
        in_combat: bool = False,
        inches: float | None = None,
    ) -> None:
        """`inches` is the range, where there is no table to measure it on."""
        self.battle, self.aim, self.unit, self._inches = battle, aim, battle.units[aim.target], inches
        self.models = models = models or aim.models or battle.standing(self.unit)
        self._facts: Facts = frozenset({Fact.MELEE if in_combat else Fact.SHOOTING})
        front = in_front(battle, self.unit, models, self._facts)
        in_turn = sorted(models, key=lambda model: (model not in front, self._may_wait(model), -models.index(model)))
        self.sheltered = [model for model in models if battle.forbids(model, AttackAct.BE_PICKED_OUT, self._facts)]
        """Those that the attacker may not pick out."""
        alike = groupby(in_turn, lambda model: (battle.kind(model), battle.models[model].wounds, cover(model)))
        self._runs = [list(run) for _, run in alike]
        victims = tuple(self._victim(run, cover(run[0])) for run in self._runs)
        if battle.is_vehicle(self.unit):
            machine = self._machine(victims[0].defence, is_shielded=not in_combat)
            self.butt = Butt(Target((_for_estimates(victims[0]),), wounds_name=HULL_POINTS, machine=machine))
        else:
            self.butt = Butt(Target(victims, picked_out_by=AttackFact.PRECISION, order=severity))

    def attack(self, model: int, weapon: WeaponProfile, facts: Facts) -> Attack3e:
        """What a model does to it with a weapon."""
        return attack_of(self.battle, model, weapon, self.aim, facts, inches=self._inches)

    def standing(self, survivors: Survivors) -> list[int]:
        """The models that are left."""
        runs = zip(self._runs, survivors, strict=True)
        return sorted(model for run, left in runs for model in run[len(run) - left :])

    def _may_wait(self, model: int) -> bool:
        battle = self.battle
        is_whole = battle.models[model].wounds == battle.model_cards[model].wounds
        return is_whole or bool(battle.allows(model, AttackAct.BE_PASSED_OVER, self._facts))

    def _victim(self, run: list[int], cover: Cover | None) -> Victim:
        battle, model = self.battle, run[0]
        wounds = battle.models[model].wounds
        if battle.is_titan(self.unit):
            wounds = condition.profiles(battle, self.unit)[part_of(battle, self.aim)].hull_points
        is_spared = bool(battle.allows(model, AttackAct.BE_PASSED_OVER, self._facts))
        defence = cache(lambda wound: defence_of(battle, model, wound, cover))
        return Victim(len(run), wounds, defence, battle.model_cards[model].name, is_spared)

    def _machine(self, defence: Defences, *, is_shielded: bool) -> Machine[Any]:
        battle, unit, model = self.battle, self.unit, self.models[0]
        if battle.is_titan(unit):
            return Engine(battle, unit, part_of(battle, self.aim), defence, is_shielded=is_shielded)
        statuses, up = sum(status.on(unit) for status in STATUSES), shields.shields_up(battle, unit) * is_shielded
        shrugs = bool(battle.allows(model, AttackAct.SHRUG_OFF_GLANCES))
        return Hull(Repair(battle.models[model].wounds, statuses, up), defence, shrugs)


class DistantQuarry:
    """A Strategic Objective."""

    def __init__(self, battle: Battle3e, objective: StrategicObjective) -> None:
        self.battle, self.objective = battle, objective
        victim = _for_estimates(Victim(1, objective.hull_points, lambda _: Defence(), objective.name))
        self.butt = Butt(Target((victim,), wounds_name=HULL_POINTS, machine=Stronghold(objective)))

    def attack(self, model: int, weapon: WeaponProfile, facts: Facts) -> Attack3e:
        """What a model does to it with a weapon."""
        return strategic_attack(self.battle, model, weapon, self.objective.armour, facts)


def _for_estimates(victim: Victim) -> Victim:
    """To rank weapons, a Glancing Hit is taken to cost one Hull Point."""

    def defence(wound: Wound) -> Defence:
        found = victim.defence(wound)
        return replace(found, damage=ONE, damage_roll=None) if AttackFact.GLANCING in wound.traits else found

    return victim._replace(defence=defence)
