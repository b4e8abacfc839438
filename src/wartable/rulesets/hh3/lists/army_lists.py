"""This edition's army lists, as the rest of wartable reaches them."""

from wartable.armies.army import Army, RuleUse, Verdict
from wartable.armies.catalogue import Catalogue, catalogue_in
from wartable.armies.keys import refuse_keys
from wartable.armies.roster import Roster
from wartable.armies.starters import starters_in
from wartable.engine.army_lists import ArmyLists, Glossary
from wartable.errors import unknown
from wartable.rulesets.heresy.lists.disciplines import with_psychic_weapons
from wartable.rulesets.hh3.lists.coverage import rule_uses
from wartable.rulesets.hh3.lists.datasheets import datasheets
from wartable.rulesets.hh3.lists.from_roster import RULESET, army_from_roster, recognises
from wartable.rulesets.hh3.lists.glossary import glossary
from wartable.rulesets.hh3.lists.legality import check
from wartable.table.terrain import ALLEGIANCES

_UNUSED_KEYS = {
    "keywords": "Give the model's 'type' and 'traits'.",
    "factions": "Give the unit's or the army's 'faction'.",
    "abilities": "Put a weapon's rules in its Rules.",
    "chart": "Give each unit's 'detachment'.",
    **dict.fromkeys(("track", "power", "understrength", "reinforcement_points", "command_points_spent"), "Remove it."),
}


class _ThirdEditionLists:
    ruleset = RULESET
    title = "The Horus Heresy, 3rd edition"

    def recognises(self, roster: Roster) -> bool:
        return recognises(roster)

    def army_from_roster(self, roster: Roster) -> Army:
        return army_from_roster(roster)

    def validate(self, army: Army) -> None:
        if army.allegiance and army.allegiance not in ALLEGIANCES:
            raise unknown("allegiance", army.allegiance, ALLEGIANCES)
        refuse_keys(army, _UNUSED_KEYS)
        datasheets(army)

    def in_full(self, army: Army) -> Army:
        return with_psychic_weapons(army, __package__)

    def rule_uses(self, army: Army) -> list[RuleUse]:
        return rule_uses(army)

    def check(self, army: Army, points: int | None, mission: str | None) -> Verdict:
        return check(army, points, mission)

    def command_points(self, army: Army) -> int | None:  # noqa: ARG002
        return None

    def starters(self) -> dict[str, Army]:
        return starters_in(f"{__package__}.starters", self.catalogue)

    def catalogue(self) -> Catalogue:
        return catalogue_in(__package__, "legio-titanicus.toml")

    def glossary(self) -> Glossary:
        return glossary()._replace(unused_keys=tuple(_UNUSED_KEYS))


ARMY_LISTS: ArmyLists = _ThirdEditionLists()
