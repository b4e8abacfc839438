"""An army's units as the choices that fill slots."""

from collections.abc import Iterator
from dataclasses import dataclass

from wartable.armies.army import Army, UnitEntry
from wartable.effects.rulebook import spelling
from wartable.effects.vocabulary import Effect, Forbid, Modify
from wartable.rulesets.hh3.lists.datasheets import datasheets
from wartable.rulesets.hh3.lists.legality.kinds import LEGIO_TITANICUS
from wartable.rulesets.hh3.lists.primes import Prime, prime_named
from wartable.rulesets.hh3.lists.roles import Role, role_named
from wartable.rulesets.hh3.lists.unit_types import TITAN
from wartable.rulesets.hh3.profiles import Datasheet, ModelProfile
from wartable.rulesets.hh3.special_rules import RULEBOOK
from wartable.rulesets.hh3.special_rules.list_building import AUXILIARIES, BE_TAKEN_TWICE


@dataclass(frozen=True, eq=False)
class Choice:
    """A unit, or the units that were bought as one."""

    entry: UnitEntry
    points: float
    models: tuple[ModelProfile, ...]
    faction: str

    @property
    def name(self) -> str:
        """That of its first unit."""
        return self.entry.name

    @property
    def role(self) -> Role | None:
        """Its Battlefield Role, if it has one."""
        return role_named(self.entry.role)

    @property
    def prime(self) -> Prime | None:
        """Its Prime Advantage, if that is one of those open to all."""
        return prime_named(self.entry.prime)

    @property
    def slot(self) -> Role | None:
        """The role of the slot that it fills. A roster gives that as the role of a unit on Special Assignment."""
        is_assigned = self.prime is Prime.SPECIAL_ASSIGNMENT and self.role is Role.HIGH_COMMAND
        return Role.COMMAND if is_assigned else self.role

    @property
    def auxiliaries(self) -> int:
        """How many Auxiliary Detachments it opens by filling a Command slot."""
        if self.role is not Role.COMMAND or self.prime is Prime.SPECIAL_ASSIGNMENT:
            return 0
        effects = (effect for model in self.models for effect in _effects(model))
        opened = (each.to or 0 for each in effects if isinstance(each, Modify) and each.quantity == AUXILIARIES)
        return int(max(opened, default=1))

    @property
    def unique_models(self) -> list[str]:
        """The names of its models of which an army may have only one."""
        return [model.name for model in self.models if Forbid(BE_TAKEN_TWICE) in _effects(model)]

    def is_of(self, faction: str) -> bool:
        """Whether it is from a Faction's list."""
        return spelling(self.faction) == spelling(faction)


def choices(army: Army) -> list[Choice]:
    """An army's choices, in its order."""
    bought: dict[object, list[tuple[UnitEntry, Datasheet]]] = {}
    for index, (entry, sheet) in enumerate(zip(army.units, datasheets(army), strict=True)):
        bought.setdefault((entry.slot, entry.role, entry.detachment) if entry.slot else index, []).append(
            (entry, sheet)
        )
    return [_choice(units) for units in bought.values()]


def _choice(units: list[tuple[UnitEntry, Datasheet]]) -> Choice:
    entry, first = units[0]
    models = tuple(model for _, sheet in units for model in sheet.models)
    is_titan = not entry.faction and any(TITAN in model.sub_types for model in models)
    return Choice(
        entry, sum(sheet.points for _, sheet in units), models, LEGIO_TITANICUS if is_titan else first.faction
    )


def _effects(model: ModelProfile) -> Iterator[Effect]:
    return (each.effect for rule in model.rules for each in RULEBOOK.effects(rule))
