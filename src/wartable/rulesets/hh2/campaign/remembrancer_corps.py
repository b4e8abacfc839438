"""Remembrancer Corps: each Victory point may bring another."""

from collections.abc import Sequence

from wartable.engine.decisions import Procedure
from wartable.engine.events import Rolled, Scored
from wartable.engine.rolling import throw
from wartable.engine.turns import score
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.campaign.effect import CampaignEffect
from wartable.rulesets.hh2.stratagem_terms import Stratagem

REMEMBERED_ON = 4
_PURPOSE = "remembrance"


class RemembrancerCorps(CampaignEffect):
    """The dice for points that are scored together are rolled together."""

    id, name = "remembrancer-corps", Stratagem.REMEMBRANCER_CORPS.value
    effect = (
        f"Each time you score, roll a D6 for every Victory point gained. Each {REMEMBERED_ON}+ is one more Victory "
        "point, which is not itself rolled for."
    )

    def after_scoring(self, battle: HeresyBattle, scored: Sequence[Scored]) -> Procedure[None]:
        """Roll for the player's own points."""
        if points := sum(max(0, each.points) for each in scored if each.player == self.player):
            faces = tuple((yield from throw(battle, self.player, _PURPOSE, points)))
            more = sum(face >= REMEMBERED_ON for face in faces)
            battle.tell(Rolled(_PURPOSE, self.player, faces, need=REMEMBERED_ON, passed=more, rule=self.name))
            score(battle, self.player, more, rule=self.name)
