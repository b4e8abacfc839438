"""Interceptor with a Defensive weapon of a Vehicle nearby, whichever side that Vehicle is on."""

from collections.abc import Iterator
from functools import partial

from wartable.engine.decisions import Forecast, Intent, Option, Procedure
from wartable.engine.events import Noted
from wartable.engine.state import Unit
from wartable.rulesets.hh2.attack_data import shot
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.foe import Foe
from wartable.rulesets.hh2.forecasts import IN_GENERAL, harm
from wartable.rulesets.hh2.leadership import plain_leadership_test
from wartable.rulesets.hh2.reactions.allotment import Reaction
from wartable.rulesets.hh2.reactions.shot_at import can_shoot_back, shoot_in_reaction
from wartable.rulesets.hh2.shooting.attack import ShootingAttack
from wartable.rulesets.hh2.shooting.field_of_fire import FieldOfFire
from wartable.rulesets.hh2.shooting.guns import BORROWED_SLOT, Gun, defensive_modes, guns_of
from wartable.rulesets.hh2.shooting.sighting import sighting
from wartable.rulesets.hh2.shooting.terms import BORROWED, LENDER, Occasion
from wartable.rulesets.hh2.terms import Act
from wartable.rulesets.hh2.vehicles.terms import WEAPON_LOST
from wartable.rulesets.hh2.wargear_terms import BORROWING_REACH, OCCUPIED, GearAct
from wartable.table.ranges import reaches


def with_a_borrowed_gun(battle: HeresyBattle, unit: Unit, target: Unit, name: str) -> list[Reaction]:
    """The Reactions of a name in which one model of a unit tries to fire a Vehicle's weapon in place of its own."""
    able = (model for model in battle.kinds(unit) if battle.allows(model, GearAct.BORROW_A_GUN))
    borrower = next((model for model in able if not battle.forbids(model, Act.SHOOT)), None)
    if borrower is None:
        return []
    reactions = []
    for gun in _guns_to_hand(battle, borrower, target):
        label = f"{name} with {battle.name(unit)}, firing the {gun.weapon.name} of {battle.model_cards[gun.model].name}"
        option = Option(
            label, Intent.SHOOT, unit.id, target.id, forecast=partial(_worth, battle, borrower, gun, target)
        )
        reactions.append(Reaction(name, option, partial(_borrow, battle, borrower, gun, target)))
    return reactions


def _guns_to_hand(battle: HeresyBattle, borrower: int, target: Unit) -> Iterator[Gun]:
    """The Defensive weapons that bear on a target, one of each name from each Vehicle that is near enough."""
    for unit in battle.units:
        if unit is target or not battle.on_table(unit) or battle.profiles[unit.models[0]].unit_type != "Vehicle":
            continue
        near = [model for model in unit.models if reaches(battle.field, [borrower], [model], BORROWING_REACH)]
        for model in near:
            lines = FieldOfFire(battle, unit, target)
            bears = partial(sighting, battle, lines, lines.ranges()[model], occasion=Occasion.REACTION)
            yield from {
                gun.weapon.name: gun
                for gun in guns_of(battle, model)
                if any(bears((gun, mode)) for mode in defensive_modes(battle, gun))
            }.values()


def _worth(battle: HeresyBattle, borrower: int, gun: Gun, target: Unit) -> Forecast:
    foe, mode = Foe.of(battle, target.models, IN_GENERAL), defensive_modes(battle, gun)[0]
    return Forecast(harm(battle, borrower, mode, shot(battle, borrower, mode, foe, IN_GENERAL), target))


def _borrow(battle: HeresyBattle, borrower: int, gun: Gun, target: Unit) -> Procedure[None]:
    """A model that fails its test does not fire. The rest of its unit fires either way."""
    unit, model = battle.unit_of(borrower), battle.models[borrower]
    rule = battle.allows(borrower, GearAct.BORROW_A_GUN)
    if not (yield from plain_leadership_test(battle, unit, why=rule)):
        battle.give(model, OCCUPIED, rule=rule)
        if can_shoot_back(battle, unit, target):
            yield from shoot_in_reaction(battle, unit, target)
        return
    battle.tell(Noted(f"takes over the {gun.weapon.name} of {battle.model_cards[gun.model].name}", unit.id, rule=rule))
    attack = ShootingAttack(battle, unit, target, Occasion.REACTION)
    attack.declare()
    battle.note(model, LENDER, gun.model)
    battle.note(model, BORROWED, gun.slot)
    yield from attack.fire()
    del model.notes[LENDER.name], model.notes[BORROWED.name]
    if model.notes.pop(WEAPON_LOST.about(BORROWED_SLOT).name, None):
        battle.note(battle.models[gun.model], WEAPON_LOST.about(gun.slot))
    yield from attack.conclude()
