"""Moving through Debris and Hazardous Debris. No rule for Difficult or Dangerous Terrain helps with either."""

from wartable.effects.attack import Wound, build_check
from wartable.engine.decisions import Procedure
from wartable.engine.marks import Note
from wartable.engine.rolling import roll_check
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.movement.limits import meeting_terrain, soars
from wartable.rulesets.hh2.terms import Fact
from wartable.rulesets.hh2.wounds import Exposure, suffer
from wartable.table.marching import March, Steps
from wartable.table.tolls import Toll

RULE = "Hazardous Debris"
PENALTY = 2
_ROLL = "hazardous debris"
_MISHAP = Wound(0, None, frozenset({Fact.IGNORES_ARMOUR, Fact.IGNORES_MITIGATION}))


def slowed_by_debris(
    battle: HeresyBattle, unit: Unit, move: March, exempt: tuple[int, ...] = (), *, share: float = 1
) -> March:
    """A move, by some share of its Movement, in which each model that starts in Debris or enters it goes less far."""
    if not battle.ground.debris:
        return move
    toll = Toll(battle.ground.debris, share * PENALTY, exempt, at_the_ends=soars(battle, unit))
    return move.with_freedom(tolls=(*move.freedom.tolls, toll))


def hazards_met(battle: HeresyBattle, unit: Unit, steps: Steps) -> dict[int, list[int]]:
    """For each area of Hazardous Debris, the models that a move would make test for it."""
    met = {}
    for piece in battle.deck.hazards:
        models = meeting_terrain(battle, unit, steps, (piece,))
        if untested := [model for model in models if not _tested(piece).on(battle.models[model])]:
            met[piece] = untested
    return met


def risk_hazards(battle: HeresyBattle, unit: Unit, met: dict[int, list[int]]) -> Procedure[None]:
    """Models test for the areas that they have met, and each that rolls a 1 suffers a Wound."""
    for piece, models in met.items():
        testing = [model for model in models if not battle.models[model].slain]
        if not testing:
            continue
        for model in testing:
            battle.note(battle.models[model], _tested(piece))
        for die in (yield from roll_check(battle, unit, build_check(_ROLL, RULE, 2, (), lambda _: True), testing)):
            if not (die.outcome or battle.models[die.bearer].slain):
                yield from suffer(battle, die.bearer, _MISHAP, Exposure(unit, rule=RULE))


def _tested(piece: int) -> Note:
    return Note(f"tested for Hazardous Debris {piece}", Lasts.PHASE)
