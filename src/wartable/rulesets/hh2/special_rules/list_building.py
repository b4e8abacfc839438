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


@special_rule("Carapace Armour", "Flak Armour", "Scout Armour", "Void Armour", "Vratine Armour")
def plain_armour() -> Effects:
    """All that it gives is an Armour Save, which the list has already put in its wearer's profile."""
    return []
