"""What it costs a unit to be out of coherency."""

from wartable.engine.decisions import Procedure
from wartable.engine.state import Unit
from wartable.rulesets.heresy.terms import LOCKED
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import LOST
from wartable.rulesets.hh3.movement.limits import is_scattered
from wartable.rulesets.hh3.statuses import afflict, check_or_suffer, is_at_risk
from wartable.rulesets.hh3.terms import SUPPRESSED, Phase

RULE = "Out of Coherency"


def scattered_units(battle: Battle3e, player: int) -> list[Unit]:
    """A player's units that stand to be Suppressed for being out of coherency. One in a combat does not."""
    free = (unit for unit in battle.units_of(player) if len(unit.models) > 1 and not LOCKED.on(unit))
    return [unit for unit in free if is_scattered(battle, unit) and is_at_risk(battle, unit, SUPPRESSED)]


def failing_to_re_form(battle: Battle3e) -> list[Unit]:
    """Those of the active player's, but for any that has lost models in this phase: it has had no chance to."""
    return [unit for unit in scattered_units(battle, battle.state.active) if not LOST.of(unit)]


def suppress_the_scattered(battle: Battle3e) -> None:
    """The active player's units that have not re-formed in their Move sub-phase are Suppressed."""
    for unit in failing_to_re_form(battle):
        afflict(battle, unit, SUPPRESSED, rule=RULE)


def check_coherency(battle: Battle3e) -> Procedure[None]:
    """At the start of a Shooting or an Assault phase, each unit that is out of coherency makes a Cool Check."""
    if battle.state.phase in (Phase.SHOOTING, Phase.ASSAULT):
        for player in battle.state.order:
            for unit in scattered_units(battle, player):
                yield from check_or_suffer(battle, unit, SUPPRESSED, why=RULE)
