"""The Move sub-phase: one unit at a time moves, Rushes, or gets in or out of a Transport."""

from functools import partial

from wartable.engine.agenda import activation
from wartable.engine.answers import Fault
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.state import Unit
from wartable.rulesets.heresy.presence import places
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.movement.coherency import failing_to_re_form, suppress_the_scattered
from wartable.rulesets.hh3.movement.gaits import gaits
from wartable.rulesets.hh3.movement.joining import join_units, leavers, part_company
from wartable.rulesets.hh3.movement.speed import speed
from wartable.rulesets.hh3.movement.terms import HAS_MOVED, OWN_MOVES
from wartable.rulesets.hh3.reactions.moving import react_to_move
from wartable.rulesets.hh3.routines import Action, own_actions, own_routines
from wartable.rulesets.hh3.terms import MOVED, ROUTED, Act, Timing
from wartable.rulesets.hh3.transports.disembarking import disembark, may_disembark, why_not_disembarked

RULE = "The Move Sub-phase"
HOW = "Move or Rush"
ABILITIES = "Abilities while Moving"


@activation("hh3: move a unit")
def move_a_unit(battle: Battle3e) -> Procedure[None]:
    """The active player moves one more unit, or ends the sub-phase."""
    player = battle.state.active
    unmoved = [unit for unit in battle.units if unit.player == player and not HAS_MOVED.on(unit)]
    waiting = [unit for unit in unmoved if battle.on_table(unit) and _has_a_choice(battle, unit)]
    aboard = [unit for unit in unmoved if may_disembark(battle, unit)]
    choices: list[tuple[Option, Unit | None]] = [
        (Option(f"{verb} {battle.name(unit)}", Intent.ACTIVATE, unit.id), unit)
        for verb, units in (("Move", waiting), ("Disembark", aboard))
        for unit in units
    ]
    scattered = ", ".join(map(battle.name, failing_to_re_form(battle)))
    warning = f" (out of coherency, and so Suppressed: {scattered})" if scattered else ""
    choices.append((Option(f"End the Move sub-phase{warning}", Intent.PASS), None))
    prompt, barred = "Choose a unit to move", partial(_barred, battle)
    if unit := (yield from choose(choices, player=player, rule=RULE, prompt=prompt, barred=barred)):
        battle.schedule(move_a_unit())
        yield from move_unit(battle, unit)
    else:
        yield from join_units(battle)
        suppress_the_scattered(battle)


def move_unit(battle: Battle3e, unit: Unit) -> Procedure[None]:
    """One unit's move, any Reaction to it, and whatever else its rules let it do before or after."""
    before = places(battle, unit)
    if unit.inside is not None:
        yield from disembark(battle, unit)
    else:
        yield from _act_as_well(battle, unit, "Go on to its move")
        yield from _move(battle, unit)
    if places(battle, unit) - before:
        battle.note(unit, MOVED)
        yield from react_to_move(battle, unit)
        yield from _act_as_well(battle, unit, "Do nothing more")


def _move(battle: Battle3e, unit: Unit) -> Procedure[None]:
    if not battle.on_table(unit):
        return
    battle.note(unit, HAS_MOVED)
    actions = _moves(battle, unit)
    instead = own_actions(battle, unit, Timing.INSTEAD_OF_MOVING)
    if instead and not actions:
        actions = [(Option("Stay where it is", Intent.PASS, unit.id), lambda: None)]
    if actions := actions + instead:
        prompt = f"How does {battle.name(unit)} move?"
        act = yield from choose(actions, player=unit.player, rule=HOW, prompt=prompt, unit=unit.id)
        yield from act() or ()


def _moves(battle: Battle3e, unit: Unit) -> list[Action]:
    if own_routines(battle, unit, OWN_MOVES):
        return own_actions(battle, unit, OWN_MOVES)
    if not speed(battle, unit):
        return []
    return gaits(battle, unit) + [
        (Option(f"{battle.name(it)} leaves the unit", Intent.LEAVE, it.id, unit.id), partial(_leave, battle, it, unit))
        for it in leavers(battle, unit)
    ]


def _leave(battle: Battle3e, leaver: Unit, host: Unit) -> Procedure[None]:
    """The leaver moves first, and the rest have their move still to make."""
    del host.notes[HAS_MOVED.name]
    part_company(battle, leaver, host)
    return move_unit(battle, leaver)


def _act_as_well(battle: Battle3e, unit: Unit, declining: str) -> Procedure[None]:
    """What a unit may do at no cost to its move. Each action is offered until it is no longer open."""
    while battle.on_table(unit) and (actions := own_actions(battle, unit, Timing.WHILE_MOVING)):
        choices: list[tuple[Option, Action | None]] = [(action[0], action) for action in actions]
        choices.append((Option(declining, Intent.PASS, unit.id), None))
        prompt = f"Does {battle.name(unit)} use an ability?"
        if not (
            action := (yield from choose(choices, player=unit.player, rule=ABILITIES, prompt=prompt, unit=unit.id))
        ):
            return
        yield from action[1]() or ()


def _has_a_choice(battle: Battle3e, unit: Unit) -> bool:
    can_move = own_actions(battle, unit, OWN_MOVES) if own_routines(battle, unit, OWN_MOVES) else speed(battle, unit)
    timings = () if battle.forbids(unit, Act.MOVE) else (Timing.WHILE_MOVING, Timing.INSTEAD_OF_MOVING)
    return bool(can_move) or any(own_actions(battle, unit, timing) for timing in timings)


def _barred(battle: Battle3e, number: int, _target: int | None) -> Fault | None:
    unit = battle.units[number]
    if unit.player != battle.state.active or not unit.models:
        return None
    if unit.inside is not None:
        reason = why_not_disembarked(battle, unit)
        return Fault("Disembarking", reason) if reason else None
    if HAS_MOVED.on(unit):
        return Fault(RULE, "it has had its move")
    if rule := battle.forbids(unit, Act.MOVE):
        return Fault(rule, "it Falls Back in the Rout sub-phase" if ROUTED.on(unit) else "it may not move")
    return None if speed(battle, unit) else Fault(RULE, "it has a model with no Movement")
