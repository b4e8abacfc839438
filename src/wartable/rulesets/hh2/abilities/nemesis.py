"""The foes that the Legio Custodes count worthy of them."""

from wartable.engine.state import Unit
from wartable.rulesets.hh2.abilities.assault_facts import declared_at
from wartable.rulesets.hh2.assault.challenges import opponent_of
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.facts import foes_in_combat, model_fact, table_fact
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import Act
from wartable.rulesets.hh2.wargear_terms import GearFact

PRIMARCH = "Primarch"
NEMESIS_TYPES = frozenset(
    {PRIMARCH, "Dreadnought", "Daemon"}
    | {"Monstrous", "Reinforced", "Bombard", "Corrupted", "Super-heavy", "Unique", "Knight"}
)
NEMESIS_CHARACTERISTICS = (Stat.WS, Stat.BS, Stat.W, Stat.I)
FORMIDABLE = 5


def is_a_nemesis(battle: HeresyBattle, unit: Unit) -> bool:
    """Whether a unit is of a mighty kind, is formidable for the most part, or includes a Warlord."""
    profiles = [battle.profiles[model] for model in unit.models]
    return (
        any(not NEMESIS_TYPES.isdisjoint((each.unit_type, *each.sub_types)) for each in profiles)
        or any(
            2 * sum(each.characteristics[stat] >= FORMIDABLE for each in profiles) > len(profiles)
            for stat in NEMESIS_CHARACTERISTICS
        )
        or bool(battle.allows(unit, Act.COMMAND))
    )


def _nemeses(battle: HeresyBattle, unit: Unit) -> list[Unit]:
    """The Nemesis units in a unit's combat."""
    return [enemy for enemy in foes_in_combat(battle, unit) if is_a_nemesis(battle, enemy)]


@table_fact(GearFact.FIGHTING_A_NEMESIS)
def _fights_a_nemesis(battle: HeresyBattle, unit: Unit) -> bool:
    return bool(_nemeses(battle, unit))


@model_fact(GearFact.FIGHTING_A_MORTAL_NEMESIS)
def _fights_a_mortal_nemesis(battle: HeresyBattle, model: int) -> bool:
    rival = opponent_of(battle, model)
    if rival is not None and battle.profiles[rival].unit_type == PRIMARCH:
        return False
    foes = (foe for enemy in _nemeses(battle, battle.unit_of(model)) for foe in battle.kinds(enemy))
    return any(battle.profiles[foe].unit_type != PRIMARCH for foe in foes)


@table_fact(GearFact.CHARGING_A_NEMESIS)
def _charges_a_nemesis(battle: HeresyBattle, unit: Unit) -> bool:
    targets = declared_at(battle, unit)
    return bool(targets) and all(is_a_nemesis(battle, target) for target in targets)
