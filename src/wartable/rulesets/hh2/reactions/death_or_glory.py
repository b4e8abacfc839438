"""The Death or Glory Reaction of a unit that has been Rammed."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from wartable.effects.attack import ONE, Attack
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.effects_battle import NO_FACTS
from wartable.engine.events import Noted
from wartable.engine.moving import label
from wartable.engine.state import Unit
from wartable.rulesets.hh2.assault.grenades import grenades_of
from wartable.rulesets.hh2.attack_data import blow, shot
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import remove_casualties
from wartable.rulesets.hh2.foe import Foe
from wartable.rulesets.hh2.forecasts import harm, points_a_wound, worth
from wartable.rulesets.hh2.profiles import Stat, WeaponProfile, WeaponType
from wartable.rulesets.hh2.reactions.allotment import Reaction
from wartable.rulesets.hh2.shooting.guns import guns_of
from wartable.rulesets.hh2.shooting.terms import FiringAct
from wartable.rulesets.hh2.terms import Act, Fact
from wartable.rulesets.hh2.vehicles.terms import WEAPON_LOST
from wartable.rulesets.hh2.wounds import Exposure, inflict, roll_to_wound

RULE = "Death or Glory"
_POINT_BLANK = frozenset({Fact.HALF_RANGE})


class _Stand(NamedTuple):
    """One model in a Vehicle's way, and its one hit."""

    hero: int
    weapon: WeaponProfile
    slot: int | None
    """Which of its guns that is, if it is one."""
    hit: Attack
    forecast: Forecast


def last_stands(battle: HeresyBattle, rammer: int, unit: Unit) -> list[Reaction]:
    """The Reaction, if the unit has a weapon to make it with."""
    if not (stands := _stands(battle, rammer, unit)):
        return []
    text, target = f"{RULE} with {battle.name(unit)}", battle.unit_of(rammer).id
    option = Option(text, Intent.CHOOSE, unit.id, target, forecast=lambda: stands[0].forecast)
    return [Reaction(RULE, option, partial(_make_a_stand, battle, unit, rammer, stands))]


def best_stand(battle: HeresyBattle, rammer: int, unit: Unit) -> Forecast:
    """What a unit could expect of the Reaction; nothing, if it would do better not to make it."""
    forecasts = Forecast(), *(stand.forecast for stand in _stands(battle, rammer, unit))
    return max(forecasts, key=lambda forecast: forecast.gain)


def _stands(battle: HeresyBattle, rammer: int, unit: Unit) -> list[_Stand]:
    """One for each weapon of each kind of model, the most promising first."""
    arms: dict[object, tuple[int, WeaponProfile, int | None]] = {}
    for model in unit.models:
        modes = (mode for weapon in battle.profiles[model].weapons for mode in weapon.modes)
        for mode in (*(mode for mode in modes if mode.type is WeaponType.MELEE), *grenades_of(battle, model)):
            arms.setdefault((battle.kind(model), mode), (model, mode, None))
        for gun in guns_of(battle, model):
            for mode in gun.modes:
                arms.setdefault((battle.kind(model), mode), (model, mode, gun.slot))
    return sorted((_stand(battle, rammer, *arm) for arm in arms.values()), key=lambda stand: -stand.forecast.gain)


def _stand(battle: HeresyBattle, rammer: int, hero: int, weapon: WeaponProfile, slot: int | None) -> _Stand:
    """The chance that the model lives is guessed to be the share of the Vehicle that it destroys."""
    foe, vehicle = Foe.of(battle, [rammer], facing=Stat.FRONT), battle.unit_of(rammer)
    if slot is None:
        attack = blow(battle, hero, weapon, foe, NO_FACTS, 1)
    else:
        attack = shot(battle, hero, weapon, foe, _POINT_BLANK)
    hit = replace(attack, shots=ONE, to_hit=None, to_fire=None, backfire=None)
    share = min(1.0, harm(battle, hero, weapon, hit, vehicle, beneath=1) / worth(battle, vehicle))
    life = battle.models[hero].wounds * points_a_wound(battle, battle.unit_of(hero))
    return _Stand(hero, weapon, slot, hit, Forecast(share * worth(battle, vehicle), (1 - share) * life))


def _make_a_stand(battle: HeresyBattle, unit: Unit, rammer: int, stands: list[_Stand]) -> Procedure[None]:
    """One model hits the Vehicle's Front, and dies unless that stops it."""
    choices = [(Option(f"{label(battle, each.hero)}: {each.weapon.name}", model=each.hero), each) for each in stands]
    prompt = "Who stands in its way, and with what?"
    stand = yield from choose(choices, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id)
    hero, vehicle = battle.models[stand.hero], battle.unit_of(rammer)
    if stand.slot is not None and battle.forbids(stand.hero, FiringAct.FIRE_AGAIN, weapon=stand.weapon):
        battle.note(hero, WEAPON_LOST.about(stand.slot))
    battle.tell(Noted(f"takes 1 hit on its Front from the {stand.weapon.name}", vehicle.id, rule=RULE))
    wounds = yield from roll_to_wound(battle, unit, Counter({stand.hit.to_wound: 1}))
    yield from inflict(battle, unit, [(stand.hit, wounds)], Exposure(vehicle, unit, lambda: [rammer], rule=RULE))
    if battle.models[rammer].slain or battle.forbids(rammer, Act.MOVE):
        battle.tell(Noted("stops the Vehicle in its tracks", unit.id, rule=RULE))
    elif not hero.slain:
        battle.wound(hero, hero.wounds, rule=RULE, by=vehicle)
        yield from remove_casualties(battle, unit)
