"""The abilities that whole armies have, by their names."""

from wartable.effects.conditions import AllOf, AnyOf
from wartable.effects.vocabulary import Effects, Grant
from wartable.rulesets.wh40k8.abilities.terms import (
    COMBAT_DOCTRINES,
    Circumstance,
    Contagion,
    Doctrine,
    Family,
    LiesDormant,
    ProclaimsDoctrine,
    Reanimates,
    TakesDrugs,
    Timed,
)
from wartable.rulesets.wh40k8.keywords import bearer_is
from wartable.rulesets.wh40k8.phrasebook import Qualify
from wartable.rulesets.wh40k8.phrases.deed_grammar import read_deeds
from wartable.rulesets.wh40k8.phrases.qualifiers import provided
from wartable.rulesets.wh40k8.phrases.registry import ABILITIES, phrase, qualifier
from wartable.rulesets.wh40k8.terms import Fact, Timing

_ON_THE_CHARGE = "Characteristic (+1 A), if it charged or was charged"
_MONTKA = "gains (Mont'ka = Shoots after Advancing; No Heavy penalty; No Assault penalty) this turn"
_KAUYON = "gains (Kauyon = Re-roll hits (failed); Cannot move; Cannot charge) this turn"
_READINGS = {
    "Ancient Doom": "Re-roll hits (failed), in melee, if it charged or was charged by [SLAANESH]; "
    'Morale modifier (+1), while within 3" of an enemy [SLAANESH] unit',
    "And They Shall Know No Fear": "Re-roll Morale (failed)",
    "Battle Focus": "Shoots after Advancing, not with heavy weapons; No Assault penalty",
    "Death to the False Emperor": "On hit (6+: 1 extra attack), in melee, against [IMPERIUM]",
    "Disgustingly Resilient": "Ignore wounds (5+)",
    "For the Greater Good": 'Supporting Overwatch (6")',
    "Hateful Assault": _ON_THE_CHARGE,
    "Living Metal": "At (start of its turn: itself: regains 1 wound)",
    "Malicious Volleys": "Bolter Discipline",
    "Plague Weapon": "Re-roll wounds (1)",
    "Power from Pain": "Ignore wounds (6+); Re-roll Advance, from round 2; Re-roll Charge, from round 2; "
    "Hit modifier (+1), in melee, from round 3; Pass Morale tests, from round 4; "
    'Characteristic (-1 Ld), in the morale phase, from round 5, for enemy units within 6"',
    "Shadow in the Warp": 'Psychic modifier (-1), for enemy [not TYRANIDS] units within 18"',
    "Shock Assault": _ON_THE_CHARGE,
    Doctrine.DEVASTATOR: f"AP bonus (1), with heavy or grenade weapons, in the {Doctrine.DEVASTATOR}",
    Doctrine.TACTICAL: f"AP bonus (1), with rapid fire or assault weapons, in the {Doctrine.TACTICAL}",
    Doctrine.ASSAULT: f"AP bonus (1), with pistol or melee weapons, in the {Doctrine.ASSAULT}",
}


def _declare(name: str, reading: str) -> None:
    def stand_in() -> Effects | None:
        return ABILITIES.reads_as(reading)

    stand_in.__doc__ = f"`{reading}`"
    phrase(name)(stand_in)


for _name, _reading in _READINGS.items():
    _declare(str(_name), _reading)


@phrase("Angels of Death")
def angels_of_death() -> Effects:
    """And They Shall Know No Fear, Bolter Discipline, Shock Assault and Combat Doctrines."""
    return list(map(Grant, ("And They Shall Know No Fear", "Bolter Discipline", "Shock Assault", COMBAT_DOCTRINES)))


@phrase(COMBAT_DOCTRINES)
def combat_doctrines() -> Effects:
    """If all of a Battle-forged army has it: Devastator in round 1, Tactical in 2, a choice in 3, and then Assault."""
    is_in_force = AnyOf(tuple(map(Family.DOCTRINE.of, Doctrine)))
    proclaims = ProclaimsDoctrine(when=AllOf((is_in_force, Family.SPOKESMAN.of(COMBAT_DOCTRINES))))
    return [proclaims, *(Grant(str(each)) for each in Doctrine)]


@qualifier(rf"(not )?in the ({'|'.join(Doctrine)})", f"in the {Doctrine.DEVASTATOR}")
def _in_a_doctrine(negated: str | None, doctrine: str) -> Qualify:
    """That combat doctrine is active for its army."""
    return provided(Family.DOCTRINE.of(doctrine.title()), negated)


@phrase("Nurgle's Gift")
def nurgles_gift(by: str = "models") -> Effects | None:
    """At the start of its turn, enemies engaged with DEATH GUARD models (or units) within 7" are wounded on 4+."""
    contagion = Contagion(7, bearer_is("DEATH GUARD"), 4, whole_units=by == "units", when=Fact.OWN_TURN)
    return [contagion] if by in ("models", "units") else None


@phrase("Reanimation Protocols")
def reanimation_protocols(on: int = 5) -> Effects | None:
    """At the start of its turn each slain model comes back on 5+, or on the roll given, while its unit survives."""
    is_due = AllOf((Fact.OWN_TURN, Circumstance.UNIT_DEPLETED))
    return [LiesDormant(), Reanimates(on, when=is_due)] if on in range(2, 7) else None


@phrase("Synapse")
def synapse(hive_fleet: str = "[TYRANIDS]") -> Effects | None:
    """Units of that Hive Fleet within 12" pass Morale tests."""
    return ABILITIES.reads_as(f'Pass Morale tests, for friendly {hive_fleet} units within 12"')


@phrase("Instinctive Behaviour")
def instinctive_behaviour(hive_fleet: str = "") -> Effects | None:
    """With no Synapse (of that Hive Fleet) within 24": -1 to shoot, and -2 to charge, any but the closest enemy."""
    astray = f'not while within 24" of a friendly {hive_fleet} unit with Synapse'
    return ABILITIES.reads_as(
        f"Hit modifier (-1), when shooting, not against the closest visible, {astray}; "
        f"Charge modifier (-2), not against the closest, {astray}"
    )


@phrase("Combat Drugs")
def combat_drugs() -> Effects:
    """Before deployment its player picks or rolls for one of six bonuses, which it has for the battle."""
    return [TakesDrugs()]


@phrase("Master of War")
def master_of_war(terms: str = "[T'AU EMPIRE]") -> Effects | None:
    """Once a battle for the army: Kauyon or Mont'ka, for that Sept within 6". With ': each', Kauyon binds them all."""
    sept, is_for_each = terms.removesuffix(": each"), terms.endswith(": each")
    everybody, volunteers = f'each friendly {sept} unit within 6"', f'any friendly {sept} units within 6"'
    montka, kauyon = read_deeds(everybody, _MONTKA), read_deeds(everybody if is_for_each else volunteers, _KAUYON)
    if not (montka and kauyon):
        return None
    deeds = (*montka, *kauyon)
    return [Timed(Timing.START_OF_TURN, deeds, optional=True, once=True, for_the_army=True, when=Fact.OWN_TURN)]
