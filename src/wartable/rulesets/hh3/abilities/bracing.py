"""Shieldwall! and Smokescreen, the Reactions by which a unit protects itself for a phase."""

from functools import partial

from wartable.engine.decisions import Forecast, Intent, Option
from wartable.engine.marks import Status
from wartable.engine.state import Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.forecasts import worth
from wartable.rulesets.hh3.reactions.allotment import Reaction, advanced_reaction
from wartable.rulesets.hh3.routines import triggered
from wartable.rulesets.hh3.shooting.prospects import expected_harm
from wartable.rulesets.hh3.shooting.terms import SHIELDWALL, SMOKESCREEN
from wartable.rulesets.hh3.terms import Phase, Timing

_LOST_TO_A_CHARGE = 0.3
"""A guess at the share of itself that a unit loses in the phase in which it is charged."""


@advanced_reaction(SHIELDWALL.label)
def shieldwall(battle: Battle3e, unit: Unit, against: Unit) -> list[Reaction]:
    """A point of Toughness spares about a quarter of the wounds."""
    return _bracing(battle, unit, against, SHIELDWALL, spares=1 / 4)


@advanced_reaction(SMOKESCREEN.label)
def smokescreen(battle: Battle3e, unit: Unit, against: Unit) -> list[Reaction]:
    """Shrouded (5+) spares a third."""
    return _bracing(battle, unit, against, SMOKESCREEN, spares=1 / 3)


def _bracing(battle: Battle3e, unit: Unit, against: Unit, status: Status, *, spares: float) -> list[Reaction]:
    """Most of the unit's models must have the means."""

    def forecast() -> Forecast:
        is_charged = battle.state.phase == Phase.ASSAULT
        harm = _LOST_TO_A_CHARGE * worth(battle, unit) if is_charged else expected_harm(battle, against, unit)
        return Forecast(suffered=-spares * harm)

    name, kinds = status.label, battle.kinds(unit).items()
    able = sum(count for model, count in kinds if name in triggered(battle.in_force(model, Timing.SHOT_AT)))
    if 2 * able <= len(unit.models):
        return []
    option = Option(f"{name} with {battle.name(unit)}", Intent.PROTECT, unit.id, against.id, forecast=forecast)
    return [Reaction(name, option, partial(battle.give, unit, status, rule=name))]
