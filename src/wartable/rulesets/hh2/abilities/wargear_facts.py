"""What bikes and cyber-familiars must know of their owners."""

from wartable.effects.vocabulary import DEFENCE, Save
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.facts import numbered_fact, table_fact
from wartable.rulesets.hh2.routines import routine
from wartable.rulesets.hh2.special_rules.wargear import CYBER_FAMILIAR
from wartable.rulesets.hh2.terms import INVULNERABLE, RAN
from wartable.rulesets.hh2.wargear_terms import GearFact, GearRoutine, invulnerable_on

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
    effects = (each.effect for each in battle.effects(model).at(DEFENCE) if each.rule != CYBER_FAMILIAR)
    saves = [each.on for each in effects if isinstance(each, Save) and each.kind == INVULNERABLE and not each.when]
    return save == min(filter(None, (battle.profiles[model].invulnerable_save, *saves)), default=None)
