"""The Legions' Reactions in which a unit charges."""

from collections.abc import Callable

from wartable.dice import Dice
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.events import Noted, Rolled
from wartable.engine.marks import Status
from wartable.engine.rolling import throw
from wartable.engine.state import Unit
from wartable.rulesets.hh2.abilities.legions.members import all_have
from wartable.rulesets.hh2.abilities.legions.once_a_battle import Plan, for_now, riposte
from wartable.rulesets.hh2.abilities.legions.slipping_away import highest_initiative, move_freely
from wartable.rulesets.hh2.assault import charge as charging
from wartable.rulesets.hh2.assault import charge_roll
from wartable.rulesets.hh2.assault.charge_roll import ChargeRoll, likely_charge_modifier
from wartable.rulesets.hh2.assault.prospects import CHARGE_ROLL, LONGEST_CHARGE, charge_modifier, combat_forecast
from wartable.rulesets.hh2.assault.terms import AssaultAct
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.gunnery import aimed_fire
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.reactions.shot_at import can_shoot_back, shoot_in_reaction
from wartable.rulesets.hh2.shooting.field_of_fire import has_in_range
from wartable.rulesets.hh2.special_rules.legions.terms import CAUGHT_OFF_GUARD, SAVAGE, WRATHFUL, Riposte
from wartable.rulesets.hh2.terms import Act
from wartable.rulesets.hh2.veils import range_to
from wartable.table.measure import within

BEST_DEFENCE_REACH = 10.0
_SAVED_ON_A_FIVE = 1 / 3
_OUTROLLS = 0.55
"""How often one Charge roll at least equals another."""


@riposte(Riposte.BEST_DEFENCE)
def _the_best_defence(battle: HeresyBattle, unit: Unit, mover: Unit) -> Plan | None:
    if not _may_charge(battle, unit, mover, BEST_DEFENCE_REACH):
        return None
    dice = Dice(1, plus=min(battle.printed(model, Stat.I) for model in battle.kinds(unit)))
    forecast = _forecast(battle, unit, mover, dice)
    return Plan(Intent.CHARGE, forecast, lambda: _charge_without_surging(battle, unit, mover, dice))


@riposte(Riposte.NO_PREY_ESCAPES)
def _no_prey_escapes(battle: HeresyBattle, unit: Unit, mover: Unit) -> Plan | None:
    if not _may_charge(battle, unit, mover):
        return None
    inches = highest_initiative(battle, unit)

    def give_chase() -> Procedure[None]:
        yield from move_freely(battle, unit, inches, Riposte.NO_PREY_ESCAPES, battle.field.middle_of(mover.models))
        if (yield from _chooses_to_charge(battle, unit, mover, Riposte.NO_PREY_ESCAPES)):
            yield from _charge(battle, unit, mover)

    return Plan(Intent.CHARGE, _forecast(battle, unit, mover, Dice(2, plus=inches)), give_chase, inches=inches)


@riposte(Riposte.WRATH_OF_ANGELS)
def _wrath_of_angels(battle: HeresyBattle, unit: Unit, firer: Unit) -> Plan | None:
    def strike() -> Procedure[None]:
        return _charge_without_surging(battle, unit, firer, CHARGE_ROLL)

    return _weather_and_charge(battle, unit, firer, Riposte.WRATH_OF_ANGELS, WRATHFUL, strike)


@riposte(Riposte.SAVAGE_TIDE)
def _savage_tide(battle: HeresyBattle, unit: Unit, firer: Unit) -> Plan | None:
    return _weather_and_charge(battle, unit, firer, Riposte.SAVAGE_TIDE, SAVAGE, lambda: _charge(battle, unit, firer))


@riposte(Riposte.PERFECT_COUNTER)
def _perfect_counter(battle: HeresyBattle, unit: Unit, charger: Unit) -> Plan | None:
    rule = Riposte.PERFECT_COUNTER.value

    def counter() -> Procedure[None]:
        rolls = (event for event in reversed(battle.events) if isinstance(event, Rolled) and event.unit == charger.id)
        theirs = next(event.total or 0 for event in rolls if event.rule == charge_roll.RULE)
        roll = yield from _roll(battle, unit, charger, CHARGE_ROLL)
        if roll.inches < theirs:
            if can_shoot_back(battle, unit, charger) and (yield from _agrees(unit, charger, rule, Intent.SHOOT)):
                yield from shoot_in_reaction(battle, unit, charger)
        elif (yield from _agrees(unit, charger, rule, Intent.CHARGE)):
            charging.declare(battle, unit, [charger])
            yield from _close(battle, unit, charger, roll)

    def forecast() -> Forecast:
        charging_first = combat_forecast(battle, unit, charger).gain + combat_forecast(battle, charger, unit).gain
        shooting = aimed_fire(battle, unit, charger, stationary=True)
        return Forecast(_OUTROLLS * charging_first + (1 - _OUTROLLS) * shooting)

    return Plan(Intent.CHARGE, forecast, counter) if _may_charge(battle, unit, charger) else None


def _weather_and_charge(
    battle: HeresyBattle, unit: Unit, firer: Unit, rule: Riposte, shield: Status, strike: Callable[[], Procedure[None]]
) -> Plan | None:
    """Infantry have some protection from one Shooting Attack, and may then charge those who made it."""

    def retaliate() -> Procedure[None]:
        battle.lift(unit, shield)
        if (yield from _chooses_to_charge(battle, unit, firer, rule)):
            yield from strike()

    def forecast() -> Forecast:
        combat = _forecast(battle, unit, firer, CHARGE_ROLL)() if _may_charge(battle, unit, firer) else Forecast()
        return Forecast(max(0.0, combat.gain), -_SAVED_ON_A_FIVE * aimed_fire(battle, firer, unit))

    if not all_have(battle, unit, "Infantry"):
        return None
    return Plan(Intent.PROTECT, forecast, lambda: battle.give(unit, shield), retaliate)


def _may_charge(battle: HeresyBattle, unit: Unit, enemy: Unit, reach: float = LONGEST_CHARGE) -> bool:
    return (
        battle.on_table(unit)
        and battle.on_table(enemy)
        and not (battle.forbids(unit, Act.CHARGE) or battle.forbids(enemy, AssaultAct.BE_CHARGED))
        and charge_modifier(battle, unit) is not None
        and has_in_range(battle, unit, enemy, reach)
    )


def _chooses_to_charge(battle: HeresyBattle, unit: Unit, enemy: Unit, rule: Riposte) -> Procedure[bool]:
    if not _may_charge(battle, unit, enemy):
        return False
    return (yield from _agrees(unit, enemy, rule.value, Intent.CHARGE, _forecast(battle, unit, enemy, CHARGE_ROLL)))


def _agrees(
    unit: Unit, enemy: Unit, rule: str, intent: Intent, forecast: Callable[[], Forecast] | None = None
) -> Procedure[bool]:
    verb = intent.value.capitalize()
    choices = [(Option(verb, intent, unit.id, enemy.id, forecast=forecast), True), (Option("Hold", Intent.PASS), False)]
    return choose(choices, player=unit.player, rule=rule, prompt=f"{verb} in answer?", unit=unit.id)


def _forecast(battle: HeresyBattle, unit: Unit, enemy: Unit, dice: Dice) -> Callable[[], Forecast]:
    def forecast() -> Forecast:
        apart, modifier = range_to(battle, unit, enemy), likely_charge_modifier(battle, unit, enemy)
        chance = sum(chance for total, chance in dice.chances() if within(apart, total + modifier))
        inflicted, suffered = combat_forecast(battle, unit, enemy)
        return Forecast(chance * inflicted, chance * suffered)

    return forecast


def _charge(battle: HeresyBattle, unit: Unit, enemy: Unit) -> Procedure[None]:
    with for_now(battle, enemy, CAUGHT_OFF_GUARD):
        yield from charging.charge(battle, unit, [enemy])


def _charge_without_surging(battle: HeresyBattle, unit: Unit, enemy: Unit, dice: Dice) -> Procedure[None]:
    charging.declare(battle, unit, [enemy])
    yield from _close(battle, unit, enemy, (yield from _roll(battle, unit, enemy, dice)))


def _roll(battle: HeresyBattle, unit: Unit, enemy: Unit, dice: Dice) -> Procedure[ChargeRoll]:
    """A Charge roll on some dice, shortened if Difficult Terrain lies straight between the two units."""
    faces = yield from throw(battle, unit.player, "charge", dice.thrown)
    in_the_open, likely = charge_modifier(battle, unit) or 0, likely_charge_modifier(battle, unit, enemy)
    roll = ChargeRoll(dice.total(faces) + in_the_open, slowed=likely < in_the_open)
    because = ("Initiative",) * bool(dice.plus) + ("Movement",) * bool(in_the_open)
    because += ("Difficult Terrain",) * roll.slowed
    rolled = "charge", unit.player, tuple(faces), unit.id
    battle.tell(Rolled(*rolled, modifier=dice.plus + likely, total=roll.inches, because=because, rule=charge_roll.RULE))
    return roll


def _close(battle: HeresyBattle, unit: Unit, enemy: Unit, roll: ChargeRoll) -> Procedure[None]:
    if roll.move(battle, unit, [enemy]).best or roll._replace(slowed=True).move(battle, unit, [enemy]).best:
        yield from charging.charge_home(battle, unit, [enemy], roll)
    else:
        battle.tell(Noted("fails its charge, and does not move", unit.id, rule=charge_roll.RULE))
