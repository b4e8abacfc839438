"""A small legal roster for each Rite of War, which selects it as the list builders do."""

from tests.rulesets.hh2.lists.roster_parts import HEAVY, imported, model, pick, stats, unit, wargear, weapon
from wartable.armies.roster import Profile
from wartable.rulesets.hh2.special_rules.legions.command_terms import TRANSPONDERS

FISTS, SONS = "VII: Imperial Fists", "XVI: Sons of Horus"
OF_THE_LEGION = {"categories": ("Legiones Astartes",)}


def warlord(trait="Stoic Defender"):
    return pick("Warlord", pick(trait, Profile(trait, "Warlord Trait")))


def hero(name, *inside, rules=()):
    leader = model(f"Legion {name}", weapon("Bolter"), *inside, unit_type="Infantry (Character)")
    return unit(name, leader, role="HQ:", rules=["Independent Character", *rules], points=100, **OF_THE_LEGION)


def praetor(*inside):
    return hero("Praetor", warlord(), *inside, rules=["Master of the Legion"])


def consul(office, rule):
    return hero("Centurion", pick(office, rules=[rule]))


def squad(name, *inside, role="Troops:", unit_type="Infantry", rules=(), gear=()):
    men = model(
        "Legionary", weapon("Bolter", number=3), *(wargear(it, number=3) for it in gear), unit_type=unit_type, number=3
    )
    return unit(name, men, *inside, role=role, rules=rules, points=250, **OF_THE_LEGION)


def tacticals(*inside):
    return squad("Tactical Squad", *inside, unit_type="Infantry (Line)")


def machine(name, unit_type, *inside, role="", rules=(), **changes):
    hull = pick(name, stats(name, unit_type, **changes), weapon("Lascannon", HEAVY), kind="model")
    return unit(name, hull, *inside, role=role, rules=rules, points=100, **OF_THE_LEGION)


def dreadnought(*inside, name="Contemptor Dreadnought Talon", role="Troops:", rules=()):
    unit_type = "Dreadnought (Character)" if name == ANCIENT else "Dreadnought"
    return machine(name, unit_type, *inside, role=role, rules=rules, W="6", T="7")


RHINO = machine("Rhino Transport", "Vehicle (Transport)")
EAGLE = machine("Storm Eagle Gunship", "Vehicle (Flyer, Hover, Transport)")
DRILL = machine("Termite Assault Drill", "Vehicle (Transport)", rules=["Subterranean Assault"])
POD = machine("Drop Pod", "Vehicle (Transport)", rules=["Orbital Assault Vehicle", "Impact-reactive Doors"], Move="-")
ANCIENT = "Venerable Ancient Contemptor Dreadnought"
MASTER_OF_ARMOUR = pick(
    "Master of Armour",
    pick("Predator", stats("Master of Armour Predator", "Vehicle", BS="5"), weapon("Lascannon", HEAVY), kind="model"),
    pick("Warlord", Profile("Master of Armour", "Warlord Trait")),
    pick("Master of the Legion", rules=["Master of the Legion"]),
    primary_category="HQ:",
    points=500,
)
_TELEPORTING = pick("Deepstike (Hammerfall Strike Force)", rules=[TRANSPONDERS[-1]])
_COMPULSORY = pick("Pride of the Legion Compulsory Troops")
_WARDERS = squad("Phalanx Warder Squad", gear=["Boarding Shield"])
_JUMPING = squad("Assault Squad", gear=["Warhawk Jump Pack"])
_CAVALRY = squad("Sky-hunter Squadron", unit_type="Cavalry (Antigrav)")

UNITS = {
    "Angel's Wrath^": (praetor(), tacticals(EAGLE), _JUMPING),
    "Armoured Spearhead^": (
        MASTER_OF_ARMOUR,
        tacticals(RHINO),
        machine("Predator Squadron", "Vehicle", role="Troops:"),
    ),
    "Brethren Of Iron": (
        *(praetor(), consul("Forge Lord", "Legiones Thallaxes"), tacticals(), tacticals()),
        machine("Castellax Battle-automata Maniple", "Automata", role="Troops:"),
    ),
    "Drop Pod Assault^": (praetor(), tacticals(POD), tacticals()),
    "Fury Of The Ancients": (
        dreadnought(warlord(), name=ANCIENT, role="HQ:", rules=[ANCIENT, "Eternal Warrior"]),
        *(
            dreadnought(),
            dreadnought(),
            dreadnought(pick("Fury of the Ancients Compulsory Troops")),
            tacticals(),
            tacticals(),
        ),
    ),
    "Pride Of The Legion": (praetor(), *(squad("Veteran Squad", *mark) for mark in ((), [_COMPULSORY], [_COMPULSORY]))),
    "Recon Company": (
        praetor(),
        *[squad("Reconnaissance Squad", rules=["Support Squad"])] * 2,
        squad("Terminator Cataphractii Squad", role="Elites:", unit_type="Infantry (Heavy)"),
    ),
    "Sky-Hunter Phalanx": (praetor(), _CAVALRY, _CAVALRY, tacticals(EAGLE)),
    "Underworld Assault^": (praetor(), tacticals(DRILL), _JUMPING),
    "Hammerfall Strike Force (IF)": (praetor(), tacticals(), tacticals(), tacticals(_TELEPORTING)),
    "Templar Assault (IF)": (praetor(), squad("Templar Brethren", RHINO), squad("Templar Brethren")),
    "The Stone Gauntlet (IF)": (praetor(), _WARDERS, _WARDERS, _JUMPING),
    "The Black Reaving (SoH)": (
        *(praetor(), consul("Master of Signals", "Strategic Comms"), *[squad("Reaver Attack Squad")] * 2),
        *(squad("Seeker Squad", role="Fast Attack:"), squad("Justaerin Terminator Squad", role="Elites:")),
    ),
    "The Long March (SoH)": (
        *(praetor(), tacticals(), tacticals()),
        squad("Justaerin Terminator Squad", unit_type="Infantry (Heavy)"),
    ),
}


def roster(rite, *units, legion=None, allegiance=None):
    """The army under a Rite: of some units, or else of those that it usually has here."""
    legion = legion or (SONS if "SoH" in rite else FISTS)
    settings = (
        pick(legion),
        pick("Allegiance", pick(allegiance or ("Traitor" if legion == SONS else "Loyalist"))),
        pick("Rite of War", pick(rite, rules=[rite.split(" (")[0]]), primary_category="Rite of War:"),
    )
    return imported(*settings, *(units or UNITS[rite]))
