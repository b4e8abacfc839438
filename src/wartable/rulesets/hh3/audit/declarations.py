"""A retelling that also knows the models' profiles, and what their rules and statuses declare."""

from collections.abc import Iterator

from wartable.effects.conditions import Near
from wartable.effects.gathering import Rules, effect_index
from wartable.effects.in_force import EffectIndex, modified
from wartable.engine import events
from wartable.engine.setup import Setup
from wartable.rulesets.heresy.audit.doubts import Doubts
from wartable.rulesets.hh3.buildings import BUILDING, datasheet_of, plots
from wartable.rulesets.hh3.lists.datasheets import datasheets
from wartable.rulesets.hh3.profiles import ModelProfile, Stat
from wartable.rulesets.hh3.special_rules import RULEBOOK
from wartable.rulesets.hh3.terms import TACTICAL_STATUSES, Fact
from wartable.rulesets.hh3.titans.terms import HAS_MOVED, VOID_SHIELDS


class Declarations(Doubts):
    """Its muster must be found true before it is asked anything else."""

    def __init__(self, setup: Setup, muster: events.Mustered) -> None:
        super().__init__(setup, muster)
        self.sheets = [(player, sheet) for player, army in enumerate(setup.armies) for sheet in datasheets(army)]
        self._neutral = range(len(self.sheets), len(self.sheets) + len(plots(setup.table)))
        self.sheets += [(len(setup.armies) - 1, datasheet_of(plot)) for plot in plots(setup.table)]
        self.profiles = [profile for _, sheet in self.sheets for profile in sheet.models]
        self.stirred: set[int] = set()
        """The models that have left their places in this turn."""
        borne = [(owner, rule) for owner, it in self.sheets for each in dict.fromkeys(it.models) for rule in each.rules]
        self._auras = [self._auras_felt_by(player, RULEBOOK, borne) for player in self.players]

    def muster_is_true(self) -> bool:
        """Whether the units and models of the muster are those of the armies and the table."""
        units = [(card.player, card.role, card.neutral) for card in self.muster.units]
        models = [(it.unit, it.wounds, it.footprint, it.parts, it.shields) for it in self.muster.models]
        sheets = list(enumerate(self.sheets))
        return units == [(player, it.role, self.is_neutral(unit)) for unit, (player, it) in sheets] and models == [
            (unit, it.wounds, it.footprint, tuple((part, each.hull_points) for part, each in it.parts), _shields(it))
            for unit, (_, sheet) in sheets
            for it in sheet.models
        ]

    def kind(self, model: int) -> object:
        """What is equal for the models of a unit that have the same effects on them."""
        return self.profiles[model], *self.statuses_on(model), *self.unshown.get(model, ())

    def printed(self, model: int, stat: Stat) -> int:
        """A model's unmodified characteristic."""
        return self.profiles[model].characteristics[stat]

    def stat(self, model: int, stat: Stat) -> int:
        """The most that a model's characteristic can be after its modifiers. One that it lacks stays at 0."""
        return self.printed(model, stat) and self.value(model, stat, self.printed(model, stat))

    def of_most_models(self, unit: int, quantity: str) -> int:
        """The greatest value of a quantity that more than half of a unit's models might reach."""
        values = sorted(self.value(model, quantity, 0) for model in self.living[unit]) or [0]
        return values[(len(values) - 1) // 2]

    def profile_of(self, unit: int) -> ModelProfile:
        """That of the first model on a unit's roster."""
        return self.sheets[unit][1].models[0]

    def is_titan(self, unit: int) -> bool:
        """Whether a unit is a Titan or an Ordinatus."""
        return self.profile_of(unit).is_titan

    def is_building(self, unit: int) -> bool:
        """Whether a unit is a Building."""
        return self.profile_of(unit).unit_type == BUILDING

    def is_neutral(self, unit: int) -> bool:
        """Whether a unit came with the table."""
        return unit in self._neutral

    def tactical_statuses(self, unit: int) -> list[str]:
        """Those that a unit has."""
        return [status.name for status in TACTICAL_STATUSES if self.has(unit, status.name)]

    def _readings(self, model: int, weapon: Rules) -> Iterator[EffectIndex]:
        unit = self.unit_of(model)
        in_unit = tuple(map(self._rules_on, self.kinds(unit) or [model]))
        yield effect_index(RULEBOOK, self._rules_on(model), in_unit, self._auras[self.owner(unit)], weapon)

    def _rules_on(self, model: int) -> Rules:
        return *self.profiles[model].rules, *self.statuses_over(model), *self.unshown.get(model, ())

    def _is_true(self, model: int, fact: str | Near) -> bool | None:
        if fact == Fact.UNDER_A_STATUS:
            return bool(self.tactical_statuses(self.unit_of(model)))
        return True if fact == HAS_MOVED and model in self.stirred else None


def _shields(profile: ModelProfile) -> int:
    effects = (each for rule in profile.rules for each in RULEBOOK.effects(rule))
    return modified(0, [each for each in effects if each.effect.timing == VOID_SHIELDS])
