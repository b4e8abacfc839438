"""The procedures of the Daemons of the Ruinstorm."""

from functools import partial

from wartable.dice import Dice
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.marks import Status
from wartable.engine.narration.lines import counted
from wartable.engine.rolling import roll
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh3 import faction_terms as terms
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.hazards import inflict_wounds
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import remove_casualties
from wartable.rulesets.hh3.checks import chance_to_pass, check, nerve
from wartable.rulesets.hh3.missions.control import claimants
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.psychic.perils import expected_perils, suffer_perils
from wartable.rulesets.hh3.routines import routine
from wartable.rulesets.hh3.statuses import afflict
from wartable.rulesets.hh3.terms import BALKED, STUNNED

D3 = Dice.parse("D3")
BEST_LINE = 3
WORTH_OF_DESECRATING = 100.0
"""An estimate in points' worth, for a unit that would score by it."""


@routine(terms.INSTABILITY)
def instability(battle: Battle3e, unit: Unit) -> Procedure[None]:
    """Wounds that nothing saves take the place of a Tactical Status."""
    rule = battle.allows(unit, terms.WEATHER_INSTABILITY)
    wounds = 1 if rule else (yield from roll(battle, unit, D3, "instability", rule=terms.INSTABILITY))
    battle.tell(Noted(f"takes {counted(wounds, 'wound')} with no save", unit.id, rule=rule or terms.INSTABILITY))
    yield from inflict_wounds(battle, Aim(unit.id), wounds, ap=2, damage=1, rule=terms.INSTABILITY, saves=False)
    yield from remove_casualties(battle, unit)


@routine(terms.DESECRATORS)
def desecrators(battle: Battle3e, unit: Unit) -> Procedure[None]:
    """It is offered only at a marker, and suggested only in a turn in which the unit can score."""
    if not any(claim.unit is unit for marker in battle.state.markers for claim in claimants(battle, marker)):
        return
    will, rule = nerve(battle, unit, Stat.WP).value, terms.DESECRATORS
    chance, worth = chance_to_pass(will), WORTH_OF_DESECRATING * (unit.player == battle.state.active)
    forecast = partial(Forecast, chance * worth, (1 - chance) * expected_perils(battle, unit))
    choices = [
        (Option("Make a Willpower Check for Line", Intent.SUPPORT, unit.id, forecast=forecast), True),
        (Option("Do not risk it", Intent.PASS), False),
    ]
    choices.sort(key=lambda choice: choice[1] != (forecast().gain > 0))
    prompt = f"Does {battle.name(unit)} desecrate its objective?"
    if not (yield from choose(choices, player=unit.player, rule=rule, prompt=prompt, unit=unit.id)):
        return
    checked = yield from check(battle, unit, Stat.WP, why=rule)
    if checked.passed:
        line = min(BEST_LINE, max(1, will - sum(checked.faces)))
        battle.give(unit, Status(f"Line ({line})", Lasts.PHASE, shown=True), rule=rule)
    else:
        yield from suffer_perils(battle, unit)


@routine(terms.PRIMAL_TERROR)
def primal_terror(battle: Battle3e, unit: Unit) -> Procedure[None]:
    """A unit that would charge the beast, or react to it, may lose its nerve. A Vehicle has none to lose."""
    if not (battle.is_vehicle(unit) or (yield from check(battle, unit, Stat.LD, why=terms.PRIMAL_TERROR)).passed):
        afflict(battle, unit, STUNNED, rule=terms.PRIMAL_TERROR)
        battle.give(unit, BALKED)
