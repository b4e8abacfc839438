"""Two armies with no table between them. Of the facts that a table would give, only those of the question are true."""

from collections.abc import Sequence
from typing import NoReturn

from wartable.armies.army import Army
from wartable.effects.conditions import Near, Situation
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.missions.mission import Mission
from wartable.engine.setup import Setup
from wartable.engine.state import Unit
from wartable.engine.weighing import ATTACKER, Weighing
from wartable.odds.question import Question
from wartable.rulesets.hh2.assault.terms import AssaultFact
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import Datasheet, ModelProfile, WeaponProfile
from wartable.rulesets.hh2.terms import CHARGED, Fact, game_turn
from wartable.rulesets.hh2.vehicles.terms import BULK, ZOOMING
from wartable.table.terrain import Table

_CHARGING = {Fact.CHARGED, AssaultFact.MADE_A_CHARGE, AssaultFact.FIRST_ROUND}
_MEETING_A_CHARGE = {AssaultFact.WAS_CHARGED, AssaultFact.MET_A_CHARGE, AssaultFact.FIRST_ROUND}


class ProvingGround(Weighing[ModelProfile, WeaponProfile], HeresyBattle):
    """The first player's units attack the second's."""

    def __init__(self, armies: Sequence[Army], sheets: Sequence[Sequence[Datasheet]], question: Question) -> None:
        self._question = question
        self._foes: dict[int, Unit] = {}
        self._true_of: dict[int, Facts] = {}
        setup = Setup(armies[0].ruleset, "", 0, tuple(armies), Table())
        super().__init__(setup, Mission("", "", 0, (), ()), sheets, analyst=_no_table, holder=_no_table)
        for unit in self.units:
            if question.charged and unit.player == ATTACKER:
                self.give(unit, CHARGED)
            sub_types = self.profiles[unit.models[0]].sub_types
            if "Flyer" in sub_types and not question.in_combat:
                self.give(unit, ZOOMING)

    def oppose(self, attacker: Unit, target: Unit) -> None:
        """Make these the two units that the question is about."""
        question = self._question
        self._foes = {attacker.id: target, target.id: attacker} if question.in_combat else {}
        for unit, other, of_a_charge in ((attacker, target, _CHARGING), (target, attacker, _MEETING_A_CHARGE)):
            facts: set[str] = {game_turn(1), *(of_a_charge if question.charged else ())}
            if question.in_combat:
                ahead = self._heads(unit) - self._heads(other)
                odds = [AssaultFact.OUTNUMBERS] if ahead > 0 else [AssaultFact.OUTNUMBERED] if ahead else []
                facts |= {AssaultFact.LOCKED, *odds}
            self._true_of[unit.id] = frozenset(facts)

    def leave(self, unit: Unit, models: Sequence[int]) -> None:
        """Take all but some models from a unit, or give them back."""
        unit.models = list(models)
        self.changed(unit)

    def situation(self, model: int, facts: Facts) -> Situation:
        """A unit is near its own models, and in close combat near its enemy's."""
        unit = self.unit_of(model)
        known = self._true_of.get(unit.id, NO_FACTS)
        return lambda fact: self._is_near(unit, fact) if isinstance(fact, Near) else fact in facts or fact in known

    def _is_near(self, unit: Unit, near: Near) -> bool:
        source = self._foes.get(unit.id) if near.enemy else unit
        return source is not None and any(near.rule in self.rules_with_grants(model) for model in self.kinds(source))

    def _heads(self, unit: Unit) -> int:
        return sum(count * self.value(model, BULK, 1) for model, count in self.kinds(unit).items())


def _no_table(*_: object) -> NoReturn:
    raise TypeError("a proving ground has no table to judge")
