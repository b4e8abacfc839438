"""The Fight sub-phase: one combat at a time, Initiative step by Initiative step."""

from collections.abc import Sequence

from wartable.dice import D3
from wartable.engine.agenda import activation
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import CombatBegan
from wartable.engine.marks import Note
from wartable.engine.rolling import roll
from wartable.engine.state import Lasts, Task, Unit
from wartable.rulesets.heresy.sides import active_player_first, foes, locked
from wartable.rulesets.hh2.assault.arming import choose_weapons, is_disarmed, make_ready
from wartable.rulesets.hh2.assault.blows import Blows
from wartable.rulesets.hh2.assault.challenges import offer_a_challenge
from wartable.rulesets.hh2.assault.closing_in import pile_in
from wartable.rulesets.hh2.assault.combats import can_fight, combats, count_heads
from wartable.rulesets.hh2.assault.engagement import Engagement
from wartable.rulesets.hh2.assault.extra_attacks import crashed_into, stomps
from wartable.rulesets.hh2.assault.hooks import TO_STRIKE
from wartable.rulesets.hh2.assault.melee_weapons import FIRST_STEP, LAST_STEP, further_attacks, initiative_step, wielded
from wartable.rulesets.hh2.assault.results import is_out_of_reach, note_the_start, resolve_combat
from wartable.rulesets.hh2.assault.terms import RAMPAGE, AssaultQuantity
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import remove_casualties
from wartable.rulesets.hh2.facts import COMBAT

HAS_STRUCK = Note("has had its Initiative step", Lasts.PHASE)


@activation("hh2: choose a combat")
def choose_a_combat(battle: HeresyBattle) -> Procedure[None]:
    """The active player picks the next combat, if any is left. Then come any challenge, and the choice of weapons."""
    choices = [
        (Option(", ".join(battle.name(battle.units[unit]) for unit in ids), Intent.ACTIVATE, ids[0]), ids)
        for ids in combats(battle)
        if not any(COMBAT.on(battle.units[unit]) for unit in ids)
    ]
    if not choices:
        return
    player, prompt = battle.state.active, "Choose the next combat"
    ids = yield from choose(choices, player=player, rule="Choose a Combat", prompt=prompt, routine=True)
    combat = [battle.units[unit] for unit in ids]
    battle.tell(CombatBegan(ids, rule="Fight Close Combat"))
    for unit in combat:
        battle.note(unit, COMBAT, ids[0])
        note_the_start(battle, unit, combat)
    count_heads(battle, combat)
    yield from _roll_to_rampage(battle, combat)
    yield from offer_a_challenge(battle, combat)
    for unit in _fighters(battle, combat):
        yield from choose_weapons(battle, unit, foes(battle, unit, combat))
    battle.schedule(*_next_step(battle, combat, FIRST_STEP), resolve_combat(*ids), choose_a_combat())


@activation("hh2: initiative step")
def fight_at(battle: HeresyBattle, step: int, *ids: int) -> Procedure[None]:
    """The models of one Initiative step pile in and strike. Both sides' blows are simultaneous."""
    combat = [battle.units[unit] for unit in ids]
    if all(is_out_of_reach(battle, unit, combat) for unit in combat):
        return
    for unit in locked(active_player_first(battle, combat)):
        yield from pile_in(battle, unit, locked(foes(battle, unit, combat)), _due(battle, unit, step), optional=True)
    striking = []
    for unit in _fighters(battle, combat):
        striking += yield from _get_ready(battle, unit, combat, step)
    engagement = Engagement(battle, active_player_first(battle, combat))
    all_blows = []
    for unit in _fighters(battle, combat):
        blows = Blows(battle, unit, foes(battle, unit, combat), engagement, step)
        yield from blows.direct([model for model in unit.models if model in striking])
        all_blows.append(blows)
    for blows in all_blows:
        yield from blows.strike()
    for unit in active_player_first(battle, combat):
        yield from remove_casualties(battle, unit)
    battle.schedule(*_next_step(battle, combat, step - 1))


def _fighters(battle: HeresyBattle, combat: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in active_player_first(battle, combat) if can_fight(battle, unit)]


def _due(battle: HeresyBattle, unit: Unit, step: int) -> list[int]:
    return [model for model in _waiting(battle, unit) if initiative_step(battle, model, wielded(battle, model)) >= step]


def _waiting(battle: HeresyBattle, unit: Unit) -> list[int]:
    return [model for model in unit.models if not (HAS_STRUCK.on(battle.models[model]) or is_disarmed(battle, model))]


def _get_ready(battle: HeresyBattle, unit: Unit, combat: Sequence[Unit], step: int) -> Procedure[list[int]]:
    """The models of a unit that strike at a step, once they have done whatever their weapons ask for first."""
    ready = []
    for model in _due(battle, unit, step):
        if not battle.models[model].slain and TO_STRIKE.due(battle, model, wielded(battle, model)):
            enemies, engagement = foes(battle, unit, combat), Engagement(battle, active_player_first(battle, combat))
            has_a_use = Blows(battle, unit, enemies, engagement, step).can_strike(model)
            if has_a_use and not (yield from make_ready(battle, model, enemies, step)):
                continue
        battle.note(battle.models[model], HAS_STRUCK)
        ready.append(model)
    return ready


def _next_step(battle: HeresyBattle, combat: Sequence[Unit], highest: int) -> list[Task]:
    """The next Initiative step at which any model has something to do, if there is one."""
    steps = set()
    for unit in _fighters(battle, combat):
        steps |= {initiative_step(battle, model, wielded(battle, model)) for model in _waiting(battle, unit)}
        if highest == FIRST_STEP and any(crashed_into(battle, model) is not None for model in unit.models):
            steps.add(FIRST_STEP)
        if any(stomps(battle, model) for model in battle.kinds(unit)):
            steps.add(LAST_STEP)
        limbs = ((model, limb) for model in battle.kinds(unit) for limb in further_attacks(battle, model))
        steps |= {step for model, limb in limbs if (step := initiative_step(battle, model, limb)) <= highest}
    step = min(highest, max(steps, default=0))
    return [fight_at(step, *(unit.id for unit in combat))] if step >= LAST_STEP else []


def _roll_to_rampage(battle: HeresyBattle, combat: Sequence[Unit]) -> Procedure[None]:
    """One roll serves every model in a combat whose extra attacks are random."""
    rolled = None
    for unit in combat:
        for model in battle.kinds(unit):
            if effects := battle.in_force(model, AssaultQuantity.RAMPAGE_D3S):
                rolled = rolled or (yield from roll(battle, unit, D3, "rampage", rule=effects[0].rule))
                battle.note(unit, RAMPAGE, rolled)
