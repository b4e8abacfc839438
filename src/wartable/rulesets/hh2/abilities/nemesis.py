"""The foes that the Legio Custodes count worthy of them."""

from wartable.engine.state import Unit
from wartable.rulesets.hh2.assault.terms import DUELLING
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.facts import COMBAT, model_fact, table_fact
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
    if not battle.on_table(unit):
        return []
    enemies = battle.enemies_of(unit.player)
    if COMBAT.on(unit):
        fought = [enemy for enemy in enemies if COMBAT.of(enemy) == COMBAT.of(unit)]
    else:
        fought = [enemy for enemy in enemies if battle.in_contact(unit, enemy)]
    return [enemy for enemy in fought if is_a_nemesis(battle, enemy)]


@table_fact(GearFact.FIGHTING_A_NEMESIS)
def _fights_a_nemesis(battle: HeresyBattle, unit: Unit) -> bool:
    return bool(_nemeses(battle, unit))


@model_fact(GearFact.FIGHTING_A_MORTAL_NEMESIS)
def _fights_a_mortal_nemesis(battle: HeresyBattle, model: int) -> bool:
    rival = DUELLING.of(battle.models[model])
    if rival is not None and battle.profiles[rival].unit_type == PRIMARCH:
        return False
    foes = (foe for enemy in _nemeses(battle, battle.unit_of(model)) for foe in battle.kinds(enemy))
    return any(battle.profiles[foe].unit_type != PRIMARCH for foe in foes)
