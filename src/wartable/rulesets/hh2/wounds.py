"""Wound Pools: allocating each wound to a model, and its saves."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from wartable.effects.attack import ONE, Attack, Check, Defence, Wound
from wartable.effects.vocabulary import Roll
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import NotApplied, Noted
from wartable.engine.rolling import roll, roll_check
from wartable.engine.state import Unit
from wartable.rulesets.heresy.victims import choose_victim, least_missed_first, pick_out
from wartable.rulesets.hh2.afflictions import afflict, come_under_attack
from wartable.rulesets.hh2.attack_terms import PRECISION
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import remove_unless_lingering
from wartable.rulesets.hh2.defence import COVER, Cover, defence
from wartable.rulesets.hh2.penetration import announce, batter_shields, roll_for_hits
from wartable.rulesets.hh2.routines import run_routines, triggered
from wartable.rulesets.hh2.terms import Act, Fact, Timing
from wartable.rulesets.hh2.vehicles.damage_table import resolve_damage
from wartable.rulesets.hh2.vehicles.damage_terms import PENETRATING, PENETRATION
from wartable.rulesets.hh2.vehicles.facings import is_armoured
from wartable.rulesets.hh2.wargear_terms import CHARGED_UP, GearAct
from wartable.rulesets.hh2.wound_terms import FIRST_VICTIM, WoundAct

RULE = "Allocate Wounds"
_DEADLIEST = frozenset({Fact.INSTANT_DEATH, PENETRATING})
_UNSPOKEN = frozenset({Fact.MELEE, Fact.SAVED_FIRST})
"""The traits that every pool on offer shares."""


@dataclass
class Exposure:
    """Which of a unit's models an attack can wound, and the cover that each has from it."""

    unit: Unit
    by: Unit | None = None
    within_reach: Callable[[], Iterable[int]] | None = None
    """None for all of them. It is asked again after each casualty."""
    out_of_reach: str = ""
    """The rule by which wounds are lost once there are none."""
    cover: Callable[[int], Cover | None] = lambda _: None
    precious: frozenset[int] = frozenset()
    """Models that their player would rather lose last."""
    linger: bool = False
    """Whether casualties stay on the table for now."""
    rule: str = RULE
    explained: set[tuple[str, str]] = field(default_factory=set)
    risks: dict[object, float] = field(default_factory=dict)
    """The chance that a wound gets through, for each kind of model in each cover. It orders the suggestions."""


def inflict(
    battle: HeresyBattle, attacker: Unit, caused: Sequence[tuple[Attack, Counter[Wound]]], exposure: Exposure
) -> Procedure[int]:
    """Allocate the wounds that some attacks cause together, and any more that they bring. Counts those unsaved."""
    pools = sum((wounds for _, wounds in caused), Counter[Wound]())
    chained = {wound: attack for attack, wounds in caused for wound in wounds if attack.extra_hit_rule in wound.traits}
    come_under_attack(battle, exposure.unit, attacker)
    unsaved = yield from allocate(battle, pools, exposure)
    for attack in dict.fromkeys(chained.values()):
        count = sum(unsaved[wound] for wound in chained if chained[wound] is attack)
        if attack.extra_hit and count and battle.standing(exposure.unit):
            verb = "risks" if attack.extra_hit.roll == PENETRATION else "takes"
            text = f"{verb} {count} more automatic {'hit' if count == 1 else 'hits'}"
            battle.tell(Noted(text, exposure.unit.id, rule=attack.extra_hit_rule))
            extra = yield from roll_to_wound(battle, attacker, Counter({attack.extra_hit: count}))
            yield from allocate(battle, extra, exposure)
    return unsaved.total()


def roll_to_wound(battle: HeresyBattle, attacker: Unit, hits: Counter[Check[Wound]]) -> Procedure[Counter[Wound]]:
    """Roll for some hits, and gather the wounds into pools."""
    pools: Counter[Wound] = Counter()
    for check, scored in (+hits).items():
        count = scored
        if check.impact:
            count = yield from batter_shields(battle, attacker, check.impact, scored)
            if count and (victim := battle.unit_of(check.impact.target)) is not attacker:
                afflict(battle, victim, check.impact.statuses)
        if count and check.chance:
            pools += yield from roll_for_hits(battle, attacker, check, count)
        elif count:
            why = "too well armoured to be damaged" if check.roll == PENETRATION else "too tough to be wounded"
            battle.tell(NotApplied(f"the target is {why}", attacker.id, rule=check.name))
    announce(battle, attacker, pools)
    return pools


def allocate(battle: HeresyBattle, pools: Counter[Wound], exposure: Exposure) -> Procedure[Counter[Wound]]:
    """Empty some Wound Pools in the order that the defender chooses, and count the wounds that go unsaved."""
    pools, unsaved = +pools, Counter[Wound]()
    while pools:
        wound = yield from _choose_pool(pools, exposure.unit)
        left = pools.pop(wound)
        while left:
            model = yield from _choose_model(battle, wound, exposure)
            if model is None:
                if battle.standing(exposure.unit):
                    lost = left + pools.total()
                    text = f"has no model left within reach; wounds lost from the pool: {lost}"
                    battle.tell(Noted(text, exposure.unit.id, rule=exposure.out_of_reach))
                return unsaved
            while left and battle.models[model].wounds:
                unsaved[wound] += yield from suffer(battle, model, wound, exposure)
                left -= 1
                if PRECISION in wound.traits:
                    break
    return unsaved


def suffer(battle: HeresyBattle, model: int, wound: Wound, exposure: Exposure) -> Procedure[int]:
    """One model takes its saves against one allocated wound. Returns how many of them it failed."""
    unit, victim = exposure.unit, battle.models[model]
    protection = defence(battle, model, wound, exposure.cover(model))
    _explain(battle, protection, exposure)
    afflict(battle, unit, wound.unit_statuses)
    unsaved, armoured = 0, is_armoured(battle, model)
    for _ in range(wound.repeats):
        if victim.wounds and not (yield from _is_stopped(battle, unit, model, protection)):
            unsaved += 1
            yield from _lose_wounds(battle, model, wound, protection, exposure)
            if armoured:
                yield from resolve_damage(battle, model, wound, exposure.by)
    if unsaved and victim.wounds:
        afflict(battle, victim, wound.model_statuses)
    if unsaved and (armoured or not victim.wounds) and not exposure.linger:
        yield from remove_unless_lingering(battle, unit)
    return unsaved


def _lose_wounds(
    battle: HeresyBattle, model: int, wound: Wound, protection: Defence, exposure: Exposure
) -> Procedure[None]:
    victim = battle.models[model]
    if protection.fatal:
        rule = Fact.INSTANT_DEATH.value if victim.wounds > 1 else exposure.rule
        battle.wound(victim, victim.wounds, rule=rule, by=exposure.by)
    else:
        dice = protection.damage or wound.damage
        damage = yield from roll(battle, exposure.by or exposure.unit, dice, Roll.DAMAGE, rule="Damage")
        battle.wound(victim, damage, rule=exposure.rule, by=exposure.by)
        if not victim.wounds and Fact.INSTANT_DEATH not in wound.traits:
            yield from run_routines(battle, exposure.unit, triggered(battle.in_force(model, Timing.AT_NO_WOUNDS)))


def _is_stopped(battle: HeresyBattle, unit: Unit, model: int, protection: Defence) -> Procedure[bool]:
    for check in (protection.save, protection.mitigation):
        if check and (yield from roll_check(battle, unit, check, [model], model=model))[0].outcome:
            if check is protection.save and not check.name.startswith(COVER) and battle.allows(model, GearAct.FLASH):
                battle.note(battle.models[model], CHARGED_UP)
            return True
    return False


def _explain(battle: HeresyBattle, protection: Defence, exposure: Exposure) -> None:
    """Say, once for each attack, why a protection may not be used."""
    for rule, why in protection.denied:
        if (rule, why) not in exposure.explained:
            exposure.explained.add((rule, why))
            battle.tell(NotApplied(why, exposure.unit.id, rule=rule))


def _choose_pool(pools: Counter[Wound], unit: Unit) -> Procedure[Wound]:
    """The suggestion is the mildest pool, so that the deadliest falls on a model that is already hurt."""
    open_now = [wound for wound in pools if Fact.SAVED_FIRST in wound.traits] or list(pools)
    open_now.sort(key=lambda wound: (bool(_DEADLIEST & wound.traits), wound.strength, -(wound.ap or 7)))
    choices = [(Option(_describe(wound, pools[wound])), wound) for wound in open_now]
    prompt = "Choose the next Wound Pool"
    return choose(choices, player=unit.player, rule="The Wound Pool", prompt=prompt, unit=unit.id, routine=True)


def _describe(wound: Wound, count: int) -> str:
    parts = [f"{count} at Strength {wound.strength}", f"AP {wound.ap or '-'}", *sorted(wound.traits - _UNSPOKEN)]
    if wound.repeats > 1:
        parts.append(f"{wound.repeats} saves each")
    if wound.damage != ONE:
        parts.append(f"{wound.damage} Wounds each")
    return ", ".join(parts)


def _choose_model(battle: HeresyBattle, wound: Wound, exposure: Exposure) -> Procedure[int | None]:
    unit = exposure.unit
    within_reach = set(exposure.within_reach()) if exposure.within_reach else set(unit.models)
    eligible = [model for model in battle.standing(unit) if model in within_reach]
    if not eligible:
        return None
    if PRECISION in wound.traits and exposure.by and not battle.forbids(unit, GearAct.BE_PICKED_OUT):
        return (yield from pick_out(battle, exposure.by, eligible, unit.models, rule=PRECISION))
    if exposure.by and battle.allows(unit, WoundAct.LOSE_A_CHOSEN_MODEL):
        if not FIRST_VICTIM.on(unit):
            battle.note(
                unit, FIRST_VICTIM, (yield from pick_out(battle, exposure.by, eligible, unit.models, rule=PRECISION))
            )
        if FIRST_VICTIM.of(unit) in eligible:
            return FIRST_VICTIM.of(unit)
    hurt = [
        model
        for model in eligible
        if battle.models[model].wounds < battle.model_cards[model].wounds and not battle.allows(model, Act.LEAD)
    ]
    if hurt:
        fewest = min(battle.models[model].wounds for model in hurt)
        eligible = [model for model in hurt if battle.models[model].wounds == fewest]
    in_order = least_missed_first(battle, unit, eligible, exposure.precious, partial(_risk, battle, wound, exposure))
    return (yield from choose_victim(battle, unit, in_order, rule=RULE))


def _risk(battle: HeresyBattle, wound: Wound, exposure: Exposure, model: int) -> float:
    cover = exposure.cover(model)
    if (key := (battle.kind(model), cover, wound)) not in exposure.risks:
        exposure.risks[key] = defence(battle, model, wound, cover).unsaved
    return exposure.risks[key]
