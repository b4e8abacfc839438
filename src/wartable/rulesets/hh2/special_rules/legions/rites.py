"""The Rites of War, as they bear on a battle. `army check` judges the limits that they set on a list.

A list gives each unit the role that its Rite lets it take, and any upgrade that the Rite lets it buy.
"""

from wartable.effects.conditions import Condition, all_of, unless
from wartable.effects.vocabulary import Allow, Effects, Forbid, Grant, Ignore, Modify, Reroll, Roll, Trigger
from wartable.rulesets.hh2.assault.terms import AssaultFact
from wartable.rulesets.hh2.missions.terms import BE_LEFT_BEHIND, Arrival, Berth, FirstTurn
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.legions.command_terms import (
    COMPULSORY,
    HAMMERFALL,
    TRANSPONDERS,
    VENERABLE_NAMES,
    CommandRoutine,
    Rite,
    RiteFact,
)
from wartable.rulesets.hh2.special_rules.legions.terms import LegionRoutine
from wartable.rulesets.hh2.special_rules.list_building import Listing
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Act, Fact, Quantity, Timing

INVULNERABLE_ONLY = unless(Fact.ARMOUR_SAVE, Fact.COVER_SAVE)


def _heart_of_the_line(unit: Condition) -> Effects:
    return [Allow(Act.SCORE, when=unit), Grant("Heart of the Legion", when=unit)]


# Imperial Fists


@special_rule(Rite.HAMMERFALL_STRIKE_FORCE.value, f"{Rite.HAMMERFALL_STRIKE_FORCE} (IF)")
def hammerfall_strike_force() -> Effects:
    return [
        Grant("Shrouded (5+)", when=RiteFact.INFANTRY_JUST_DEEP_STRUCK),
        Trigger(Timing.END_OF_TURN, CommandRoutine.HAMMERFALL),
    ]


@special_rule(*TRANSPONDERS)
def teleport_transponder() -> Effects:
    return [Grant("Deep Strike")]


@special_rule(HAMMERFALL.name)
def hammerfall() -> Effects:
    return [Grant("Shrouded (5+)"), Trigger(Timing.START_OF_TURN, LegionRoutine.LAPSE)]


@special_rule(Rite.STONE_GAUNTLET.value, f"{Rite.STONE_GAUNTLET} (IF)")
def the_stone_gauntlet() -> Effects:
    braced = unless(Fact.OVERHEATING, Fact.RAN, AssaultFact.MADE_A_CHARGE, RiteFact.FLEEING)
    return [
        Reroll(Roll.SAVE, when=all_of(INVULNERABLE_ONLY, braced, RiteFact.IN_A_SHIELD_WALL)),
        *_heart_of_the_line(RiteFact.WARDERS),
        Grant("Hammer of Wrath (1)", when=RiteFact.IN_A_SHIELD_WALL),
        Forbid(Arrival.VOLUNTEER),
    ]


@special_rule(Rite.TEMPLAR_ASSAULT.value, f"{Rite.TEMPLAR_ASSAULT} (IF)")
def templar_assault() -> Effects:
    return [
        *_heart_of_the_line(RiteFact.TEMPLARS),
        Grant("Rage (2)", when=all_of(RiteFact.LEAPT_OUT, RiteFact.TEMPLARS)),
    ]


# Sons of Horus


@special_rule(Rite.BLACK_REAVING.value, f"{Rite.BLACK_REAVING} (SoH)")
def the_black_reaving() -> Effects:
    return [
        Grant("Rage (2)", when=RiteFact.PILED_ON),
        Allow(Act.SCORE, when=RiteFact.REAVER_TROOPS),
        Grant("Deep Strike", when=RiteFact.JUSTAERIN),
    ]


@special_rule(Rite.LONG_MARCH.value, f"{Rite.LONG_MARCH} (SoH)")
def the_long_march() -> Effects:
    """A Run is shortened by the inch that the unit would have gained by walking."""
    return [
        Modify(Stat.M, add=1, when=RiteFact.MARCHING),
        Modify(Quantity.RUN, add=-1, when=RiteFact.MARCHING),
        Grant("Outflank", when=RiteFact.TERMINATOR_TROOPS),
        Forbid(Arrival.DEPLOY, when=RiteFact.HEAVY_ON_FOOT),
    ]


# Open to every Legion


@special_rule(Rite.PRIDE_OF_THE_LEGION.value)
def pride_of_the_legion() -> Effects:
    """Indomitus Terminators print a rule of this name, which does nothing unless their Detachment has the Rite."""
    return [Allow(Act.SCORE, when=RiteFact.PRIDE_OF_THE_LINE)]


@special_rule(COMPULSORY, *(f"{rite} {COMPULSORY}" for rite in (Rite.PRIDE_OF_THE_LEGION, Rite.FURY_OF_THE_ANCIENTS)))
def compulsory_troops() -> Effects:
    """It says which units fill the Compulsory Troops choices, where that is not the first listed."""
    return [Allow(COMPULSORY)]


@special_rule(Rite.BRETHREN_OF_IRON.value)
def brethren_of_iron() -> Effects:
    """All that it changes is what a list may include."""
    return []


@special_rule(Rite.FURY_OF_THE_ANCIENTS.value)
def fury_of_the_ancients() -> Effects:
    return [Allow(Act.SCORE, when=RiteFact.COMPULSORY_CONTEMPTORS), Forbid(FirstTurn.SEIZE)]


@special_rule(*VENERABLE_NAMES)
def venerable_ancient() -> Effects:
    """It must be the Warlord. A list gives it the Character Sub-type."""
    return [
        *map(Grant, ("Warlord", "Master of the Legion", "Eternal Warrior", "Iron Halo")),
        Forbid(Listing.TAKE_A_COMMAND_SQUAD),
    ]


@special_rule(Rite.RECON_COMPANY.value)
def recon_company() -> Effects:
    return [Forbid(Arrival.DEPLOY, when=RiteFact.HEAVY), Allow(FirstTurn.REROLL)]


@special_rule(Rite.SKY_HUNTER_PHALANX.value)
def sky_hunter_phalanx() -> Effects:
    return [Allow(Act.SCORE, when=RiteFact.SKY_HUNTER_TROOPS), Allow(Berth.FLYER, when=RiteFact.INFANTRY)]


@special_rule(Rite.ANGELS_WRATH.value)
def angels_wrath() -> Effects:
    return [
        Allow(Arrival.ARRIVE_AT_ONCE, when=RiteFact.FLYING_TRANSPORT),
        Allow(Berth.FLYER, when=RiteFact.ON_FOOT),
        Forbid(Arrival.DEPLOY, when=RiteFact.JUMP_INFANTRY),
    ]


@special_rule(Rite.ARMOURED_SPEARHEAD.value)
def armoured_spearhead() -> Effects:
    """Its Warlord has Master of Armour."""
    return [Allow(Berth.TRANSPORT, when=RiteFact.INFANTRY), Allow(BE_LEFT_BEHIND)]


@special_rule(Rite.DROP_POD_ASSAULT.value)
def drop_pod_assault() -> Effects:
    """A pod may print a rule of this name, which does nothing unless its Detachment has the Rite."""
    chosen = RiteFact.IN_A_DROP_POD_ASSAULT
    return [
        Allow(Arrival.DROP_IN, when=all_of(RiteFact.POD, chosen)),
        Allow(Berth.OWN_POD, when=RiteFact.HAS_A_POD),
        Forbid(Arrival.DEPLOY, when=chosen),
        *(Ignore(rule, when=chosen) for rule in ("Deep Strike", "Outflank", "Infiltrate", "Scout")),
    ]


@special_rule(Rite.UNDERWORLD_ASSAULT.value)
def underworld_assault() -> Effects:
    return [
        Grant("Stubborn", when=RiteFact.AWAITING_THE_DRILLS),
        Grant("Subterranean Assault", when=RiteFact.DRILL),
        Allow(Berth.DRILL, when=RiteFact.UNLADEN),
        Forbid(Arrival.WAIT_IN_RESERVE),
        Forbid(Arrival.VOLUNTEER),
        Ignore("Infiltrate"),
        Ignore("Scout"),
    ]
