"""The passengers of a Transport or a Building that has been destroyed."""

from wartable.engine.decisions import Procedure
from wartable.engine.state import Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import EVACUATE
from wartable.rulesets.hh3.routines import routine
from wartable.rulesets.hh3.statuses import check_or_suffer
from wartable.rulesets.hh3.terms import ROUTED
from wartable.rulesets.hh3.transports import buildings
from wartable.rulesets.hh3.transports.emergency import bail_out, scramble_out


@routine(EVACUATE)
def _evacuate(battle: Battle3e, unit: Unit) -> Procedure[None]:
    """Those who leave a Building make a Panic Check, and not one against being Pinned."""
    assert unit.inside is not None, "only passengers are evacuated"
    if not battle.is_building(battle.unit_of(unit.inside)):
        yield from bail_out(battle, unit)
        return
    yield from scramble_out(battle, unit, rule=buildings.RULE)
    yield from check_or_suffer(battle, unit, ROUTED, why="Panic at the fall of its Building")
