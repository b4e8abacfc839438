"""Why a unit may not shoot, or not at some target, in a player's words."""

from wartable.engine.answers import Fault
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.programming import permitted
from wartable.rulesets.hh2.shooting.field_of_fire import FieldOfFire
from wartable.rulesets.hh2.shooting.guns import guns_of
from wartable.rulesets.hh2.shooting.sighting import greatest_range
from wartable.rulesets.hh2.shooting.targeting import targets
from wartable.rulesets.hh2.shooting.terms import Occasion
from wartable.rulesets.hh2.shooting.volleys import Armoury
from wartable.rulesets.hh2.terms import LOCKED, Act
from wartable.table.measure import within
from wartable.table.sight import can_see

TARGETING = "Choose a Target"
WHO_CAN_SHOOT = "Nominate Unit to Shoot"


def why_not_shoot(battle: HeresyBattle, unit: int, target: int | None) -> Fault | None:
    """None if it may."""
    firer = battle.units[unit]
    if not battle.on_table(firer):
        return Fault(WHO_CAN_SHOOT, "it is not on the table")
    armed = [model for model in firer.models if guns_of(battle, model)]
    if not armed:
        return Fault(WHO_CAN_SHOOT, "it has no ranged weapon")
    if all(bars := [battle.forbids(model, Act.SHOOT) for model in armed]):
        return Fault(bars[0], "it may not shoot")
    in_sight = targets(battle, firer)
    if target is None:
        return None if in_sight else Fault(TARGETING, "it has no target in range and in sight")
    enemy = battle.units[target]
    if enemy not in in_sight:
        return _why_no_target(battle, firer, enemy)
    if enemy not in permitted(battle, firer, in_sight):
        return Fault("Programmed Behaviour", "it must shoot at the closest enemy")
    return None


def _why_no_target(battle: HeresyBattle, firer: Unit, target: Unit) -> Fault:
    if target not in battle.enemies_of(firer.player):
        return Fault(TARGETING, "the target must be an enemy on the table")
    if LOCKED.on(target):
        return Fault(TARGETING, "the target is locked in combat")
    if not can_see(battle.field, firer.models, target.models, float("inf")):
        return Fault("Line of Sight", "no model can see the target")
    lines, occasion = FieldOfFire(battle, firer, target), Occasion.SHOOTING_PHASE
    ranges = [inches for visible in lines.ranges().values() for inches in visible.values()]
    if not ranges:
        return Fault("Line of Sight", f'it can see no further than {lines.limit}"')
    guns = (gun for model in firer.models for gun in guns_of(battle, model))
    reach = max(greatest_range(battle, gun.model, mode, occasion) for gun in guns for mode in gun.modes)
    if not within(min(ranges), reach):
        return Fault("Check Range", f'the nearest model in sight is {min(ranges):.1f}" away, and it reaches {reach:g}"')
    armoury = Armoury(battle, lines, occasion)
    armoury.volleys()
    silenced = "; ".join(f"{weapon}: {why}" for weapon, why in armoury.silenced.items())
    return Fault(TARGETING, silenced or "no weapon bears on the target")
