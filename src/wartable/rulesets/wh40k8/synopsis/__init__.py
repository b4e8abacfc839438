"""This edition's missions in words, for a campaign's briefings."""

from wartable.engine.missions.synopsis import Section, Topic, Wordings, synopsis
from wartable.rulesets.wh40k8.missions.mission import Mission40k
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem
from wartable.rulesets.wh40k8.missions.sides import much_stronger_army_attacks, stronger_army_attacks
from wartable.rulesets.wh40k8.synopsis import matched, narrative, shared

_WORDINGS = {**shared.WORDINGS, **matched.WORDINGS, **narrative.WORDINGS}
_APPOINTED: Wordings = dict.fromkeys(
    (stronger_army_attacks, much_stronger_army_attacks),
    Topic.ARMIES.says("The campaign has named the Attacker, and the other player is the Defender."),
)


def synopsis_of(mission: Mission40k, *, has_its_attacker: bool) -> tuple[Section, ...]:
    """`has_its_attacker` says that a campaign has named one."""
    ploys: Wordings = {type(each): shared.mission_stratagem for each in mission.parts(MissionStratagem)}
    wordings = {**ploys, **_WORDINGS, **(_APPOINTED if has_its_attacker else {})}
    return synopsis((mission, *mission.set_up, *mission.scoring, *mission.rules), wordings)
