"""Jump packs and jet packs."""

from functools import partial

from wartable.engine.decisions import Intent, Option, Procedure
from wartable.engine.marks import Status
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.facts import table_fact
from wartable.rulesets.hh2.mortalis.terms import UNDER_THE_SKY
from wartable.rulesets.hh2.movement.free_move import FreeMove
from wartable.rulesets.hh2.movement.normal_move import FORGONE_BY_RUNNING, movement, normal_move, take
from wartable.rulesets.hh2.movement.phase import run_distance, run_move
from wartable.rulesets.hh2.movement.terms import IN_FLIGHT, JET_BOOST, JETTING, JUMP_MOVEMENT, JUMPING, Going, Manoeuvre
from wartable.rulesets.hh2.routines import Action, action, routine
from wartable.rulesets.hh2.terms import Act, Phase

JET_MOVE = "Jet Pack"


@action(Manoeuvre.JUMP)
def _jump(battle: HeresyBattle, unit: Unit) -> list[Action]:
    if not _all_may(battle, unit, Going.JUMP):
        return []
    return _flights(battle, unit, JUMPING, "jump", JUMP_MOVEMENT)


@action(Manoeuvre.JET)
def _jet(battle: HeresyBattle, unit: Unit) -> list[Action]:
    return _flights(battle, unit, JETTING, "jet", max(movement(battle, unit, JET_BOOST).values()))


@routine(Manoeuvre.FIRE_JETS)
def _fire_jets(battle: HeresyBattle, unit: Unit) -> None:
    if not battle.deck.ceiling:
        battle.give(unit, JETTING, rule=JET_MOVE)


@routine(Manoeuvre.JET_AFTER_SHOOTING)
def _jet_after_shooting(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    is_time = battle.state.phase == Phase.SHOOTING and battle.state.active == unit.player
    if is_time and battle.on_table(unit) and not (battle.forbids(unit, Act.MOVE) or battle.deck.ceiling):
        _fire_jets(battle, unit)
        yield from FreeMove(battle, unit, JET_MOVE, dict.fromkeys(unit.models, float(JET_BOOST))).make()


def _all_may(battle: HeresyBattle, unit: Unit, act: str) -> bool:
    return all(battle.allows(model, act) for model in battle.kinds(unit))


def _flights(battle: HeresyBattle, unit: Unit, status: Status, packs: str, inches: float) -> list[Action]:
    """A move with the packs in use, and a Run if the unit may Run. None can be used under a Ceiling."""
    if battle.deck.ceiling:
        return []

    def fly(*, running: bool) -> Procedure[None]:
        battle.give(unit, status)
        return take(run_move(battle, unit) if running else normal_move(battle, unit))

    option = Option(f'Use {packs} packs, and move up to {inches:g}"', Intent.MOVE, unit.id, inches=inches)
    actions: list[Action] = [(option, partial(fly, running=False))]
    if not battle.forbids(unit, Act.RUN):
        inches += run_distance(battle, unit)
        label = f'Use {packs} packs, and Run up to {inches:g}"'
        option = Option(label, Intent.RUN, unit.id, inches=inches, forgoes=FORGONE_BY_RUNNING)
        actions.append((option, partial(fly, running=True)))
    return actions


@table_fact(UNDER_THE_SKY)
def _under_the_sky(battle: HeresyBattle, _: Unit) -> bool:
    return not battle.deck.ceiling


@table_fact(IN_FLIGHT)
def _in_flight(_: HeresyBattle, unit: Unit) -> bool:
    return JUMPING.on(unit)
