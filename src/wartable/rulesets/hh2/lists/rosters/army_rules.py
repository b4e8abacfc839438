"""What a detachment says of the army as a whole: its allegiance, Legion, Rite of War and other rules."""

import re
from collections.abc import Iterator

from wartable.armies.roster import Force, Selection
from wartable.rulesets.hh2.lists.detachments import ALLIED, LEGIONES_ASTARTES, LORDS_OF_WAR
from wartable.rulesets.hh2.lists.rosters.gear import rules_of
from wartable.rulesets.hh2.lists.rosters.rows import has_models
from wartable.rulesets.hh2.profiles import PRIMARY
from wartable.table.terrain import ALLEGIANCES

_LEGION = re.compile(r"\b[IVX]+: (.+)")
_BUILDER_SETTINGS = ("Expanded Army List", "Lords of War Have Moved")
"""Selections that steer the list builder, and are nothing in a battle."""


def allegiance(force: Force) -> str:
    """'Loyalist' or 'Traitor'; empty if the detachment does not say."""
    return next((each.name for setting in settings(force) for each in setting.walk() if each.name in ALLEGIANCES), "")


def detachment_kind(force: Force) -> str:
    """Whether a detachment is Primary, Allied or for a Lord of War."""
    if ALLIED in force.name:
        return ALLIED
    return LORDS_OF_WAR if re.search("Lords? of War", force.name, re.IGNORECASE) else PRIMARY


def chart(force: Force) -> str:
    """The name of a detachment's force organisation chart; empty if it is part of the Crusade chart."""
    is_crusade = "Crusade" in force.name or detachment_kind(force) != PRIMARY
    return "" if is_crusade else re.sub(r"^(?:ZM )?\d+\. ", "", force.name)


def legion_trait(force: Force) -> str | None:
    """The rule of the detachment's Legion, such as 'Legiones Astartes (Night Lords)'."""
    names = (*(setting.name for setting in settings(force)), force.catalogue)
    legion = next(filter(None, map(_LEGION.search, names)), None)
    return f"{LEGIONES_ASTARTES} ({legion[1]})" if legion else None


def army_rules(force: Force) -> Iterator[str]:
    """The rules of a detachment that are on no one unit."""
    if trait := legion_trait(force):
        yield trait
    yield from (rule.name for rule in force.rules)
    for setting in settings(force):
        if setting.name.startswith("Rite of War"):
            yield from (each.name for rite in setting.selections for each in rite.walk())
        elif not setting.name.startswith(_BUILDER_SETTINGS) and not _is_bare_heading(setting):
            yield from (rule for rule in rules_of(setting) if rule not in ALLEGIANCES)


def settings(force: Force) -> list[Selection]:
    """A detachment's selections that are not units."""
    return [selection for selection in force.selections if not has_models(selection)]


def _is_bare_heading(setting: Selection) -> bool:
    return not (setting.profiles or setting.rules or setting.selections or setting.points)
