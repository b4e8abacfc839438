"""Deploying the armies, one whole army after the other."""

from wartable.engine.agenda import activation
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.missions.maps import own_zone
from wartable.engine.setting_down import table_centre
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.heresy.presence import off_the_table
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.garrison import is_fortification
from wartable.rulesets.hh2.buildings.raising import raise_fortification
from wartable.rulesets.hh2.missions.company import disperse
from wartable.rulesets.hh2.missions.reserves.actions import has_or_carries
from wartable.rulesets.hh2.missions.setting_down import Placement
from wartable.rulesets.hh2.missions.terms import DEPLOYS_FIRST, HELD_BACK, Arrival
from wartable.table.measure import bearing, centre_of
from wartable.table.zones import Zone

RULE = "Deployment"
INFILTRATE = "Infiltrate"
INFILTRATING = Note("is to deploy last", Lasts.PHASE)


def deploy_armies(battle: HeresyBattle) -> None:
    """Each player deploys all their units, beginning with the one who has Strategic Advantage."""
    battle.schedule(*map(deploy_a_unit, order_of_deployment(battle, battle.state.order[0])))


def order_of_deployment(battle: HeresyBattle, usual: int) -> list[int]:
    """The players, beginning with the mission's `usual` one unless another has been chosen."""
    first = chosen if (chosen := DEPLOYS_FIRST.of(battle.state)) is not None else usual
    return sorted(battle.state.order, key=lambda player: player != first)


@activation("hh2: deploy a unit")
def deploy_a_unit(battle: HeresyBattle, player: int) -> Procedure[None]:
    """A player deploys one more unit, if they have one left."""
    waiting = yet_to_deploy(battle, player)
    if not waiting:
        return
    choices = [(Option(f"Deploy {battle.name(unit)}", Intent.ACTIVATE, unit.id), unit) for unit in waiting]
    unit = yield from choose(choices, player=player, rule=RULE, prompt="Choose a unit to deploy")
    battle.schedule(deploy_a_unit(player))
    if (yield from infiltrates(battle, unit)):
        battle.note(unit, INFILTRATING)
    else:
        yield from deploy_in_zone(battle, unit)


def yet_to_deploy(battle: HeresyBattle, player: int) -> list[Unit]:
    """The units that a player must now deploy. Any that a rule has issued come first, while there is room."""
    waiting = [unit for unit in off_the_table(battle, player) if not (HELD_BACK.on(unit) or INFILTRATING.on(unit))]
    return [unit for unit in waiting if unit.id in battle.issued][:1] or waiting


def deploy_in_zone(battle: HeresyBattle, unit: Unit, zone: Zone | None = None) -> Procedure[None]:
    """Set a unit down in a Deployment Zone of its player's. One that has no room there goes into Reserve."""
    zone = zone or own_zone(battle, unit.player)
    middle = centre_of(zone.outline)
    facing = bearing(middle, table_centre(battle))
    placement = Placement(battle, unit, RULE, zone.outline, "in the Deployment Zone", facing)
    if is_fortification(battle, unit):
        yield from raise_fortification(battle, placement)
        return
    anywhere = placement.near(middle)
    if anywhere is None:
        battle.note(unit, HELD_BACK)
        battle.tell(Noted("has no room in its zone and goes into Reserve", unit.id, rule=RULE))
        return
    battle.deploy(unit, (yield from placement.choose(unit.player, anywhere)))
    disperse(battle, unit)


def infiltrates(battle: HeresyBattle, unit: Unit) -> Procedure[bool]:
    """Whether a player keeps a unit back to Infiltrate."""
    choices = [(Option("Infiltrate, after both armies"), True)] * has_or_carries(battle, unit, Arrival.INFILTRATE)
    choices.append((Option("Deploy now"), False))
    return choose(choices, player=unit.player, rule=INFILTRATE, prompt=f"{INFILTRATE}?", unit=unit.id)
