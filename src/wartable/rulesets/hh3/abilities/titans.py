"""The upkeep of a Titan: its shields, its repair crew, its horn and its princeps."""

from functools import partial

from wartable.dice import D6
from wartable.effects.attack import build_check
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.marks import Note, Status
from wartable.engine.rolling import roll, roll_check
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh3 import forecasts
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import SETTLE_A_TITAN
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.routines import action, routine
from wartable.rulesets.hh3.special_rules.titans import WAR_HORN
from wartable.rulesets.hh3.statuses import check_or_suffer
from wartable.rulesets.hh3.terms import ROUTED, Phase
from wartable.rulesets.hh3.titans import shields, tables, terms
from wartable.rulesets.hh3.titans.ends import settle
from wartable.rulesets.hh3.titans.falling import agree_on_falling
from wartable.rulesets.hh3.titans.harm import doom
from wartable.rulesets.hh3.titans.manoeuvres import manoeuvres
from wartable.rulesets.hh3.titans.stock import take_stock
from wartable.rulesets.hh3.titans.terms import HORN_REACH, Fate
from wartable.table.measure import within

REPAIR_CREW = "Repair Crew"
HORN_SOUNDED = Note("has sounded its war horn", Lasts.BATTLE)
_SHAKEN_BY_A_POINT = 0.02
"""The share of its worth that a unit is guessed to lose for each point that a horn takes from its Checks."""
_WORTH_WAITING_FOR = 8.0
"""The points' worth that a horn is guessed to do in a later turn, for each point of its strength."""

routine(SETTLE_A_TITAN)(settle)
routine(terms.TAKE_STOCK)(take_stock)
routine(terms.AGREE_ON_FALLING)(lambda battle, _: agree_on_falling(battle))
action(terms.STRIDE)(manoeuvres)


def _is_its_turn(battle: Battle3e, titan: Unit) -> bool:
    return titan.player == battle.state.active and battle.on_table(titan)


@routine(terms.RESTORE_SHIELDS)
def restore_shields(battle: Battle3e, titan: Unit) -> Procedure[None]:
    """The crew roll for each shield that has collapsed."""
    model = battle.models[titan.models[0]]
    if _is_its_turn(battle, titan) and model.shields_down:
        on = tables.SHIELD_RESTORED_ON[battle.profiles[model.id].crew]
        check = build_check("shields", shields.RULE, on, (), bool)
        dice = yield from roll_check(battle, titan, check, [model.id] * model.shields_down)
        battle.change_shields(model, sum(die.outcome is not None for die in dice), rule=shields.RULE)


@routine(terms.REPAIR)
def repair(battle: Battle3e, titan: Unit) -> Procedure[None]:
    """The crew restore Hull Points to one Profile. The one with fewest left is suggested."""
    model = battle.models[titan.models[0]]
    damaged = [part for part, lost in model.lost.items() if lost]
    crews = (each.effect for each in battle.in_force(model.id, terms.REPAIR))
    if not (damaged and _is_its_turn(battle, titan)):
        return
    dice = max((each.dice for each in crews if isinstance(each, terms.Repairs)), key=lambda each: each.mean)
    restored, left = (yield from roll(battle, titan, dice, "repair crew", rule=REPAIR_CREW)), battle.parts_left(model)
    choices = [
        (Option(f"The {part} ({left[part]} of {left[part] + model.lost[part]} left)", unit=titan.id), part)
        for part in sorted(damaged, key=left.__getitem__)
    ]
    prompt = f"Choose which Profile of {battle.name(titan)} regains up to {restored} Hull Points"
    part = yield from choose(choices, player=titan.player, rule=REPAIR_CREW, prompt=prompt, unit=titan.id, routine=True)
    battle.heal(model, restored, rule=REPAIR_CREW, part=part)
    if not left[part]:
        battle.tell(Noted(f"no longer has its {part} Crippled", titan.id))
    take_stock(battle, titan)


@routine(terms.SOUND_THE_HORN)
def sound_the_horn(battle: Battle3e, titan: Unit) -> Procedure[None]:
    """Once a battle, a Titan may shake all who are near it until its next turn."""
    if HORN_SOUNDED.on(titan) or not _is_its_turn(battle, titan):
        return
    penalty = battle.value(titan.models[0], terms.HORN_STRENGTH, 0)
    label = f'Sound it: -{penalty} to the Checks of all within {HORN_REACH}"'
    sound = Option(label, Intent.SUPPORT, titan.id, forecast=partial(_worth_of_a_horn, battle, titan, penalty))
    choices = [(Option("Keep it for later", Intent.PASS), False), (sound, True)]
    prompt = f"Sound the war horn of {battle.name(titan)}?"
    if (yield from choose(choices, player=titan.player, rule=WAR_HORN, prompt=prompt, unit=titan.id)):
        until = titan.player, str(Phase.START)
        battle.note(titan, HORN_SOUNDED)
        battle.give(titan, Status(terms.horn_sounding(penalty), Lasts.BATTLE, shown=True, until=until), rule=WAR_HORN)


def _worth_of_a_horn(battle: Battle3e, titan: Unit, penalty: int) -> Forecast:
    near = (unit for unit in battle.units if battle.on_table(unit) and within(battle.distance(titan, unit), HORN_REACH))
    shaken = [
        unit for unit in near if any(each.rule == WAR_HORN for each in battle.effects(unit.models[0]).at(Stat.CL))
    ]
    losses = {True: 0.0, False: _WORTH_WAITING_FOR if battle.state.round < battle.mission.rounds - 1 else 0.0}
    for unit in (unit for unit in shaken if not battle.is_vehicle(unit)):
        losses[battle.are_enemies(titan.player, unit.player)] += _SHAKEN_BY_A_POINT * forecasts.worth(battle, unit)
    return Forecast(penalty * losses[True], penalty * losses[False])


@routine(terms.FIGHT_FOR_LIFE)
def fight_for_life(battle: Battle3e, titan: Unit) -> Procedure[None]:
    """A mortally wounded princeps may die at the end of each of the Titan's turns."""
    if _is_its_turn(battle, titan):
        rule = Fate.MORTAL_BLOW.rule
        if (yield from roll(battle, titan, D6, "princeps", rule=rule)) >= tables.PRINCEPS_LIVES_ON:
            battle.tell(Noted("fights on, its princeps still alive", titan.id, rule=rule))
        else:
            doom(battle, titan, Fate.MORTAL_BLOW, None)
            yield from settle(battle, titan)


@routine(terms.MOURN)
def mourn(battle: Battle3e, unit: Unit) -> Procedure[None]:
    """Those who screen a Titan may flee when one dies."""
    yield from check_or_suffer(battle, unit, ROUTED, why="Legio Armsmen")
