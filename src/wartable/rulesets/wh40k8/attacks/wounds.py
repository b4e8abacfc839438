"""From a wound to a casualty: allocation, saving throws, damage, ignoring wounds and mortal wounds."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import groupby

from wartable.dice import Dice
from wartable.effects.attack import FACES, Defence, Wound
from wartable.effects.vocabulary import Roll
from wartable.engine.decisions import Procedure
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.events import NotApplied
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.attacks import hooks
from wartable.rulesets.wh40k8.attacks.allocation import allocate, holding_up_cover
from wartable.rulesets.wh40k8.attacks.damage import roll_damage
from wartable.rulesets.wh40k8.attacks.defence import ARMOUR_SAVE, defence_of
from wartable.rulesets.wh40k8.attacks.terms import AttackTiming
from wartable.rulesets.wh40k8.attacks.worth import points_a_wound
from wartable.rulesets.wh40k8.attacks.wound_rolls import mortal_wounds
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.casualties import slay, standing
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.rulesets.wh40k8.terms import FALLING, Fact

INFLICT_DAMAGE = "Inflict Damage"
MORTAL_WOUNDS = "Mortal Wounds"
WORTH_A_REROLL = 2
"""With less damage than this at stake, a bot is not asked whether to buy a re-roll."""


def inflict_mortal_wounds(
    battle: Battle40k,
    unit: Unit,
    count: int,
    *,
    rule: str,
    by: Unit | None = None,
    facts: Facts = NO_FACTS,
    model: int | None = None,
) -> Procedure[None]:
    """Each takes one Wound with no save, and none is lost while the unit has models. `model` confines them to one."""
    wound = mortal_wounds(Dice(plus=count), facts)
    if model is None:
        yield from _spill(battle, unit, wound, count, rule, by)
    elif count and _stands(battle, model):
        yield from _lose(battle, model, wound, count, rule, by)


def slay_outright(battle: Battle40k, model: int, *, rule: str, by: Unit | None = None) -> Procedure[None]:
    """A model loses all its Wounds, with no roll to keep any."""
    yield from _take(battle, model, battle.models[model].wounds, rule, by)


def suffer(battle: Battle40k, unit: Unit, wounds: Iterable[Wound], by: Unit) -> Procedure[None]:
    """Resolve an attacker's wounds in the order in which they were rolled."""
    for wound, run in groupby(each for rolled in wounds for each in rolled.in_turn()):
        left = len(list(run))
        while left and standing(battle, unit):
            if wound.ap is None:
                count = yield from rolls.roll(battle, by, wound.damage, Roll.DAMAGE, rule=MORTAL_WOUNDS)
                yield from _spill(battle, unit, wound, count, MORTAL_WOUNDS, by)
                left -= 1
            else:
                left -= yield from _save_against(battle, unit, *_as_cover_stands(battle, unit, wound, left), by)


def _as_cover_stands(battle: Battle40k, unit: Unit, wound: Wound, waiting: int) -> tuple[Wound, int]:
    """A unit gains cover as its last model in the open is slain. So many of some wounds come before that can be."""
    if (exposed := holding_up_cover(battle, unit, wound)) is None:
        return wound, waiting
    if exposed:
        return wound, min(waiting, len(exposed))
    return replace(wound, traits=wound.traits | {Fact.IN_COVER}), waiting


def _save_against(battle: Battle40k, unit: Unit, wound: Wound, waiting: int, by: Unit) -> Procedure[int]:
    """Resolve one of some equal wounds, or all of them if it cannot matter who saves. Gives how many that was."""
    guards = hooks.interceptors(battle, unit, AttackTiming.WOUNDED, wound.traits)
    if guards and (yield from hooks.is_intercepted(battle, unit, by, AttackTiming.WOUNDED, wound.traits)):
        return 1
    if not standing(battle, unit):
        return waiting
    is_fast = not guards and _saves_alike(battle, unit, wound)
    chosen = None if is_fast else (yield from allocate(battle, unit, wound, by))
    saver = unit.models[0] if chosen is None else chosen
    defence, count = defence_of(battle, saver, wound), waiting if is_fast else 1
    for rule, why in defence.denied:
        battle.tell(NotApplied(why, unit.id, rule=rule))
    if not defence.save and 0 < battle.stat(saver, Stat.SV, wound.traits) <= max(FACES):
        battle.tell(NotApplied(f"no roll is enough at AP {wound.ap}", unit.id, rule=ARMOUR_SAVE))
    dice = []
    if defence.save:
        stake = _stake(battle, unit, saver, defence, wound)
        dice = yield from rolls.roll_check(battle, unit, defence.save, [saver] * count, model=chosen, stake=stake)
    for _ in range(count - sum(die.outcome is not None for die in dice)):
        is_taken = yield from hooks.is_intercepted(battle, unit, by, AttackTiming.UNSAVED, wound.traits)
        if not is_taken and standing(battle, unit):
            model = (
                chosen
                if chosen is not None and _stands(battle, chosen)
                else (yield from allocate(battle, unit, wound, by))
            )
            yield from _damage(battle, model, wound, by)
    if dice:
        yield from hooks.report_saves(battle, unit, [die.modified for die in dice], wound.traits)
    return count


def _saves_alike(battle: Battle40k, unit: Unit, wound: Wound) -> bool:
    """Whether every model has the same save, and will keep it however it is damaged."""
    first, *others = (defence_of(battle, model, wound).save for model in battle.kinds(unit))
    tracks = (battle.profiles[model].track for model in battle.kinds(unit))
    is_steady = all(len({band.characteristics[Stat.SV] for band in track}) == 1 for track in tracks)
    return is_steady and all(save == first for save in others)


def _stake(battle: Battle40k, unit: Unit, model: int, defence: Defence, wound: Wound) -> Callable[[], float] | None:
    """What a save is worth, if that is enough for a re-roll to be thought of."""
    left = battle.models[model].wounds
    lost = sum(min(left, damage) * chance for damage, chance in defence.damage_chances(wound))
    if battle.has(model, Keyword.CHARACTER) and wound.damage.mean >= left:
        lost = battle.profiles[model].wounds
    return (lambda: lost * points_a_wound(battle, unit)) if lost >= WORTH_A_REROLL else None


def _damage(battle: Battle40k, model: int, wound: Wound, by: Unit) -> Procedure[None]:
    unit, left, defence = battle.unit_of(model), battle.models[model].wounds, defence_of(battle, model, wound)
    assert defence.damage_roll is not None, "only mortal wounds have none"
    worth = (lambda damage: min(left, damage) * points_a_wound(battle, unit)) if left > WORTH_A_REROLL else None
    damage = yield from roll_damage(battle, by, defence.damage_roll, worth)
    if wound.spills:
        yield from _spill(battle, unit, wound, damage, INFLICT_DAMAGE, by, model)
    else:
        yield from _lose(battle, model, wound, damage, INFLICT_DAMAGE, by)


def _spill(
    battle: Battle40k, unit: Unit, wound: Wound, damage: int, rule: str, by: Unit | None, model: int | None = None
) -> Procedure[None]:
    """Damage goes to one model until that is slain, and then to another."""
    while damage > 0 and standing(battle, unit):
        if model is None or not _stands(battle, model):
            model = yield from allocate(battle, unit, wound, by)
        taken = min(damage, battle.models[model].wounds)
        yield from _lose(battle, model, wound, taken, rule, by)
        damage -= taken


def _lose(battle: Battle40k, model: int, wound: Wound, damage: int, rule: str, by: Unit | None) -> Procedure[None]:
    """A model loses a Wound for each point of damage that it does not ignore, and that no other takes for it."""
    unit, shrug = battle.unit_of(model), defence_of(battle, model, wound).shrug
    if shrug:
        dice = yield from rolls.roll_check(battle, unit, shrug, [model] * damage, model=model)
        damage = sum(die.outcome is None for die in dice)
    for _ in range(damage if battle.concerned(unit, AttackTiming.LOSING) else 0):
        damage -= yield from hooks.is_intercepted(battle, unit, by, AttackTiming.LOSING, wound.traits)
    yield from _take(battle, model, damage, rule, by)


def _take(battle: Battle40k, model: int, wounds: int, rule: str, by: Unit | None) -> Procedure[None]:
    if wounds and _stands(battle, model):
        battle.wound(battle.models[model], wounds, rule=rule, by=by)
        if not battle.models[model].wounds:
            yield from slay(battle, model, rule=rule, by=by)


def _stands(battle: Battle40k, model: int) -> bool:
    return not (battle.models[model].slain or FALLING.on(battle.models[model]))
