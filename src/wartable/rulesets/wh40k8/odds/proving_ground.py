"""Two armies with no table between them. Of the facts that a table would give, only those of the question are true."""

from collections.abc import Sequence
from typing import NoReturn

from wartable.effects.conditions import Near, Situation
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.missions.mission import Mission
from wartable.engine.setup import Setup
from wartable.engine.state import Marker, Unit
from wartable.engine.weighing import ATTACKER, Weighing
from wartable.odds.calculator import Side
from wartable.odds.question import Question
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.lists.datasheets import datasheets
from wartable.rulesets.wh40k8.profiles import ModelProfile, WeaponProfile
from wartable.rulesets.wh40k8.terms import ENGAGEMENT_RANGE, MATCHED_PLAY, Fact, Phase, in_phase, in_round
from wartable.table.measure import within
from wartable.table.terrain import Table


class ProvingGround(Weighing[ModelProfile, WeaponProfile], Battle40k):
    """It is the first battle round of a matched play game, and the attacker's turn."""

    def __init__(self, sides: Sequence[Side], question: Question) -> None:
        self._question = question
        self._companies: list[Sequence[Unit]] = [(), ()]
        setup = Setup(sides[0].army.ruleset, "", 0, tuple(side.army for side in sides), Table())
        sheets = [[datasheets(side.army)[unit] for unit in side.units] for side in sides]
        super().__init__(setup, Mission("", "", 0, (), ()), sheets)
        self.give(self.state, MATCHED_PLAY)
        self._true_of = [_circumstances(question, is_attacker=player == ATTACKER) for player in range(len(sides))]

    def army(self, player: int) -> list[Unit]:
        """A player's units."""
        return [unit for unit in self.units if unit.player == player]

    def oppose(self, attackers: Sequence[Unit], targets: Sequence[Unit]) -> None:
        """Make these the units that are present. Those of one side stand within each other's auras."""
        self._companies = [attackers, targets]

    def situation(self, model: int, facts: Facts) -> Situation:
        """What the question says, the facts given, and a model's keywords."""
        player, keywords = self.owner(model), self.profiles[model].as_bearer
        known = self._true_of[player] | keywords | facts
        return lambda fact: self._is_near(player, fact) if isinstance(fact, Near) else fact in known

    def analyst(self) -> NoReturn:
        """It has none."""
        raise TypeError("a proving ground has no table to judge")

    def holder(self, marker: Marker) -> NoReturn:
        """It has no markers."""
        raise TypeError(f"a proving ground has no marker {marker.id}")

    def _is_near(self, player: int, near: Near) -> bool:
        apart = ENGAGEMENT_RANGE if self._question.in_combat else self._question.range
        if near.enemy and not within(apart, near.inches):
            return False
        company = {unit.id for unit in self._companies[player ^ near.enemy]}
        return any(self.models[bearer].unit in company for bearer in self.bearers_of(near.rule))


def _circumstances(question: Question, *, is_attacker: bool) -> Facts:
    facts = {in_round(1), in_phase(Phase.FIGHT if question.in_combat else Phase.SHOOTING)}
    if question.in_combat:
        facts.add(Fact.ENGAGED)
    if question.charged:
        facts.add(Fact.CHARGED if is_attacker else Fact.WAS_CHARGED)
    if is_attacker:
        facts |= {Fact.OWN_TURN, *([Fact.MOVED, Fact.UNIT_MOVED] if question.moved else ())}
    return NO_FACTS.union(facts)
