"""Bringing units on from Reinforcements, by their own edge or as a Counter Assault."""

from wartable.engine.agenda import activation
from wartable.engine.attachments import attached_to, join, part
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.heresy.gateways import Gateway
from wartable.rulesets.heresy.goals import goal_of
from wartable.rulesets.heresy.presence import off_the_table
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.company import CHARACTER, is_independent, welcomes
from wartable.rulesets.hh2.missions.reserves.interceptor import intercept
from wartable.rulesets.hh2.missions.reserves.moving_on import can_move_on, move_on
from wartable.rulesets.hh2.missions.terms import CANNOT_CHARGE
from wartable.rulesets.hh2.mortalis.missions.access import gateways
from wartable.rulesets.hh2.mortalis.missions.costs import cost_of, counter_assault_cost
from wartable.rulesets.hh2.mortalis.missions.maps import own_edge
from wartable.rulesets.hh2.mortalis.missions.mission import force_of
from wartable.rulesets.hh2.mortalis.missions.placing import Ingress, places_along
from wartable.rulesets.hh2.mortalis.missions.tunnel import emerge
from wartable.rulesets.hh2.mortalis.points import CURRENCY, gain_points, reinforcement_points, spend_points

RULE = "Reinforcements"
COUNTER_ASSAULT = "Counter Assault"
FIRST_ARRIVALS = 2
_NO_ROOM = Note("has no room to come on", Lasts.PHASE)


@activation("hh2: call for reinforcements")
def call_for_reinforcements(battle: HeresyBattle) -> Procedure[None]:
    """From a player's second turn: first any unit in a Subterranean Tunnel, then those that they pay for."""
    if battle.state.round >= FIRST_ARRIVALS:
        battle.schedule(reinforce())
        yield from emerge(battle)


@activation("hh2: reinforce")
def reinforce(battle: HeresyBattle) -> Procedure[None]:
    """The active player brings on one more unit, or stops."""
    player = battle.state.active
    purse = reinforcement_points(battle, player)
    choices: list[tuple[Option, Unit | None]] = [
        (Option(f"Bring on {battle.name(unit)} for {cost} {CURRENCY}", Intent.DEPLOY, unit.id, cost=cost), unit)
        for unit in off_the_table(battle, player)
        if not _NO_ROOM.on(unit) and can_move_on(battle, unit) and _ways_on(battle, unit)
        for cost in [cost_of(battle, unit)]
    ]
    choices.append((Option("Bring on no more", Intent.PASS), None))
    prompt = f"Choose a unit from Reinforcements, with {purse} {CURRENCY} left"
    if unit := (yield from choose(choices, player=player, rule=RULE, prompt=prompt)):
        battle.schedule(reinforce())
        yield from _bring_on(battle, unit)
    elif force_of(battle, player).by_marked_points:
        gain_points(battle, player, -purse)


def _ways_on(battle: HeresyBattle, unit: Unit) -> list[tuple[Gateway, int]]:
    """Those that a unit's player can pay for, the cheapest first, each with what it adds to the unit's cost."""
    spare = reinforcement_points(battle, unit.player) - cost_of(battle, unit)
    priced = ((gateway, counter_assault_cost(battle, unit, gateway.edge)) for gateway in gateways(battle, unit))
    ways = [(gateway, extra) for gateway, extra in priced if extra is not None and extra <= spare]
    return sorted(ways, key=lambda way: (way[1], way[0].edge is not own_edge(battle, unit.player)))


def _take_on_characters(battle: HeresyBattle, unit: Unit) -> Procedure[list[Unit]]:
    """Independent Characters who are in Reinforcements join a unit, for as long as its player wishes and can pay."""
    joined: list[Unit] = []
    while ways := _ways_on(battle, unit):
        spare = reinforcement_points(battle, unit.player) - cost_of(battle, unit) - min(extra for _, extra in ways)
        choices: list[tuple[Option, Unit | None]] = [
            (Option(f"{battle.name(each)}, for {cost} {CURRENCY} more", Intent.JOIN, each.id, unit.id, cost=cost), each)
            for each in off_the_table(battle, unit.player)
            if is_independent(battle, each) and welcomes(battle, unit, each) and can_move_on(battle, each)
            if (cost := cost_of(battle, each)) <= spare
        ]
        choices.insert(0, (Option("No one", Intent.PASS, unit.id), None))
        prompt = f"Who joins {battle.name(unit)} as it comes on?"
        character = yield from choose(choices, player=unit.player, rule=CHARACTER, prompt=prompt, unit=unit.id)
        if not character:
            break
        joined += [character, *attached_to(battle, character)]
        join(battle, character, unit, rule=CHARACTER)
    return joined


def _bring_on(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    characters = yield from _take_on_characters(battle, unit)
    choices = [
        (_option(unit, gateway, extra), (gateway, extra))
        for gateway, extra in _ways_on(battle, unit)
        for entry in [Ingress(battle, unit, gateway, 0)]
        if entry.placement(RULE).first_fit(entry.spots(goal_of(battle, unit)))
    ]
    if not choices:
        battle.note(unit, _NO_ROOM)
        battle.tell(Noted("has no room to come on, and stays in Reinforcements", unit.id, rule=RULE))
        for character in characters:
            part(battle, character, unit, rule=CHARACTER)
        return
    prompt, cost = f"By which way does {battle.name(unit)} come on?", cost_of(battle, unit)
    gateway, extra = yield from choose(choices, player=unit.player, rule=COUNTER_ASSAULT, prompt=prompt, unit=unit.id)
    rule = RULE if gateway.edge is own_edge(battle, unit.player) else COUNTER_ASSAULT
    arrivals = yield from move_on(battle, unit, [gateway], rule=rule, on_foot=Ingress)
    spend_points(battle, unit.player, cost + extra, rule=rule)
    for each in arrivals:
        battle.give(each, CANNOT_CHARGE)
    yield from intercept(battle, arrivals)


def _option(unit: Unit, gateway: Gateway, extra: int) -> Option:
    text = f"By {gateway.name}" + f", for {extra} {CURRENCY} more" * bool(extra)
    return Option(text, Intent.DEPLOY, unit.id, cost=extra, places=places_along(gateway))
