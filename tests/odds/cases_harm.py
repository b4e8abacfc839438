"""Cases for attacks on Vehicles, and for the rules that act on a hit or a wound."""

from tests.odds.case import Case, hulk, hull, mob, shooter
from tests.rulesets.hh2.firing_range import flamer
from tests.rulesets.hh2.troops import gun, squad, vehicle
from wartable.engine.marks import Status
from wartable.engine.state import Lasts

SNAP_SHOOTER = shooter("Assault 20", s=6, ap=2)
TANK = vehicle(gun("Heavy 1", inches=1), HP=4)


def status(name):
    return Status(name, Lasts.TURN)


def turn_about(battle, _, target):
    model = battle.models[target.models[0]]
    model.position = model.position._replace(facing=180.0)
    battle.lay_out()


CASES = {
    "Adamantium Will": Case(shooter("Assault 10, Force", ap=2), hulk(rules=["Adamantium Will (3+)"])),
    "Armourbane": Case(shooter("Assault 6, Armourbane"), hull()),
    "Armourbane (Melee)": Case(shooter("Assault 10, Armourbane (Melee)"), hulk(kind="Dreadnought")),
    "Armourbane (Melta)": Case(shooter("Assault 10, Armourbane (Melta)"), hulk(kind="Automata")),
    "Armourbane (Ranged)": Case(shooter("Ordnance 4, Armourbane (Ranged)"), hull()),
    "Blinded": Case(SNAP_SHOOTER, attacker_is=status("Blinded")),
    "Concussed": Case(squad(A=10), melee=True, attacker_is=status("Concussed (2)")),
    "Deadly Cargo": Case(shooter("Assault 1", s=9), vehicle(gun("Heavy 1", inches=1), rules=["Deadly Cargo"])),
    "Exoshock": Case(shooter("Assault 4, Exoshock (4+)", s=7), hull()),
    "Flare Shield": Case(shooter(s=7), hull(rules=["Flare Shield"]), prepare=turn_about),
    "Graviton Collapse": Case(shooter("Assault 6, Graviton Collapse", s="-"), hulk(S=7)),
    "Graviton Pulse": Case(shooter("Assault 10, Graviton Pulse", s="-"), hulk(S=5)),
    "Haywire": Case(shooter("Assault 8, Haywire", s=1), hulk(kind="Automata", rules=["Iron Halo"])),
    "Irradiated": Case(target_is=status("Irradiated")),
    "Lance": Case(shooter("Assault 8, Lance", s=8), hull(Rear=14)),
    "Monster Hunter": Case(shooter(rules=["Monster Hunter"]), hulk(kind="Automata")),
    "Precision Shots": Case(shooter("Assault 10, Precision Shots (5+)"), mob()),
    "Precision Strikes": Case(squad(A=10, rules=["Precision Strikes (5+)"]), melee=True),
    "Preferred Enemy": Case(shooter(rules=["Preferred Enemy (Infantry)"])),
    "Sanctic": Case(shooter("Assault 10, Sanctic", ap=2), hulk(kind="Daemon", rules=["Iron Halo"])),
    "Shocked": Case(SNAP_SHOOTER, attacker_is=status("Shocked")),
    "Sniper": Case(shooter("Assault 10, Sniper"), mob()),
    "Sunder": Case(shooter("Assault 6, Sunder", s=5), hull()),
    "Swarm": Case(squad(1, flamer("Assault 5")), hulk(rules=["Swarm"])),
    "Crew Shaken": Case(SNAP_SHOOTER, attacker_is=status("Crew Shaken")),
    "Crew Stunned": Case(SNAP_SHOOTER, attacker_is=status("Crew Stunned")),
    "Reinforced Sub-type": Case(shooter(rules=["Reinforced Sub-type"]), attacker_is=status("Crew Stunned")),
}
CORE_CASES = {
    "an explosion": Case(shooter("Assault 1", s=10, ap=1), TANK),
    "an explosion of a giant": Case(shooter("Assault 2", s=10, ap=1), hull()),
    "a Destroyer against armour": Case(shooter("Destroyer 3"), hull()),
    "Rending against armour": Case(shooter("Assault 10, Rending (5+)"), hull()),
    "Haywire against armour": Case(shooter("Assault 6, Haywire"), hull()),
    "Instant Death against a deflector": Case(shooter("Assault 4", s=8), hulk(rules=["Atomantic Deflector"])),
}
NOT_SAMPLED = {"Void Shields": "the odds do not follow shields as they collapse"}
