"""Making a move, with the tests for any Dangerous Terrain on the way."""

from wartable.effects.attack import Wound, build_check
from wartable.effects.rulebook import RuleEffect
from wartable.engine.decisions import Procedure
from wartable.engine.events import NotApplied
from wartable.engine.marks import Note
from wartable.engine.rolling import roll_check
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.garrison import is_battlements
from wartable.rulesets.hh2.mortalis.debris import hazards_met, risk_hazards
from wartable.rulesets.hh2.mortalis.unstable import over_a_pit, risk_the_fall
from wartable.rulesets.hh2.movement.limits import meeting_terrain
from wartable.rulesets.hh2.movement.terms import DANGEROUS_ROLL, Going
from wartable.rulesets.hh2.routines import run_for_unit
from wartable.rulesets.hh2.shooting.terms import HARMLESS_TO_VEHICLES
from wartable.rulesets.hh2.terms import PINNED, Act, Fact, Timing
from wartable.rulesets.hh2.vehicles.damage import bog_down
from wartable.rulesets.hh2.vehicles.facings import is_armoured
from wartable.rulesets.hh2.wounds import Exposure, suffer
from wartable.table.marching import Steps

RULE = "Dangerous Terrain"
TESTED = Note("tested for Dangerous Terrain", Lasts.PHASE)
_MISHAP = Wound(0, None, frozenset({Fact.IGNORES_ARMOUR, Fact.IGNORES_MITIGATION}))


def make_move(
    battle: HeresyBattle, unit: Unit, steps: Steps, *, rule: str, allowance: float, target: Unit | None = None
) -> Procedure[None]:
    """Move models along legal paths. Each that meets Dangerous Terrain tests, once a phase at most."""
    at_risk, hazards = _at_risk(battle, unit, steps), hazards_met(battle, unit, steps)
    over_pits = over_a_pit(battle, unit, steps)
    battle.move(unit, steps, rule=rule, allowance=allowance, target=target)
    if steps:
        battle.lift(unit, PINNED, rule=rule)
        yield from run_for_unit(battle, unit, Timing.AFTER_MOVING)
    yield from risk_the_fall(battle, unit, over_pits)
    yield from risk_hazards(battle, unit, hazards)
    if not at_risk:
        return
    if sure_footed := battle.allows(unit, Going.PASS_DANGEROUS_TESTS):
        battle.tell(NotApplied(f"it has {sure_footed}", unit.id, rule=RULE))
        return
    for model in (yield from _failures(battle, unit, at_risk)):
        if battle.models[model].slain:
            continue
        if is_armoured(battle, model):
            yield from bog_down(battle, model, rule=RULE)
        else:
            yield from suffer(battle, model, _MISHAP, Exposure(unit, rule=RULE))


def _failures(battle: HeresyBattle, unit: Unit, at_risk: list[int]) -> Procedure[list[int]]:
    """Models with the same effects on the test roll together."""
    alike: dict[tuple[RuleEffect, ...], list[int]] = {}
    for model in at_risk:
        battle.note(battle.models[model], TESTED)
        alike.setdefault(battle.in_force(model, DANGEROUS_ROLL), []).append(model)
    failures = []
    for effects, models in alike.items():
        dice = yield from roll_check(
            battle, unit, build_check(DANGEROUS_ROLL, RULE, 2, effects, lambda _: True), models
        )
        failures += [die.bearer for die in dice if not die.outcome]
    return failures


def _at_risk(battle: HeresyBattle, unit: Unit, steps: Steps) -> list[int]:
    at_risk = []
    for step in steps:
        reckless = battle.allows(step.model, Act.RISK_DIFFICULT_TERRAIN)
        pieces = battle.ground.difficult if reckless else battle.ground.dangerous
        if battle.allows(step.model, Going.LAND_ON_IMPASSABLE_TERRAIN):
            pieces += battle.ground.impassable
        pieces = tuple(piece for piece in pieces if not is_battlements(battle.table.terrain[piece]))
        if is_armoured(battle, step.model):
            pieces = tuple(piece for piece in pieces if not _spares_vehicles(battle, piece))
        if pieces and not TESTED.on(battle.models[step.model]):
            at_risk += meeting_terrain(battle, unit, (step,), pieces)
    return at_risk


def _spares_vehicles(battle: HeresyBattle, piece: int) -> bool:
    return HARMLESS_TO_VEHICLES.about(battle.table.terrain[piece].name).on(battle.state)
