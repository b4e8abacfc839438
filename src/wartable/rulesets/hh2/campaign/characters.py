"""Finding the characters whom a campaign names. Players may have typed those names."""

from typing import NamedTuple

from wartable.engine.campaigning import Character
from wartable.engine.setup import CampaignRule, Setup
from wartable.rulesets.hh2.missions.warlord import warlords
from wartable.rulesets.hh2.profiles import Datasheet, ModelProfile
from wartable.rulesets.hh2.seats import sheets_by_seat


class Member(NamedTuple):
    """A model of one seat's army."""

    model: int
    unit: int
    profile: ModelProfile
    sheet: Datasheet
    is_warlord: bool
    """Whether it leads that army, though an ally's Warlord may lead the team."""

    @property
    def is_unique(self) -> bool:
        """Whether it has the Unique sub-type."""
        return "Unique" in self.profile.sub_types

    @property
    def character(self) -> Character:
        """It is known by its unit entry, unless it is Unique and shares that with others."""
        is_one_of_several = self.is_unique and len(self.sheet.models) > 1
        return Character(self.profile.name if is_one_of_several else self.sheet.name, self.is_unique)


def roll_call(setup: Setup, seat: int | None) -> list[Member]:
    """Every model on one seat's army list, under its id in the battle."""
    sheets = sheets_by_seat(setup)
    leader = warlords([(int(owner == seat), sheet) for owner, sheet in sheets]).get(1)
    models = ((owner, unit, sheet, each) for unit, (owner, sheet) in enumerate(sheets) for each in sheet.models)
    return [
        Member(model, unit, profile, sheet, leader is not None and leader.model == model)
        for model, (owner, unit, sheet, profile) in enumerate(models)
        if owner == seat
    ]


def bearer_of(rule: CampaignRule, setup: Setup) -> Member | None:
    """The model that a rule is about. Of several that answer to its name, the Warlord comes first, then a character."""
    named = (each for each in roll_call(setup, rule.seat) if is_called(rule.model, each.profile.name, each.sheet.name))

    def rank(each: Member) -> tuple[bool, ...]:
        is_character = "Character" in each.profile.sub_types
        return is_called(rule.model, each.profile.name), each.is_warlord, each.is_unique, is_character

    return max(named, key=rank, default=None)


def is_called(typed: str, *names: str) -> bool:
    """Whether a name is among some, whatever its case, spacing and style of apostrophe."""
    return _plain(typed) in map(_plain, names)


def _plain(name: str) -> list[str]:
    return name.casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split()
