"""What Consuls do for the units about them, and the prey that they mark."""

from functools import partial

from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.events import Tested
from wartable.engine.marks import Note
from wartable.engine.rolling import throw
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.abilities.instead_of_shooting import (
    bearers,
    fire_of_the_rest,
    free_hands,
    instead_of_shooting,
)
from wartable.rulesets.hh2.abilities.psychic.casting import friends_within
from wartable.rulesets.hh2.abilities.psychic.checks import passes
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.forecasts import worth
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.routines import Action, action, routine
from wartable.rulesets.hh2.terms import FALLING_BACK, PINNED, Act, Phase, Timing
from wartable.rulesets.hh2.wargear_terms import DEATH_MARK, DIRECTED, SHOWN_THE_FLAWS, GearRoutine
from wartable.table.sight import can_see

ART_OF_DESTRUCTION = "Art of Destruction"
MARKED_FOR_DEATH = "Marked for Death"
RALLY = "Rally the Legion"
SIEGE_BREAKERS_REACH = 6.0
HAS_MARKED = Note("has had its choice of a unit to mark for death", Lasts.BATTLE)
HAS_RALLIED = Note("has rallied the Legion", Lasts.BATTLE)
_BETTER_AIM = 0.25
"""The share that one more point of Ballistic Skill adds to a Legionary's hits."""


@action(GearRoutine.DIRECT_FIRE)
def _direct_fire(battle: HeresyBattle, unit: Unit) -> list[Action]:
    def forecast() -> Forecast:
        return Forecast(_BETTER_AIM * fire_of_the_rest(battle, unit))

    if len(unit.models) == 1 or DIRECTED.on(unit) or not battle.on_table(unit):
        return []
    direct = partial(battle.give, unit, DIRECTED, rule="Cognis-signum")
    return [
        instead_of_shooting(battle, model, "Direct the unit's fire", direct, worth=forecast, target=unit)
        for model in free_hands(battle, unit, GearRoutine.DIRECT_FIRE)
        if not battle.forbids(model, Act.SHOOT)
    ]


@routine(GearRoutine.SHOW_THE_FLAWS)
def _show_the_flaws(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    """The suggestion is the unit with the strongest gun."""
    if battle.state.phase != Phase.SHOOTING or not battle.on_table(unit):
        return
    for consul in bearers(battle, unit, Timing.START_OF_PHASE, GearRoutine.SHOW_THE_FLAWS):
        friends = sorted(friends_within(battle, consul, SIEGE_BREAKERS_REACH), key=partial(_strongest_gun, battle))
        choices = [(Option(battle.name(each), target=each.id), each) for each in reversed(friends)]
        prompt = "Choose the unit that gains Sunder"
        chosen = yield from choose(choices, player=unit.player, rule=ART_OF_DESTRUCTION, prompt=prompt, unit=unit.id)
        battle.give(chosen, SHOWN_THE_FLAWS, rule=ART_OF_DESTRUCTION)


def _strongest_gun(battle: HeresyBattle, unit: Unit) -> int:
    modes = (mode for kind in battle.kinds(unit) for weapon in battle.profiles[kind].weapons for mode in weapon.modes)
    return max((mode.strength.fixed or 0 for mode in modes if mode.max_range), default=0)


@routine(GearRoutine.MARK_FOR_DEATH)
def _mark_for_death(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    """One choice serves all of a player's models. The suggestion is the most valuable unit that has Wounds."""
    player = battle.state.players[unit.player]
    if HAS_MARKED.on(player):
        return
    battle.note(player, HAS_MARKED)
    enemies = [each for each in battle.units if each.models and battle.are_enemies(unit.player, each.player)]
    enemies.sort(key=lambda each: (bool(battle.printed(each.models[0], Stat.HP)), -worth(battle, each)))
    choices: list[tuple[Option, Unit | None]] = [(Option(battle.name(each), target=each.id), each) for each in enemies]
    choices.append((Option("Mark no unit", Intent.PASS), None))
    prompt = "Choose the unit that is marked for death"
    if prey := (yield from choose(choices, player=unit.player, rule=MARKED_FOR_DEATH, prompt=prompt)):
        battle.give(prey, DEATH_MARK, rule=MARKED_FOR_DEATH)


@routine(GearRoutine.RALLY)
def _rally(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    if battle.state.active != unit.player or not battle.on_table(unit):
        return
    for consul in bearers(battle, unit, Timing.START_OF_TURN, GearRoutine.RALLY):
        shaken = _shaken_in_sight_of(battle, consul)
        if HAS_RALLIED.on(battle.models[consul]) or not shaken:
            continue
        choices = [(Option("Rally them now"), True), (Option("Keep it for later", Intent.PASS), False)]
        prompt = f"Rally {', '.join(map(battle.name, shaken))}? It can be tried once in a battle."
        if (yield from choose(choices, player=unit.player, rule=RALLY, prompt=prompt, unit=unit.id)):
            battle.note(battle.models[consul], HAS_RALLIED)
            for friend in shaken if (yield from _tests_leadership(battle, consul)) else ():
                battle.lift(friend, PINNED, rule=RALLY)
                battle.lift(friend, FALLING_BACK, rule=RALLY)


def _shaken_in_sight_of(battle: HeresyBattle, consul: int) -> list[Unit]:
    own = battle.unit_of(consul)
    shaken = [unit for unit in battle.units_of(own.player) if PINNED.on(unit) or FALLING_BACK.on(unit)]
    return [unit for unit in shaken if unit is own or can_see(battle.field, unit.models, [consul])]


def _tests_leadership(battle: HeresyBattle, model: int) -> Procedure[bool]:
    unit, against = battle.unit_of(model), battle.stat(model, Stat.LD)
    faces = yield from throw(battle, unit.player, "leadership", 2)
    battle.tell(Tested(unit.id, passes(faces, against), tuple(faces), against, (RALLY,), rule="Leadership test"))
    return passes(faces, against)
