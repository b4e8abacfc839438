"""The Titan and Ordinatus Sub-types, and the special rules of the Legio Titanicus that bear on them."""

from wartable.dice import Dice
from wartable.effects.conditions import Near
from wartable.effects.vocabulary import Allow, Aura, Effects, Forbid, Ignore, Incoming, Modify, Scope, Trigger
from wartable.errors import BadInputError
from wartable.rulesets.hh3.attacks.terms import weapon_has
from wartable.rulesets.hh3.movement.terms import BE_MENDED, OWN_MOVES, Going
from wartable.rulesets.hh3.profiles import ADVANCED, Stat, WeaponStat
from wartable.rulesets.hh3.psychic.terms import PSYCHIC
from wartable.rulesets.hh3.special_rules.firing import titan_gunnery
from wartable.rulesets.hh3.special_rules.registry import special_rule
from wartable.rulesets.hh3.terms import Act, Timing
from wartable.rulesets.hh3.titans import terms
from wartable.rulesets.hh3.titans.terms import HORN_REACH
from wartable.rulesets.hh3.transports.terms import WHILE_ABOARD, Berth, Carriage, carrying

WAR_HORN = "Titan War Horn"


def _engine() -> Effects:
    """What Titans and Ordinatus have alike."""
    return [
        Allow(Going.IGNORE_DIFFICULT_TERRAIN),
        Allow(Going.IGNORE_DANGEROUS_TERRAIN),
        Allow(Going.CROSS_IMPASSABLE_TERRAIN),
        Ignore("Vehicle", only=Act.RUSH),
        Trigger(OWN_MOVES, terms.STRIDE),
        Allow(Carriage.CARRY),
        Allow(Carriage.CARRY_SEVERAL),
        *titan_gunnery(),
        Forbid(Act.SUFFER_STATUSES),
        Forbid(Act.SUFFER_PSYCHIC_POWERS),
        *(Incoming(Modify(stat, to=0), when=weapon_has(PSYCHIC)) for stat in (WeaponStat.RS, WeaponStat.SM)),
        Forbid(BE_MENDED),
        Trigger(Timing.START_EFFECTS, terms.TAKE_STOCK),
    ]


@special_rule("Titan Sub-type")
def titan() -> Effects:
    return [*_engine(), Trigger(Timing.START_EFFECTS, terms.AGREE_ON_FALLING)]


@special_rule("Ordinatus Sub-type")
def ordinatus() -> Effects:
    return [*_engine(), Allow(terms.PIVOT_FREELY), Trigger(Timing.START_OF_PHASE, terms.DRILL)]


@special_rule("Titan Void Shield Array")
def titan_void_shield_array(shields: int) -> Effects:
    return [
        Modify(terms.VOID_SHIELDS, add=shields),
        Modify(terms.SHIELD_ARMOUR, to=13),
        Trigger(Timing.END_EFFECTS, terms.RESTORE_SHIELDS),
    ]


@special_rule("Shield-breaker")
def shield_breaker(shields: int) -> Effects:
    return [Modify(terms.SHIELDS_COLLAPSED, to=shields)]


@special_rule("Repair Crew")
def repair_crew(hull_points: str) -> Effects | None:
    try:
        return [terms.Repairs(Dice.parse(hull_points)), Trigger(Timing.START_EFFECTS, terms.REPAIR)]
    except BadInputError:
        return None


@special_rule(WAR_HORN)
def titan_war_horn(by: int) -> Effects:
    """Friend and foe alike hear it."""
    sounding = {enemy: Near(HORN_REACH, terms.horn_sounding(by), enemy) for enemy in (False, True)}
    shaken = (
        Aura(HORN_REACH, Modify(stat, add=-by, stacks_as="Fear", when=heard), enemy)
        for enemy, heard in sounding.items()
        for stat in ADVANCED
    )
    return [*shaken, Modify(terms.HORN_STRENGTH, to=by), Trigger(Timing.END_EFFECTS, terms.SOUND_THE_HORN)]


@special_rule("Legio Armsmen")
def legio_armsmen() -> Effects:
    return [
        Ignore(WAR_HORN, scope=Scope.ALL),
        Modify(Stat.LD, add=1, when=terms.BESIDE_A_TITAN),
        Trigger(terms.FRIENDLY_TITAN_LOST, terms.MOURN),
    ]


@special_rule("Dispersal Field")
def dispersal_field() -> Effects:
    return [Trigger(Timing.SHOT_AT, terms.DISPERSAL)]


@special_rule(terms.DISPERSED.name)
def dispersed() -> Effects:
    return [Incoming(Modify(WeaponStat.D, to=1))]


@special_rule("Seismic Macro-drill")
def seismic_macro_drill() -> Effects:
    """It is launched by a procedure of its own, and not in a Shooting Attack on a unit."""
    return [Allow(terms.BURROW), Forbid(Act.SHOOT)]


@special_rule("Macro-drill Transport Bay")
def macro_drill_transport_bay() -> Effects:
    return [
        *(Allow(carrying(unit_type)) for unit_type in ("Automata", "Cavalry", "Walker")),
        Modify(Berth.MOST_MACHINES, to=4),
        Modify(Berth.GREATEST_BULK, to=6),
        Modify(Berth.GREATEST_WOUNDS, to=9),
        Trigger(terms.SHAKEN, terms.ABANDON_THE_DRILL),
    ]


@special_rule(terms.DRILL_AWAY.name, terms.DRILL_DISABLED.name)
def drill_away() -> Effects:
    return [Forbid(Carriage.TAKE_ON), Forbid(Carriage.SET_DOWN)]


@special_rule(terms.DRILL_SURFACED.name)
def drill_surfaced() -> Effects:
    return [*drill_away(), Trigger(WHILE_ABOARD, terms.LEAVE_THE_DRILL)]
