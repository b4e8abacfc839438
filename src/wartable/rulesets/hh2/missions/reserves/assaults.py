"""The steps that the Reserves Actions share."""

from wartable.dice import Dice
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.routines import run_routines
from wartable.rulesets.hh2.terms import Routine
from wartable.rulesets.hh2.wargear_terms import GearAct
from wartable.table.ranges import reaches

DISORDERED_ON = 1
SHOCK_REACH = 6.0


def next_of(battle: HeresyBattle, waiting: list[Unit], *, rule: str) -> Procedure[Unit]:
    """Take from some units the one that their player brings on next."""
    choices = [(Option(battle.name(unit), Intent.ACTIVATE, unit.id), unit) for unit in waiting]
    unit = yield from choose(choices, player=waiting[0].player, rule=rule, prompt="Choose a unit to arrive")
    waiting.remove(unit)
    return unit


def is_disordered(battle: HeresyBattle, player: int, *, rule: str, second_try: str = "") -> Procedure[bool]:
    """Roll to see whether the enemy has a say in where an assault arrives. `second_try` is a rule that re-rolls it."""
    is_confused = any(battle.allows(enemy, GearAct.CONFUSE_ARRIVALS) for enemy in battle.enemies_of(player))
    die = Dice(1, plus=-is_confused)
    face = yield from roll(battle, player, die, "disorder", rule=rule)
    if face <= DISORDERED_ON and second_try:
        face = yield from roll(battle, player, die, "disorder", rule=second_try)
    if face <= DISORDERED_ON:
        battle.tell(Noted(f"makes a Disordered {rule}", player=player, rule=rule))
    return face <= DISORDERED_ON


def caught_by(battle: HeresyBattle, arrivals: list[Unit]) -> list[Unit]:
    """The enemy units close to any of some that have just arrived."""
    models = [model for unit in arrivals for model in unit.models]
    enemies = battle.enemies_of(arrivals[0].player) if models else []
    return [enemy for enemy in enemies if reaches(battle.field, models, enemy.models, SHOCK_REACH)]


def startle(battle: HeresyBattle, arrivals: list[Unit]) -> Procedure[None]:
    """Each enemy unit close to an assault takes a Pinning test."""
    for enemy in caught_by(battle, arrivals):
        yield from run_routines(battle, enemy, [Routine.PINNING_TEST])
