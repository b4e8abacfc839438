"""The Fight phase: one unit at a time piles in, strikes and consolidates."""

from functools import partial

from wartable.engine.agenda import activation
from wartable.engine.answers import Fault
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8 import stratagems
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.fight.blows import strike
from wartable.rulesets.wh40k8.fight.order import Wave, has_fought, next_to_fight, pass_the_choice, still_to_fight, wave
from wartable.rulesets.wh40k8.fight.piling_in import consolidate, pile_in
from wartable.rulesets.wh40k8.fight.prospects import head_start
from wartable.rulesets.wh40k8.fight.terms import TIMES_FOUGHT
from wartable.rulesets.wh40k8.precedence import is_multiplayer, settle_order
from wartable.rulesets.wh40k8.stratagems import Stratagem
from wartable.rulesets.wh40k8.terms import CHARGED

RULE = "Choose Unit to Fight With"
COUNTER_OFFENSIVE = Stratagem("Counter-Offensive", 2)


@activation("wh40k8: choose a fighter")
def choose_a_fighter(battle: Battle40k) -> Procedure[None]:
    """One more unit fights, if any is eligible."""
    if eligible := still_to_fight(battle):
        if is_multiplayer(battle) and all(wave(battle, unit) is not Wave.FIRST for unit in eligible):
            yield from settle_order(battle, (unit.player for unit in eligible), "choose a unit to fight")
        unit = yield from _choose_among(battle, next_to_fight(battle, eligible), eligible)
        pass_the_choice(battle, unit)
        battle.schedule(choose_a_fighter())
        yield from fight(battle, unit)


def fight(battle: Battle40k, unit: Unit) -> Procedure[None]:
    """One unit's whole fight."""
    battle.tally(unit, TIMES_FOUGHT)
    if CHARGED.on(unit):
        battle.schedule(*(counter_offensive(player) for player in battle.opponents(unit.player)))
    yield from pile_in(battle, unit)
    yield from strike(battle, unit)
    if battle.on_table(unit):
        yield from consolidate(battle, unit)


@activation("wh40k8: counter-offensive", continues=True)
def counter_offensive(battle: Battle40k, player: int) -> Procedure[None]:
    """An enemy that charged has just fought. The Stratagem is offered if another is still to."""
    if not stratagems.may_use(battle, player, COUNTER_OFFENSIVE):
        return
    eligible = still_to_fight(battle)
    ours = [unit for unit in eligible if unit.player == player]
    if not ours or len(ours) == len(eligible):
        return

    def gain() -> float:
        gains = {unit.id: head_start(battle, unit, _no_later_than(battle, unit, eligible)).gain for unit in ours}
        due = [unit.id for unit in next_to_fight(battle, eligible) if unit.player == player]
        gains.pop(max(due, key=gains.__getitem__, default=-1), None)  # that one would be next in any case
        return max(gains.values(), default=0.0)

    if (yield from stratagems.offer(battle, player, COUNTER_OFFENSIVE, "Fight next with one of your units?", gain)):
        yield from fight(battle, (yield from _choose_among(battle, ours, eligible)))


def _no_later_than(battle: Battle40k, unit: Unit, eligible: list[Unit]) -> list[Unit]:
    return [other for other in eligible if wave(battle, other) <= wave(battle, unit)]


def _choose_among(battle: Battle40k, units: list[Unit], eligible: list[Unit]) -> Procedure[Unit]:
    def option(unit: Unit) -> Option:
        forecast = partial(head_start, battle, unit, eligible)
        return Option(f"Fight with {battle.name(unit)}", Intent.ACTIVATE, unit.id, forecast=forecast)

    def barred(unit: int, _target: int | None) -> Fault | None:
        fighter = battle.units[unit]
        if fighter in units:
            return None
        if fighter in eligible:
            return Fault(RULE, "other units fight before it")
        is_done = has_fought(battle, fighter)
        return Fault(RULE, "it has already fought" if is_done else 'it did not charge, and no enemy is within 1"')

    choices, prompt = [(option(unit), unit) for unit in units], "Choose a unit to fight with"
    return (yield from choose(choices, player=units[0].player, rule=RULE, prompt=prompt, barred=barred))
