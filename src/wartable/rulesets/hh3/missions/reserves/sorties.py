"""Flyers' Combat Assignments: coming on from Aerial Reserves, and going back."""

from functools import partial

from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import Noted, Rolled
from wartable.engine.marks import Note, Status
from wartable.engine.rolling import throw
from wartable.engine.setting_down import table_centre
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.heresy.goals import goal_of
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.hazards import inflict_wounds
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import remove_casualties
from wartable.rulesets.hh3.missions.reserves.air_patrol import combat_air_patrol
from wartable.rulesets.hh3.missions.reserves.arriving import set_down
from wartable.rulesets.hh3.missions.reserves.declaring import AERIAL, put_in_reserves
from wartable.rulesets.hh3.missions.reserves.flights import Flight, every_edge
from wartable.rulesets.hh3.missions.reserves.moving_on import own_edges
from wartable.rulesets.hh3.missions.terms import ASSIGNMENTS, DROP, EXTRACTION, IN_RESERVES, STRAFING_RUN, STRIKE
from wartable.rulesets.hh3.reactions.intercept import intercept
from wartable.rulesets.hh3.routines import Action
from wartable.rulesets.hh3.statuses import statuses_of
from wartable.rulesets.hh3.transports.holds import embark, may_carry
from wartable.table.measure import Point, within

SORTIES = Note("sorties flown", Lasts.BATTLE)
BOARDING_REACH = 2.0
CRASH = "Shot Down"
_FIRING_RANGE = 12.0


def sorties(battle: Battle3e, flyer: Unit) -> list[Action]:
    """The assignments that a Flyer could take. A Drop needs passengers, and an Extraction an empty hold."""
    model = flyer.models[0]
    is_laden, has_a_hold = bool(battle.passengers(model)), bool(battle.profiles[model].capacity)
    gateways = own_edges(battle, flyer.player) if battle.state.round == 1 else every_edge(battle)
    actions: list[Action] = []
    for assignment in [DROP] * is_laden + [STRAFING_RUN, STRIKE] + [EXTRACTION] * (has_a_hold and not is_laden):
        attacks = assignment in (STRAFING_RUN, STRIKE)
        aim, stand_off = (_prey(battle, flyer), _FIRING_RANGE) if attacks else (goal_of(battle, flyer), 0.0)
        flight = Flight(battle, flyer, assignment.name, gateways, aim, stand_off, assignment is not STRAFING_RUN)
        if flight.courses:
            actions.append((Option(assignment.name, unit=flyer.id), partial(_fly, flight, assignment)))
    if actions and SORTIES.on(flyer) and not is_laden:
        actions.append((Option("Retire from the battle", Intent.PASS, flyer.id), partial(_retire, battle, flyer)))
    return actions


def end_sortie(battle: Battle3e, flyer: Unit) -> None:
    """A Flyer goes back to Aerial Reserves, from which it will be harder to call."""
    for assignment in ASSIGNMENTS:
        battle.lift(flyer, assignment)
    battle.tally(flyer, SORTIES)
    put_in_reserves(battle, flyer)


def _retire(battle: Battle3e, flyer: Unit) -> None:
    """It is not destroyed, and takes no more part."""
    del flyer.notes[IN_RESERVES.name]
    battle.tell(Noted("retires from the battle", flyer.id, rule=AERIAL))


def _prey(battle: Battle3e, flyer: Unit) -> Point:
    """Where the enemy's dearest unit is, other than a Titan."""
    enemies = battle.enemies_of(flyer.player)
    prey = max(enemies, key=lambda unit: (not battle.is_titan(unit), battle.unit_cards[unit.id].points), default=None)
    return battle.field.position(prey.models[0]).point if prey else table_centre(battle)


def _fly(flight: Flight, assignment: Status) -> Procedure[None]:
    battle, flyer = flight.battle, flight.unit
    passengers = battle.passengers(flyer.models[0])
    set_down(battle, flyer, (yield from flight.fly()), rule=assignment.name)
    battle.give(flyer, assignment)
    yield from combat_air_patrol(battle, flyer)
    if not flyer.models:
        return
    yield from intercept(battle, flyer, snap=assignment is not STRAFING_RUN)
    if flyer.models and assignment is EXTRACTION:
        yield from _extract(battle, flyer)
    elif not flyer.models and assignment is DROP:
        for unit in passengers:
            yield from _crash(battle, unit)


def _extract(battle: Battle3e, flyer: Unit) -> Procedure[None]:
    """A unit that is wholly within reach may board whatever its Tactical Statuses, and loses them."""
    model = flyer.models[0]
    choices: list[tuple[Option, Unit | None]] = [
        (Option(f"Extract {battle.name(unit)}", Intent.EMBARK, unit.id, flyer.id), unit)
        for unit in battle.units_of(flyer.player)
        if may_carry(battle, model, unit) and not battle.is_engaged(unit)
        if within(float(battle.field.gaps([model], unit.models).max()), BOARDING_REACH)
    ]
    choices.append((Option("Nobody yet", Intent.PASS), None))
    prompt = f"Who boards {battle.name(flyer)}?"
    if unit := (yield from choose(choices, player=flyer.player, rule=EXTRACTION.name, prompt=prompt, unit=flyer.id)):
        for status in statuses_of(unit):
            battle.lift(unit, status, rule=EXTRACTION.name)
        embark(battle, unit, model, rule=EXTRACTION.name)


def _crash(battle: Battle3e, unit: Unit) -> Procedure[None]:
    """A die for each passenger who has got out of a Flyer that an Intercept shot down. Each 1 is a wound."""
    if faces := tuple((yield from throw(battle, unit.player, "crash", len(unit.models)))):
        battle.tell(
            Rolled("crash", unit.player, faces, unit.id, need=2, passed=len(faces) - faces.count(1), rule=CRASH)
        )
        yield from inflict_wounds(battle, Aim(unit.id), faces.count(1), ap=2, damage=2, rule=CRASH)
        yield from remove_casualties(battle, unit)
