"""How a campaign rule is declared: one subclass of `CampaignEffect`, in any module of this package."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import ClassVar

from wartable.armies.army import Army
from wartable.engine.campaigning import Wording
from wartable.engine.setup import CampaignRule, Setup
from wartable.engine.state import Unit
from wartable.errors import unknown
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.lists.legality.engagement import Engagement
from wartable.rulesets.hh2.missions.mission import HeresyMission, MissionRule


class Scope(Enum):
    """Whom a campaign rule is about."""

    EVERYONE = auto()
    SIDE = auto()
    """The player as a whole. In a team game that is the team, which gains nothing by having it twice."""
    ARMY = auto()
    """The units of one seat."""
    CHARACTER = auto()
    """One model of one seat."""


_DECLARED: dict[str, type["CampaignEffect"]] = {}


class CampaignEffect(MissionRule):
    """One campaign rule in one battle, where it is a part of the mission. All that changes is in the battle's state."""

    id: ClassVar[str]
    name: ClassVar[str]
    effect: ClassVar[str]
    """What it does, for a briefing. `{model}` and `{value}` are filled in."""
    scope: ClassVar[Scope] = Scope.SIDE

    def __init_subclass__(cls) -> None:
        if "id" in vars(cls):
            _DECLARED[cls.id] = cls

    def __init__(self, rule: CampaignRule, setup: Setup) -> None:
        self.rule, self.setup = rule, setup

    @classmethod
    def wording(cls, rule: CampaignRule) -> Wording:
        """What it is called and does."""
        return Wording(cls.name, cls.effect.format(model=" ".join(rule.model.split()), value=rule.value))

    @classmethod
    def army_terms(cls, terms: Engagement) -> Engagement:
        """The terms on which its owner's army is chosen, given those that would hold without it."""
        return terms

    @classmethod
    def objections(cls, rule: CampaignRule, army: Army) -> Iterable[str]:  # noqa: ARG003
        """What else it finds wrong with its owner's army."""
        return ()

    def why_not(self, mission: HeresyMission) -> str:  # noqa: ARG002
        """Why it can have no effect in this battle, if so. The players are told, and no other hook is called."""
        return ""

    def over(self, mission: HeresyMission) -> HeresyMission:
        """The mission with any of its steps or parts changed. This rule is then added to its parts."""
        return mission

    @property
    def player(self) -> int:
        """The player, or the team, whose it is."""
        assert self.rule.seat is not None, "it is everyone's"
        return self.setup.seats[self.rule.seat].player

    def units(self, battle: HeresyBattle) -> list[Unit]:
        """The units that were mustered in its owner's own army, wherever they are. If it is everyone's, all are."""
        return units_of_seat(battle, self.rule.seat)


def units_of_seat(battle: HeresyBattle, seat: int | None) -> list[Unit]:
    """The units that were mustered in one seat's army, or with None in any."""
    setup = battle.setup
    mustered = [unit for unit in battle.units if not battle.is_neutral(unit)]
    if seat is None:
        return mustered
    if setup.commands:
        return [unit for unit in mustered if unit.id in setup.commands[seat].units]
    return [unit for unit in mustered if battle.unit_cards[unit.id].player == seat]


def declared_ids() -> list[str]:
    """That of every rule, in alphabetical order."""
    return sorted(_DECLARED)


def declared(rule: CampaignRule) -> type[CampaignEffect]:
    """The declaration of a rule. Raises BadInputError if there is none."""
    if rule.id not in _DECLARED:
        raise unknown("campaign rule", rule.id, declared_ids())
    return _DECLARED[rule.id]
