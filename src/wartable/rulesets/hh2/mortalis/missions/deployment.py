"""Deploying by turns for Reinforcement Points, and First Strike."""

from wartable.dice import D6
from wartable.engine.agenda import activation
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import NotApplied, Noted, Rolled
from wartable.engine.marks import Note
from wartable.engine.missions.maps import on_the_table, own_zone
from wartable.engine.rolling import throw
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.heresy.presence import LEFT_OFF, mustered, off_the_table
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.garrison import is_fortification
from wartable.rulesets.hh2.casualties import destroy
from wartable.rulesets.hh2.missions.company import disperse
from wartable.rulesets.hh2.missions.deployment import INFILTRATE, INFILTRATING, infiltrates, order_of_deployment
from wartable.rulesets.hh2.missions.preparation import advantaged
from wartable.rulesets.hh2.missions.terms import HELD_BACK, Arrival
from wartable.rulesets.hh2.mortalis.missions.access import edge_of, marked_points
from wartable.rulesets.hh2.mortalis.missions.costs import cost_of
from wartable.rulesets.hh2.mortalis.missions.maps import own_edge
from wartable.rulesets.hh2.mortalis.missions.mission import Favour, boon_of, force_of
from wartable.rulesets.hh2.mortalis.missions.placing import ConfinedPlacement
from wartable.rulesets.hh2.mortalis.points import CURRENCY, reinforcement_points, spend_points
from wartable.table.marching import Steps
from wartable.table.measure import Outline, Point, centre_of
from wartable.table.templates import blast_outline

RULE = "Deployment"
NO_RESERVES = "No Reserves"
FIRST_STRIKE = "First Strike"
FIRST_STRIKE_ON = 7
BY_AN_ACCESS_POINT = 6.0
_ONLY_FROM_RESERVE = Arrival.DROP_IN, Arrival.BURROW
_HAS_DEPLOYED = Note("has deployed a unit", Lasts.PHASE)


def turn_away(battle: HeresyBattle) -> None:
    """A unit that must begin in Reserve counts as destroyed, and a Fortification is left out."""
    for unit in (unit for player in battle.state.order for unit in mustered(battle, player)):
        if is_fortification(battle, unit):
            battle.note(unit, LEFT_OFF)
            battle.tell(NotApplied("it cannot be raised in a Zone Mortalis", unit.id, rule="Fortifications"))
        elif battle.forbids(unit, Arrival.DEPLOY) or any(battle.allows(unit, way) for way in _ONLY_FROM_RESERVE):
            battle.tell(Noted("must begin in Reserve, and so counts as destroyed", unit.id, rule=NO_RESERVES))
            destroy(battle, unit, rule=NO_RESERVES)


def deploy_armies(battle: HeresyBattle) -> None:
    """The player without Strategic Advantage begins."""
    first, *_ = order_of_deployment(battle, battle.opponents(advantaged(battle))[0])
    battle.schedule(deploy_in_turn(first, 0), _hold_back_the_rest())


@activation("hh2: deploy a unit for reinforcement points")
def deploy_in_turn(battle: HeresyBattle, player: int, is_last: int) -> Procedure[None]:
    """A player must deploy a first unit, and may deploy others. Once one stops, the other may deploy one more.

    A player who is committed deploys for as long as they can pay.
    """
    committed = boon_of(battle, player, Favour.COMMITMENT).rule
    purse, other = reinforcement_points(battle, player), battle.opponents(player)[0]
    waiting = (unit for unit in off_the_table(battle, player) if not (HELD_BACK.on(unit) or INFILTRATING.on(unit)))
    choices: list[tuple[Option, Unit | None]] = [
        (Option(f"Deploy {battle.name(unit)} for {cost} {CURRENCY}", Intent.DEPLOY, unit.id, cost=cost), unit)
        for unit in waiting
        if (cost := cost_of(battle, unit, is_deploying=True)) <= purse
    ]
    if not choices or (_HAS_DEPLOYED.on(battle.state.players[player]) and not committed):
        choices.append((Option("Deploy no more", Intent.PASS), None))
    which = "one last" if is_last and not committed else "a"
    prompt = f"Choose {which} unit to deploy, with {purse} {CURRENCY} left" + f" ({committed})" * bool(committed)
    unit = yield from choose(choices, player=player, rule=RULE, prompt=prompt)
    if unit and (not (yield from _deploy(battle, unit)) or (is_last and committed)):
        battle.schedule(deploy_in_turn(player, is_last))
    elif not is_last:
        battle.schedule(deploy_in_turn(other, int(unit is None)))


def ground_by(battle: HeresyBattle, point: Point) -> Outline:
    """Where a unit may be deployed by an Access Point."""
    return on_the_table(battle.setup.table, *blast_outline(point, 2 * BY_AN_ACCESS_POINT))


def _deploy(battle: HeresyBattle, unit: Unit) -> Procedure[bool]:
    """Pay for a unit, and set it down or aside. False if it has no room."""
    cost, places = cost_of(battle, unit, is_deploying=True), []
    if is_set_aside := (yield from infiltrates(battle, unit)):
        battle.note(unit, INFILTRATING)
        battle.tell(Noted("is set aside to Infiltrate", unit.id, rule=INFILTRATE, opens=True))
    elif places := _places(battle, unit):
        prompt = f"Where does {battle.name(unit)} deploy?"
        placement, suggestion = yield from choose(places, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id)
        battle.deploy(unit, (yield from placement.choose(unit.player, suggestion)))
    else:
        battle.note(unit, HELD_BACK)
        battle.tell(Noted("has no room to deploy", unit.id, rule=RULE))
        return False
    spend_points(battle, unit.player, cost, rule=RULE)
    battle.note(battle.state.players[unit.player], _HAS_DEPLOYED)
    if not is_set_aside:
        disperse(battle, unit)
    return True


def _places(battle: HeresyBattle, unit: Unit) -> list[tuple[Option, tuple[ConfinedPlacement, Steps]]]:
    """Its zone, or the ground by each Access Point, the least crowded first; each with a place in it."""
    grounds = {"in the Deployment Zone": (own_zone(battle, unit.player).outline, own_edge(battle, unit.player))}
    if force_of(battle, unit.player).by_marked_points:
        friends = [model for each in battle.units_of(unit.player) for model in each.models]
        points = {name: token.point for name, token in marked_points(battle).items()}
        crowds = {
            name: (battle.field.distances_to(at, 0, friends) < BY_AN_ACCESS_POINT).sum() for name, at in points.items()
        }
        grounds = {
            f'within {BY_AN_ACCESS_POINT:g}" of {name}': (ground_by(battle, at), edge_of(battle.table, at))
            for name, at in sorted(points.items(), key=lambda entry: crowds[entry[0]])
        }
    places = []
    for where, (outline, edge) in grounds.items():
        placement, middle = (
            ConfinedPlacement(battle, unit, RULE, outline, where, edge.opposite.outward),
            centre_of(outline),
        )
        if steps := placement.first_fit([middle, *outline[:: 1 + len(outline) // 5]]):
            places.append((Option(f"Deploy {where}", Intent.DEPLOY, unit.id, places=(middle,)), (placement, steps)))
    return places


@activation("hh2: hold the rest in reinforcements")
def _hold_back_the_rest(battle: HeresyBattle) -> None:
    for player in battle.state.order:
        for unit in (unit for unit in off_the_table(battle, player) if not INFILTRATING.on(unit)):
            battle.note(unit, HELD_BACK)
            battle.tell(Noted("waits in Reinforcements", unit.id, rule=RULE, opens=True))


def first_strike(battle: HeresyBattle) -> Procedure[None]:
    """The player who is due to go second may spend points on a roll to go first. A 1 always fails."""
    player = battle.state.order[-1]
    boon, purse = boon_of(battle, player, Favour.FIRST_STRIKE), reinforcement_points(battle, player)
    choices: list[tuple[Option, int | None]] = [(Option("Go second", Intent.PASS), None)]
    for points in range(purse + 1):
        if 1 < (need := FIRST_STRIKE_ON - points - boon.amount) <= D6.sides:
            text = f"Spend {points} {CURRENCY}, and go first on a {need}+"
            choices.append((Option(text, Intent.SEIZE, cost=points, chance=(D6.sides + 1 - need) / D6.sides), points))
    spent = yield from choose(choices, player=player, rule=FIRST_STRIKE, prompt=f"Attempt a {FIRST_STRIKE}?")
    if spent is None:
        return
    spend_points(battle, player, spent, rule=FIRST_STRIKE)
    (face,) = yield from throw(battle, player, "first strike", 1)
    total, because = face + boon.amount, (boon.rule,) * bool(boon.rule)
    battle.tell(
        Rolled("first strike", player, (face,), modifier=boon.amount, total=total, because=because, rule=FIRST_STRIKE)
    )
    strikes = total + spent >= FIRST_STRIKE_ON
    battle.tell(Noted("takes the first turn" if strikes else "goes second", player=player, rule=FIRST_STRIKE))
    if strikes:
        battle.state.order.reverse()
