"""The Legions' Reactions in which a unit braces itself."""

from collections import Counter

from wartable.effects.attack import Wound
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.events import NotApplied, Rolled, Tested
from wartable.engine.rolling import throw
from wartable.engine.state import Unit
from wartable.rulesets.hh2.abilities.legions.once_a_battle import Plan, riposte
from wartable.rulesets.hh2.abilities.psychic.checks import passes
from wartable.rulesets.hh2.assault.prospects import blows_struck, combat_forecast
from wartable.rulesets.hh2.assault.terms import WAS_CHARGED
from wartable.rulesets.hh2.attack_data import blast_diameter
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import remove_casualties
from wartable.rulesets.hh2.forecasts import points_a_wound, worth
from wartable.rulesets.hh2.gunnery import aimed_fire
from wartable.rulesets.hh2.profiles import Stat, WeaponProfile, WeaponType
from wartable.rulesets.hh2.routines import routine
from wartable.rulesets.hh2.shooting.hooks import before_firing
from wartable.rulesets.hh2.special_rules.legions.terms import (
    ANGELS_GRIM,
    ANGELS_TERRIBLE,
    FACING_A_MARTYR,
    SACRIFICE_SPARED,
    SELF_SACRIFICING,
    LegionRoutine,
    Riposte,
)
from wartable.rulesets.hh2.terms import Fact
from wartable.rulesets.hh2.wounds import Exposure, allocate

SACRIFICED_ON = 6
_RISK_OF_ROUT = 0.4
"""A guess at how often a unit that has the worse of a combat is lost for want of courage."""
_GAIN_FROM_SACRIFICE = 1.5
"""A guess at how much more harm a unit does with +1 Weapon Skill, Strength and Attacks."""


def holds_its_nerve(battle: HeresyBattle, unit: Unit, against: int, rule: str) -> Procedure[bool]:
    """A Leadership test against a value that a rule names."""
    faces = yield from throw(battle, unit.player, "leadership", 2)
    passed = passes(faces, against)
    battle.tell(Tested(unit.id, passed, tuple(faces), against, (rule,), rule="Leadership test"))
    return passed


@riposte(Riposte.ANGELS_OF_DEATH)
def _angels_of_death(battle: HeresyBattle, unit: Unit, charger: Unit) -> Plan | None:
    def steel_themselves() -> Procedure[None]:
        rule = Riposte.ANGELS_OF_DEATH.value
        against = min(battle.stat(model, Stat.LD) for model in battle.kinds(unit))
        passed = yield from holds_its_nerve(battle, unit, against, rule)
        battle.give(unit, ANGELS_TERRIBLE if passed else ANGELS_GRIM, rule=rule)

    def forecast() -> Forecast:
        lost, dealt = combat_forecast(battle, charger, unit)
        return Forecast(suffered=-_RISK_OF_ROUT * (worth(battle, unit) - lost) * (lost > dealt))

    has_leadership = all(battle.printed(model, Stat.LD) for model in battle.kinds(unit))
    return Plan(Intent.PROTECT, forecast, steel_themselves) if has_leadership else None


@riposte(Riposte.DUTY_IS_SACRIFICE)
def _duty_is_sacrifice(battle: HeresyBattle, unit: Unit, charger: Unit) -> Plan | None:
    def forecast() -> Forecast:
        gained = _GAIN_FROM_SACRIFICE * blows_struck(battle, unit, charger, charging=False)
        return Forecast(gained, points_a_wound(battle, unit) * len(unit.models) / 6)

    has_wounds = all(battle.printed(model, Stat.W) for model in battle.kinds(unit))
    return Plan(Intent.PROTECT, forecast, lambda: battle.give(unit, SELF_SACRIFICING)) if has_wounds else None


@routine(LegionRoutine.PAY_THE_PRICE)
def _pay_the_price(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    rule = Riposte.DUTY_IS_SACRIFICE.value
    if not WAS_CHARGED.on(unit):
        battle.give(unit, SACRIFICE_SPARED, rule=rule)
        return
    faces = yield from throw(battle, unit.player, "sacrifice", len(unit.models))
    wounds = sum(face >= SACRIFICED_ON for face in faces)
    battle.tell(Rolled("sacrifice", unit.player, tuple(faces), unit.id, rule=rule))
    unsavable = Wound(0, None, frozenset({Fact.UNSAVABLE}))
    yield from allocate(battle, Counter({unsavable: wounds}), Exposure(unit, rule=rule))


@riposte(Riposte.GLORIOUS_MARTYRDOM)
def _glorious_martyrdom(battle: HeresyBattle, unit: Unit, firer: Unit) -> Plan | None:
    rule = Riposte.GLORIOUS_MARTYRDOM.value
    least_first = sorted(battle.models_of(unit), key=lambda model: (battle.model_cards[model.id].leader, model.wounds))

    def step_forward() -> Procedure[None]:
        choices = [(Option(battle.model_cards[model.id].name, model=model.id), model) for model in least_first]
        prompt = "Choose the martyr"
        martyr = yield from choose(choices, player=unit.player, rule=rule, prompt=prompt, unit=unit.id, routine=True)
        battle.wound(martyr, martyr.wounds, rule=rule)
        battle.give(firer, FACING_A_MARTYR)
        yield from remove_casualties(battle, unit)

    def forecast() -> Forecast:
        modes = [
            (model, mode)
            for model in firer.models
            for weapon in battle.profiles[model].weapons
            for mode in weapon.modes
            if mode.max_range
        ]
        stopped = sum(not _passes_a_martyr(battle, *each) for each in modes) / max(1, len(modes))
        price = points_a_wound(battle, unit) * least_first[0].wounds
        return Forecast(suffered=price - stopped * aimed_fire(battle, firer, unit))

    return Plan(Intent.PROTECT, forecast, step_forward, lambda: battle.lift(firer, FACING_A_MARTYR))


@before_firing(LegionRoutine.SPEND_ON_THE_MARTYR)
def _spend_on_the_martyr(battle: HeresyBattle, model: int, weapon: WeaponProfile) -> Procedure[bool]:
    yield from ()
    if _passes_a_martyr(battle, model, weapon):
        return True
    rule = Riposte.GLORIOUS_MARTYRDOM.value
    wasted = NotApplied(f"its fire is spent by {rule}", battle.unit_of(model).id, rule=weapon.name)
    if battle.events[-1] != wasted:
        battle.tell(wasted)
    return False


def _passes_a_martyr(battle: HeresyBattle, model: int, weapon: WeaponProfile) -> bool:
    is_great = weapon.type in (WeaponType.ORDNANCE, WeaponType.DESTROYER)
    return is_great or bool(weapon.template or blast_diameter(battle, model, weapon))
