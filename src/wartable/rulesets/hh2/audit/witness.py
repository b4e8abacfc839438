"""A retelling that also knows the models' profiles, and what their rules declare."""

from wartable.effects.conditions import Near
from wartable.effects.in_force import active, modified
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import Allow, Forbid
from wartable.engine import events
from wartable.engine.audit.obstacles import Leeway
from wartable.engine.audit.shapes import area
from wartable.engine.audit.witness import Witness
from wartable.engine.setup import Setup
from wartable.rulesets.hh2 import charts
from wartable.rulesets.hh2.effect_index import effect_index
from wartable.rulesets.hh2.facts import STATUARY_REACH
from wartable.rulesets.hh2.lists.datasheets import datasheets
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import RAN, REGROUPED, STATUARY, Act, Fact, Quantity
from wartable.table.measure import within
from wartable.table.terrain import Kind

FALL_BACK = "Fall Back"
REGROUPING = "Regrouping"
SHORTEST_CHARGE, LONGEST_CHARGE = 2, 12
_UNSHOWN = {RAN.name: RAN.name, REGROUPING: REGROUPED.name}
"""The statuses that no event announces, by the kind of move that brings each."""


class HeresyWitness(Witness):
    """Its muster must be found true before it is asked anything else."""

    def __init__(self, setup: Setup, muster: events.Mustered) -> None:
        super().__init__(setup, muster)
        self.sheets = [(player, sheet) for player, army in enumerate(setup.armies) for sheet in datasheets(army)]
        self.profiles = [profile for _, sheet in self.sheets for profile in sheet.models]
        self.combat: tuple[int, ...] = ()
        """The units of the close combat that is being fought."""
        self._this_turn: dict[int, str] = {}
        self._statues = [
            (piece.allegiance.casefold(), area(piece.outline))
            for piece in setup.table.terrain
            if piece.kind is Kind.STATUARY and piece.allegiance
        ]

    def follow(self, event: events.Event) -> None:
        """Take in the next event."""
        match event:
            case events.PhaseBegan() if (event.round, event.player) != (self.round, self.player):
                self._this_turn = {}
            case events.Moved() if event.rule in _UNSHOWN:
                self._this_turn[event.unit] = _UNSHOWN[event.rule]
            case events.CombatBegan():
                self.combat = event.units
            case events.PhaseEnded():
                self.combat = ()
        super().follow(event)

    def muster_is_true(self) -> bool:
        """Whether the units and models of the muster are those of the armies."""
        units = [(card.player, card.role) for card in self.muster.units]
        models = [(card.unit, card.wounds, card.footprint.length, card.footprint.width) for card in self.muster.models]
        return units == [(player, sheet.role) for player, sheet in self.sheets] and models == [
            (unit, stats[Stat.W] or stats[Stat.HP], each.footprint.length, each.footprint.width)
            for unit, (_, sheet) in enumerate(self.sheets)
            for each in sheet.models
            for stats in [each.characteristics]
        ]

    def are_foes(self, unit: int, other: int) -> bool:
        """Whether two units are on different sides."""
        return self.are_enemies(self.owner(unit), self.owner(other))

    def fighting(self, unit: int) -> list[int]:
        """A unit's enemies in the combat that is being fought, if it is in it."""
        return [other for other in self.combat if unit in self.combat and self.are_foes(unit, other)]

    def leeway(self, move: events.Moved) -> Leeway:
        """A unit Falls Back through those that it fought, and one that passes over terrain crosses any."""
        through = self.fighting(move.unit) if move.rule == FALL_BACK else ()
        return Leeway(through, self.allows(move.unit, Act.PASS_OVER_TERRAIN))

    def kinds(self, unit: int) -> list[int]:
        """One living model for each profile in a unit."""
        return list({self.profiles[model]: model for model in self.living[unit]}.values())

    def printed(self, model: int, stat: Stat) -> int:
        """A model's unmodified characteristic."""
        return self.profiles[model].characteristics[stat]

    def stat(self, model: int, stat: Stat) -> int:
        """A model's characteristic after its modifiers."""
        return self.value(model, stat, self.printed(model, stat))

    def value(self, model: int, quantity: str, base: int) -> int:
        """A quantity after the modifiers on a model."""
        return modified(base, self.effects(model, quantity))

    def charge_modifier(self, unit: int) -> int:
        """What a unit adds to a Charge roll in the open."""
        kinds = self.kinds(unit)
        by_speed = charts.charge_modifier(min((self.stat(model, Stat.M) for model in kinds), default=0)) or 0
        bonuses = (self.value(model, Quantity.CHARGE, LONGEST_CHARGE) - LONGEST_CHARGE for model in kinds)
        return by_speed + min(bonuses, default=0)

    def allows(self, unit: int, act: Act) -> bool:
        """Whether a rule allows something to a model of a unit."""
        return any(isinstance(each.effect, Allow) for model in self.kinds(unit) for each in self.effects(model, act))

    def forbids(self, unit: int, act: Act) -> str:
        """The rule that forbids something to a model of a unit; empty if none does."""
        found = (each for model in self.kinds(unit) for each in self.effects(model, act))
        return next((each.rule for each in found if isinstance(each.effect, Forbid)), "")

    def effects(self, model: int, timing: str) -> tuple[RuleEffect, ...]:
        """The declared effects on a model at a timing point, from its rules, its unit's and the statuses on it."""
        unit = self.unit_of(model)
        statuses = *self.statuses.get(None, ()), *self.statuses.get(unit, ()), self._this_turn.get(unit, "")
        kinds = tuple(self.profiles[kind].rules for kind in self.kinds(unit) or [model])
        index = effect_index((*self.profiles[model].rules, STATUARY.name, *statuses), kinds, (), ())
        return active(index.at(timing), lambda fact: self._is_true(unit, fact))

    def _is_true(self, unit: int, fact: str | Near) -> bool:
        """The one fact about the table that bears on what the audit judges."""
        cause = self.setup.armies[self.owner(unit)].allegiance.casefold()
        return fact == Fact.BY_OWN_STATUARY and any(
            within(self.base(model).gap(statue), STATUARY_REACH)
            for allegiance, statue in self._statues
            if allegiance == cause
            for model in self.standing(unit)
        )
