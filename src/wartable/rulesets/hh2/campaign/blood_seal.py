"""A Seal of Blood: the warp presses harder on Cthonia with each battle."""

from bisect import bisect_right

from wartable.engine.campaigning import Wording
from wartable.engine.events import Noted
from wartable.engine.marks import Status
from wartable.engine.setup import CampaignRule
from wartable.engine.state import Lasts
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.campaign.effect import CampaignEffect, Scope
from wartable.rulesets.hh2.cthonia_terms import A_SEAL_OF_BLOOD, BLOOD_SEAL_STRENGTH, THE_SIXTH_SEAL
from wartable.rulesets.hh2.missions.mission import HeresyMission

RISES_IN = 2, 4
"""The battles in which the Blood Seal modifier goes up by one."""
WORST_FROM = 6
HARDENED = "Battle-hardened (2)"
_OF_THE_WARP = frozenset({"Daemon", "Corrupted Sub-type"})
_NOT_YET = "the Blood Seal modifier is 0 in the first battle"


class ASealOfBlood(CampaignEffect):
    """Its `value` is the battle's number in the campaign."""

    id, name, scope = "a-seal-of-blood", A_SEAL_OF_BLOOD, Scope.EVERYONE
    effect = (
        "In battle {value} the Blood Seal modifier is {modifier}. Leadership is {modifier} lower for Psychic checks "
        "only. Daemons and Corrupted models have +{modifier} Strength, and so do attacks with a Psychic Weapon, unless "
        "its Strength is 0 or a dash."
    )

    @classmethod
    def wording(cls, rule: CampaignRule) -> Wording:
        """With the figures for this battle."""
        if not (modifier := _modifier(rule)):
            return Wording(cls.name, f"It has no effect yet: {_NOT_YET}.")
        worst = (
            f" Those models also have {HARDENED}, Psychic Weapons have Murderous Strike (6+), and Perils of the Warp "
            "always inflict the most wounds that they can."
        )
        effect = cls.effect.format(value=rule.value, modifier=modifier)
        return Wording(cls.name, effect + worst * (rule.value >= WORST_FROM))

    def why_not(self, mission: HeresyMission) -> str:  # noqa: ARG002
        """It begins with the second battle."""
        return "" if _modifier(self.rule) else _NOT_YET

    def at_muster(self, battle: HeresyBattle) -> None:
        """Put the whole battle under it, and strengthen the creatures of the warp."""
        modifier, is_worst = _modifier(self.rule), self.rule.value >= WORST_FROM
        for name in (f"{self.name} ({modifier})", *[THE_SIXTH_SEAL] * is_worst):
            battle.give(battle.state, Status(name, Lasts.BATTLE))
        for unit in self.units(battle):
            blessed = [model for model in unit.models if _OF_THE_WARP.intersection(battle.rules_with_grants(model))]
            for model in blessed:
                for name in (f"{BLOOD_SEAL_STRENGTH} ({modifier})", *[HARDENED] * is_worst):
                    battle.give(battle.models[model], Status(name, Lasts.BATTLE))
            if blessed:
                text = f"gains +{modifier} Strength" + f" and {HARDENED}" * is_worst
                battle.tell(Noted(text, unit.id, rule=self.name))


def _modifier(rule: CampaignRule) -> int:
    return bisect_right(RISES_IN, rule.value)
