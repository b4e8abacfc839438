"""The battle that a tree's branch, a matrix's cell or a map's territory calls for."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from wartable.armies.tables import TomlTable
from wartable.campaigns.charts.reading import one_of, slug
from wartable.campaigns.duels import Bout
from wartable.engine.setup import CampaignRule
from wartable.errors import BadInputError, naming
from wartable.rulesets.registry import RULESETS, ruleset_named
from wartable.rulesets.wh40k8.campaign.rules import BONUSES, has_an_attacker
from wartable.rulesets.wh40k8.missions.catalogue import MISSIONS
from wartable.rulesets.wh40k8.missions.sides import APPOINTED

RULESET = ruleset_named("wh40k8")
STARTERS = "space-marines-1000", "death-guard-1000", "astra-militarum-1000"
SCENARIO_KEYS = "mission", "battlezone", "story"
MOST_BONUS = 6
LONGEST_STORY = 500


class Scenario(NamedTuple):
    """A mission, and what is added to it."""

    mission: str
    battlezone: str | None
    story: str
    bonuses: tuple[Counter[str], Counter[str]]
    """For each seat, how much of each."""

    @property
    def name(self) -> str:
        """The mission's, with any battlezone."""
        name = MISSIONS[self.mission].name
        return f"{name} ({RULESET.battlezones[self.battlezone].name})" if self.battlezone else name

    @property
    def has_an_attacker(self) -> bool:
        """Whether its mission gives the players different parts."""
        return has_an_attacker(MISSIONS[self.mission])

    def bout(
        self, key: str, attacker: int | None, notes: Iterable[str], extras: Sequence[Iterable[Counter[str]]] = ((), ())
    ) -> Bout:
        """`attacker` is a seat, and `extras` are each seat's further bonuses."""
        rules = [CampaignRule(APPOINTED, attacker)] if attacker is not None and self.has_an_attacker else []
        for seat, own in enumerate(self.bonuses):
            rules += [CampaignRule(bonus, seat, value=value) for bonus, value in sum(extras[seat], own).items()]
        told = tuple(filter(None, (self.story, *notes)))
        return Bout(key, self.mission, tuple(rules), told, self.battlezone, attacker or 0)


def scenario_in(table: TomlTable, bonus_keys: tuple[str, str]) -> Scenario:
    """What a table says under SCENARIO_KEYS, and under the keys of the two seats' bonuses."""
    mission, story = _mission(table.text("mission")), table.text("story", "")
    if len(story) > LONGEST_STORY:
        raise BadInputError(f"'story' has {len(story)} characters, and may have at most {LONGEST_STORY}.")
    zones = {each.id: each.name for each in RULESET.battlezones.values()}
    battlezone = one_of(table.text("battlezone"), "battlezone", zones) if "battlezone" in table else None
    return Scenario(mission, battlezone, story, (bonus_in(table, bonus_keys[0]), bonus_in(table, bonus_keys[1])))


def bonus_in(table: TomlTable, key: str) -> Counter[str]:
    """How much of each bonus is under a key, which may be left out."""
    values, keys = table.get(key, dict, {}), {each: each.replace("-", "_") for each in BONUSES}
    with naming(key):
        amounts = TomlTable(values, *keys.values())
        return +Counter({each: amounts.whole(written, 0, MOST_BONUS) for each, written in keys.items()})


def in_words(bonus: Mapping[str, int]) -> str:
    """Such as '+1 Command Point'."""
    return ", ".join(f"+{BONUSES[each].amount(value)}" for each, value in bonus.items())


def _mission(word: str) -> str:
    for other in RULESETS.values():
        for each in other.missions.values():
            if other is not RULESET and slug(word) in (each.id, slug(each.name)):
                raise BadInputError(f"{each.name} is a mission of {other.id}, and this campaign is for {RULESET.id}.")
    mission = one_of(word, "mission", {each.id: each.name for each in MISSIONS.values()})
    MISSIONS[mission].check_number(2)
    return mission
