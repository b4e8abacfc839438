"""The Shooting phase: one unit at a time chooses a target and shoots at it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeAlias

from wartable.engine.agenda import activation
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.gunnery import aimed_fire
from wartable.rulesets.hh2.movement.moved import movement_facts
from wartable.rulesets.hh2.reactions.shot_at import react_to_shooting
from wartable.rulesets.hh2.routines import Action, own_actions
from wartable.rulesets.hh2.shooting.attack import ShootingAttack
from wartable.rulesets.hh2.shooting.field_of_fire import FieldOfFire, sees
from wartable.rulesets.hh2.shooting.volleys import firing_facts
from wartable.rulesets.hh2.terms import LOCKED, Act, Timing
from wartable.table.measure import within

RULE = "The Shooting Sequence"
HAS_SHOT = Note("has had its Shooting Attack", Lasts.PHASE)

_Deed: TypeAlias = Callable[[], Procedure[None] | None]


class _Reach(NamedTuple):
    """A weapon's Minimum and Maximum Range."""

    least: float
    most: float


@activation("hh2: shoot with a unit")
def shoot_with_a_unit(battle: HeresyBattle) -> Procedure[None]:
    """The active player makes one more Shooting Attack, or ends the phase."""
    player = battle.state.active
    choices: list[tuple[Option, Unit | None]] = [
        (Option(f"Shoot with {battle.name(unit)}", Intent.ACTIVATE, unit.id), unit)
        for unit in battle.units
        if unit.player == player and not HAS_SHOT.on(unit) and (_may_shoot(battle, unit) or _actions(battle, unit))
    ]
    choices.append((Option("End the Shooting phase", Intent.PASS), None))
    unit = yield from choose(choices, player=player, rule=RULE, prompt="Nominate a unit to shoot")
    if unit is not None:
        battle.schedule(shoot_with_a_unit())
        battle.note(unit, HAS_SHOT)
        if act := (yield from _choose_target(battle, unit)):
            yield from act() or ()


def shooting_attack(battle: HeresyBattle, firer: Unit, target: Unit) -> Procedure[None]:
    """A Shooting Attack in the firer's own turn, with the target's Reaction to it."""
    attack = ShootingAttack(battle, firer, target)
    attack.declare()
    afterwards = yield from react_to_shooting(battle, firer, target)
    yield from attack.fire()
    yield from afterwards
    yield from attack.conclude()


def targets(battle: HeresyBattle, unit: Unit) -> list[Unit]:
    """The enemy units, not locked in combat, that a model of a unit can see within range of a weapon it may fire."""
    by_reach: dict[_Reach, list[int]] = {}
    for model in unit.models:
        for reach in _reaches(battle, model):
            by_reach.setdefault(reach, []).append(model)
    return [
        enemy
        for enemy in battle.enemies_of(unit.player)
        if not LOCKED.on(enemy)
        and any(_sees_within(battle, unit, enemy, reach, models) for reach, models in by_reach.items())
    ]


def _sees_within(battle: HeresyBattle, unit: Unit, enemy: Unit, reach: _Reach, models: list[int]) -> bool:
    if not reach.least:
        return sees(battle, unit, enemy, reach.most, models)
    ranges = FieldOfFire(battle, unit, enemy).ranges()
    distances = (inches for model in models for inches in ranges[model].values())
    return any(within(reach.least, inches) and within(inches, reach.most) for inches in distances)


def _actions(battle: HeresyBattle, unit: Unit) -> list[Action]:
    """What a unit on the table, or inside a model, could do instead of shooting."""
    in_play = battle.on_table(unit) or (unit.inside is not None and battle.models[unit.inside].position is not None)
    return own_actions(battle, unit, Timing.INSTEAD_OF_SHOOTING) if in_play else []


def _may_shoot(battle: HeresyBattle, unit: Unit) -> bool:
    return battle.on_table(unit) and any(
        mode.max_range
        for model in battle.kinds(unit)
        if not battle.forbids(model, Act.SHOOT)
        for weapon in battle.profiles[model].weapons
        for mode in weapon.modes
    )


def _reaches(battle: HeresyBattle, model: int) -> Iterator[_Reach]:
    """The ranges of the weapons that a model may fire, longest first, as far as the first with no minimum."""
    facts = movement_facts(battle, model)
    modes = (mode for weapon in battle.profiles[model].weapons for mode in weapon.modes if mode.max_range)
    for mode in sorted(modes, key=lambda mode: -mode.max_range):
        if firing_facts(battle, model, mode, facts) is not None:
            yield _Reach(mode.min_range, mode.max_range)
            if not mode.min_range:
                return


def _choose_target(battle: HeresyBattle, unit: Unit) -> Procedure[_Deed | None]:
    def forecast(target: Unit) -> Forecast:
        return Forecast(aimed_fire(battle, unit, target))

    in_sight = targets(battle, unit) if _may_shoot(battle, unit) else []
    choices: list[tuple[Option, _Deed | None]] = [
        (
            Option(f"Shoot at {battle.name(each)}", Intent.SHOOT, unit.id, each.id, forecast=partial(forecast, each)),
            partial(shooting_attack, battle, unit, each),
        )
        for each in sorted(in_sight, key=lambda each: battle.distance(unit, each))
    ]
    choices += _actions(battle, unit)
    choices.append((Option("Hold fire", Intent.PASS), None))
    return choose(choices, player=unit.player, rule="Choose a Target", prompt="Choose a target", unit=unit.id)
