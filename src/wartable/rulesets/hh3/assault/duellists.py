"""A model in a Challenge: what it adds to its Focus Roll, and what its death is worth."""

from collections.abc import Sequence
from dataclasses import dataclass

from wartable.engine.effects_battle import Facts
from wartable.engine.state import Unit
from wartable.rulesets.heresy.sides import foes
from wartable.rulesets.hh3.assault.combats import in_the_fray
from wartable.rulesets.hh3.assault.engagement import engagements
from wartable.rulesets.hh3.assault.gambits import NO_GAMBIT, Gambit, Stance
from wartable.rulesets.hh3.assault.melee_weapons import IN_MELEE, combat_initiative
from wartable.rulesets.hh3.assault.terms import AssaultAct, AssaultQuantity, playing
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.profiles import UNARMED, Stat, WeaponProfile
from wartable.rulesets.hh3.statuses import statuses_of
from wartable.rulesets.hh3.terms import Fact

IN_A_CHALLENGE = IN_MELEE | {Fact.CHALLENGE}
MODELS_A_POINT = 5
"""How many comrades give one step of Outside Support."""
_HEADROOM = 100
"""Modifiers are judged on top of this, since a quantity never goes below 0."""


@dataclass(eq=False)
class Duellist:
    """One side of a Challenge, as it stands from round to round."""

    model: int
    unit: Unit
    support: int
    gambit: Gambit = NO_GAMBIT
    weapon: WeaponProfile = UNARMED
    parries: int = 0
    """What it adds to its next Focus Roll."""
    stakes: int = 0
    dealt: int = 0
    """The Wounds that it has taken from the other."""

    @property
    def aim(self) -> Aim:
        """It, as a target."""
        return Aim(self.unit.id, models=(self.model,))

    def usual_stance(self, battle: Battle3e) -> Stance:
        """How it fights with no Gambit."""
        skill, attacks = (battle.stat(self.model, stat, IN_A_CHALLENGE) for stat in (Stat.WS, Stat.A))
        return Stance(skill, attacks, self.support)


def duellists(battle: Battle3e, pair: tuple[int, int], combat: Sequence[Unit]) -> tuple[Duellist, Duellist]:
    """Two models of a combat as they would begin a Challenge."""
    first, second = (Duellist(it, battle.unit_of(it), _outside_support(battle, it, pair, combat)) for it in pair)
    return first, second


def facts_of(gambit: Gambit) -> Facts:
    """What is true of the attacks of a model that has chosen a Gambit."""
    return IN_A_CHALLENGE | {playing(gambit.name)}


def focus_modifiers(
    battle: Battle3e, duellist: Duellist, weapon: WeaponProfile, gambit: Gambit, stance: Stance
) -> dict[str, int]:
    """Each thing that is added to a Focus Roll, by its name."""
    model, facts = duellist.model, facts_of(gambit)
    rules = ", ".join(dict.fromkeys(it.written for it in battle.in_force(model, AssaultQuantity.FOCUS, facts, weapon)))
    return {
        "Combat Initiative": combat_initiative(battle, model, weapon, facts),
        rules: battle.value(model, AssaultQuantity.FOCUS, _HEADROOM, facts, weapon) - _HEADROOM,
        "Wounds lost": battle.models[model].wounds - battle.profiles[model].wounds,
        "Outside Support": stance.support,
        "misses parried": duellist.parries,
    }


def renown(battle: Battle3e, model: int) -> int:
    """The Combat Resolution Points for slaying a model in a Challenge."""
    wounds = battle.profiles[model].wounds
    return min(battle.value(model, AssaultQuantity.RENOWN, wounds), wounds + 1)


def _outside_support(battle: Battle3e, model: int, pair: tuple[int, int], combat: Sequence[Unit]) -> int:
    def onlookers(unit: Unit) -> list[int]:
        return [each for each in in_the_fray(battle, unit) if each not in pair]

    def count(models: Sequence[int]) -> int:
        able = (each for each in models if each not in pair and not battle.forbids(each, AssaultAct.GIVE_SUPPORT))
        return sum(battle.value(each, AssaultQuantity.SUPPORTERS, 1) for each in able)

    enemies = foes(battle, battle.unit_of(model), combat)
    friends = [unit for unit in combat if unit not in enemies]
    if not any(map(onlookers, enemies)):
        return 2 * -(-sum(count(onlookers(unit)) for unit in friends) // MODELS_A_POINT)
    steady = (unit for unit in friends if not statuses_of(unit))
    return sum(count(list(engagements(battle, unit, combat))) for unit in steady) // MODELS_A_POINT
