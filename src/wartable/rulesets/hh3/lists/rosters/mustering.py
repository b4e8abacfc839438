"""Finding the models in a roster's tree, and issuing them with what it lists for several at once."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice

from wartable.armies import limits
from wartable.armies.roster import Profile, Selection
from wartable.rulesets.heresy.lists.enlisting import nearest_in_name
from wartable.rulesets.heresy.lists.wording import has_one_bearer, is_offered_to
from wartable.rulesets.hh3.lists.rosters import rows
from wartable.rulesets.hh3.lists.rosters.arms import Arm
from wartable.rulesets.hh3.lists.rosters.fittings import count_in
from wartable.rulesets.hh3.lists.rosters.gear import Gear, birthright, gear_of

_FOR_SOME = re.compile(r"\b(?:one|1) (?:model|in \w+|may|\w+ may)\b|\b1-\d\b", re.IGNORECASE)
"""In the heading of an option that is not for a whole unit."""


@dataclass(eq=False)
class Recruit:
    """One model, while its gear is being gathered."""

    name: str
    lines: tuple[Profile, ...]
    """Its profile, or all the Profiles of a Titan."""
    points: float = 0
    arms: list[Arm] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    traits: list[str] = field(default_factory=list)

    @property
    def is_sergeant(self) -> bool:
        """Whether it has that Sub-type."""
        return "Sergeant" in rows.unit_type(self.lines).sub_types

    def take(self, gear: Gear) -> None:
        """Add to what it has."""
        self.arms += gear.arms
        self.rules += gear.rules
        self.traits += gear.traits
        limits.at_most(limits.MOST_WEAPONS_ON_A_MODEL, len(self.arms), f"weapons on '{self.name}'")


def muster(holder: Selection, *, is_nested: bool = False) -> list[Recruit]:
    """The models on and inside a selection, with their gear."""
    inside = [each for each in holder.selections if each.number]
    inner = [model for each in inside if rows.has_models(each) for model in muster(each, is_nested=True)]
    own = _recruits(holder)
    models = own + inner
    printed = birthright(holder)
    for model in own or models:
        model.take(printed)
    for upgrade in inside:
        if models and not rows.has_models(upgrade):
            gear = gear_of(upgrade)
            is_a_teams_gun = is_nested and not own and bool(gear.arms)
            for model in _bearers(upgrade, _unarmed(models) if is_a_teams_gun else own or models):
                model.take(gear)
    return models


def _recruits(selection: Selection) -> list[Recruit]:
    """The models that a selection is itself. Of several profiles that are not a Titan's, it has one."""
    lines = rows.stat_lines(selection)
    if not lines:
        return []
    name = selection.name
    if not rows.is_part(lines[0]):
        lines = [nearest_in_name(lines, name)]
        name = lines[0].name
    return [Recruit(name, tuple(lines), selection.points / selection.number) for _ in range(selection.number)]


def _unarmed(team: Sequence[Recruit]) -> Sequence[Recruit]:
    """The gun of a team, such as a Rapier and its crew, is on the models that have none of their own."""
    return [model for model in team if not model.arms] or team


def _bearers(upgrade: Selection, models: Sequence[Recruit]) -> Sequence[Recruit]:
    """The models that get an upgrade, a model twice if it gets two and its name does not already say so."""
    models = [model for model in models if model.is_sergeant and is_offered_to("Sergeant", upgrade.group)] or models
    if len(models) == 1 and upgrade.number == count_in(upgrade.name):
        return models
    if upgrade.number == 1 and not (has_one_bearer(upgrade.name) or _FOR_SOME.search(upgrade.group)):
        return models
    least_burdened = sorted(models, key=lambda model: (model.is_sergeant, len(model.arms) + len(model.rules)))
    return list(islice(cycle(least_burdened), upgrade.number))
