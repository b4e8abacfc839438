"""Finding the models in a selection, and what each carries. A selection's `type` is only a hint."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle, islice

from wartable.armies import limits
from wartable.armies.roster import Profile, Selection
from wartable.rulesets.wh40k8.keywords import keyword
from wartable.rulesets.wh40k8.lists.rosters import names, rows
from wartable.rulesets.wh40k8.lists.rosters.gear import Gear, own_gear, parts
from wartable.rulesets.wh40k8.lists.rosters.heraldry import FACTION, KINDS, categories

_ONE_BEARER = re.compile(
    r"\bicon\b|banner|standard|instrument|horn\b|vox|comms|auxiliary|cherub|homer|auspex|scanner|warlord", re.IGNORECASE
)
_ALIKE = 0.5


@dataclass(eq=False)
class Recruit:
    """One model, while its gear is being gathered."""

    name: str
    profile: Profile
    points: float = 0
    gear: Gear = field(default_factory=Gear)
    escorts: "Recruit | None" = None
    """The model that it was bought as an option of, such as a Drone's tank."""

    def take(self, gear: Gear) -> None:
        """Add to its gear."""
        self.gear.add(gear)
        limits.at_most(limits.MOST_WEAPONS_ON_A_MODEL, len(self.gear.arms), f"weapons on '{self.name}'")


def muster(selection: Selection, armoury: Mapping[str, Selection], inherited: Sequence[Profile] = ()) -> list[Recruit]:
    """The models that a selection is or holds. `inherited` are the stat lines that its parent has for them."""
    refits = [each for each in selection.selections if _is_a_refit(each, selection, inherited)]
    lines = [line for each in (*refits, selection) for line in rows.stat_lines(each)]
    others = [each for each in selection.selections if each not in refits]
    members = [each for each in others if each.number and _is_a_model(each, lines)]
    upgrades = [each for each in selection.selections if each not in members]
    inside = [recruit for each in members for recruit in muster(each, armoury, lines)]
    limits.at_most(limits.MOST_MODELS, len(inside), "models")
    own = _itself(selection, lines or inherited, inside)
    _pay(selection, upgrades, own or inside)
    _pass_down(selection, own, inside, lines)
    for upgrade in upgrades:
        _issue(upgrade, own or inside, armoury, is_for_a_squad=not own)
    return own + inside


def _is_a_refit(child: Selection, parent: Selection, inherited: Sequence[Profile]) -> bool:
    """Whether a selection is wargear that gives its bearer a new stat line."""
    bearers = (parent.name, *(line.name for line in (*rows.stat_lines(parent), *inherited)))
    return any(
        names.likeness(child.name, line.name) <= _ALIKE
        and names.words(child.name)[:1] != names.words(line.name)[:1]
        and (child.type != "model" or any(map(rows.is_weapon, child.profiles)))
        and any(names.likeness(line.name, bearer) >= _ALIKE for bearer in bearers)
        for line in rows.stat_lines(child)
    )


def _is_a_model(child: Selection, lines: Sequence[Profile]) -> bool:
    if rows.has_models(child):
        return True
    if not lines or any(map(rows.is_weapon, child.profiles)):
        return False
    is_armed = any(rows.is_weapon(profile) for each in child.walk() for profile in each.profiles)
    return child.type == "model" or (is_armed and any(names.likeness(child.name, each.name) > _ALIKE for each in lines))


def _itself(selection: Selection, lines: Sequence[Profile], inside: Sequence[Recruit]) -> list[Recruit]:
    """The models that a selection is, as against those that it holds."""
    spare = [line for line in lines if not any(names.words(line.name) == names.words(m.profile.name) for m in inside)]
    line = max(spare, key=lambda line: names.likeness(selection.name, line.name), default=None)
    if line is None or (inside and selection.type != "model" and names.words(line.name) != names.words(selection.name)):
        return []
    count, name = names.counted(selection.name)
    limits.at_most(limits.MOST_MODELS, count * selection.number, "models")
    return [Recruit(names.unarmed(name), line) for _ in range(count * max(selection.number, 1))]


def _pay(selection: Selection, upgrades: Sequence[Selection], models: Sequence[Recruit]) -> None:
    points = rows.cost(replace(selection, selections=tuple(upgrades)), rows.POINTS)
    for model in models:
        model.points += points / len(models)


def _pass_down(
    selection: Selection, own: Sequence[Recruit], inside: Sequence[Recruit], lines: Sequence[Profile]
) -> None:
    """Give models what is printed on the selection itself. A mere escort has only its master's Factions."""
    gear, listed = own_gear(selection), categories(selection)
    for model in (*own, *inside):
        is_an_escort = bool(own) and model not in own and model.profile not in lines
        model.escorts = own[0] if is_an_escort else model.escorts
        if not is_an_escort:
            model.take(gear)
        has_its_own_kind = is_an_escort or any(keyword(each) in KINDS for each in model.gear.categories)
        model.gear.categories[:0] = [each for each in listed if each.startswith(FACTION) or not has_its_own_kind]


def _issue(
    upgrade: Selection, models: Sequence[Recruit], armoury: Mapping[str, Selection], *, is_for_a_squad: bool
) -> None:
    """Share out an upgrade. One that a squad has once is for every model, unless it is of a kind that one bears."""
    pieces = list(parts(upgrade, armoury))
    troopers = [model for model in models if model.escorts is None and not _is_a_drone(model)] or list(models)
    is_for_each = is_for_a_squad and upgrade.number == 1 and not _has_one_bearer(upgrade, pieces, troopers)
    order = troopers if "warlord" in upgrade.name.casefold() else _rank_and_file_first(troopers)
    for number, gear in pieces:
        copies = number * len(order) if is_for_each else number
        for model in islice(cycle(order), copies if gear.arms else min(copies, len(order))):
            model.take(gear)


def _is_a_drone(model: Recruit) -> bool:
    return "DRONE" in map(keyword, model.gear.categories)


def _has_one_bearer(upgrade: Selection, pieces: Sequence[tuple[int, Gear]], models: Sequence[Recruit]) -> bool:
    """Whether an upgrade is an icon or the like, or a gun in a squad whose models all have their own."""
    is_a_gun = any(arm.is_gun for _, gear in pieces for arm in gear.arms)
    all_have_guns = all(any(arm.is_gun for arm in model.gear.arms) for model in models)
    return bool(_ONE_BEARER.search(upgrade.name)) or (is_a_gun and all_have_guns)


def _rank_and_file_first(models: Sequence[Recruit]) -> list[Recruit]:
    """The commonest kind of model before the others, and of those the ones with least to carry."""
    kinds = [model.name for model in models]
    numbers = {kind: kinds.count(kind) for kind in set(kinds)}
    return sorted(models, key=lambda model: (-numbers[model.name], len(model.gear.arms) + len(model.gear.texts)))
