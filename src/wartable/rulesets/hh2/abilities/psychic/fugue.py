"""Telepathic Fugue: an enemy unit may make no Reactions in one phase."""

from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.abilities.instead_of_shooting import bearers
from wartable.rulesets.hh2.abilities.psychic.checks import perilous_check
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.psychic_terms import IN_A_FUGUE, Power
from wartable.rulesets.hh2.routines import routine
from wartable.rulesets.hh2.shooting.field_of_fire import sees
from wartable.rulesets.hh2.terms import Act, Phase, Timing

REACH = 24.0
USED = Note("has used Telepathic Fugue", Lasts.TURN)


@routine(Power.FUGUE)
def _fugue(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    """It is offered only in the Psyker's own turn, since no enemy reacts in the other."""
    if battle.state.active != unit.player:
        return
    for psyker in bearers(battle, unit, Timing.START_OF_PHASE, Power.FUGUE):
        model = battle.models[psyker]
        if model.position is not None and not USED.on(model) and (victim := (yield from _choose(battle, psyker))):
            battle.note(model, USED)
            if (yield from perilous_check(battle, psyker, Power.FUGUE)):
                battle.give(victim, IN_A_FUGUE, rule=Power.FUGUE)


def _choose(battle: HeresyBattle, psyker: int) -> Procedure[Unit | None]:
    """The suggestion is the nearest enemy that could react, once the Movement phase is over."""
    unit = battle.unit_of(psyker)
    enemies = sorted(battle.enemies_of(unit.player), key=lambda enemy: battle.distance(unit, enemy))
    choices: list[tuple[Option, Unit | None]] = [
        (Option(f"Cloud the minds of {battle.name(enemy)}", unit=unit.id, target=enemy.id, model=psyker), enemy)
        for enemy in enemies
        if not battle.forbids(enemy, Act.REACT) and sees(battle, unit, enemy, REACH, [psyker])
    ]
    waiting = Option("Not in this phase", Intent.PASS), None
    choices.insert(0 if battle.state.phase == Phase.MOVEMENT else len(choices), waiting)
    return choose(choices, player=unit.player, rule=Power.FUGUE.value, prompt=f"Use {Power.FUGUE}?", unit=unit.id)
