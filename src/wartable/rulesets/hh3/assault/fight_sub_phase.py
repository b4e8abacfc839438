"""The Fight sub-phase: one combat at a time, Initiative Step by Initiative Step."""

from collections.abc import Sequence
from functools import partial

from wartable.engine.agenda import activation
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import CombatBegan
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Task, Unit
from wartable.rulesets.heresy.sides import active_player_first
from wartable.rulesets.hh3.assault.arming import WIELDING, choose_weapons, offer_to_swarm, wielded
from wartable.rulesets.hh3.assault.closing_in import all_pile_in, pile_in
from wartable.rulesets.hh3.assault.combats import choose_a_combat, combat_numbered, combats, in_the_fray, sides
from wartable.rulesets.hh3.assault.melee_weapons import circumstances, combat_initiative
from wartable.rulesets.hh3.assault.stomps import stomp
from wartable.rulesets.hh3.assault.strike_groups import StrikeGroup, strike, strike_groups
from wartable.rulesets.hh3.assault.terms import COMBAT, SLAIN_IN_THE_FIGHT, SWARMED, AssaultFact, AssaultTiming
from wartable.rulesets.hh3.attacks.target_model import NEXT_GROUP
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import remove_casualties
from wartable.rulesets.hh3.reactions.allotment import advanced_reactions, offer_reaction
from wartable.rulesets.hh3.routines import run_for_unit

FOUGHT = Note("its combat has been fought", Lasts.PHASE)
STRENGTH = Note("models before the first Initiative Step", Lasts.PHASE)


@activation("hh3: fight sub-phase")
def fight_a_combat(battle: Battle3e) -> Procedure[None]:
    """The active player picks the next combat, if any is left, and its units declare how they will fight."""
    waiting = [combat for combat in combats(battle) if _has_two_sides(battle, combat)]
    combat = yield from choose_a_combat(battle, waiting, FOUGHT, "Choose the next combat to fight")
    if not combat:
        return
    battle.schedule(fight_a_combat())
    yield from _begin_a_round(battle, combat)


def _begin_a_round(battle: Battle3e, combat: Sequence[Unit]) -> Procedure[None]:
    battle.tell(CombatBegan(tuple(unit.id for unit in combat if unit.models), rule="Fight Sub-Phase"))
    fighters = [unit for unit in reversed(active_player_first(battle, combat)) if not battle.is_vehicle(unit)]
    for unit in fighters:
        yield from run_for_unit(battle, unit, AssaultTiming.BEFORE_FIGHTING)
        yield from offer_to_swarm(battle, unit, combat)
    for unit in combat:
        battle.note(unit, STRENGTH, len(unit.models))
    for unit in fighters:
        if not SWARMED.on(unit):
            yield from choose_weapons(battle, unit, combat)
    battle.schedule(_next_step(battle, combat))


@activation("hh3: initiative step", continues=True)
def fight_at(battle: Battle3e, number: int, step: int) -> Procedure[None]:
    """The models of one Initiative Step pile in and strike. The dead are removed only when all have done so."""
    combat = combat_numbered(battle, number)
    units = active_player_first(battle, combat)
    due = {unit.id: [model for model, at in _steps(battle, unit, combat).items() if at >= step] for unit in units}
    for unit in units:
        yield from pile_in(battle, unit, combat, [model for model in due[unit.id] if model in unit.models])
    groups = []
    for unit in units:
        if weapons := {model: weapon for model, weapon in wielded(battle, unit).items() if model in due[unit.id]}:
            groups += yield from strike_groups(battle, unit, combat, weapons)
        for model in weapons:
            del battle.models[model].notes[WIELDING.name]
    for unit in units:
        yield from _suffer(battle, unit, [group for group in groups if group.aim.target == unit.id], step)
    for unit in units:
        yield from remove_casualties(battle, unit)
    battle.schedule(_next_step(battle, combat, step))


@activation("hh3: end of a combat round", continues=True)
def end_the_round(battle: Battle3e, number: int) -> Procedure[None]:
    """The dead are counted. Only then do Titans stomp, and lastly all pile in."""
    combat = combat_numbered(battle, number)
    if _has_two_sides(battle, combat) and (yield from _is_fought_again(battle, combat)):
        yield from _begin_a_round(battle, combat)
        return
    for unit in combat:
        battle.note(unit, SLAIN_IN_THE_FIGHT, max(0, (STRENGTH.of(unit) or 0) - len(unit.models)))
    yield from stomp(battle, combat)
    yield from all_pile_in(battle, combat)


def _is_fought_again(battle: Battle3e, combat: Sequence[Unit]) -> Procedure[bool]:
    ours, theirs = sides(battle, combat)
    against = next(unit for unit in ours if in_the_fray(battle, unit))
    reactions = partial(advanced_reactions, battle, against=against, timing=AssaultTiming.AFTER_THE_LAST_STEP)
    return bool((yield from offer_reaction(battle, against, theirs, reactions, frozenset({AssaultFact.INTERVENING}))))


def _has_two_sides(battle: Battle3e, combat: Sequence[Unit]) -> bool:
    return all(any(in_the_fray(battle, unit) for unit in side) for side in sides(battle, combat))


def _steps(battle: Battle3e, unit: Unit, combat: Sequence[Unit]) -> dict[int, int]:
    """The Combat Initiative of each model that is still to strike."""
    weapons = wielded(battle, unit)
    facts = circumstances(battle, unit, combat) if weapons else frozenset()
    return {model: combat_initiative(battle, model, weapon, facts) for model, weapon in weapons.items()}


def _next_step(battle: Battle3e, combat: Sequence[Unit], last: int | None = None) -> Task:
    number, steps = COMBAT.of(combat[0]), [at for unit in combat for at in _steps(battle, unit, combat).values()]
    assert number is not None
    if not (steps and _has_two_sides(battle, combat)):
        return end_the_round(number)
    return fight_at(number, max(steps) if last is None else min(max(steps), last))


def _suffer(battle: Battle3e, unit: Unit, groups: list[StrikeGroup], step: int) -> Procedure[None]:
    """A unit takes the Strike Groups that are directed at it, in the order of its player's choice."""
    while groups and battle.standing(unit):
        choices = [
            (Option(f"{battle.name(group.unit)}: {group.weapon.name}", model=group.models[0]), index)
            for index, group in enumerate(groups)
        ]
        prompt = f"Choose the attacks that {battle.name(unit)} takes next"
        index = yield from choose(
            choices, player=unit.player, rule=NEXT_GROUP, prompt=prompt, unit=unit.id, routine=True
        )
        yield from strike(battle, groups.pop(index), rule=f"Initiative Step {step}")
