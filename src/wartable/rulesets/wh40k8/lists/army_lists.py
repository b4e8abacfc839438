"""This edition's army lists, as the rest of wartable reaches them."""

from wartable.armies.army import Army, RuleUse, Verdict
from wartable.armies.catalogue import NO_CATALOGUE, Catalogue
from wartable.armies.keys import THIRD_EDITION_KEYS, refuse_keys
from wartable.armies.roster import Roster
from wartable.armies.starters import starters_in
from wartable.engine.army_lists import ArmyLists, Glossary, ProfileKind
from wartable.rulesets.wh40k8.lists import tracks, weapons
from wartable.rulesets.wh40k8.lists.coverage import rule_uses
from wartable.rulesets.wh40k8.lists.datasheets import datasheets
from wartable.rulesets.wh40k8.lists.detachments import CHARTS, command_points
from wartable.rulesets.wh40k8.lists.from_roster import RULESET, army_from_roster
from wartable.rulesets.wh40k8.lists.legality import check
from wartable.rulesets.wh40k8.phrases import PHRASES
from wartable.rulesets.wh40k8.profiles import Role

_GAME_SYSTEM = "Warhammer 40,000 8th Edition"
"""Its id is no guide, since 9th edition kept it."""
_UNUSED_KEYS = {
    **THIRD_EDITION_KEYS,
    "special_rules": 'Write an ability in phrases where it is used, as in: rules = ["Tough hide = Ignore wounds (5+)"]',
    "type": 'Give keywords instead, as in: keywords = ["Infantry"]',
    "allegiance": 'Give each model its Faction keywords instead, as in: factions = ["Imperium"]',
    "chart": 'Give each unit its Detachment instead, as in: detachment = "Battalion"',
    "mount": "Weapons have no arcs in this edition. Give only the weapon's name.",
}


class _EighthEditionLists:
    ruleset = RULESET
    title = "Warhammer 40,000, 8th edition"

    def recognises(self, roster: Roster) -> bool:
        return _GAME_SYSTEM.casefold() in roster.game_system.casefold()

    def army_from_roster(self, roster: Roster) -> Army:
        return army_from_roster(roster)

    def validate(self, army: Army) -> None:
        refuse_keys(army, _UNUSED_KEYS)
        datasheets(army)
        weapons.refuse_slips(army)

    def in_full(self, army: Army) -> Army:
        return army

    def rule_uses(self, army: Army) -> list[RuleUse]:
        return rule_uses(army)

    def check(self, army: Army, points: int | None, mission: str | None) -> Verdict:
        return check(army, points, mission)

    def command_points(self, army: Army) -> int | None:
        return command_points(army)

    def starters(self) -> dict[str, Army]:
        return starters_in(f"{__package__}.starters")

    def catalogue(self) -> Catalogue:
        return NO_CATALOGUE

    def glossary(self) -> Glossary:
        return Glossary(
            allegiances=(),
            roles=tuple(map(str, Role)),
            detachments=tuple(chart.name for chart in CHARTS),
            unit_types=(),
            profiles=(ProfileKind((*tracks.COLUMNS, tracks.INVULNERABLE)),),
            weapon_columns=weapons.COLUMNS,
            rules=tuple(PHRASES.names),
            unused_keys=tuple(_UNUSED_KEYS),
        )


ARMY_LISTS: ArmyLists = _EighthEditionLists()
