"""The abilities that whole armies have, by their names."""

import re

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
)
from wartable.rulesets.wh40k8.keywords import bearer_is
from wartable.rulesets.wh40k8.phrasebook import Qualify
from wartable.rulesets.wh40k8.phrases.qualifiers import provided
from wartable.rulesets.wh40k8.phrases.registry import ABILITIES, phrase, qualifier
from wartable.rulesets.wh40k8.phrases.timed import timed
from wartable.rulesets.wh40k8.terms import Fact

_OUT_OF_SYNAPSE = 'not against the closest, not while within 24" of a friendly unit with Synapse'
_ON_THE_CHARGE = "Characteristic (+1 A), if it charged or was charged"
_READINGS = {
    "Ancient Doom": "Re-roll hits (failed), in melee, if it charged or was charged, against [SLAANESH]; "
    'Morale modifier (+1), while within 3" of an enemy [SLAANESH] unit',
    "And They Shall Know No Fear": "Re-roll Morale (failed)",
    "Battle Focus": "Shoots after Advancing, not with heavy weapons; No Assault penalty",
    "Death to the False Emperor": "On hit (6+: 1 extra attack), in melee, against [IMPERIUM]",
    "Disgustingly Resilient": "Ignore wounds (5+)",
    "For the Greater Good": 'Supporting Overwatch (6")',
    "Hateful Assault": _ON_THE_CHARGE,
    "Instinctive Behaviour": f"Hit modifier (-1), when shooting, {_OUT_OF_SYNAPSE}; "
    f"Charge modifier (-2), {_OUT_OF_SYNAPSE}",
    "Living Metal": "At (start of its turn: itself: regains 1 wound)",
    "Malicious Volleys": "Bolter Discipline",
    "Plague Weapon": "Re-roll wounds (1)",
    "Power from Pain": "Ignore wounds (6+); Re-roll Advance, from round 2; Re-roll Charge, from round 2; "
    "Hit modifier (+1), in melee, from round 3; Pass Morale tests, from round 4; "
    'Characteristic (-1 Ld), in the morale phase, from round 5, for enemy units within 6"',
    "Shadow in the Warp": 'Psychic modifier (-1), for enemy [not TYRANIDS] units within 18"',
    "Shock Assault": _ON_THE_CHARGE,
    "Synapse": 'Pass Morale tests, for friendly [TYRANIDS] units within 12"',
    Doctrine.DEVASTATOR: f"AP modifier (-1), with heavy or grenade weapons, in the {Doctrine.DEVASTATOR}",
    Doctrine.TACTICAL: f"AP modifier (-1), with rapid fire or assault weapons, in the {Doctrine.TACTICAL}",
    Doctrine.ASSAULT: f"AP modifier (-1), with pistol or melee weapons, in the {Doctrine.ASSAULT}",
}
_ORDERS = (
    "gains (First Rank, Fire! Second Rank, Fire! = Extra shots (1), with the weapon (Lasgun); "
    "Extra shots (1), with the weapon (Hot-shot lasgun)) this phase",
    "gains (Take Aim! = Re-roll hits (1)) this phase",
    "gains (Bring it Down! = Re-roll wounds (1)) this phase",
    "gains (Forwards, for the Emperor! = Shoots after Advancing, if it advanced) this phase",
    "gains (Get back in the Fight! = Shoots after Falling Back, if it fell back) this phase",
    "gains (Move! Move! Move! = Cannot shoot; Cannot charge) this turn and Advances at once",
    "gains (Fix Bayonets! = Cannot shoot) this phase and fights at once",
)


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
def nurgles_gift() -> Effects:
    """At the start of its turn, an enemy unit engaged with a DEATH GUARD model within 7" takes a mortal wound on 4+."""
    return [Contagion(7, bearer_is("DEATH GUARD"), 4, when=Fact.OWN_TURN)]


@phrase("Reanimation Protocols")
def reanimation_protocols(on: int = 5) -> Effects | None:
    """At the start of its turn each slain model comes back on 5+, or on the roll given, while its unit survives."""
    is_due = AllOf((Fact.OWN_TURN, Circumstance.UNIT_DEPLETED))
    return [LiesDormant(), Reanimates(on, when=is_due)] if on in range(2, 7) else None


@phrase("Orders", "Voice of Command")
def orders(terms: str = "1") -> Effects | None:
    """'2' or '2: [CADIAN]': so many of the seven orders a turn, each to a different INFANTRY unit within 6"."""
    if (match := re.fullmatch(r"([1-9])(?:: \[(.+)\])?", terms)) is None:
        return None
    whom = f'a friendly [INFANTRY + {match[2] or "ASTRA MILITARUM"}] unit within 6"'
    return timed(f"start of its Shooting phase: {whom}: {' | '.join(_ORDERS)}", times=int(match[1]))


@phrase("Master of War")
def master_of_war() -> Effects | None:
    """Once a battle for the army, friends within 6" stand and re-roll failed hits, or shoot as if they stood."""
    return timed(
        "start of its turn: each friendly [T'AU EMPIRE] unit within 6\": "
        "gains (Mont'ka = Shoots after Advancing; No Heavy penalty; No Assault penalty) this turn | "
        "gains (Kauyon = Re-roll hits (failed); Immobile; Cannot charge) this turn",
        once=True,
        for_the_army=True,
    )
