"""Cases for the Legions' traits, Reactions, Warlord Traits and Rites of War."""

from tests.odds.case import Case, fighter, hulk, shooter
from tests.rulesets.hh2.firing_range import area
from tests.rulesets.hh2.legionaries import trait
from tests.rulesets.hh2.troops import gun, squad
from wartable.engine.state import Marker
from wartable.rulesets.hh2.assault.terms import CHARGED_THE_SHAKEN, MADE_A_CHARGE, WAS_CHARGED
from wartable.rulesets.hh2.missions.terms import DEEP_STRUCK
from wartable.rulesets.hh2.special_rules.legions import command_terms, terms
from wartable.rulesets.hh2.terms import CHARGED, PINNED
from wartable.rulesets.hh2.vehicles.terms import DISEMBARKED
from wartable.table.terrain import Kind


def named(name, *rules):
    return squad(1, gun("Assault 10", name=name), rules=rules)


def noted(note, *, on_target=False):
    return lambda battle, attacker, target: battle.note((target if on_target else attacker).unit, note)


def by_an_objective(battle, *_):
    battle.state.markers.append(Marker(0, (26, 20)))


def traits(**cases):
    return {terms.Legion[legion].trait: case(terms.Legion[legion].trait) for legion, case in cases.items()}


def on_the_charge(rule, **changes):
    return Case(brawler([rule], **changes), melee=True, prepare=CHARGING)


def brawler(rules, **changes):
    return squad(1, rules=rules, **{"A": 10} | changes)


CHARGING = noted(MADE_A_CHARGE)
PIERCING = shooter(ap=2)

CASES = {
    **traits(
        DARK_ANGELS=lambda rule: Case(named("Bolter", rule, "Stormwing")),
        IRON_WARRIORS=lambda rule: Case(named("Rifle", rule), hulk(kind="Dreadnought")),
        SPACE_WOLVES=lambda rule: on_the_charge(rule, kind="Cavalry"),
        IMPERIAL_FISTS=lambda rule: Case(named("Autocannon", rule)),
        NIGHT_LORDS=lambda rule: Case(named("Rifle", rule), target_is=PINNED),
        BLOOD_ANGELS=on_the_charge,
        IRON_HANDS=lambda rule: Case(target=hulk(rules=[rule])),
        WORLD_EATERS=lambda rule: on_the_charge(rule, A=3),
        DEATH_GUARD=lambda rule: Case(squad(1, gun("Heavy 10"), rules=[rule]), moved=True),
        SONS_OF_HORUS=lambda rule: Case(
            fighter(), hulk(rules=[rule]), melee=True, prepare=noted(WAS_CHARGED, on_target=True)
        ),
        SALAMANDERS=lambda rule: Case(named("Plasma gun"), hulk(rules=[rule])),
        RAVEN_GUARD=lambda rule: on_the_charge(rule, kind="Infantry (Heavy)"),
    ),
    "Fury of the Legion": Case(squad(4, gun("Rapid Fire", name="Bolter"), rules=["Fury of the Legion"])),
    "Heart of the Legion": Case(target=hulk(rules=["Heart of the Legion"]), prepare=by_an_objective),
    "Spite of the Legion": Case(brawler(["Spite of the Legion"], A=3), melee=True, prepare=noted(CHARGED_THE_SHAKEN)),
    **{
        status.name: Case(PIERCING, target_is=status)
        for status in (
            *(terms.HAWKS, terms.WRATHFUL, terms.SAVAGE, terms.UNFEELING, terms.FADED),
            *(terms.MIND_FORTIFIED, terms.MIND_BREACHED, command_terms.FAVOURED, command_terms.HAMMERFALL),
        )
    },
    **{
        status.name: Case(target=hulk(rules=["Shrouded (2+)"]), target_is=status)
        for status in (terms.ANGELS_TERRIBLE, terms.SACRIFICE_SPARED)
    },
    **{
        status.name: Case(shooter("Assault 4", W=10), attacker_is=status)
        for status in (terms.DEALING_DEATH, terms.FURIOUS_VOLLEY, terms.SPITEFUL_VOLLEY)
    },
    terms.SELF_SACRIFICING.name: Case(
        fighter(A=4), melee=True, attacker_is=terms.SELF_SACRIFICING, prepare=noted(WAS_CHARGED)
    ),
    terms.WARDED.name: Case(PIERCING, hulk(rules=[trait("Thousand Sons")]), target_is=terms.WARDED),
    "Solar Marshal": Case(brawler(["Solar Marshal"]), melee=True),
    "Architect of Devastation": Case(
        named("Rifle", trait("Imperial Fists"), "Architect of Devastation"), terrain=(area(Kind.CRATER, west=18),)
    ),
    "Wolf of Luna": Case(
        brawler(["Wolf of Luna"], A=3),
        hulk(rules=[trait("Word Bearers")]),
        melee=True,
        prepare=lambda *pieces: (CHARGING(*pieces), noted(WAS_CHARGED, on_target=True)(*pieces)),
    ),
    "Master of Armour": Case(PIERCING, hulk(rules=["Master of Armour"])),
    "Hammerfall Strike Force": Case(
        target=hulk(rules=["Hammerfall Strike Force", command_terms.TRANSPONDERS[0]]), target_is=DEEP_STRUCK
    ),
    "Venerable Ancient": Case(PIERCING, hulk(rules=["Venerable Ancient"])),
    "The Stone Gauntlet": Case(
        target=hulk(rules=["The Stone Gauntlet"], name="Phalanx Warder Squad"), prepare=by_an_objective
    ),
    "Templar Assault": Case(
        brawler(["Templar Assault"], A=2, name="Templar Brethren"),
        melee=True,
        attacker_is=DISEMBARKED,
        prepare=lambda battle, attacker, _: battle.give(attacker.unit, CHARGED),
    ),
}
CORE_CASES = {
    "poison against the Dreadwing": Case(
        shooter("Assault 10, Poisoned (3+)", s=1), hulk(rules=[trait("Dark Angels"), "Dreadwing"])
    ),
}
NOT_SAMPLED = {
    trait("Emperor's Children"): "Its bonus to hit is only in a Reaction, which a case does not stage.",
    trait("Ultramarines"): "Its bonus needs an earlier attack by a second unit, and a case has one.",
    "The Black Reaving": "It grants Rage, which is sampled, and only where a second unit is in the combat.",
}
