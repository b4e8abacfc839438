"""The results of the Character Fatality table, in the battles that follow."""

from collections.abc import Iterable
from typing import ClassVar

from wartable.armies.army import Army
from wartable.engine.marks import Status
from wartable.engine.setup import CampaignRule, Setup
from wartable.engine.state import Lasts
from wartable.errors import BadInputError
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.campaign.characters import bearer_of, is_called
from wartable.rulesets.hh2.campaign.effect import CampaignEffect, Scope
from wartable.rulesets.hh2.missions.mission import HeresyMission
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.injuries import HUNGRY_FOR_REVENGE, SHAKEN, SHAKEN_BY


class Bar(CampaignEffect):
    """It keeps a character out of the army. A battle whose army has him is refused."""

    scope = Scope.CHARACTER

    def __init__(self, rule: CampaignRule, setup: Setup) -> None:
        super().__init__(rule, setup)
        if member := bearer_of(rule, setup):
            army = setup.seats[rule.seat or 0].name
            raise BadInputError(f"'{army}' cannot take the field. {self._objection(member.sheet.name, rule)}")

    @classmethod
    def barred(cls, rule: CampaignRule, army: Army) -> set[int]:
        """The indices of the units that may not be fielded."""
        units = enumerate(army.units)
        return {index for index, unit in units if is_called(rule.model, unit.name, *(it.name for it in unit.models))}

    @classmethod
    def objections(cls, rule: CampaignRule, army: Army) -> Iterable[str]:
        """One for each unit that is barred."""
        return dict.fromkeys(cls._objection(army.units[index].name, rule) for index in sorted(cls.barred(rule, army)))

    @classmethod
    def _objection(cls, unit: str, rule: CampaignRule) -> str:
        return f"Take out {unit} ({cls.name}): {cls.wording(rule).effect}"


class MortallyWounded(Bar):
    """He is out of the campaign."""

    id, name = "mortally-wounded", "Mortally Wounded"
    effect = "{model} takes no further part in the campaign."


class StoodDown(Bar):
    """The price of replacing an injured Warlord."""

    id, name = "stood-down", "Stood Down"
    effect = "{model} has been stood down, and no model from the same unit entry may be fielded in this battle."

    @classmethod
    def barred(cls, rule: CampaignRule, army: Army) -> set[int]:
        """His own unit, and any other from its entry."""
        entries = [army.units[index].name for index in super().barred(rule, army)]
        return {index for index, unit in enumerate(army.units) if is_called(unit.name, *entries)}


class Scar(CampaignEffect):
    """It changes one characteristic of a character, if he is in the army."""

    scope = Scope.CHARACTER
    stat: ClassVar[Stat]
    least: ClassVar[int] = 2
    """The lowest printed value that it can change."""

    def __init__(self, rule: CampaignRule, setup: Setup) -> None:
        super().__init__(rule, setup)
        member = bearer_of(rule, setup)
        self.models = [member.model] if member else []
        """The character's model, if he is in the army."""
        self.printed = member.profile.characteristics[self.stat] if member else 0

    def why_not(self, mission: HeresyMission) -> str:  # noqa: ARG002
        """He may be absent, or have nothing to lose."""
        name = " ".join(self.rule.model.split())
        if not self.models:
            return f"{name} is not in the army"
        return f"{name} has {self.stat} {self.printed or '-'}" if self.printed < self.least else ""

    def _mark(self, battle: HeresyBattle, status: str) -> None:
        for model in self.models:
            battle.give(battle.models[model], Status(status, Lasts.BATTLE, shown=True, quiet=True), rule=self.name)


class BadlyHurt(Scar):
    """A Wound fewer."""

    id, name, stat = "badly-hurt", "Badly Hurt", Stat.W
    effect = (
        "{model} starts this battle with 1 Wound fewer than the profile has (never fewer than 1), and cannot regain it."
    )

    def hurt(self) -> Iterable[int]:
        """The character."""
        return self.models


class Shaken(Scar):
    """Less Leadership, for each time that he has been Shaken."""

    id, name, stat = "shaken", SHAKEN, Stat.LD
    effect = "{model} has -{value} Leadership (never below 1), until fielded in a battle that the army wins."

    def at_muster(self, battle: HeresyBattle) -> None:
        """Mark the character."""
        lost = min(self.rule.value, self.printed - 1)
        self._mark(battle, f"{SHAKEN} ({lost})")
        for model in self.models:
            battle.note(battle.models[model], SHAKEN_BY, lost)


class HungryForRevenge(Scar):
    """An Attack more."""

    id, name, stat, least = "hungry-for-revenge", HUNGRY_FOR_REVENGE, Stat.A, 1
    effect = "{model} has +1 Attack in this battle."

    def at_muster(self, battle: HeresyBattle) -> None:
        """Mark the character."""
        self._mark(battle, HUNGRY_FOR_REVENGE)
