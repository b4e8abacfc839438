"""This edition's army lists, as the rest of wartable reaches them."""

from wartable.armies.army import Army, RuleUse, Verdict
from wartable.armies.catalogue import NO_CATALOGUE, Catalogue
from wartable.armies.keys import THIRD_EDITION_KEYS, refuse_keys
from wartable.armies.roster import Roster
from wartable.armies.starters import starters_in
from wartable.engine.army_lists import ArmyLists, Glossary
from wartable.errors import unknown
from wartable.rulesets.heresy.lists.disciplines import with_psychic_weapons
from wartable.rulesets.hh2.lists.coverage import rule_uses
from wartable.rulesets.hh2.lists.datasheets import datasheets
from wartable.rulesets.hh2.lists.fortifications import with_printed_fortifications
from wartable.rulesets.hh2.lists.from_roster import RULESET, army_from_roster
from wartable.rulesets.hh2.lists.glossary import glossary
from wartable.rulesets.hh2.lists.legality import check
from wartable.table.terrain import ALLEGIANCES

_GAME_SYSTEM_ID = "28d4-bd2e-4858-ece6"
_GAME_SYSTEM = "Horus Heresy (2022)"
_UNUSED_KEYS = {
    **dict.fromkeys(("keywords", "factions"), "Give the model's 'type'."),
    "abilities": "Put a weapon's rules in its Type.",
    **dict.fromkeys(("track", "power", "understrength", "reinforcement_points", "command_points_spent"), "Remove it."),
    **THIRD_EDITION_KEYS,
}


class _SecondEditionLists:
    ruleset = RULESET
    title = "The Horus Heresy, 2nd edition"

    def recognises(self, roster: Roster) -> bool:
        return roster.game_system_id == _GAME_SYSTEM_ID or _GAME_SYSTEM in roster.game_system

    def army_from_roster(self, roster: Roster) -> Army:
        return army_from_roster(roster)

    def validate(self, army: Army) -> None:
        if army.allegiance and army.allegiance not in ALLEGIANCES:
            raise unknown("allegiance", army.allegiance, ALLEGIANCES)
        refuse_keys(army, _UNUSED_KEYS)
        datasheets(army)

    def in_full(self, army: Army) -> Army:
        return with_psychic_weapons(with_printed_fortifications(army), __package__)

    def rule_uses(self, army: Army) -> list[RuleUse]:
        return rule_uses(army)

    def check(self, army: Army, points: int | None, mission: str | None) -> Verdict:
        return check(army, points, mission)

    def command_points(self, army: Army) -> int | None:  # noqa: ARG002
        return None

    def starters(self) -> dict[str, Army]:
        return starters_in(f"{__package__}.starters")

    def catalogue(self) -> Catalogue:
        return NO_CATALOGUE

    def glossary(self) -> Glossary:
        return glossary()._replace(unused_keys=tuple(_UNUSED_KEYS))


ARMY_LISTS: ArmyLists = _SecondEditionLists()
