"""Which models get an upgrade that a roster lists once for several of them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice

from wartable.armies import limits
from wartable.armies.roster import Profile, Selection
from wartable.effects.rulebook import spelling
from wartable.rulesets.hh2.lists.rosters.arms import Arm
from wartable.rulesets.hh2.lists.rosters.gear import WARLORD, gear_of
from wartable.rulesets.hh2.lists.rosters.rows import points, unit_type

_ONE_BEARER = re.compile(r"vexill|standard|banner|\bicon\b|vox|augury|auspex|scanner", re.IGNORECASE)


@dataclass(eq=False)
class Recruit:
    """One model, while its gear is being gathered."""

    name: str
    profile: Profile
    points: float = 0
    arms: list[Arm] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)

    @property
    def is_character(self) -> bool:
        """Whether it has the Character sub-type."""
        return "Character" in unit_type(self.profile).sub_types


def issue(upgrades: Sequence[Selection], models: Sequence[Recruit]) -> None:
    """Give models the upgrades that are listed for all of them together."""
    own_arms = {model: tuple(model.arms) for model in models}
    listed_by_models = {spelling(arm.name) for model in models for arm in model.arms}
    for upgrade in upgrades:
        gear = gear_of(upgrade)
        replaceable = upgrade.number == 1 and len(models) > 1
        for model in _bearers(upgrade, gear.rules, models):
            own = own_arms[model] if replaceable else ()
            model.arms += (arm for arm in gear.arms if not _is_replaced(arm, own, listed_by_models))
            model.rules += [rule for rule in gear.rules if not (replaceable and _is_other_armour(rule, model))]
            limits.at_most(limits.MOST_WEAPONS_ON_A_MODEL, len(model.arms), f"weapons on '{model.name}'")
        if points(upgrade) and not any(arm in model.arms for arm in gear.arms for model in models):
            # Every model has a weapon of its own, so the one that was paid for is a single model's.
            _least_burdened(models)[0].arms += gear.arms


def _bearers(upgrade: Selection, rules: Sequence[str], models: Sequence[Recruit]) -> Sequence[Recruit]:
    """The models that get an upgrade, a model twice if it gets two."""
    if WARLORD in rules or any(profile.kind == "Warlord Trait" for each in upgrade.walk() for profile in each.profiles):
        return [next((model for model in models if model.is_character), models[0])]
    if upgrade.number == 1 and not _ONE_BEARER.search(upgrade.name):
        return models
    return list(islice(cycle(_least_burdened(models)), upgrade.number))


def _least_burdened(models: Sequence[Recruit]) -> list[Recruit]:
    """The rank and file before their leaders, and those with least to carry first."""
    return sorted(models, key=lambda model: (model.is_character, len(model.arms) + len(model.rules)))


def _is_replaced(arm: Arm, own: Sequence[Arm], listed_by_models: set[str]) -> bool:
    """Whether a model lists a weapon of its own in place of one that its unit lists.

    Where some model lists that very weapon, the unit's entry is only the default for models that list none.
    """
    if spelling(arm.name) in listed_by_models:
        return bool(own)
    return any((arm.is_gun and other.is_gun) or (arm.is_pistol and other.is_pistol) for other in own)


def _is_other_armour(rule: str, model: Recruit) -> bool:
    return rule.endswith(" Armour") and any(worn.endswith(" Armour") for worn in model.rules)
