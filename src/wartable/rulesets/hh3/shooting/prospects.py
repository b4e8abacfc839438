"""Whether one unit could shoot at another as they stand, and what that would be worth."""

from wartable.engine.state import Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.shooting.field_of_fire import FieldOfFire
from wartable.rulesets.hh3.shooting.fire_plans import Gunner
from wartable.rulesets.hh3.shooting.manner import AIMED, Manner
from wartable.rulesets.hh3.shooting.shots import Shot


def can_shoot(battle: Battle3e, unit: Unit, target: Unit, manner: Manner = AIMED) -> bool:
    """Whether a unit has a weapon that it may fire, and that bears on a target."""
    return battle.on_table(unit) and battle.on_table(target) and bool(FieldOfFire(battle, unit, target, manner))


def expected_harm(battle: Battle3e, unit: Unit, target: Unit, manner: Manner = AIMED) -> float:
    """The points' worth that a unit's best attack is expected to destroy."""
    if not (battle.on_table(unit) and battle.on_table(target)):
        return 0.0
    return best_harm(Gunner(battle, unit), FieldOfFire(battle, unit, target, manner))


def best_harm(gunner: Gunner, lines: FieldOfFire) -> float:
    """The same, in a field of fire that is already measured."""
    return gunner.harm(best_attack(gunner, lines))


def best_attack(gunner: Gunner, lines: FieldOfFire) -> list[Shot]:
    """The shots that are suggested against a target, at the best Profile if it is a Titan."""
    plans = [gunner.best(lines.shots(aim)) for aim in lines.aims]
    return max(plans, key=gunner.harm) if len(plans) > 1 else next(iter(plans), [])
