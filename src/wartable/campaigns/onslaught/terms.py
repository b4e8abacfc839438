"""What an Onslaught's parts share: its ruleset, and its optional rules."""

from wartable.campaigns.questions import Option
from wartable.engine.campaigning import Wording
from wartable.engine.setup import CampaignRule
from wartable.rulesets.registry import ruleset_named

RULESET = ruleset_named("hh2")

CASUALTIES = Option(
    "character-casualties", "Character Casualties", "A fallen Warlord or Unique model rolls for lasting harm."
)
ACHIEVEMENTS = Option(
    "battlefield-achievements", "Battlefield Achievements", "The manner of a victory changes the Seize the Moment roll."
)
CTHONIAN_STRATAGEMS = Option(
    "cthonia-stratagems", "Siege of Cthonia Stratagems", "Four more Campaign Stratagems can be selected."
)
APEX_FINALE = Option("apex-finale", "An Apex Mission to finish", "The Decisive Battle must be an Apex Mission.")
BLOOD_SEAL = Option("a-seal-of-blood", "A Seal of Blood", "The warp grows stronger, and riskier, with each battle.")
RULES_OF_CTHONIA = (
    Option("ancient-domain", "Ancient Domain", "Sons of Horus are better at Seizing the Initiative and at Reserves."),
    Option("a-claim-marked-in-stone", "A Claim Marked in Stone", "Imperial Fists have a free Fortified Wall to hold."),
    BLOOD_SEAL,
)
OPTIONS = (CASUALTIES, ACHIEVEMENTS, *RULES_OF_CTHONIA, CTHONIAN_STRATAGEMS, APEX_FINALE)


def wording(rule: str) -> Wording:
    """What a Stratagem or an injury is called and does."""
    return RULESET.campaigning.wording(CampaignRule(rule, 0))
