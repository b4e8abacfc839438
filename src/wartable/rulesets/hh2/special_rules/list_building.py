"""The rules that limit what an army may include. `army check` reads their effects, and a battle does not."""

from enum import StrEnum

from wartable.effects.vocabulary import Allow, Effects, Forbid, Modify
from wartable.rulesets.hh2.special_rules.registry import special_rule


class Listing(StrEnum):
    """What a rule may allow or forbid in an army list."""

    SERVE_LOYALISTS = "be in a Loyalist army"
    SERVE_TRAITORS = "be in a Traitor army"
    FILL_A_COMPULSORY_SLOT = "fill a compulsory slot"
    BE_TAKEN_TWICE = "be taken twice"
    CHOOSE_A_RITE = "choose a rite of war"
    TAKE_A_COMMAND_SQUAD = "take a command squad"
    HOLD_TWO_OFFICES = "take two consul upgrades"
    DRAW_ON_CALIBANS_ARMOURY = "draw on the armoury of the Dark Angels"
    WEAR_ARTIFICER_ARMOUR = "have artificer armour in its unit"
    BE_A_PALADIN = "be a paladin of the Hekatonystika"
    FORM_A_SOLAR_COHORT = "form its detachment as a Solar Pattern Cohort"


POINTS_FOR_EACH = "army points for each such model"
"""The quantity by which a rule rations its bearers."""


@special_rule("Loyalist")
def loyalist() -> Effects:
    return [Forbid(Listing.SERVE_TRAITORS)]


@special_rule("Traitor")
def traitor() -> Effects:
    return [Forbid(Listing.SERVE_LOYALISTS)]


@special_rule("Support Squad")
def support_squad() -> Effects:
    return [Forbid(Listing.FILL_A_COMPULSORY_SLOT)]


@special_rule("Unique Sub-type")
def unique() -> Effects:
    return [Forbid(Listing.BE_TAKEN_TWICE)]


@special_rule("Master of the Legion")
def master_of_the_legion() -> Effects:
    return [Allow(Listing.CHOOSE_A_RITE), Allow(Listing.TAKE_A_COMMAND_SQUAD), Modify(POINTS_FOR_EACH, to=1000)]


@special_rule("Legiones Consularis")
def legiones_consularis() -> Effects:
    return [Forbid(Listing.HOLD_TWO_OFFICES)]


@special_rule("The Armoury of the Dark Angels")
def armoury_of_the_dark_angels() -> Effects:
    return [Allow(Listing.DRAW_ON_CALIBANS_ARMOURY)]


@special_rule("Legion Consularis: Paladin of the Hekatonystika")
def paladin_of_the_hekatonystika() -> Effects:
    return [Allow(Listing.BE_A_PALADIN)]


@special_rule("Solar Pattern Cohorts")
def solar_pattern_cohorts() -> Effects:
    return [Allow(Listing.FORM_A_SOLAR_COHORT)]


@special_rule("Carapace Armour", "Flak Armour", "Scout Armour", "Void Armour", "Vratine Armour")
def plain_armour() -> Effects:
    """All that it gives is an Armour Save, which the list has already put in its wearer's profile."""
    return []
