"""Cases for wargear, the rules of particular units, and psychic powers."""

from tests.odds.case import Case, fighter, hulk, hull, mob, shooter
from tests.rulesets.hh2.troops import blade, gun, squad
from wartable.rulesets.hh2 import psychic_terms, wargear_terms
from wartable.rulesets.hh2.abilities.death_frenzy import FRENZIED
from wartable.rulesets.hh2.assault.terms import CHARGED_THE_SHAKEN, DUELLING, WAS_CHARGED
from wartable.rulesets.hh2.terms import NIGHT, RAN

PIERCING = shooter(ap=2)
SAVES = (
    *("Indomitus Terminator Armour", "Gorgon Terminator Armour", "Aquilon Pattern Terminator Armour"),
    *("Auric Battleplate", "Auric Warplate", "Auric Demi-plate", "Panoply of the Assassin"),
    *("Combat Shield", "Boarding Shield", "Praesidium Shield", "Gravis Praesidium Shield"),
    *("Vigil Storm Shield", "Proteus-pattern Storm Shield", "Dragonscale Storm Shield"),
    *("Narthecium", "Auto-medicus", "Cameleoline"),
    "Mechanicum Protectiva",
)
BIKES = ("Spatha Combat Bike", "Spatha Attack Bike", "Scimitar Jetbike", "Shamshir Jetbike", "Gyrfalcon Jetbike")
CORSWAIN = ["Legiones Astartes (Dark Angels)", "Deathwing", "The Blade"]
FOREST = "Armour of the Forest and the Mantle of the Champion"


def frenzy(battle, attacker, _):
    battle.note(attacker.unit, FRENZIED.about(battle.state.turn))


def meet_a_charge(battle, attacker, _):
    battle.note(attacker.unit, WAS_CHARGED)


def fall_on_the_shaken(battle, attacker, _):
    battle.note(attacker.unit, CHARGED_THE_SHAKEN)


def duel(battle, attacker, _):
    battle.give(battle.models[attacker.models[0]], DUELLING)


def turn_about(battle, _, target):
    battle.field.place(target.models[0], target.positions[0]._replace(facing=180.0))
    battle.models[target.models[0]].position = target.positions[0]


CASES = {
    "Cybernetica Sub-type": Case(shooter("Heavy 10", kind="Automata (Cybernetica)"), moved=True),
    **{rule: Case(PIERCING, hulk(rules=[rule])) for rule in SAVES},
    **{rule: Case(target=hulk(rules=[rule]), target_is=RAN) for rule in BIKES},
    FOREST: Case(fighter(s=6), hulk(rules=[FOREST]), melee=True),
    "Cyber-familiar": Case(PIERCING, hulk(rules=["Cyber-familiar", "Refractor Field"])),
    "Death Frenzy": Case(fighter(A=3, S=6, rules=["Death Frenzy"]), melee=True, prepare=frenzy),
    "Ion Shield": Case(shooter(s=8), hull(rules=["Ion Shield"]), prepare=turn_about),
    "Legio Custodes": Case(fighter(WS=2, rules=["Legio Custodes"]), melee=True),
    "Reinforced Void Armour": Case(shooter("Heavy 6, Large Blast", BS=10), hulk(rules=["Reinforced Void Armour"])),
    "Biomantic Strength": Case(fighter(), melee=True, attacker_is=psychic_terms.STRENGTHENED),
    "Biomantic Strength and Toughness": Case(target_is=psychic_terms.TRANSFIGURED),
    "Directed Fire": Case(attacker_is=wargear_terms.DIRECTED),
    "Divinatory Glimpse": Case(attacker_is=psychic_terms.FOREWARNED),
    "Divinatory Vision": Case(attacker_is=psychic_terms.PRESCIENT),
    "Force Unleashed": Case(shooter("Assault 10, Force", s=3), attacker_is=psychic_terms.FORCE_UNLEASHED),
    "Achean Force": Case(shooter("Assault 10, Achean Force"), mob(kind="Daemon")),
    "Achean Force Unleashed": Case(
        fighter("Achean Force"), melee=True, attacker_is=psychic_terms.ACHEAN_FORCE_UNLEASHED
    ),
    "Hexagrammatic Wards": Case(
        squad(1, gun("Assault 10", name="Aetheric Lightning")), hulk(rules=["Hexagrammatic Wards"])
    ),
    "Golden Exemplar": Case(fighter(rules=["Golden Exemplar"]), melee=True, prepare=duel),
    "Infravisor": Case(shooter(rules=["Infravisor"])),
    "Marked for Death": Case(shooter(rules=["Marked for Death"]), target_is=wargear_terms.DEATH_MARK),
    "Master Sniper": Case(shooter("Assault 10, Sniper", rules=["Master Sniper"])),
    "Rad Grenades": Case(fighter(rules=["Rad Grenades"]), melee=True, prepare=meet_a_charge),
    "Ramjet Diffraction Grid": Case(shooter(s=6), hull(rules=["Ramjet Diffraction Grid"])),
    "Trajector Auspex Array": Case(shooter(rules=["Trajector Auspex Array"]), battle_is=NIGHT),
    **{rule: Case(PIERCING, hulk(rules=[f"{rule} (4+)"])) for rule in ("Æthereal Invulnerability", "Malefic Aegis")},
    "Reinforced Structure": Case(shooter(s=6), hull(rules=["Reinforced Structure"])),
    "Wrecker": Case(shooter("Assault 10, Wrecker", s=6, ap=2), hull()),
    "Mechanised Sub-type": Case(shooter("Assault 10, Fleshbane"), hulk(kind="Infantry (Mechanised)")),
    "Corrupted Sub-type": Case(shooter("Assault 10, Force"), mob(kind="Infantry (Corrupted)")),
    "Dark Channelling": Case(shooter("Assault 10, Force"), mob(rules=["Dark Channelling"])),
    "Kingslayers": Case(fighter(rules=["Kingslayers"]), hulk(rules=["Independent Character"]), melee=True),
    "Bloody Murder": Case(fighter(rules=["Bloody Murder"]), melee=True, prepare=fall_on_the_shaken),
    "The Blade": Case(squad(1, blade(name="The Blade"), A=10, rules=CORSWAIN), melee=True),
    **{
        f"Pair of {name}s": Case(squad(1, blade(name=name), A=8, rules=[f"Pair of {name}s"]), melee=True)
        for name in ("Lightning Claw", "Raven's Talon")
    },
    "Shown the Flaws": Case(shooter(s=5), hull(), attacker_is=wargear_terms.SHOWN_THE_FLAWS),
    **{rule: Case(shooter(rules=[rule]), hulk(rules=["Shrouded (3+)"])) for rule in ("Preysight", "Cognis-signum")},
}
NOT_SAMPLED = {
    "Psychic Focus": "a Psychic check, which the odds leave out, comes before each attack",
    "Telekine Ward": "its Save is an ordinary one, and it needs a third unit's model to hold the dome",
}
