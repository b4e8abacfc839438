"""The Stratagems that ease the terms on which an army is chosen."""

from wartable.rulesets.hh2.campaign.effect import CampaignEffect, Scope
from wartable.rulesets.hh2.lists.legality.chart import Slots
from wartable.rulesets.hh2.lists.legality.engagement import Engagement
from wartable.rulesets.hh2.lists.roles import Role


class BigGunsNeverTire(CampaignEffect):
    """One more Heavy Support slot in every Detachment."""

    id, name, scope = "big-guns-never-tire", "Big Guns Never Tire", Scope.ARMY
    effect = "Every Detachment of this army has one more Heavy Support slot. What fills it costs its usual points."

    @classmethod
    def army_terms(cls, terms: Engagement) -> Engagement:
        """A Detachment that had no such slot has one."""
        chart = {
            kind: {**slots, Role.HEAVY_SUPPORT: usual._replace(most=usual.most + 1)}
            for kind, slots in terms.chart.items()
            for usual in [slots.get(Role.HEAVY_SUPPORT, Slots())]
        }
        return terms._replace(chart=chart)


class MastersOfTheCrusade(CampaignEffect):
    """A Primarch in a battle of any size."""

    id, name, scope = "masters-of-the-crusade", "Masters of the Crusade", Scope.ARMY
    effect = (
        "This army's Primarch may cost any share of its points, in a battle of any size. "
        "He does not count towards the 25% that Lords of War may cost."
    )

    @classmethod
    def army_terms(cls, terms: Engagement) -> Engagement:
        """A mission that bars Primarchs outright still does."""
        return terms._replace(primarch_limits=(), uncapped=(*terms.uncapped, "Primarch"))


class TitanSupport(CampaignEffect):
    """A Titan in a battle of any size."""

    id, name, scope = "titan-support", "Titan Support", Scope.ARMY
    effect = (
        "This army's Titans may cost any share of its points, and do not count towards the 25% for Lords of War and "
        "Primarchs. Each is still a Lords of War choice, and every compulsory slot must still be filled."
    )

    @classmethod
    def army_terms(cls, terms: Engagement) -> Engagement:
        """The chart is as it was."""
        return terms._replace(uncapped=(*terms.uncapped, "Titan"))
