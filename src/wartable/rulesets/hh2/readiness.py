"""What a unit has left to give, in this turn and in those to come."""

from wartable.dice import Dice
from wartable.engine.analyst import Readiness
from wartable.engine.decisions import Intent
from wartable.engine.state import Unit
from wartable.rulesets.heresy.charts import is_passed
from wartable.rulesets.hh2.assault.charge import HAS_CHARGED
from wartable.rulesets.hh2.assault.combats import is_vehicle
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.leadership import leadership
from wartable.rulesets.hh2.morale import casualties_to_go
from wartable.rulesets.hh2.movement.moved import movement_facts
from wartable.rulesets.hh2.movement.phase import run_distance
from wartable.rulesets.hh2.movement.terms import HAS_MOVED
from wartable.rulesets.hh2.reactions.allotment import may_react
from wartable.rulesets.hh2.shooting.phase import HAS_SHOT
from wartable.rulesets.hh2.terms import FALLING_BACK, PINNED, Act, Fact, Phase

_TURN = (
    (Phase.MOVEMENT, Intent.MOVE, HAS_MOVED),
    (Phase.SHOOTING, Intent.SHOOT, HAS_SHOT),
    (Phase.ASSAULT, Intent.CHARGE, HAS_CHARGED),
)
_MORALE = frozenset({Fact.MORALE_CHECK})


def readiness(battle: HeresyBattle, unit: Unit) -> Readiness:
    """How a unit that has models left stands."""
    facts, drives = movement_facts(battle, unit.models[0]), is_vehicle(battle, unit)
    wounds = sum(battle.models[model].wounds for model in unit.models)
    return Readiness(
        wounds=wounds,
        breaks=0.0 if drives else _chance_of_breaking(battle, unit),
        bears=casualties_to_go(unit) * wounds / len(unit.models),
        is_shaken=FALLING_BACK.on(unit) or PINNED.on(unit),
        run=0.0 if drives else run_distance(battle, unit),
        moved=1.0 if Fact.MOVED_OVER_HALF in facts else 0.5 * (Fact.MOVED in facts),
        to_come=_to_come(battle, unit),
        may_react=may_react(battle, unit),
    )


def _chance_of_breaking(battle: HeresyBattle, unit: Unit) -> float:
    if battle.allows(unit, Act.PASS_MORALE_CHECKS):
        return 0.0
    against, _ = leadership(battle, unit, _MORALE)
    return sum(chance for total, chance in Dice(2).chances() if not is_passed(total, against))


def _to_come(battle: HeresyBattle, unit: Unit) -> frozenset[Intent]:
    now = next((index for index, (phase, _, _) in enumerate(_TURN) if phase == battle.state.phase), None)
    if now is None or unit.player != battle.state.active:
        return frozenset()
    return frozenset(intent for _, intent, done in _TURN[now:] if not done.on(unit))
