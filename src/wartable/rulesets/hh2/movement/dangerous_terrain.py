"""Making a move, with the tests for any Dangerous Terrain on the way."""

from wartable.effects.attack import Wound, build_check
from wartable.engine.decisions import Procedure
from wartable.engine.marks import Note
from wartable.engine.rolling import roll_check
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.movement.limits import meeting_terrain
from wartable.rulesets.hh2.terms import PINNED, Act, Fact
from wartable.rulesets.hh2.wounds import Exposure, suffer
from wartable.table.marching import Steps

RULE = "Dangerous Terrain"
ROLL = "dangerous"
TESTED = Note("tested for Dangerous Terrain", Lasts.PHASE)
_MISHAP = Wound(0, None, frozenset({Fact.IGNORES_ARMOUR, Fact.IGNORES_MITIGATION}))


def make_move(
    battle: HeresyBattle, unit: Unit, steps: Steps, *, rule: str, allowance: float, target: Unit | None = None
) -> Procedure[None]:
    """Move models along legal paths. Each that meets Dangerous Terrain tests, once a phase at most."""
    at_risk = _at_risk(battle, unit, steps)
    battle.move(unit, steps, rule=rule, allowance=allowance, target=target)
    if steps:
        battle.lift(unit, PINNED, rule=rule)
    if not at_risk:
        return
    for model in at_risk:
        battle.note(battle.models[model], TESTED)
    test = build_check(ROLL, RULE, 2, battle.in_force(at_risk[0], ROLL), lambda _: True)
    for die in (yield from roll_check(battle, unit, test, at_risk)):
        if not die.outcome and not battle.models[die.bearer].slain:
            yield from suffer(battle, die.bearer, _MISHAP, Exposure(unit, rule=RULE))


def _at_risk(battle: HeresyBattle, unit: Unit, steps: Steps) -> list[int]:
    at_risk = []
    for step in steps:
        reckless = battle.allows(step.model, Act.RISK_DIFFICULT_TERRAIN)
        pieces = battle.ground.difficult if reckless else battle.ground.dangerous
        if pieces and not TESTED.on(battle.models[step.model]):
            at_risk += meeting_terrain(battle, unit, (step,), pieces)
    return at_risk
