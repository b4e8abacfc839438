"""Which models get an upgrade that a roster lists once for several of them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle, islice

from wartable.armies import limits
from wartable.armies.roster import Profile, Selection
from wartable.rulesets.heresy.lists.wording import has_one_bearer, is_offered_to
from wartable.rulesets.hh2.lists.rosters.arms import Arm, is_armed
from wartable.rulesets.hh2.lists.rosters.gear import WARLORD, Gear, gear_of
from wartable.rulesets.hh2.lists.rosters.rows import unit_type


@dataclass(eq=False)
class Recruit:
    """One model, while its gear is being gathered."""

    name: str
    profile: Profile
    points: float = 0
    arms: list[Arm] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)

    def has(self, sub_type: str) -> bool:
        """Whether its profile gives it a sub-type."""
        return sub_type in unit_type(self.profile).sub_types


def issue(upgrades: Sequence[Selection], models: Sequence[Recruit]) -> None:
    """Give models the upgrades that are listed for all of them together."""
    issued = [(upgrade, gear_of(upgrade)) for upgrade in _totalled(upgrades)]
    defaults = {arm.name for _, gear in issued for arm in gear.arms}
    chosen = {model: [arm for arm in model.arms if arm.name not in defaults] for model in models}
    restated = defaults & {arm.name for model in models for arm in model.arms}
    for upgrade, gear in issued:
        is_default = upgrade.number == 1 and len(models) > 1
        for model in _bearers(upgrade, gear, models):
            _give(_not_replaced(gear, model, chosen[model], restated) if is_default else gear, model)
        if upgrade.points and not any(arm in model.arms for arm in gear.arms for model in models):
            # Every model has a weapon of its own, so the one that was paid for is a single model's.
            _give(Gear(gear.arms, ()), _least_burdened(models)[0])


def _totalled(upgrades: Sequence[Selection]) -> list[Selection]:
    """Upgrades with those that are listed in several lots, as for a leader and for the rest, added together."""
    lots: defaultdict[object, list[Selection]] = defaultdict(list)
    for upgrade in upgrades:
        plain_weapon = is_armed(upgrade) and not upgrade.selections
        lots[(upgrade.name, upgrade.group, repr(upgrade.profiles)) if plain_weapon else upgrade].append(upgrade)
    return [replace(lot[0], number=sum(each.number for each in lot)) for lot in lots.values()]


def _bearers(upgrade: Selection, gear: Gear, models: Sequence[Recruit]) -> Sequence[Recruit]:
    """The models that get an upgrade, a model twice if it gets two."""
    profiles = (profile for each in upgrade.walk() for profile in each.profiles)
    if WARLORD in gear.rules or any(profile.kind == "Warlord Trait" for profile in profiles):
        return [next((model for model in models if model.has("Character")), models[0])]
    if offered_to := [model for model in models if _is_offered_to(model, upgrade)]:
        models = offered_to
    if any(arm.has("Heavy", "Ordnance") for arm in gear.arms):
        models = [model for model in models if model.has("Artillery")] or models
    if upgrade.number == 1 and not has_one_bearer(upgrade.name):
        return models
    return list(islice(cycle(_least_burdened(models)), upgrade.number))


def _is_offered_to(model: Recruit, upgrade: Selection) -> bool:
    """Whether an upgrade's heading, such as 'The Sergeant may take', names one of a squad's leaders."""
    return model.has("Character") and is_offered_to(model.name, upgrade.group)


def _least_burdened(models: Sequence[Recruit]) -> list[Recruit]:
    """The rank and file before their leaders, and those with least to carry first."""
    return sorted(models, key=lambda model: (model.has("Character"), len(model.arms) + len(model.rules)))


def _not_replaced(default: Gear, model: Recruit, chosen: Sequence[Arm], restated: set[str]) -> Gear:
    """A unit's default gear, less what a model already has or has chosen something else in place of.

    `restated` names the defaults that some model lists again: a sign that the others may have given them up.
    """

    def is_replaced(arm: Arm) -> bool:
        return any(other.name == arm.name for other in model.arms) or any(
            (arm.is_gun and other.is_gun)
            or (arm.has("Pistol") and other.has("Pistol"))
            or (arm.name in restated and other.has("Two-handed"))
            for other in chosen
        )

    has_armour = any(map(_is_armour, model.rules))
    return Gear(
        tuple(arm for arm in default.arms if not is_replaced(arm)),
        tuple(rule for rule in default.rules if not (has_armour and _is_armour(rule))),
    )


def _is_armour(wargear: str) -> bool:
    return wargear.casefold().endswith(" armour")


def _give(gear: Gear, model: Recruit) -> None:
    model.arms += gear.arms
    model.rules += gear.rules
    limits.at_most(limits.MOST_WEAPONS_ON_A_MODEL, len(model.arms), f"weapons on '{model.name}'")
