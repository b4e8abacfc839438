"""Hits that come of something other than an attack's own hit roll."""

from collections import Counter

from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.state import Unit
from wartable.rulesets.hh2.attack_data import automatic_hit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.foe import Foe
from wartable.rulesets.hh2.profiles import Stat, Strength, WeaponProfile, WeaponType
from wartable.rulesets.hh2.wounds import Exposure, inflict, roll_to_wound


def hazard(name: str, strength: int, ap: int | None = None, *rules: str, melee: bool = False) -> WeaponProfile:
    """The profile of hits that no weapon makes, named for the rule that causes them."""
    return WeaponProfile(
        name, WeaponType.MELEE if melee else WeaponType.ASSAULT, Strength(strength), ap, special_rules=rules
    )


def inflict_hits(
    battle: HeresyBattle, by: Unit, count: int, weapon: WeaponProfile, exposure: Exposure, facing: Stat = Stat.SIDE
) -> Procedure[int]:
    """A unit takes so many hits of a fixed Strength, whether it has Wounds or Hull Points. Counts those unsaved."""
    victims = battle.standing(exposure.unit)
    if not (count and victims):
        return 0
    attack = automatic_hit(battle, weapon, Foe.of(battle, victims, facing=facing))
    hits = "1 hit" if count == 1 else f"{count} hits"
    text = f"takes {hits} at Strength {weapon.strength.fixed}, AP {weapon.ap or '-'}"
    battle.tell(Noted(text, exposure.unit.id, rule=weapon.name))
    wounds = yield from roll_to_wound(battle, by, Counter({attack.to_wound: count}))
    return (yield from inflict(battle, by, [(attack, wounds)], exposure))
