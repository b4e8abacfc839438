"""Cases for wargear, the rules of particular units, and psychic powers."""

from tests.odds.case import Case, fighter, hulk, hull, shooter
from wartable.rulesets.hh2.abilities.death_frenzy import FRENZIED
from wartable.rulesets.hh2.terms import RAN

PIERCING = shooter(ap=2)
SAVES = (
    *("Indomitus Terminator Armour", "Gorgon Terminator Armour", "Aquilon Pattern Terminator Armour"),
    *("Auric Battleplate", "Auric Warplate", "Auric Demi-plate", "Panoply of the Assassin"),
    *("Combat Shield", "Boarding Shield", "Praesidium Shield", "Gravis Praesidium Shield"),
    *("Narthecium", "Auto-medicus"),
)
BIKES = ("Spatha Combat Bike", "Spatha Attack Bike", "Scimitar Jetbike")
FOREST = "Armour of the Forest and the Mantle of the Champion"


def frenzy(battle, attacker, _):
    battle.note(attacker.unit, FRENZIED.about(battle.state.turn))


def turn_about(battle, _, target):
    battle.field.place(target.models[0], target.positions[0]._replace(facing=180.0))
    battle.models[target.models[0]].position = target.positions[0]


CASES = {
    **{rule: Case(PIERCING, hulk(rules=[rule])) for rule in SAVES},
    **{rule: Case(target=hulk(rules=[rule]), target_is=RAN) for rule in BIKES},
    FOREST: Case(fighter(s=6), hulk(rules=[FOREST]), melee=True),
    "Cyber-familiar": Case(PIERCING, hulk(rules=["Cyber-familiar", "Refractor Field"])),
    "Death Frenzy": Case(fighter(A=3, S=6, rules=["Death Frenzy"]), melee=True, prepare=frenzy),
    "Ion Shield": Case(shooter(s=8), hull(rules=["Ion Shield"]), prepare=turn_about),
    "Legio Custodes": Case(fighter(WS=2, rules=["Legio Custodes"]), melee=True),
    "Reinforced Void Armour": Case(shooter("Heavy 6, Large Blast", BS=10), hulk(rules=["Reinforced Void Armour"])),
}
