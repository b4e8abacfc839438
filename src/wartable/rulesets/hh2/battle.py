"""A battle of this edition: its models' profiles, and what the effects in force make of them."""

from collections.abc import Callable, Collection, Sequence
from itertools import accumulate
from typing import Any

from msgspec.structs import replace

from wartable.effects.conditions import Near, Situation
from wartable.effects.in_force import modified
from wartable.engine.analyst import Analyst
from wartable.engine.cards import ModelCard, UnitCard
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.missions.mission import Mission
from wartable.engine.setup import Setup
from wartable.engine.state import Marker, Unit
from wartable.rulesets.heresy.battle import AgeOfDarknessBattle
from wartable.rulesets.heresy.modifiers import status_for
from wartable.rulesets.hh2 import facts as table_facts
from wartable.rulesets.hh2.fixtures.sorts import fixtures_of, stance
from wartable.rulesets.hh2.ground import Ground
from wartable.rulesets.hh2.mortalis.deck import Deck
from wartable.rulesets.hh2.mortalis.terms import ZONE_MORTALIS
from wartable.rulesets.hh2.profiles import Datasheet, ModelProfile, Stat, WeaponProfile
from wartable.rulesets.hh2.special_rules import RULEBOOK
from wartable.rulesets.hh2.special_rules.what_if import EXAMPLES
from wartable.rulesets.hh2.terms import Fact
from wartable.table.closing import Contact
from wartable.table.coherency import Coherency

_IN_GENERAL = Fact.IN_GENERAL


class HeresyBattle(AgeOfDarknessBattle[ModelProfile, WeaponProfile, Stat]):
    """A battle, with this edition's characteristics and terrain."""

    rulebook = RULEBOOK
    verdict_on_concession = "crushing victory"
    modifiers = EXAMPLES

    def __init__(
        self,
        setup: Setup,
        mission: Mission[Any],
        armies: Sequence[Sequence[Datasheet]],
        *,
        issued: Sequence[tuple[int, Datasheet]] = (),
        hurt: Collection[int] = (),
        analyst: Callable[["HeresyBattle"], Analyst],
        holder: Callable[["HeresyBattle", Marker], int | None],
    ) -> None:
        sheets = [(player, sheet) for player, army in enumerate(armies) for sheet in army]
        self.issued = range(len(sheets), len(sheets) + len(issued))
        """The ids of the units that a rule adds to the armies. They are on no roster."""
        sheets += issued
        self.fixtures = dict(enumerate(fixtures_of(setup), len(sheets)))
        """The terrain that can be attacked, by the ids of its units."""
        sheets += [(len(armies) - 1, each.sheet) for each in self.fixtures.values()]
        profiles = [profile for _, sheet in sheets for profile in sheet.models]
        self.first_units = list(accumulate(map(len, armies), initial=0))
        """The id of each army's first unit."""
        self.datasheets = tuple(sheet for _, sheet in sheets)
        self.in_a_zone_mortalis = mission.setting == ZONE_MORTALIS.name
        self._analyst, self._holder = analyst, holder
        units = [UnitCard(it.name, player, it.role, it.points) for player, it in sheets]
        for unit, (_, _, piece) in self.fixtures.items():
            place = None if piece is None else stance(setup.table.terrain[piece])
            units[unit] = replace(units[unit], neutral=True, terrain=True, place=place)
        models = [_card(each, unit) for unit, (_, sheet) in enumerate(sheets) for each in sheet.models]
        for model in hurt:
            models[model] = replace(models[model], wounds=models[model].wounds - 1)
        super().__init__(setup, mission, units, models, profiles)

    def analyst(self) -> Analyst:
        """This edition's estimates."""
        return self._analyst(self)

    def holder(self, marker: Marker) -> int | None:
        """The player who would control a marker if it were judged now."""
        return self._holder(self, marker)

    @property
    def contact(self) -> Contact:
        """Models also touch across a barricade."""
        return self.ground.contact

    def modifier_named(self, written: str) -> str:
        """The status for a modifier such as '+1 BS', or for a special rule."""
        return status_for(RULEBOOK, written)

    def lay_out(self) -> None:
        """Also sort the terrain by what it does."""
        super().lay_out()
        self.ground = Ground.of(self.table, zone_mortalis=self.in_a_zone_mortalis)
        self.deck = Deck.of(self.table) if self.in_a_zone_mortalis else Deck()

    def coherency(self, unit: Unit) -> Coherency:
        """It does not reach through the walls and Closed doors of a Zone Mortalis."""
        coherency = super().coherency(unit)
        return coherency._replace(walls=self.deck.bulkheads) if self.deck.bulkheads else coherency

    # A unit's make-up

    def parent(self, unit: Unit) -> Unit | None:
        """The unit that a Retinue or a Dedicated Transport was bought with."""
        index = self.datasheets[unit.id].parent
        return None if index is None else self.units[self.first_units[self.unit_cards[unit.id].player] + index]

    # The effects in force

    def situation(self, model: int, facts: Facts) -> Situation:
        """What is true for a model: the facts given, and those that can be looked up on the table."""
        if _IN_GENERAL in facts:
            return facts.__contains__
        return lambda fact: fact in facts or table_facts.is_true(self, model, fact)

    def looks_up(self, asked: frozenset[str | Near], facts: Facts) -> bool:
        """An estimate in general looks nothing up."""
        return _IN_GENERAL not in facts and table_facts.any_looked_up(asked)

    def stat(self, model: int, stat: Stat, facts: Facts = NO_FACTS, weapon: WeaponProfile | None = None) -> int:
        """A model's characteristic after its modifiers. Initiative is never modified below 1."""
        printed, modifiers = self.profiles[model].characteristics[stat], self.in_force(model, stat, facts, weapon)
        return modified(printed, modifiers, floor=min(printed, 1) if stat is Stat.I else 0) if modifiers else printed

    def printed(self, model: int, stat: Stat) -> int:
        """A model's unmodified characteristic."""
        return self.profiles[model].characteristics[stat]


def _card(profile: ModelProfile, unit: int) -> ModelCard:
    wounds, hull_points = profile.characteristics[Stat.W], profile.characteristics[Stat.HP]
    is_leader = "Character" in profile.sub_types
    return ModelCard(profile.name, unit, profile.footprint, wounds or hull_points, is_leader, hull_points=not wounds)
