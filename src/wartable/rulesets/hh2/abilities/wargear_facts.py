"""What bikes, shields, cloaks and rad grenades must know of the table."""

from wartable.effects.in_force import active
from wartable.effects.vocabulary import DEFENCE, Mitigate, Save
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.assault.terms import MADE_A_CHARGE, WAS_CHARGED
from wartable.rulesets.hh2.attack_facts import about_model
from wartable.rulesets.hh2.attack_terms import bearer_has
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.facts import foes_in_combat, model_fact, numbered_fact, table_fact
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.routines import routine
from wartable.rulesets.hh2.special_rules.wargear import BEYOND_IMPROVING
from wartable.rulesets.hh2.terms import INVULNERABLE, RAN
from wartable.rulesets.hh2.wargear_terms import GearAct, GearFact, GearRoutine, invulnerable_on, shrouded_on

RAN_LAST_TURN = Note("Ran in its last turn", Lasts.OWNERS_NEXT_TURN)


@routine(GearRoutine.REMEMBER_RUNNING)
def _remember_running(battle: HeresyBattle, unit: Unit) -> None:
    if RAN.on(unit):
        battle.note(unit, RAN_LAST_TURN)


@table_fact(GearFact.RAN_THIS_ROUND)
def _ran_this_round(battle: HeresyBattle, unit: Unit) -> bool:
    return RAN.on(unit) or (battle.state.active != unit.player and RAN_LAST_TURN.on(unit))


@numbered_fact(invulnerable_on)
def _is_invulnerable_on(battle: HeresyBattle, model: int, save: int) -> bool:
    effects = (each.effect for each in battle.effects(model).at(DEFENCE) if each.rule not in BEYOND_IMPROVING)
    saves = [each.on for each in effects if isinstance(each, Save) and each.kind == INVULNERABLE and not each.when]
    return save == min(filter(None, (battle.profiles[model].invulnerable_save, *saves)), default=None)


@numbered_fact(shrouded_on)
def _is_shrouded_on(battle: HeresyBattle, model: int, roll: int) -> bool:
    shrouds = (each for each in battle.effects(model).at(DEFENCE) if each.rule == "Shrouded")
    now = (each.effect for each in active(shrouds, battle.situation(model, about_model(battle, model, bearer_has))))
    return roll == min((each.on for each in now if isinstance(each, Mitigate)), default=None)


@model_fact(GearFact.MEETING_RAD_GRENADES)
def _meets_rad_grenades(battle: HeresyBattle, model: int) -> bool:
    return battle.printed(model, Stat.T) > 1 and any(
        (MADE_A_CHARGE.on(enemy) or WAS_CHARGED.on(enemy)) and battle.allows(enemy, GearAct.SCATTER_RAD_GRENADES)
        for enemy in foes_in_combat(battle, battle.unit_of(model))
    )
