"""The Perils of the Warp."""

from wartable.dice import D6
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.narration.lines import counted
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.hazards import inflict_wounds
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import remove_casualties
from wartable.rulesets.hh3.checks import Checked, nerve
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.statuses import afflict
from wartable.rulesets.hh3.terms import STUNNED

RULE = "Perils of the Warp"
RUPTURES_ON = (1, 6)
RUPTURE = 13
"""Less the unit's Willpower, the number of wounds."""
WOUND_AP, WOUND_DAMAGE = 2, 1
_COST_OF_BEING_STUNNED = 0.1
"""As a share of a unit's points."""


def perils_of(battle: Battle3e, unit: Unit, checked: Checked) -> Procedure[None]:
    """What a Willpower Check brings on a psyker's unit, if it was a double."""
    if checked.is_double:
        yield from _suffer(battle, unit, checked.faces[0])


def suffer_perils(battle: Battle3e, unit: Unit) -> Procedure[None]:
    """The Perils that come of something other than a double."""
    yield from _suffer(battle, unit, (yield from roll(battle, unit, D6, "perils", rule=RULE)))


def expected_perils(battle: Battle3e, unit: Unit) -> float:
    """What Perils would cost a unit, in points' worth."""
    sheet, chance = battle.datasheets[unit.id], len(RUPTURES_ON) / 6
    wounds = min(_wounds(battle, unit), sum(model.wounds for model in battle.models_of(unit)))
    unsaved = ((battle.profiles[unit.models[0]].invulnerable_save or 7) - 1) / 6
    return chance * wounds * unsaved * sheet.points_a_wound + (1 - chance) * _COST_OF_BEING_STUNNED * sheet.points


def risk(battle: Battle3e, unit: Unit) -> float:
    """The same for the chance of a double on one Check."""
    return expected_perils(battle, unit) / 6


def _wounds(battle: Battle3e, unit: Unit) -> int:
    return max(0, RUPTURE - nerve(battle, unit, Stat.WP).value)


def _suffer(battle: Battle3e, unit: Unit, face: int) -> Procedure[None]:
    if not battle.standing(unit):
        return
    if face not in RUPTURES_ON:
        battle.tell(Noted("is caught in the backlash", unit.id, rule=RULE))
        afflict(battle, unit, STUNNED, rule=RULE)
        return
    wounds = _wounds(battle, unit)
    battle.tell(Noted(f"is torn by the Warp, and takes {counted(wounds, 'wound')}", unit.id, rule=RULE))
    yield from inflict_wounds(battle, Aim(unit.id), wounds, ap=WOUND_AP, damage=WOUND_DAMAGE, rule=RULE)
    yield from remove_casualties(battle, unit)
