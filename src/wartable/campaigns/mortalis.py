"""A series of Zone Mortalis battles, each fought under the conditions that the last one left."""

from functools import partial
from typing import Annotated

from msgspec import Meta

from wartable.campaigns.course import Course
from wartable.campaigns.displays import Sheet
from wartable.campaigns.duels import Bout, Series, house, rivals, ruling
from wartable.campaigns.fixtures import ahead
from wartable.campaigns.missions import mission_options, rolled_mission
from wartable.campaigns.questions import Choice, Option
from wartable.campaigns.system import Kind, System, Verdict
from wartable.engine.missions.house_rules import HouseData, HouseRules
from wartable.engine.setup import CampaignRule
from wartable.rulesets.registry import ruleset_named

_RULESET, _FAMILY = ruleset_named("hh2"), "Zone Mortalis"
_TABLE = _RULESET.campaigning.mission_tables[_FAMILY]
_APEX_MISSIONS = [each for each in _RULESET.missions.values() if each.family == _FAMILY and each.id not in _TABLE]
_CONDITIONS = {
    1: "reserves-forward",
    2: "flank-assault",
    3: "flank-assault",
    4: "carry-the-fight",
    5: "carry-the-fight",
    6: "firewall-engaged",
    7: "committed-to-victory",
}
APEX_FINALE = Option(
    "apex-finale",
    "An Apex Mission to finish",
    ruling("The last battle is a Zone Mortalis Apex Mission, chosen by whoever is behind"),
)


class Length(HouseData, frozen=True, kw_only=True):
    """How long a series is."""

    battles: Annotated[int, Meta(ge=2, le=20)]


LENGTH = HouseRules(__package__, "zone-mortalis-series.toml", Length)


class MortalisCampaign(System):
    """For two commanders."""

    def __init__(self, course: Course) -> None:
        super().__init__(course)
        length = LENGTH.of(self.charter)
        self._last, self._pair = length.battles, rivals(course)
        self._series = Series(course, length.battles, from_the_book=length.from_the_book)
        self._conditions: dict[int, CampaignRule] = {}
        """Each side's, for the next battle."""

    def play(self) -> Verdict:
        """Both sides roll after every battle that has another to follow."""
        self.course.tell(self._series.terms)
        for number in range(1, self._last + 1):
            victor = self._series.fight(number, partial(self._arrange, number))
            self._conditions.clear()
            if number < self._last:
                self.course.together(partial(self._roll_for_a_condition, number, victor), range(2))
        return self._series.verdict()

    def sheets(self, reader: int | None) -> list[Sheet]:  # noqa: ARG002
        """The standings, and any conditions in force."""
        wording = _RULESET.campaigning.wording
        rows = tuple((self.charter.title_of(side), *wording(rule)) for side, rule in self._conditions.items())
        columns = "Commander", "Condition", "Effect"
        conditions = Sheet("Campaign Conditions", columns, rows, "Each lasts for the next battle only.")
        return [self._series.sheet(), *([conditions] if rows else [])]

    def _arrange(self, number: int) -> Bout:
        notes = [f"{self.charter.title_of(side)}: {title}." for side, title in enumerate(self.charter.sides)]
        if number == self._last and APEX_FINALE.id in self.charter.options:
            mission = self._choose_the_finale(f"{number}/finale")
            notes.append(APEX_FINALE.detail)
        else:
            prompt = f"{self.course.stage}: the mission"
            mission = rolled_mission(self.course, f"{number}/mission", prompt, self._pair, _RULESET, _FAMILY)
        return Bout("battle", mission, tuple(self._conditions.values()), (*notes, self._series.terms))

    def _choose_the_finale(self, key: str) -> str:
        leader, teams = ahead(self._series.wins), (self._pair[:1], self._pair[1:])
        side = self.course.roll_off(f"{key}/roll-off", "the choice of mission", teams) if leader is None else 1 - leader
        name = self.charter.title_of(side)
        self.course.tell(ruling(f"{name} chooses an Apex Mission to finish"))
        prompt, options = house(f"{name}: choose the Apex Mission"), mission_options(_APEX_MISSIONS)
        return self.course.choose(Choice(key=f"{key}/{side}", prompt=prompt, by=teams[side], options=options))

    def _roll_for_a_condition(self, number: int, victor: int | None, side: int) -> None:
        name, bonus = self.charter.title_of(side), int(side == victor)
        prompt = f"{name}: roll for a Campaign Condition after battle {number}"
        (face,) = self.course.roll(f"{number}/condition/{side}", prompt, (self._pair[side],))
        self._conditions[side] = rule = CampaignRule(_CONDITIONS[face + bonus], side)
        condition = _RULESET.campaigning.wording(rule).name
        self.course.tell(f"{name} rolls {face}{', +1 as the victor' * bonus}, and has {condition} for the next battle.")


ZONE_MORTALIS = Kind(
    id="zone-mortalis",
    name="Zone Mortalis campaign",
    summary="A short series of Zone Mortalis battles for two, who roll after each for a condition in the next.",
    ruleset=_RULESET.id,
    system=MortalisCampaign,
    sides=("Loyalists", "Traitors"),
    starters=_RULESET.missions[_TABLE[0]].starters,
    options=(APEX_FINALE,),
    house_rules=(LENGTH,),
)
