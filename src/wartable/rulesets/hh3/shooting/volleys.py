"""Volley Attacks: in step 4 of a charge, and at a unit that has fallen back."""

from functools import partial

from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.events import NotApplied
from wartable.engine.state import Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.reactions.allotment import follow_through
from wartable.rulesets.hh3.reactions.shot_at import react_to_a_charge
from wartable.rulesets.hh3.routines import run_for_unit
from wartable.rulesets.hh3.shooting.attack import shooting_attack
from wartable.rulesets.hh3.shooting.declaring import HOLD_FIRE
from wartable.rulesets.hh3.shooting.field_of_fire import FieldOfFire
from wartable.rulesets.hh3.shooting.fire_plans import Gunner
from wartable.rulesets.hh3.shooting.manner import GRENADE, OVERWATCH, VOLLEY, Manner
from wartable.rulesets.hh3.shooting.prospects import best_harm, can_shoot
from wartable.rulesets.hh3.terms import Act, Timing

RULE = VOLLEY.name


def exchange_volleys(battle: Battle3e, charger: Unit, target: Unit) -> Procedure[None]:
    """The charger fires and then its target, which may react first."""
    yield from run_for_unit(battle, charger, Timing.BEFORE_VOLLEYS)
    if battle.is_engaged(target):
        battle.tell(NotApplied("the target is already locked in combat", charger.id, rule=RULE))
        return
    reaction = yield from react_to_a_charge(battle, charger, target)
    if not battle.forbids(charger, Act.CHARGE_IN_ORDER):
        yield from _volley(battle, charger, target)
    elif can_shoot(battle, charger, target, VOLLEY):
        battle.tell(NotApplied("the charge is Disordered", charger.id, rule=RULE))
    yield from follow_through(reaction)
    if not (reaction and reaction.name == OVERWATCH.name):
        yield from _volley(battle, target, charger)


def gun_down(battle: Battle3e, unit: Unit, target: Unit) -> Procedure[None]:
    """The winner of a combat, which is locked no longer, fires at a unit that has fallen back from it."""
    return shooting_attack(battle, unit, target, VOLLEY._replace(name="Gun Down"))


def _volley(battle: Battle3e, unit: Unit, target: Unit) -> Procedure[None]:
    manners = (VOLLEY, GRENADE) if battle.on_table(unit) and battle.on_table(target) else ()
    harms = {
        each: best_harm(Gunner(battle, unit), lines)
        for each in manners
        if (lines := FieldOfFire(battle, unit, target, each))
    }
    choices: list[tuple[Option, Manner | None]] = []
    for manner in sorted(harms, key=lambda each: -harms[each]):
        label, forecast = "Throw a grenade" if manner.grenade else "Fire a volley", partial(Forecast, harms[manner])
        choices.append((Option(label, Intent.SHOOT, unit.id, target.id, forecast=forecast, binds_charge=False), manner))
    choices.append((HOLD_FIRE, None))
    prompt = f"Make a Volley Attack at {battle.name(target)}?"
    if chosen := (yield from choose(choices, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id, routine=True)):
        yield from shooting_attack(battle, unit, target, chosen)
