"""What a ruleset offers to campaigns: the rules that they can bring to a battle, and what they take away from it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from msgspec import Struct

from wartable.armies.army import Army
from wartable.engine.army_lists import ArmyLists
from wartable.engine.battle import Battle
from wartable.engine.missions.mission import Mission
from wartable.engine.missions.synopsis import Section
from wartable.engine.setup import CampaignRule
from wartable.errors import BadInputError


class Wording(NamedTuple):
    """A campaign rule as a briefing gives it, in enough detail to apply it at a real table."""

    name: str
    effect: str


class Character(Struct, frozen=True, omit_defaults=True):
    """A model whose fate a campaign follows, by the name of its entry in the army list."""

    name: str
    is_unique: bool = False


class Debrief(Struct, frozen=True, omit_defaults=True):
    """What a campaign needs to know of one army after a battle."""

    fallen: tuple[Character, ...] = ()
    """Its Warlord and Unique models that were removed as casualties."""
    absent: tuple[str, ...] = ()
    """The characters named by the battle's campaign rules who were not in the army."""
    feats: tuple[str, ...] = ()
    """The ids of the achievements whose conditions it met, whether or not it won."""


class Campaigning(Protocol):
    """One ruleset's part in campaigns."""

    @property
    def mission_tables(self) -> Mapping[str, Sequence[str]]:
        """For each family of missions that is rolled for, the id that each face of a D6 gives."""

    @property
    def rule_ids(self) -> Sequence[str]:
        """Those of the rules that a campaign can bring to a battle."""

    def wording(self, rule: CampaignRule) -> Wording:
        """What a rule is called and does. Raises BadInputError if the ruleset has none of that id."""

    def synopsis(self, mission: Mission[Any], rules: Sequence[CampaignRule]) -> tuple[Section, ...]:
        """How a mission is played at a real table, under some rules. It is empty if the mission has no wording."""

    def check(self, rule: CampaignRule) -> None:
        """Raise BadInputError unless the ruleset has a rule, and it has the seat and the character that it needs."""

    def problems(self, army: Army, rules: Sequence[CampaignRule], points: int | None, mission: str) -> list[str]:
        """Why an army is not legal in a battle where these rules are its own."""

    def fit(self, army: Army, rules: Sequence[CampaignRule]) -> Army:
        """An army without the characters whom these rules, which are its own, bar from the battle."""

    def debrief(self, battle: Battle) -> tuple[Debrief, ...]:
        """Each seat's, from a battle that has ended."""


class NoCampaignRules:
    """The Campaigning of a ruleset whose campaigns change nothing in a battle."""

    def __init__(self, lists: ArmyLists) -> None:
        self._lists = lists

    @property
    def mission_tables(self) -> Mapping[str, Sequence[str]]:
        """Its campaigns name their missions."""
        return {}

    @property
    def rule_ids(self) -> Sequence[str]:
        """There are none."""
        return ()

    def wording(self, rule: CampaignRule) -> Wording:
        """There is none."""
        raise BadInputError(f"There is no campaign rule '{rule.id}': {self._lists.title} has none.")

    def synopsis(self, mission: Mission[Any], rules: Sequence[CampaignRule]) -> tuple[Section, ...]:  # noqa: ARG002
        """No mission has one."""
        return ()

    def check(self, rule: CampaignRule) -> None:
        """Refuse any rule."""
        self.wording(rule)

    def problems(self, army: Army, rules: Sequence[CampaignRule], points: int | None, mission: str) -> list[str]:  # noqa: ARG002
        """Those that the army has in any battle."""
        return list(self._lists.check(army, points, mission).problems)

    def fit(self, army: Army, rules: Sequence[CampaignRule]) -> Army:  # noqa: ARG002
        """No character is barred."""
        return army

    def debrief(self, battle: Battle) -> tuple[Debrief, ...]:
        """Nothing but the result is carried forward."""
        return tuple(Debrief() for _ in battle.setup.seats)
