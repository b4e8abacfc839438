"""One unit's charge, from its declaration until it is locked in combat or has failed."""

from functools import partial

from wartable.effects.attack import FACES
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.events import Declared, NotApplied, Noted, Rolled
from wartable.engine.rolling import throw
from wartable.engine.state import Unit
from wartable.rulesets.hh3.assault import charge_range
from wartable.rulesets.hh3.assault.charge_range import charge_distance, charge_modifier, roll_chance, set_up_move
from wartable.rulesets.hh3.assault.closing_in import Onset, reached
from wartable.rulesets.hh3.assault.combats import lock
from wartable.rulesets.hh3.assault.prospects import assault_forecast
from wartable.rulesets.hh3.assault.terms import AssaultAct, AssaultQuantity, AssaultTiming
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.movement.speed import haste
from wartable.rulesets.hh3.movement.terms import Pace
from wartable.rulesets.hh3.reactions.allotment import dares, offer_reaction
from wartable.rulesets.hh3.reactions.moving import evasions
from wartable.rulesets.hh3.routines import run_for_unit
from wartable.rulesets.hh3.shooting.volleys import exchange_volleys
from wartable.rulesets.hh3.sight import gap_in_sight
from wartable.rulesets.hh3.statuses import check_or_suffer
from wartable.rulesets.hh3.terms import CHARGED, DISORDERED, STUNNED, Act
from wartable.table.measure import within

SET_UP_MOVE = "Set-up Move"
CHARGE_ROLL = "Charge Roll"
CHARGE_MOVE = "Charge Move"
FAILED_CHARGE = "Failed Charge"


def charge(battle: Battle3e, unit: Unit, target: Unit) -> Procedure[None]:
    """The five steps of a charge."""
    battle.note(unit, charge_range.HAS_CHARGED)
    apart = round(gap_in_sight(battle, unit, target), 3)
    battle.tell(Declared("charge", unit.id, (target.id,), apart, rule=charge_range.RULE))
    if not (yield from dares(battle, unit, target)):
        return
    if disorder := battle.forbids(unit, Act.CHARGE_IN_ORDER):
        cause = "" if disorder == DISORDERED.name else f" ({disorder})"
        battle.tell(NotApplied(f"the charge is Disordered{cause}", unit.id, rule=SET_UP_MOVE))
    else:
        yield from _set_up(battle, unit, target)
    if unit.models and not reached(battle, unit, target):
        yield from exchange_volleys(battle, unit, target)
        if not (unit.models and target.models) or (yield from _breaks_off(battle, unit)):
            return
        yield from _offer_to_evade(battle, unit, target)
        if target.models:
            yield from _charge_home(battle, unit, target)
    if not (unit.models and target.models):
        return
    if enemies := reached(battle, unit, target):
        lock(battle, unit, enemies, rule="Charge")
        if not disorder:
            battle.give(unit, CHARGED)
            yield from run_for_unit(battle, unit, AssaultTiming.AFTER_CHARGING)
    else:
        short = f', and stands {battle.distance(unit, target):.1f}" away' if battle.on_table(target) else ""
        battle.tell(Noted(f"fails its charge{short}", unit.id, rule=CHARGE_ROLL))
        yield from check_or_suffer(battle, unit, STUNNED, why=FAILED_CHARGE)


def _set_up(battle: Battle3e, unit: Unit, target: Unit) -> Procedure[None]:
    allowances = {model: float(set_up_move(battle, model)) for model in unit.models}
    choices = [(Option(f'Move {max(allowances.values()):g}"'), True), (Option("Stay", Intent.PASS), False)]
    prompt = f"Make a {SET_UP_MOVE}?"
    if (yield from choose(choices, player=unit.player, rule=SET_UP_MOVE, prompt=prompt, unit=unit.id, routine=True)):
        yield from Onset(battle, unit, target, allowances, SET_UP_MOVE).make()


def _breaks_off(battle: Battle3e, unit: Unit) -> Procedure[bool]:
    if not (rule := battle.allows(unit, AssaultAct.BREAK_OFF)):
        return False
    choices = [(Option(f"Make a {CHARGE_ROLL}"), False), (Option("End the charge here", Intent.PASS), True)]
    return (yield from choose(choices, player=unit.player, rule=rule, prompt="Charge on?", unit=unit.id))


def _offer_to_evade(battle: Battle3e, unit: Unit, target: Unit) -> Procedure[None]:
    spared = partial(_spared_by_evading, battle, unit, target)
    yield from offer_reaction(battle, unit, [target], lambda each: evasions(battle, each, unit, spared))


def _spared_by_evading(battle: Battle3e, unit: Unit, target: Unit, inches: float) -> Forecast:
    gap, modifier = battle.distance(unit, target), charge_modifier(battle, unit, target)
    averted = roll_chance(gap, modifier) - roll_chance(gap + inches, modifier)
    inflicted, suffered = assault_forecast(battle, unit, target)
    return Forecast(-averted * suffered, -averted * inflicted)


def _charge_home(battle: Battle3e, unit: Unit, target: Unit) -> Procedure[None]:
    """A target that has got out of all reach, or out of sight, is not rolled for."""
    modifier = charge_modifier(battle, unit, target)
    gap = gap_in_sight(battle, unit, target) if battle.on_table(target) else float("inf")
    if not within(gap, charge_distance(max(FACES), modifier)):
        battle.tell(NotApplied("no roll would reach the target", unit.id, rule=CHARGE_ROLL))
        return
    faces = tuple((yield from throw(battle, unit.player, "charge", 2)))
    inches, because = charge_distance(max(faces), modifier), _reasons(battle, unit, target)
    rolled = partial(Rolled, "charge", unit.player, faces, unit.id)
    battle.tell(rolled(modifier=modifier, total=inches, because=because, rule=CHARGE_ROLL))
    if within(gap, inches):
        yield from Onset(battle, unit, target, dict.fromkeys(unit.models, inches), CHARGE_MOVE, may_brush=True).make()


def _reasons(battle: Battle3e, unit: Unit, target: Unit) -> tuple[str, ...]:
    asked: list[tuple[Unit, str]] = [
        (unit, AssaultQuantity.CHARGE_ROLL),
        *[(unit, Pace.HASTE)] * bool(haste(battle, unit)),
    ]
    asked += [(target, AssaultQuantity.HINDRANCE)] * bool(charge_range.hindrance(battle, target))
    effects = (each for who, what in asked for model in battle.kinds(who) for each in battle.in_force(model, what))
    return "the higher die", *dict.fromkeys(each.written for each in effects)
