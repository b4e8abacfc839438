"""Deploying one whole army after the other, and Titans before either."""

from wartable.engine.agenda import activation
from wartable.engine.battle import DESTROYED
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.missions.maps import own_zone
from wartable.engine.setting_down import table_centre
from wartable.engine.state import Unit
from wartable.rulesets.heresy.gateways import Gateway
from wartable.rulesets.heresy.goals import goal_of
from wartable.rulesets.heresy.presence import off_the_table, with_passengers
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import destroy
from wartable.rulesets.hh3.missions.reserves.declaring import put_in_reserves
from wartable.rulesets.hh3.missions.setting_down import Placement, all_but
from wartable.rulesets.hh3.missions.terms import IN_RESERVES, INFILTRATED, INFILTRATION
from wartable.table.measure import bearing, centre_of

RULE = "Deployment"
TITANS = "Deploy Titans"
INFILTRATE = "Infiltrate"
FROM_ENEMIES = 2.0


@activation("hh3: deploy a titan")
def deploy_a_titan(battle: Battle3e, player: int, depth: int) -> Procedure[None]:
    """A player deploys one more Titan: within so many inches of their edge, or anywhere in their zone for 0."""
    if titans := [unit for unit in _waiting(battle, player) if battle.is_titan(unit)]:
        unit = yield from _choose_the_next(battle, sorted(titans, key=lambda it: -battle.field.radius(it.models[0])))
        battle.schedule(deploy_a_titan(player, depth))
        yield from _deploy(battle, unit, _near_the_edge(battle, unit, depth) if depth else _in_zone(battle, unit))


@activation("hh3: deploy a unit")
def deploy_a_unit(battle: Battle3e, player: int) -> Procedure[None]:
    """A player deploys one more unit, if they have one left."""
    if waiting := _waiting(battle, player):
        unit = yield from _choose_the_next(battle, sorted(waiting, key=lambda unit: not battle.is_titan(unit)))
        battle.schedule(deploy_a_unit(player))
        if not (yield from _infiltrate(battle, unit)):
            yield from _deploy(battle, unit, _in_zone(battle, unit))


def infiltration(battle: Battle3e, unit: Unit) -> int:
    """How near to the enemy a unit may Infiltrate; 0 unless all its models have the rule."""
    distances = [battle.value(model, INFILTRATION, 0) for model in battle.kinds(unit)]
    return max(distances) if all(distances) else 0


def _waiting(battle: Battle3e, player: int) -> list[Unit]:
    return [unit for unit in off_the_table(battle, player) if not IN_RESERVES.on(unit)]


def _choose_the_next(battle: Battle3e, units: list[Unit]) -> Procedure[Unit]:
    choices = [(Option(f"Deploy {battle.name(unit)}", Intent.ACTIVATE, unit.id), unit) for unit in units]
    return choose(choices, player=units[0].player, rule=RULE, prompt="Choose a unit to deploy")


def _in_zone(battle: Battle3e, unit: Unit) -> Placement:
    zone = own_zone(battle, unit.player).outline
    facing = bearing(centre_of(zone), table_centre(battle))
    return Placement(battle, unit, RULE, zone, "in the Deployment Zone", facing, from_enemies=FROM_ENEMIES)


def _near_the_edge(battle: Battle3e, unit: Unit, depth: int) -> Placement:
    """A Titan whose feet are longer than the strip is deep stands as far back as it can."""
    edge = Gateway.along(battle, own_zone(battle, unit.player).edges[0])
    inches = max(depth, battle.profiles[unit.models[0]].footprint.length + 1)
    where = f'within {inches:g}" of {edge.name}'
    return Placement(battle, unit, RULE, edge.ground_within(battle, inches), where, edge.inward)


def _deploy(battle: Battle3e, unit: Unit, placement: Placement) -> Procedure[None]:
    if suggestion := placement.near(centre_of(placement.area)):
        battle.deploy(unit, (yield from placement.choose(unit.player, suggestion)))
    elif battle.is_titan(unit):
        battle.tell(Noted(f"has no room {placement.where}, and counts as a casualty", unit.id, rule=TITANS))
        for each in reversed(with_passengers(battle, unit)):
            destroy(battle, each, rule=TITANS)
            del each.notes[DESTROYED.name]  # no player has caused it
    else:
        battle.tell(Noted("has no room in its zone", unit.id, rule=RULE))
        put_in_reserves(battle, unit)


def _infiltrate(battle: Battle3e, unit: Unit) -> Procedure[bool]:
    """Let a unit deploy anywhere outside the enemy's zone, if all its models may. Says whether it has."""
    if not (inches := infiltration(battle, unit)):
        return False
    area, at_home = all_but(battle, own_zone(battle, battle.opponents(unit.player)[0])), _in_zone(battle, unit)
    where = "outside the enemy's Deployment Zone"
    afield = Placement(battle, unit, INFILTRATE, area, where, at_home.facing, from_enemies=inches)
    suggestion = afield.near(goal_of(battle, unit))
    choices = [(Option(f'Infiltrate, at least {inches}" from the enemy'), suggestion)] * bool(suggestion)
    choices.append((Option("Deploy in the zone"), None))
    suggestion = yield from choose(choices, player=unit.player, rule=INFILTRATE, prompt="Infiltrate?", unit=unit.id)
    if suggestion:
        steps = yield from afield.choose(unit.player, suggestion)
        is_afield = bool(at_home.faults(steps))
        battle.deploy(unit, steps, rule=INFILTRATE)
        if is_afield:
            battle.give(unit, INFILTRATED)
    return bool(suggestion)
