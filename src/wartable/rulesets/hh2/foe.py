"""A target unit as its attackers' dice meet it."""

from collections.abc import Sequence
from typing import NamedTuple

from wartable.engine.effects_battle import Facts
from wartable.rulesets.hh2.attack_facts import about_model, about_target_unit
from wartable.rulesets.hh2.attack_terms import hit_on, target_has
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import Fact
from wartable.rulesets.hh2.vehicles.damage_terms import ARMOURED
from wartable.rulesets.hh2.vehicles.terms import MOVED_LAST_TURN
from wartable.rulesets.hh2.wound_terms import FRAIL

STATIONARY_VEHICLE_SKILL = 1
MOVING_VEHICLE_SKILL = 5


class Foe(NamedTuple):
    """The majority of a target's models."""

    model: int
    toughness: int
    weapon_skill: int
    facing: Stat = Stat.FRONT
    """Where a Vehicle is hit."""
    facts: Facts = frozenset()
    """What an attack's conditions can ask about it."""
    armour: int = 0
    """The Armour Value of that facing; 0 if it has Toughness."""

    @classmethod
    def of(
        cls, battle: HeresyBattle, models: Sequence[int], facts: Facts = frozenset(), facing: Stat = Stat.FRONT
    ) -> "Foe":
        """The majority of some models of one unit."""
        unit = battle.unit_of(models[0])
        commonest = next(iter(battle.kinds(unit)))
        known = about_model(battle, commonest, target_has) | about_target_unit(battle, unit)
        toughness, skill = (battle.majority(models, stat, facts) for stat in (Stat.T, Stat.WS))
        if not battle.printed(commonest, Stat.HP):
            return cls(commonest, toughness, skill, facing, known | {FRAIL} if toughness == 1 else known)
        moved = Fact.IN_GENERAL not in facts and any(MOVED_LAST_TURN.of(battle.models[model]) for model in models)
        skill = skill or (MOVING_VEHICLE_SKILL if moved else STATIONARY_VEHICLE_SKILL)
        known |= {ARMOURED, hit_on(facing)}
        return cls(commonest, toughness, skill, facing, known, battle.majority(models, facing, facts))
