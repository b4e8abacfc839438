"""The Shooting phase: one unit at a time chooses a target and shoots at it."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from wartable.engine.agenda import activation
from wartable.engine.answers import Fault
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.effects_battle import NO_FACTS
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.gunnery import aimed_fire, fire_at_range
from wartable.rulesets.hh2.missions.mission import mission_of
from wartable.rulesets.hh2.morale_terms import CORE_REACTION
from wartable.rulesets.hh2.odds.in_sight import shooting_odds
from wartable.rulesets.hh2.programming import is_programmed, permitted
from wartable.rulesets.hh2.reactions.allotment import may_react, reactions_left
from wartable.rulesets.hh2.reactions.shot_at import react_to_shooting
from wartable.rulesets.hh2.routines import Action, own_actions
from wartable.rulesets.hh2.shooting.at_terrain import HOLD_FIRE, shots_at_terrain
from wartable.rulesets.hh2.shooting.attack import ShootingAttack
from wartable.rulesets.hh2.shooting.guns import guns_of
from wartable.rulesets.hh2.shooting.other_targets import choose_other_targets
from wartable.rulesets.hh2.shooting.refusals import TARGETING, why_not_shoot
from wartable.rulesets.hh2.shooting.targeting import targets
from wartable.rulesets.hh2.terms import Act, Timing

RULE = "The Shooting Sequence"
_RETURNS_FIRE = 0.25
"""The share of a target's Return Fire that is counted against a shot, since another unit might draw it instead."""
HAS_SHOT = Note("has had its Shooting Attack", Lasts.PHASE)

_Deed: TypeAlias = Callable[[], Procedure[None] | None]


@activation("hh2: shoot with a unit")
def shoot_with_a_unit(battle: HeresyBattle) -> Procedure[None]:
    """The active player makes one more Shooting Attack, or ends the phase."""
    player = battle.state.active
    choices: list[tuple[Option, Unit | None]] = [
        (Option(f"Shoot with {battle.name(unit)}", Intent.ACTIVATE, unit.id), unit)
        for unit in battle.units
        if unit.player == player and not HAS_SHOT.on(unit) and (_may_shoot(battle, unit) or _actions(battle, unit))
    ]
    if not any(unit and _must_shoot(battle, unit) for _, unit in choices):
        choices.append((Option("End the Shooting phase", Intent.PASS), None))
    prompt = "Nominate a unit to shoot"
    unit = yield from choose(choices, player=player, rule=RULE, prompt=prompt, barred=partial(_barred, battle))
    if unit is not None:
        battle.schedule(shoot_with_a_unit())
        battle.note(unit, HAS_SHOT)
        if act := (yield from _choose_target(battle, unit)):
            yield from act() or ()


def shooting_attack(battle: HeresyBattle, firer: Unit, target: Unit) -> Procedure[None]:
    """A Shooting Attack in the firer's own turn, with the target's Reaction to it."""
    elsewhere = yield from choose_other_targets(battle, firer, target)
    attack = ShootingAttack(battle, firer, target, elsewhere=elsewhere)
    attack.declare()
    afterwards = yield from react_to_shooting(battle, firer, attack.targets)
    yield from attack.fire()
    yield from afterwards
    yield from attack.conclude()


def _actions(battle: HeresyBattle, unit: Unit) -> list[Action]:
    """What a unit on the table, or inside a model, could do instead of shooting."""
    in_play = battle.on_table(unit) or (unit.inside is not None and battle.models[unit.inside].position is not None)
    if not in_play:
        return []
    tasks = [each for rule in mission_of(battle).rules for each in rule.instead_of_shooting(battle, unit)]
    return [*own_actions(battle, unit, Timing.INSTEAD_OF_SHOOTING), *tasks]


def _may_shoot(battle: HeresyBattle, unit: Unit) -> bool:
    return battle.on_table(unit) and any(
        guns_of(battle, model) and not battle.forbids(model, Act.SHOOT) for model in unit.models
    )


def _must_shoot(battle: HeresyBattle, unit: Unit) -> bool:
    return is_programmed(battle, unit) and _may_shoot(battle, unit) and bool(targets(battle, unit))


def _choose_target(battle: HeresyBattle, unit: Unit) -> Procedure[_Deed | None]:
    def forecast(target: Unit) -> Forecast:
        may_answer = (
            reactions_left(battle, target.player)
            and may_react(battle, target)
            and not battle.forbids(target, CORE_REACTION)
        )
        answer = fire_at_range(battle, target, unit, battle.distance(unit, target), NO_FACTS) if may_answer else 0.0
        return Forecast(aimed_fire(battle, unit, target), _RETURNS_FIRE * answer)

    def option(target: Unit) -> Option:
        label, odds = f"Shoot at {battle.name(target)}", partial(shooting_odds, battle, unit, target)
        return Option(label, Intent.SHOOT, unit.id, target.id, forecast=partial(forecast, target), odds=odds)

    in_sight = permitted(battle, unit, targets(battle, unit)) if _may_shoot(battle, unit) else []
    choices: list[tuple[Option, _Deed | None]] = [
        (option(each), partial(shooting_attack, battle, unit, each))
        for each in sorted(in_sight, key=lambda each: battle.distance(unit, each))
    ]
    if not (in_sight and is_programmed(battle, unit)):
        choices += _actions(battle, unit)
        choices.append(HOLD_FIRE)
        choices += (
            shots_at_terrain(battle, unit, shooting_attack) if battle.fixtures and _may_shoot(battle, unit) else []
        )
    barred = partial(why_not_shoot, battle)
    return choose(choices, player=unit.player, rule=TARGETING, prompt="Choose a target", unit=unit.id, barred=barred)


def _barred(battle: HeresyBattle, unit: int, target: int | None) -> Fault | None:
    if HAS_SHOT.on(battle.units[unit]):
        return Fault(RULE, "it has had its Shooting Attack")
    return why_not_shoot(battle, unit, target)
