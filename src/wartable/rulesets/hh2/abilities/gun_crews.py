"""Legion Artillerists: each gun of a battery needs a gunner."""

from wartable.engine.decisions import Option, Pick, Procedure, ask
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.facts import model_fact, table_fact
from wartable.rulesets.hh2.routines import routine
from wartable.rulesets.hh2.terms import Act, Phase
from wartable.rulesets.hh2.wargear_terms import UNCREWED, GearFact, GearRoutine

RULE = "Legion Artillerists"


def _guns(battle: HeresyBattle, unit: Unit) -> list[int]:
    return [model for model in unit.models if battle.forbids(model, Act.CREW)]


def _gunners_short(battle: HeresyBattle, unit: Unit) -> int:
    guns = _guns(battle, unit)
    gunners = [model for model in unit.models if model not in guns and battle.own_unit(model) is unit]
    return len(guns) - len(gunners)


@table_fact(GearFact.FULLY_CREWED)
def _is_fully_crewed(battle: HeresyBattle, unit: Unit) -> bool:
    return _gunners_short(battle, unit) <= 0


@model_fact(GearFact.GUNNER)
def _is_a_gunner(battle: HeresyBattle, model: int) -> bool:
    return not battle.forbids(model, Act.CREW)


@routine(GearRoutine.CREW_THE_GUNS)
def _crew_the_guns(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    if battle.state.active != unit.player or battle.state.phase != Phase.SHOOTING:
        return
    if (short := _gunners_short(battle, unit)) > 0:
        guns = _guns(battle, unit)
        silent = Pick(
            player=unit.player,
            rule=RULE,
            prompt="Choose the guns that have no gunner",
            unit=unit.id,
            routine=True,
            options=[Option(battle.model_cards[gun].name, model=gun) for gun in guns],
            least=short,
            most=short,
            default=tuple(range(short)),
        )
        for index in (yield from ask(silent)).options:
            battle.give(battle.models[guns[index]], UNCREWED, rule=RULE)
