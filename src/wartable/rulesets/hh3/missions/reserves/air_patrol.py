"""The Combat Air Patrol Reaction."""

from functools import partial

from wartable.engine.decisions import Forecast, Intent, Option, Procedure
from wartable.engine.state import Unit
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.forecasts import shooting_harm
from wartable.rulesets.hh3.missions.reserves.declaring import in_reserves, is_flyer, put_in_reserves
from wartable.rulesets.hh3.missions.reserves.flights import Flight, every_edge
from wartable.rulesets.hh3.missions.terms import Arrival
from wartable.rulesets.hh3.reactions.allotment import REACTIONS_MADE, Reaction, choose_a_reaction, reactions_left
from wartable.rulesets.hh3.shooting.attack import shooting_attack
from wartable.rulesets.hh3.shooting.manner import REACTION
from wartable.rulesets.hh3.terms import Fact

RULE = "Combat Air Patrol"
_MANNER = REACTION._replace(name=RULE, all_weapons=True)
_FIRING_RANGE = 10.0


def combat_air_patrol(battle: Battle3e, intruder: Unit) -> Procedure[None]:
    """An Interceptor in Aerial Reserves may fly on, shoot at a Flyer that has just arrived, and leave."""
    aim = battle.field.position(intruder.models[0]).point
    for player in battle.opponents(intruder.player):
        if intruder.models and reactions_left(battle, player):
            ready = (unit for unit in in_reserves(battle, player) if _may_patrol(battle, unit))
            flights = (Flight(battle, unit, RULE, every_edge(battle), aim, _FIRING_RANGE) for unit in ready)
            yield from choose_a_reaction(
                battle, player, intruder, [_offer(it, intruder) for it in flights if it.courses]
            )


def _may_patrol(battle: Battle3e, unit: Unit) -> bool:
    return not REACTIONS_MADE.on(unit) and is_flyer(battle, unit) and bool(battle.allows(unit, Arrival.PATROL))


def _offer(flight: Flight, intruder: Unit) -> Reaction:
    battle, unit = flight.battle, flight.unit
    forecast = partial(_forecast, battle, unit, intruder)
    option = Option(f"{RULE}: {battle.name(unit)}", Intent.SHOOT, unit.id, intruder.id, forecast=forecast)
    return Reaction(RULE, option, at_once=partial(_patrol, flight, intruder))


def _forecast(battle: Battle3e, unit: Unit, intruder: Unit) -> Forecast:
    """As if every weapon will bear."""
    model, facts = unit.models[0], frozenset({Fact.REACTING, Fact.IN_GENERAL})
    shots = [(model, mode, facts) for weapon in battle.profiles[model].weapons for mode in weapon.ranged_modes[:1]]
    return Forecast(shooting_harm(battle, unit, Aim(intruder.id), shots))


def _patrol(flight: Flight, intruder: Unit) -> Procedure[None]:
    battle, unit = flight.battle, flight.unit
    battle.deploy(unit, (yield from flight.fly()), rule=RULE)
    yield from shooting_attack(battle, unit, intruder, _MANNER)
    if unit.models:
        put_in_reserves(battle, unit)
