"""The kinds of Detachment, from `detachments.toml`."""

import re
from enum import StrEnum
from functools import cache
from importlib import resources

import msgspec

from wartable.effects.rulebook import spelling
from wartable.rulesets.hh3.lists.roles import Role

CRUSADE_PRIMARY, TITAN_ORDINAL = "Crusade Primary", "Titan Ordinal"
LEGIO_TITANICUS = "Legio Titanicus"
_WRITTEN = re.compile(
    r"(?:(?P<rank>auxiliary|apex)\b\W*)?(?P<name>.*?)(?: detachment)?(?: ?#?(?P<number>\d+)| ?\((?P<remark>.*)\))?",
    re.IGNORECASE,
)


class Rank(StrEnum):
    """How a Detachment comes to be in an army."""

    PRIMARY = "Primary"
    ALLIED = "Allied"
    LORD_OF_WAR = "Lord of War"
    WARLORD = "Warlord"
    AUXILIARY = "Auxiliary"
    APEX = "Apex"


class Kind(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A kind of Detachment. A Faction's own has no slots, since they are not known."""

    name: str
    rank: Rank
    slots: dict[Role, int] = {}
    prime: tuple[Role, ...] = ()
    aliases: tuple[str, ...] = ()


@cache
def kinds() -> list[Kind]:
    """Every kind that is known."""
    table = resources.files(__package__).joinpath("detachments.toml").read_bytes()
    return msgspec.toml.decode(table, type=dict[str, list[Kind]])["kinds"]


def kind_called(name: str) -> Kind:
    """One that is known, by its own name."""
    return next(kind for kind in kinds() if kind.name == name)


def kind_and_label(written: str) -> tuple[Kind | None, str]:
    """What a list means by 'Armoured Fist 2' or 'Apex - Iron Phalanx', and what tells it from others of its kind."""
    match = _WRITTEN.fullmatch(written)
    assert match is not None, "the pattern matches any single line"
    name, label = spelling(match["name"]), match["number"] or match["remark"] or "1"
    for kind in kinds():
        names = (kind.name, *kind.aliases)
        if any(name in (spelling(each), spelling(f"{each} {kind.rank}")) for each in names):
            return kind, label
    if name == spelling(Rank.PRIMARY):
        return kind_called(CRUSADE_PRIMARY), label
    return (Kind(match["name"], Rank(match["rank"].capitalize())) if match["rank"] else None), label
