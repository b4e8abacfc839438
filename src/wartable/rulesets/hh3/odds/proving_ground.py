"""Two armies with no table between them. Of the facts that a table would give, only those of the question are true."""

from collections.abc import Sequence
from typing import NoReturn

from wartable.armies.army import Army
from wartable.armies.unit_names import best_fits
from wartable.effects.conditions import Near, Situation
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.missions.mission import Mission
from wartable.engine.setup import Setup
from wartable.engine.state import Marker, Unit
from wartable.engine.weighing import ATTACKER, Weighing
from wartable.errors import BadInputError, naming, unknown
from wartable.odds.question import Question
from wartable.odds.weapon_names import modes_asked
from wartable.rulesets.heresy.lists import values
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.defence import Cover
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.missions.strategic_targets import STRATEGIC_OBJECTIVES
from wartable.rulesets.hh3.odds.combat import melee_weapons_of
from wartable.rulesets.hh3.odds.melee import Striking
from wartable.rulesets.hh3.odds.quarry import DistantQuarry, Quarry
from wartable.rulesets.hh3.odds.shooting import Firing
from wartable.rulesets.hh3.odds.trial import Trial
from wartable.rulesets.hh3.profiles import Datasheet, ModelProfile, Stat, WeaponProfile
from wartable.rulesets.hh3.terms import MOVED, Fact
from wartable.rulesets.hh3.titan_profiles import Part
from wartable.table.measure import within as within_inches
from wartable.table.terrain import Table


class ProvingGround(Weighing[ModelProfile, WeaponProfile], Battle3e):
    """The first player's units attack the second's, as a question says."""

    def __init__(self, armies: Sequence[Army], sheets: Sequence[Sequence[Datasheet]], question: Question) -> None:
        self._question = question
        self._foes: dict[int, Unit] = {}
        super().__init__(Setup(armies[0].ruleset, "", 0, tuple(armies), Table()), Mission("", "", 0, (), ()), sheets)
        for unit in self.units:
            if question.moved and unit.player == ATTACKER:
                self.note(unit, MOVED)

    def quarry(self, target: Unit) -> Quarry | DistantQuarry:
        """A unit with the cover, facing and Profile of the question, or the Strategic Objective that it names."""
        question = self._question
        if question.objective:
            objectives = {each.name: each for each in STRATEGIC_OBJECTIVES}
            return DistantQuarry(self, objectives[_named("Strategic Objective", question.objective, list(objectives))])
        with naming("cover"):
            save = values.save(question.cover.strip() or "-")
        cover = Cover(save, "terrain") if save and not (question.in_combat or self.is_titan(target)) else None
        facing = Stat(question.facing.title() or (Stat.REAR if question.in_combat else Stat.FRONT))
        aim = Aim(target.id, facing, self.part_aimed_at(target))
        return Quarry(self, aim, cover=lambda _: cover, in_combat=question.in_combat, inches=question.range)

    def part_aimed_at(self, target: Unit) -> Part | None:
        """The Profile that the question names, if a unit has it."""
        asked = self._question.profile and Part(_named("Profile", self._question.profile, list(Part)))
        return next((part for part, _ in self.profiles[target.models[0]].parts if part is asked), None)

    def weapons_allowed(self, units: Sequence[Unit]) -> set[WeaponProfile]:
        """The weapons of some units that the question names, or all that suit the attack if it names none."""
        weapons = [weapon for unit in units for model in self.kinds(unit) for weapon in self.profiles[model].weapons]
        if self._question.in_combat:
            modes, kind = melee_weapons_of(self, units), "melee weapon"
        else:
            modes, kind = {mode for weapon in weapons for mode in weapon.ranged_modes}, "ranged weapon"
        return modes_asked(self._question.weapons, modes, ((each.name, each.modes) for each in weapons), kind)

    def trial(self, unit: Unit, quarry: Quarry | DistantQuarry, allowed: set[WeaponProfile]) -> Trial:
        """One unit's attack, with no other unit near."""
        question = self._question
        if isinstance(quarry, DistantQuarry):
            return Trial.of(unit, quarry, Firing(unit, quarry, question, allowed))
        self._foes = {unit.id: quarry.unit, quarry.unit.id: unit}
        if not question.in_combat:
            return Trial.of(unit, quarry, Firing(unit, quarry, question, allowed))
        facts = frozenset({Fact.CHARGED}) if question.charged else NO_FACTS
        return Trial.of(unit, quarry, Striking(unit, quarry, allowed, facts), in_order=True)

    def situation(self, model: int, facts: Facts) -> Situation:
        """A unit is near its own models, and as near to its enemy's as the question says."""
        return lambda fact: self._is_near(self.unit_of(model), fact) if isinstance(fact, Near) else fact in facts

    def analyst(self) -> NoReturn:
        """It has none."""
        raise TypeError("a proving ground has no table to judge")

    def holder(self, marker: Marker) -> NoReturn:
        """It has no markers."""
        raise TypeError(f"a proving ground has no marker {marker.id}")

    def _is_near(self, unit: Unit, near: Near) -> bool:
        is_in_reach = self._question.in_combat or within_inches(self._question.range, near.inches)
        source = (self._foes.get(unit.id) if is_in_reach else None) if near.enemy else unit
        return source is not None and any(near.rule in self.rules_with_grants(model) for model in self.kinds(source))


def _named(kind: str, typed: str, names: Sequence[str]) -> str:
    fits = [names[each] for each in best_fits(typed, names)]
    if len(fits) > 1:
        raise BadInputError(f"'{typed}' could be any of: {', '.join(fits)}. Name one.")
    if not fits:
        raise unknown(kind, typed, names)
    return fits[0]
