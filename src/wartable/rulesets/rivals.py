"""The starter armies that are fielded when a player names none."""

from wartable.armies.army import Army
from wartable.rulesets.armies import starter_armies

_FOR_ONE_MISSION = {
    *("dhorak-alpha-legion", "dhorak-cadians", "death-guard-air-wing", "space-marines-air-wing"),
    *("imperial-fists-zm-1000", "sons-of-horus-zm-1000", "sons-of-horus-2500"),
}


def usual_starters(ruleset: str, chart: str = "") -> dict[str, Army]:
    """A ruleset's starters for a force organisation chart. With none, those that are not made for one mission."""
    starters = starter_armies(ruleset)
    alike = {key: army for key, army in starters.items() if chart and army.chart}
    return alike or {key: army for key, army in starters.items() if key not in _FOR_ONE_MISSION and not army.chart}


def nearest_to(points: float, starters: dict[str, Army]) -> dict[str, Army]:
    """Some starters, from the nearest in points to the furthest."""
    return dict(sorted(starters.items(), key=lambda starter: abs(starter[1].points - points)))


def rivals_of(army: Army) -> dict[str, Army]:
    """The usual starters, from the fairest enemy for an army to the least. Its namesakes come last."""
    nearest = nearest_to(army.points, usual_starters(army.ruleset, army.chart))
    return dict(sorted(nearest.items(), key=lambda starter: starter[1].name == army.name))
