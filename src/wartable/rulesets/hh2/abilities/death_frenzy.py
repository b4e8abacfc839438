"""Death Frenzy: a unit that would flee loses a model instead, and fights the harder for it in the next turn."""

from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import remove_casualties
from wartable.rulesets.hh2.facts import table_fact
from wartable.rulesets.hh2.routines import routine
from wartable.rulesets.hh2.wargear_terms import GearFact, GearRoutine

RULE = "Death Frenzy"
FRENZIED = Note("frenzied in turn", Lasts.BATTLE)
"""About a player turn."""


@routine(GearRoutine.DEATH_FRENZY)
def _turn_on_one_of_their_own(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    weakest_first = sorted(battle.models_of(unit), key=lambda each: (battle.model_cards[each.id].leader, each.wounds))
    choices = [(Option(battle.model_cards[each.id].name, model=each.id), each) for each in weakest_first]
    prompt = "Choose the model that is lost to the frenzy"
    victim = yield from choose(choices, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id, routine=True)
    battle.note(unit, FRENZIED.about(battle.state.turn + 1))
    battle.wound(victim, victim.wounds, rule=RULE)
    yield from remove_casualties(battle, unit)


@table_fact(GearFact.FRENZIED)
def _is_frenzied(battle: HeresyBattle, unit: Unit) -> bool:
    return FRENZIED.about(battle.state.turn).on(unit)
