"""A battle of this edition: its models' profiles, and what the effects in force make of them."""

from collections.abc import Sequence
from typing import Any

from wartable.effects.conditions import Near, Situation
from wartable.effects.in_force import modified
from wartable.engine.cards import ModelCard, UnitCard
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.missions.mission import Mission
from wartable.engine.setup import Setup
from wartable.engine.state import Unit
from wartable.rulesets.heresy.battle import AgeOfDarknessBattle
from wartable.rulesets.heresy.modifiers import status_for
from wartable.rulesets.hh3 import facts as table_facts
from wartable.rulesets.hh3.buildings import BUILDING, datasheet_of, plots
from wartable.rulesets.hh3.ground import Ground
from wartable.rulesets.hh3.profiles import Datasheet, ModelProfile, Stat, WeaponProfile
from wartable.rulesets.hh3.special_rules import RULEBOOK
from wartable.rulesets.hh3.special_rules.what_if import EXAMPLES
from wartable.rulesets.hh3.terms import MOVED, MOVED_IN_ITS_TURN, Act, Fact
from wartable.rulesets.hh3.titans.terms import VOID_SHIELDS
from wartable.table.closing import Contact

_TOUCHING = Contact()
_LEADERS = frozenset({"Sergeant", "Champion", "Command"})


class Battle3e(AgeOfDarknessBattle[ModelProfile, WeaponProfile, Stat]):
    """A battle, with this edition's characteristics and its way of measuring."""

    rulebook = RULEBOOK
    modifiers = EXAMPLES

    def __init__(self, setup: Setup, mission: Mission[Any], armies: Sequence[Sequence[Datasheet]]) -> None:
        sheets = [(player, sheet) for player, army in enumerate(armies) for sheet in army]
        buildings = [datasheet_of(plot) for plot in plots(setup.table)]
        self.datasheets = (*(sheet for _, sheet in sheets), *buildings)
        units = [UnitCard(sheet.name, player, sheet.role, sheet.points) for player, sheet in sheets]
        units += [UnitCard(sheet.name, len(armies) - 1, sheet.role, sheet.points, neutral=True) for sheet in buildings]
        models = [_card(each, unit) for unit, sheet in enumerate(self.datasheets) for each in sheet.models]
        super().__init__(setup, mission, units, models, [each for sheet in self.datasheets for each in sheet.models])

    def modifier_named(self, written: str) -> str:
        """The status for a modifier such as '+1 BS', or for a special rule."""
        return status_for(RULEBOOK, written)

    def lay_out(self) -> None:
        """Also sort the terrain by what it does."""
        super().lay_out()
        self.ground = Ground.of(self.table)

    # Measuring

    @property
    def contact(self) -> Contact:
        """Only bases that touch."""
        return _TOUCHING

    def gap(self, some: Sequence[int], others: Sequence[int]) -> float:
        """The distance between the closest models of two groups. Height is never measured."""
        return max(0.0, float(self.field.gaps(some, others).min()))

    def distance(self, unit: Unit, other: Unit) -> float:
        """The same, between two units."""
        return self.gap(unit.models, other.models)

    # A unit's make-up

    def standing(self, unit: Unit) -> list[int]:
        """A unit's models, less the dead that wait to be removed. A Titan needs no Hull Points to stand."""
        return [model for model in unit.models if self.models[model].wounds or self.profiles[model].is_titan]

    def is_vehicle(self, unit: Unit) -> bool:
        """Whether a unit has Armour Values. If so, it is of one model."""
        return self.datasheets[unit.id].models[0].is_armoured

    def is_titan(self, unit: Unit) -> bool:
        """Whether a unit is a Titan or an Ordinatus."""
        return self.datasheets[unit.id].models[0].is_titan

    def is_building(self, unit: Unit) -> bool:
        """Whether a unit is a Building, of an army or of the table."""
        return self.datasheets[unit.id].models[0].unit_type == BUILDING

    def enemies_of(self, player: int) -> list[Unit]:
        """A Building that is in no army is nobody's enemy while the armies deploy."""
        enemies = super().enemies_of(player)
        return enemies if self.state.round else [unit for unit in enemies if not self.is_neutral(unit)]

    def is_stationary(self, unit: Unit) -> bool:
        """Whether a unit has the benefits of not having moved in its player's last Movement phase."""
        moved = MOVED if unit.player == self.state.active else MOVED_IN_ITS_TURN
        is_still = not moved.on(unit) or self.allows(unit, Act.STAND_STILL)
        return bool(is_still) and not self.forbids(unit, Act.STAND_STILL)

    # The effects in force

    def situation(self, model: int, facts: Facts) -> Situation:
        """What is true for a model: the facts given, and those that can be looked up on the table."""
        if Fact.IN_GENERAL in facts:
            return facts.__contains__
        return lambda fact: fact in facts or table_facts.is_true(self, model, fact)

    def looks_up(self, asked: frozenset[str | Near], facts: Facts) -> bool:
        """An estimate in general looks nothing up."""
        return Fact.IN_GENERAL not in facts and any(map(table_facts.is_looked_up, asked))

    def stat(self, model: int, stat: Stat, facts: Facts = NO_FACTS, weapon: WeaponProfile | None = None) -> int:
        """A model's characteristic after its modifiers. One that it lacks stays at 0."""
        printed = self.profiles[model].characteristics[stat]
        modifiers = self.in_force(model, stat, facts, weapon) if printed else ()
        return modified(printed, modifiers) if modifiers else printed

    def printed(self, model: int, stat: Stat) -> int:
        """A model's unmodified characteristic."""
        return self.profiles[model].characteristics[stat]


def _card(profile: ModelProfile, unit: int) -> ModelCard:
    is_leader = profile.unit_type == "Paragon" or not _LEADERS.isdisjoint(profile.sub_types)
    shields = [each for rule in profile.rules for each in RULEBOOK.effects(rule) if each.effect.timing == VOID_SHIELDS]
    return ModelCard(
        profile.name,
        unit,
        profile.footprint,
        profile.wounds,
        is_leader,
        profile.is_armoured,
        parts=tuple((str(part), each.hull_points) for part, each in profile.parts),
        shields=modified(0, shields),
        solid=not (profile.is_titan or "Flyer" in profile.sub_types or profile.unit_type == BUILDING),
    )
