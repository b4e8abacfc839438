"""Cases for the core rules' unit types, weapon rules, wargear and statuses."""

from tests.odds.case import Case, fighter, hulk, mob, shooter
from tests.rulesets.hh2.firing_range import area, flamer
from tests.rulesets.hh2.troops import squad
from wartable.rulesets.hh2.morale_terms import SUPPRESSING
from wartable.rulesets.hh2.terms import CHARGED, EVADING, FALLING_BACK, NIGHT, PINNED, RAN, REGROUPED, STATUARY
from wartable.table.terrain import Kind, Terrain

RUINS = (area(Kind.RUINS, west=23),)
SNAP_SHOOTER = shooter("Assault 20", s=6, ap=2)
FLAMER = squad(1, flamer("Assault 10"))
PIERCING = shooter(ap=2)
STATUE = Terrain(Kind.STATUARY, area(Kind.STATUARY, 27, 19, 28, 21).outline, allegiance="Traitor")

CASES = {
    "Antigrav Sub-type": Case(PIERCING, hulk(kind="Infantry (Antigrav)"), terrain=RUINS),
    "Atomantic Deflector": Case(PIERCING, hulk(rules=["Atomantic Deflector"])),
    "Automata": Case(shooter("Assault 10, Poisoned (4+)"), hulk(kind="Automata")),
    "Battle-hardened": Case(shooter(s=8), mob(rules=["Battle-hardened (1)"])),
    "Blast": Case(shooter("Heavy 4, Large Blast", BS=10)),
    "Breaching": Case(shooter("Assault 10, Breaching (5+)"), hulk(Sv="2+")),
    "Brutal": Case(fighter("Brutal (3)", A=3), melee=True),
    "Cataphractii Terminator Armour": Case(PIERCING, hulk(rules=["Cataphractii Terminator Armour"])),
    "Charge Bonus": Case(fighter(A=2, S=6), melee=True, attacker_is=CHARGED),
    "Close-order Sub-type": Case(shooter("Heavy 10", kind="Infantry (Close-order)"), moved=True),
    "Daemon": Case(fighter(kind="Daemon"), hulk(kind="Daemon", T=5), melee=True),
    "Deflagrate": Case(shooter("Assault 8, Deflagrate", s=6), mob()),
    "Destroyer": Case(shooter("Destroyer 8"), mob(W=3), overkill=True),
    "Dreadnought": Case(shooter("Assault 10, Fleshbane"), hulk(kind="Dreadnought")),
    "Eternal Warrior": Case(shooter(s=8), hulk(rules=["Eternal Warrior"])),
    "Evade": Case(target_is=EVADING),
    "Falling Back": Case(SNAP_SHOOTER, attacker_is=FALLING_BACK),
    "Fearless": Case(target=hulk(rules=["Fearless", "Shrouded (2+)"])),
    "Feel No Pain": Case(target=hulk(rules=["Feel No Pain (4+)"])),
    "Fleshbane": Case(shooter("Assault 10, Fleshbane"), hulk(T=9)),
    "Force": Case(shooter("Assault 10, Force"), mob(kind="Daemon")),
    "Gets Hot": Case(squad(1, flamer("Assault 8, Gets Hot", s=6, ap=2), W=10)),
    "Heavy": Case(shooter("Heavy 20", s=6, ap=2), moved=True),
    "Heavy Sub-type": Case(FLAMER, hulk(kind="Infantry (Heavy)")),
    "Ignores Cover": Case(shooter("Assault 10, Ignores Cover", ap=2), terrain=RUINS),
    "Imposing Statuary": Case(target=hulk(rules=["Shrouded (2+)"]), battle_is=STATUARY, terrain=(STATUE,)),
    "Instant Death": Case(shooter("Assault 10, Instant Death"), mob(rules=["Feel No Pain (4+)"])),
    "Iron Halo": Case(PIERCING, hulk(rules=["Iron Halo"])),
    "Light Sub-type": Case(PIERCING, hulk(kind="Infantry (Light)"), target_is=RAN, terrain=RUINS),
    "Master-crafted": Case(shooter("Assault 2, Master-crafted", count=4, s=6, BS=2)),
    "Monstrous Sub-type": Case(shooter("Heavy 10", kind="Infantry (Monstrous)"), moved=True),
    "Murderous Strike": Case(shooter("Assault 8, Murderous Strike (5+)"), mob(W=1, rules=["Feel No Pain (3+)"])),
    "Night Fighting": Case(battle_is=NIGHT),
    "Pinned": Case(SNAP_SHOOTER, attacker_is=PINNED),
    "Suppress": Case(SNAP_SHOOTER, attacker_is=SUPPRESSING),
    "Poisoned": Case(fighter("Poisoned (4+)", s="+1"), melee=True),
    "Rapid Fire": Case(shooter("Rapid Fire", count=4)),
    "Refractor Field": Case(PIERCING, hulk(rules=["Refractor Field"])),
    "Regrouped": Case(SNAP_SHOOTER, attacker_is=REGROUPED),
    "Relentless": Case(shooter("Heavy 10", rules=["Relentless"]), moved=True),
    "Rending": Case(shooter("Assault 10, Rending (5+)"), hulk(T=9, Sv="2+")),
    "Shred": Case(fighter("Shred"), melee=True),
    "Shrouded": Case(target=hulk(rules=["Shrouded (4+)"])),
    "Skirmish Sub-type": Case(PIERCING, hulk(kind="Infantry (Skirmish)"), terrain=RUINS),
    "Skyfire": Case(shooter("Heavy 20, Skyfire", s=6, ap=2)),
    "Tartaros Terminator Armour": Case(PIERCING, hulk(rules=["Tartaros Terminator Armour"])),
    "Template": Case(FLAMER, hulk(rules=["Shrouded (2+)"]), terrain=RUINS),
    "Twin-linked": Case(shooter("Assault 10, Twin-linked", BS=2)),
}
CORE_CASES = {
    "a high Ballistic Skill": Case(shooter(BS=8, s=6, ap=2)),
    "a random number of shots": Case(shooter("Assault D6, Master-crafted", count=2, BS=2, s=6)),
    "double Strength": Case(shooter("Assault 6", s=8), mob()),
    "blows at no Weapon Skill": Case(fighter(), hulk(WS=0), melee=True),
}
