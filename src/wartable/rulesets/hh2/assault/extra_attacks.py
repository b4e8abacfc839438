"""The attacks that a model makes besides those of its weapon: on impact, and underfoot."""

from dataclasses import replace
from functools import cache

from msgspec import structs

from wartable.dice import D3, Dice
from wartable.effects.attack import Attack
from wartable.engine.effects_battle import Facts
from wartable.rulesets.hh2.assault.foes import meet
from wartable.rulesets.hh2.assault.grenades import GRENADES
from wartable.rulesets.hh2.assault.melee_weapons import IN_MELEE, wielded
from wartable.rulesets.hh2.assault.terms import IMPACT, AssaultAct, AssaultQuantity
from wartable.rulesets.hh2.attack_data import automatic_hit
from wartable.rulesets.hh2.automatic_hits import hazard
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import Stat, WeaponProfile
from wartable.rulesets.hh2.vehicles.facings import facing_towards

STOMP_AP = 2


def impact_hits(battle: HeresyBattle, model: int, facts: Facts = IN_MELEE) -> Dice | None:
    """How many automatic hits a model's charge would inflict; None if it would inflict none."""
    hits = battle.value(model, AssaultQuantity.IMPACT_HITS, 0, facts)
    if battle.value(model, AssaultQuantity.IMPACT_D3S, 0, facts):
        return structs.replace(D3, plus=hits)
    return Dice(plus=hits) if hits else None


def crashed_into(battle: HeresyBattle, model: int) -> int | None:
    """The enemy model that a model's charge has struck, if it inflicts hits for that."""
    struck = IMPACT.of(battle.models[model])
    if struck is None or wielded(battle, model) in GRENADES or battle.forbids(model, AssaultAct.STRIKE):
        return None
    return struck


def impact_weapon(battle: HeresyBattle, model: int, facts: Facts = IN_MELEE) -> WeaponProfile:
    """The profile of the hits that a model's charge inflicts, named for the rule that gives them."""
    quantities = AssaultQuantity.IMPACT_HITS, AssaultQuantity.IMPACT_D3S
    rule = next(each.rule for quantity in quantities for each in battle.in_force(model, quantity, facts))
    name = f"{rule} (Flame)" if battle.allows(model, AssaultAct.BURN_ON_IMPACT, facts) else rule
    return _unarmed(name, battle.printed(model, Stat.S), None)


def impact(battle: HeresyBattle, model: int, hits: Dice, victims: list[int]) -> Attack:
    """A charging model's hits on some models of one unit. A Vehicle takes them on the facing that it touches."""
    nearest = victims[int(battle.field.distances([model], victims).argmin())]
    foe = meet(battle, victims, facing=facing_towards(battle, nearest, battle.field.position(model).point))
    return replace(automatic_hit(battle, impact_weapon(battle, model), foe), shots=hits)


def stomps(battle: HeresyBattle, model: int) -> Dice | None:
    """How many Stomp attacks a model makes; None if it makes none."""
    return structs.replace(D3, plus=battle.printed(model, Stat.A)) if battle.allows(model, AssaultAct.STOMP) else None


def stomp_weapon(battle: HeresyBattle, model: int) -> WeaponProfile:
    """The profile of a model's Stomp attacks."""
    return _unarmed("Stomp", battle.printed(model, Stat.S), STOMP_AP)


@cache
def _unarmed(name: str, strength: int, ap: int | None) -> WeaponProfile:
    return hazard(name, strength, ap, melee=True)
