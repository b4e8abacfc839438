"""The Checks that shooting calls for, and the Morale sub-phase in which they are made."""

from wartable.engine.agenda import activation
from wartable.engine.decisions import Procedure
from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.routines import run_for_unit
from wartable.rulesets.hh3.statuses import afflict, holds_against, is_at_risk
from wartable.rulesets.hh3.terms import ROUTED, SUPPRESSED, TACTICAL_STATUSES, Fact, Timing

HEAVY_CASUALTIES = "25% casualties"
OUT_OF_COHERENCY = "Out of Coherency"
SHARE_THAT_SHAKES = 0.25
_SHOT_AT = frozenset({Fact.SHOOTING})
_OWED = Note("Check owed", Lasts.PHASE)
"""Kept apart for each status and cause, with the penalty."""


def owe_a_check(battle: Battle3e, unit: Unit, status: Status, cause: str, penalty: int = 0) -> None:
    """A unit must pass a Check in the Morale sub-phase, or gain a status."""
    battle.note(unit, _OWED.about(status.name).about(cause), penalty)


def count_the_cost(battle: Battle3e, unit: Unit, models_before: int, groups_before: int) -> None:
    """Note the Checks that a unit owes for the casualties of one attack."""
    lost = models_before - len(unit.models)
    if lost <= 0 or not battle.on_table(unit):
        return
    if lost >= SHARE_THAT_SHAKES * models_before:
        owe_a_check(battle, unit, ROUTED, HEAVY_CASUALTIES)
    if groups_in(battle, unit) > groups_before:
        owe_a_check(battle, unit, SUPPRESSED, OUT_OF_COHERENCY)


def groups_in(battle: Battle3e, unit: Unit) -> int:
    """How many separate groups a unit's models stand in."""
    return len(battle.coherency(unit).groups(battle.field, unit.models))


@activation("hh3: morale sub-phase")
def check_morale(battle: Battle3e) -> Procedure[None]:
    """Each unit makes one Check for each status that threatens it. None takes hold until all have been made."""
    failed = []
    for unit in filter(battle.on_table, battle.units):
        for status in TACTICAL_STATUSES:
            if not (causes := _causes(unit, status)):
                continue
            active_players_pick = max if battle.are_enemies(unit.player, battle.state.active) else min
            cause = active_players_pick(causes, key=causes.__getitem__)
            if is_at_risk(battle, unit, status):
                yield from run_for_unit(battle, unit, Timing.BEFORE_A_MORALE_CHECK)
            if not (yield from holds_against(battle, unit, status, why=cause, modifier=-causes[cause], facts=_SHOT_AT)):
                failed.append((unit, status, cause))
                if status is ROUTED:
                    break
    for unit, status, cause in failed:
        afflict(battle, unit, status, rule=cause)


def _causes(unit: Unit, status: Status) -> dict[str, int]:
    prefix = _OWED.about(status.name).about("").name
    return {
        name.removeprefix(prefix): mark.value for name, mark in sorted(unit.notes.items()) if name.startswith(prefix)
    }
