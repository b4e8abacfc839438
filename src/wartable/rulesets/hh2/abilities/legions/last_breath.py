"""Warlords who may outlive their last Wound, once."""

from wartable.dice import D3
from wartable.engine.decisions import Procedure
from wartable.engine.marks import Note
from wartable.engine.rolling import roll
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.abilities.legions.members import bearers
from wartable.rulesets.hh2.abilities.legions.standing_firm import holds_its_nerve
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.routines import routine
from wartable.rulesets.hh2.special_rules.legions.command_terms import ARMOUR_OF_PRIDE, LITTLE_HORUS

HAS_FALLEN = Note("has been reduced to 0 Wounds", Lasts.BATTLE)
"""On a model."""


def _register(trait: str, *, is_tested: bool) -> None:
    @routine(trait)
    def rise_again(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
        warlord = battle.models[bearers(battle, unit, trait)[0]]
        if HAS_FALLEN.on(warlord):
            return
        battle.note(warlord, HAS_FALLEN)
        if not is_tested or (yield from holds_its_nerve(battle, unit, battle.stat(warlord.id, Stat.LD), trait)):
            battle.heal(warlord, (yield from roll(battle, unit, D3, "recovery", rule=trait)), rule=trait)


_register(ARMOUR_OF_PRIDE, is_tested=True)
_register(LITTLE_HORUS, is_tested=False)
