"""The Attack sub-phase: one unit at a time chooses its targets and shoots at them."""

from collections.abc import Sequence
from functools import partial

from wartable.engine.agenda import activation
from wartable.engine.answers import Fault
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import NotApplied
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.reactions.allotment import follow_through
from wartable.rulesets.hh3.reactions.shot_at import react_to_casualties, react_to_shooting
from wartable.rulesets.hh3.shooting.attack import ShootingAttack
from wartable.rulesets.hh3.shooting.field_of_fire import FieldOfFire
from wartable.rulesets.hh3.shooting.fire_plans import by_quarry
from wartable.rulesets.hh3.shooting.guns import spend
from wartable.rulesets.hh3.shooting.off_table import DistantTarget
from wartable.rulesets.hh3.shooting.refusals import WHO_CAN_SHOOT, account_for_silent_guns, why_not_shoot, why_silent
from wartable.rulesets.hh3.shooting.shots import Shot
from wartable.rulesets.hh3.shooting.targeting import choose_targets
from wartable.rulesets.hh3.shooting.terms import FiringAct
from wartable.rulesets.hh3.terms import Act
from wartable.rulesets.hh3.titans.condition import silenced_by
from wartable.rulesets.hh3.titans.sabotage import backfires, misdirected

HAS_SHOT = Note("has had its Shooting Attack", Lasts.PHASE)


@activation("hh3: shoot with a unit")
def shoot_with_a_unit(battle: Battle3e) -> Procedure[None]:
    """The active player shoots with one more unit, or ends the sub-phase."""
    player = battle.state.active
    choices: list[tuple[Option, Unit | None]] = [
        (Option(f"Shoot with {battle.name(unit)}", Intent.ACTIVATE, unit.id), unit)
        for unit in battle.units_of(player)
        if not (HAS_SHOT.on(unit) or why_silent(battle, unit))
    ]
    choices.append((Option("End the Attack sub-phase", Intent.PASS), None))
    prompt, barred = "Select a unit to shoot", partial(_barred, battle)
    if unit := (yield from choose(choices, player=player, rule=WHO_CAN_SHOOT, prompt=prompt, barred=barred)):
        battle.schedule(shoot_with_a_unit())
        yield from shoot(battle, unit)


def shoot(battle: Battle3e, unit: Unit) -> Procedure[None]:
    """All of one unit's Shooting Attacks, with the Reactions to them."""
    battle.note(unit, HAS_SHOT)
    attacks = by_quarry((yield from choose_targets(battle, unit))).values()
    for made, declared in enumerate(attacks):
        shots = _despite_return_fire(battle, unit, _still_bearing(battle, unit, declared)) if made else declared
        if shots and battle.is_titan(unit):
            shots = yield from _despite_sabotage(battle, unit, shots)
        if not (shots and battle.on_table(unit)):
            continue
        if isinstance(quarry := shots[0].quarry, DistantTarget):
            yield from _attack_from_afar(battle, quarry, shots)
        elif battle.on_table(target := battle.units[quarry.target]):
            yield from _attack(battle, unit, target, shots, is_alone=len(attacks) == 1)


def _still_bearing(battle: Battle3e, unit: Unit, shots: list[Shot]) -> list[Shot]:
    """Those of the shots of a later attack for which an earlier one has left a model in range and in sight."""
    bearing = []
    for shot in shots:
        if shot.marks and all(battle.models[model].slain for model in shot.marks):
            battle.tell(NotApplied("all the models that it bore on have fallen", unit.id, rule=shot.gun.label))
        else:
            bearing.append(shot)
    return bearing


def _despite_return_fire(battle: Battle3e, unit: Unit, shots: list[Shot]) -> list[Shot]:
    """Those of the shots of a later attack that the answer to an earlier one has not silenced."""
    if not (battle.on_table(unit) and battle.is_titan(unit)):
        return shots
    able, halted = [], battle.forbids(unit, FiringAct.SPLIT) or battle.forbids(unit, Act.SHOOT)
    for shot in shots:
        if rule := halted or silenced_by(battle, shot.model, shot.gun.weapon):
            battle.tell(NotApplied(f"{rule} has silenced it", unit.id, rule=shot.gun.label))
        else:
            able.append(shot)
    return able


def _despite_sabotage(battle: Battle3e, titan: Unit, shots: list[Shot]) -> Procedure[list[Shot]]:
    """What comes of one of a Titan's attacks, if its auspex has been fouled or its guns spiked."""
    quarry = shots[0].quarry
    if isinstance(quarry, Aim) and battle.on_table(titan) and battle.on_table(meant := battle.units[quarry.target]):
        target = yield from misdirected(battle, titan, meant)
        shots = shots if target is meant else _turned_on(battle, target, shots)
    sound = []
    for shot in shots:
        if battle.on_table(titan) and not (yield from backfires(battle, shot.model, shot.gun.weapon, shot.mode)):
            sound.append(shot)
    return sound


def _turned_on(battle: Battle3e, target: Unit, shots: list[Shot]) -> list[Shot]:
    """Those of some shots that bear on another target; on the lowest Profile in sight, if it is a Titan."""
    lines = FieldOfFire(battle, battle.unit_of(shots[0].model), target)
    bearing = {(shot.gun, shot.mode): shot for aim in lines.aims[:1] for shot in lines.shots(aim)}
    turned = ((shot, bearing.get((shot.gun, shot.mode))) for shot in shots)
    return [shot._replace(quarry=new.quarry, marks=new.marks) for shot, new in turned if new]


def _attack(battle: Battle3e, unit: Unit, target: Unit, shots: Sequence[Shot], *, is_alone: bool) -> Procedure[None]:
    attack = ShootingAttack(battle, unit, target, shots)
    attack.declare()
    if is_alone and battle.is_vehicle(unit):
        account_for_silent_guns(battle, unit, target)
    reaction = yield from react_to_shooting(battle, unit, target, shots)
    yield from attack.fire()
    yield from follow_through(reaction)
    yield from react_to_casualties(battle, unit, target)
    yield from attack.conclude()


def _attack_from_afar(battle: Battle3e, target: DistantTarget, shots: Sequence[Shot]) -> Procedure[None]:
    for shot in shots:
        spend(battle, shot.model, shot.gun.slot, shot.mode)
    yield from target.fire([(shot.model, shot.gun.weapon, shot.mode, shot.facts) for shot in shots])


def _barred(battle: Battle3e, unit: int, target: int | None) -> Fault | None:
    if HAS_SHOT.on(battle.units[unit]):
        return Fault(WHO_CAN_SHOOT, "it has had its Shooting Attack")
    return why_not_shoot(battle, unit, target)
