"""Every battlezone."""

from wartable.rulesets.wh40k8.missions.battlezones.battlezone import Battlezone40k

BATTLEZONES: dict[str, Battlezone40k] = {}
