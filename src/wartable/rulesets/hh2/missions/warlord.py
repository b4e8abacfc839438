"""Which model is each player's Warlord."""

from collections.abc import Sequence
from typing import NamedTuple

from wartable.effects.vocabulary import Allow
from wartable.rulesets.hh2.profiles import Datasheet, ModelProfile, Stat
from wartable.rulesets.hh2.special_rules import RULEBOOK
from wartable.rulesets.hh2.terms import Act


class Warlord(NamedTuple):
    """A model, and whether it is the one that its army list names."""

    model: int
    is_named: bool


def warlords(sheets: Sequence[tuple[int, Datasheet]]) -> dict[int, Warlord]:
    """The Warlord of each player who has a playable unit, from all the battle's units with their players.

    An army that names none is led by the Character with the best Leadership, from its HQ if it can be.
    """
    models = [(player, sheet, profile) for player, sheet in sheets for profile in sheet.models]

    def rank(model: int) -> tuple[bool, bool, bool, int]:
        _, sheet, profile = models[model]
        is_hq, is_character = sheet.role.casefold() == "hq", "Character" in profile.sub_types
        return _commands(profile), is_hq, is_character, profile.characteristics[Stat.LD]

    best_first = sorted(range(len(models)), key=rank, reverse=True)
    found: dict[int, Warlord] = {}
    for model in best_first:
        player, sheet, profile = models[model]
        if player not in found and not unplayable(sheet):
            found[player] = Warlord(model, _commands(profile))
    return found


def unplayable(sheet: Datasheet) -> str:
    """The unit type that keeps a unit off the table: one with no Toughness that has no rules. Empty if none does."""
    armoured = (profile.unit_type for profile in sheet.models if not profile.characteristics[Stat.T])
    return next((unit_type for unit_type in armoured if not RULEBOOK.effects(unit_type)), "")


def _commands(profile: ModelProfile) -> bool:
    return any(each.effect == Allow(Act.COMMAND) for written in profile.rules for each in RULEBOOK.effects(written))
