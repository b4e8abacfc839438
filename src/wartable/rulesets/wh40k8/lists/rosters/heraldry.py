"""A roster's keywords, and the Chapters, Septs and the like that stand in for their placeholders."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import resources
from typing import NamedTuple

import msgspec

from wartable.armies.roster import Force, Selection
from wartable.rulesets.wh40k8.keywords import keyword
from wartable.rulesets.wh40k8.lists.datasheets import role_named
from wartable.rulesets.wh40k8.lists.rosters import rows
from wartable.rulesets.wh40k8.profiles import Role

FACTION = "Faction: "
KINDS = frozenset({"INFANTRY", "VEHICLE", "MONSTER", "BIKER", "CAVALRY", "BEAST", "SWARM", "DRONE", "BATTLESUIT"})
"""Every model has one of these keywords, or is a building."""
_NOT_KEYWORDS = frozenset({"CONFIGURATION", "NO FORCE ORG SLOT", "NEW CATEGORYLINK", "UNCATEGORISED", "STRATAGEMS"})
_ALWAYS_CHOSEN = {"<Chapter>": {"ADEPTUS ASTARTES", "IMPERIUM"}, "<Cult>": {"GENESTEALER CULTS", "TYRANIDS"}}
_NO_NAME = re.compile(r"successor|custom|mixed|^no |^\*|astra mil|renegade chapters|^<|tradition", re.IGNORECASE)


class _Lore(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The tables of `factions.toml`."""

    placeholders: dict[str, str]
    catalogues: dict[str, tuple[str, ...]]
    implied: dict[str, tuple[str, ...]]


class Heraldry(NamedTuple):
    """A model's keywords, in the roster's own letter case."""

    keywords: tuple[str, ...]
    factions: tuple[str, ...]

    def has(self, word: str) -> bool:
        """Whether a keyword is among those that are not its Factions'."""
        return word in map(keyword, self.keywords)


def categories(selection: Selection) -> list[str]:
    """A selection's categories, from whichever of three places the roster keeps them in."""
    found = [*selection.categories, *filter(None, map(_old_categories().get, selection.category_ids))]
    for profile in selection.profiles:
        for column, listed in profile.values.items():
            if column.startswith("Keywords"):
                found += [FACTION * ("Faction" in column) + word.strip() for word in listed.split(",") if word.strip()]
    return [each for each in found if keyword(each) not in _NOT_KEYWORDS]


def role_of(selection: Selection) -> Role | None:
    """A unit's Battlefield Role."""
    named = (selection.primary_category, *(name for each in selection.walk() for name in categories(each)))
    return next(filter(None, map(role_named, named)), None)


def heraldry(listed: Iterable[str], known_factions: frozenset[str]) -> Heraldry:
    """Categories sorted into keywords and Faction keywords. Some catalogues do not mark every Faction as one."""
    names = {keyword(each.removeprefix(FACTION)): each for each in listed if not role_named(each)}
    factions = {word for word, each in names.items() if each.startswith(FACTION) or word in known_factions}
    return Heraldry(
        tuple(each for word, each in names.items() if word not in factions),
        tuple(each.removeprefix(FACTION) for word, each in names.items() if word in factions),
    )


def usual_factions(force: Force) -> tuple[str, ...]:
    """The Faction keywords for a unit that the roster gives none: those that its Detachment's other units share."""
    units = [
        dict.fromkeys(
            name.removeprefix(FACTION) for each in unit.walk() for name in categories(each) if FACTION in name
        )
        for unit in force.selections
        if rows.has_models(unit)
    ]
    marked = list(filter(None, units))
    shared = tuple(faction for faction in marked[0] if all(faction in each for each in marked)) if marked else ()
    return shared or _lore().catalogues.get(force.catalogue.rpartition(" - ")[2], ())


def with_implied(factions: tuple[str, ...]) -> tuple[str, ...]:
    """Faction keywords, and those that always go with them. Some armies are always of a Chapter or the like."""
    implied = (each for faction in factions for each in _lore().implied.get(keyword(faction), ()))
    named = {keyword(each): each for each in (*factions, *implied)}
    return (*named.values(), *(each for each, army in _ALWAYS_CHOSEN.items() if named.keys() == army))


def sub_factions(force: Force) -> dict[str, str]:
    """What a Detachment's player chose for each placeholder, under the placeholder as a keyword."""
    chosen = {}
    for heading in (each for each in force.selections if not rows.has_models(each)):
        for choice in heading.selections:
            name = choice.name.removeprefix("Regiment: ").partition(":")[0].removesuffix(" Sept").strip()
            if (placeholder := _placeholder(heading, choice)) and not _NO_NAME.search(name):
                chosen[keyword(placeholder)] = name
    return chosen


def filled_in(text: str, chosen: Mapping[str, str]) -> str:
    """A keyword or an ability's text, with the placeholders that were chosen for replaced."""
    return re.sub(r"<[^<>]+>", lambda match: chosen.get(keyword(match[0]), match[0]), text)


def _placeholder(heading: Selection, choice: Selection) -> str | None:
    inside = (each.name for each in choice.selections if each.name.startswith("<"))
    names = f"{heading.name}\n{choice.name}".casefold()
    usual = (each for pattern, each in _lore().placeholders.items() if re.search(pattern, names, re.MULTILINE))
    return None if rows.cost(heading, rows.COMMAND_POINTS) else next(inside, None) or next(usual, None)


@cache
def _lore() -> _Lore:
    return msgspec.toml.decode(resources.files(__package__).joinpath("factions.toml").read_bytes(), type=_Lore)


@cache
def _old_categories() -> dict[str, str]:
    table = resources.files(__package__).joinpath("categories.toml").read_bytes()
    return msgspec.toml.decode(table, type=dict[str, str])
