"""A battle of this edition: its models' characteristics and keywords, and who is within reach of whom."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from wartable.dice import Dice
from wartable.effects.conditions import Situation
from wartable.effects.gathering import Rules
from wartable.effects.in_force import EffectIndex, active, modified
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import Modify
from wartable.engine.cards import ModelCard, UnitCard
from wartable.engine.effects_battle import NO_FACTS, EffectsBattle, Facts
from wartable.engine.interventions import UMPIRE
from wartable.engine.missions.mission import Mission
from wartable.engine.narration.names import told_apart
from wartable.engine.setup import Setup
from wartable.engine.state import Lasts, Model, Unit
from wartable.rulesets.wh40k8 import facts as table_facts
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.modifiers import EXAMPLES, status_for
from wartable.rulesets.wh40k8.phrases import ABILITIES
from wartable.rulesets.wh40k8.profiles import Band, Datasheet, ModelProfile, Stat, WeaponProfile
from wartable.rulesets.wh40k8.terms import (
    DESTROYED_BY,
    DESTROYED_IN_PHASE,
    DESTROYED_IN_TURN,
    ENGAGEMENT_RANGE,
    IN_RESERVE,
    LATEST_TURN,
    MATCHED_PLAY,
    MOVED_IN,
    SLAIN_THIS_TURN,
    Fact,
    Phase,
)
from wartable.table.battlefield import Battlefield
from wartable.table.coherency import Coherency
from wartable.table.marching import Steps
from wartable.table.measure import Position, within

COHERENCY = Coherency(horizontal=2, vertical=6)
IN_GENERAL: Facts = frozenset({Fact.IN_GENERAL})
_NEVER_BELOW_ONE = (Stat.S, Stat.T, Stat.LD)


class Battle40k(EffectsBattle[ModelProfile, WeaponProfile]):
    """A battle, with this edition's characteristics, keywords and engagement range."""

    rulebook = ABILITIES
    verdict_on_concession = "crushing victory"
    modifiers = EXAMPLES

    def __init__(self, setup: Setup, mission: Mission[Any], armies: Sequence[Sequence[Datasheet]]) -> None:
        sheets = [(player, sheet) for player, army in enumerate(armies) for sheet in army]
        self.datasheets = tuple(sheet for _, sheet in sheets)
        units = [_unit_card(sheet, player) for player, sheet in sheets]
        models = [_card(each, unit) for unit, sheet in enumerate(self.datasheets) for each in sheet.models]
        super().__init__(setup, mission, units, models, [each for sheet in self.datasheets for each in sheet.models])
        self._names = [name for army in armies for name in told_apart(sheet.name for sheet in army)]
        self._bearers: defaultdict[str, list[int]] = defaultdict(list)
        for model in range(len(models)):
            for written in self.rules_with_grants(model):
                self._bearers[written].append(model)

    @property
    def is_matched_play(self) -> bool:
        """Whether the matched play rules are in force."""
        return MATCHED_PLAY.on(self.state)

    def modifier_named(self, written: str) -> str:
        """The status for a modifier such as '+1 A', or for an ability."""
        return status_for(written)

    def name(self, unit: Unit) -> str:
        """A unit's name, numbered as on the table if its army has several of that name."""
        return self._names[unit.id]

    def owner(self, model: int) -> int:
        """A model's player."""
        return self.unit_of(model).player

    def listed_units(self, player: int) -> list[Unit]:
        """Those of a player's own list, whoever has them now, without any that the mission adds."""
        mustered = [unit for unit, card in zip(self.units, self.unit_cards, strict=True) if card.player == player]
        return mustered[: len(self.setup.armies[player].units) or None]

    def bearers_of(self, written: str) -> Sequence[int]:
        """The models that were mustered with an ability, wherever they are now."""
        return self._bearers.get(written, ())

    def _with_grants(self, rules: Rules) -> Rules:
        """An ability's effects include those that it grants, and its name must not be read as a phrase."""
        return rules

    def has(self, who: int | Unit, keyword: str) -> bool:
        """Whether a model has a keyword. A unit has those of its models; once destroyed, of those that it had."""
        if isinstance(who, int):
            return keyword in self.profiles[who].keywords
        profiles = [self.profiles[model] for model in self.kinds(who)] or self.datasheets[who.id].models
        return any(keyword in profile.keywords for profile in profiles)

    # Characteristics

    def band(self, model: int) -> Band:
        """The row of a model's damage track that it is on."""
        return self.profiles[model].band(self.models[model].wounds)

    def characteristic(
        self, model: int, stat: Stat, facts: Facts = NO_FACTS, weapon: WeaponProfile | None = None
    ) -> Dice | None:
        """A model's characteristic, for its Wounds left and after its modifiers. A dash is None, and stays one."""
        printed, modifiers = self.band(model).characteristics[stat], self.in_force(model, stat, facts, weapon)
        if printed is None or not modifiers:
            return printed
        changes = [each.effect for each in modifiers if isinstance(each.effect, Modify)]
        if not printed.count or any(change.to is not None for change in changes):
            return Dice(plus=modified(printed.plus, modifiers, floor=int(stat in _NEVER_BELOW_ONE)))
        times = modified(1, [each for each in modifiers if getattr(each.effect, "times", 1) != 1])
        return replace(printed, times=printed.times * times, plus=modified(printed.plus, modifiers, floor=-99))

    def stat(self, model: int, stat: Stat, facts: Facts = NO_FACTS, weapon: WeaponProfile | None = None) -> int:
        """The same as a number: 0 for a dash, and for a random value its mean."""
        value = self.characteristic(model, stat, facts, weapon)
        return 0 if value is None else round(value.mean) if value.count else value.plus

    def kind(self, model: int) -> object:
        """Models of one profile differ by the row of its damage track, too."""
        kind = super().kind(model)
        return (kind, self.band(model)) if len(self.profiles[model].track) > 1 else kind

    def wound(self, model: Model, wounds: int, *, rule: str, by: Unit | None = None, part: str = "") -> int:
        """A wound may move a model down its damage track."""
        lost = super().wound(model, wounds, rule=rule, by=by, part=part)
        self._track(model)
        return lost

    def heal(self, model: Model, wounds: int, *, rule: str, part: str = "") -> None:
        """A Wound regained may move a model up its damage track."""
        super().heal(model, wounds, rule=rule, part=part)
        self._track(model)

    def slay(self, model: Model, *, rule: str, by: Unit | None = None) -> None:
        """Missions ask when a unit was destroyed, and by whom. A model that the umpire removes counts as slain."""
        super().slay(model, rule=rule, by=by)
        unit = self.units[model.unit]
        if rule == UMPIRE:
            self.tally(unit, SLAIN_THIS_TURN)
        if not unit.models:
            self.note(unit, DESTROYED_IN_TURN, self.state.turn)
            self.note(unit, DESTROYED_IN_PHASE, list(Phase).index(Phase(self.state.phase or Phase.DEPLOYMENT)))
            if by:
                self.note(unit, DESTROYED_BY, by.id)

    def restore(self, model: Model, unit: Unit, position: Position, *, rule: str) -> None:
        """Its unit no longer counts as destroyed. The umpire also takes back its loss."""
        super().restore(model, unit, position, rule=rule)
        for note in (DESTROYED_IN_TURN, DESTROYED_IN_PHASE, DESTROYED_BY, IN_RESERVE):
            unit.notes.pop(note.name, None)
        if rule == UMPIRE and SLAIN_THIS_TURN.of(unit):
            self.tally(unit, SLAIN_THIS_TURN, -1)

    def _revive(self, model: Model, unit: Unit) -> None:
        """It keeps what it had for the whole battle, such as a Warlord Trait."""
        lasting = {name: mark for name, mark in model.statuses.items() if mark.lasts is Lasts.BATTLE}
        super()._revive(model, unit)
        model.statuses = lasting
        self.changed(model)

    def _track(self, model: Model) -> None:
        if len(self.profiles[model.id].track) > 1:
            self.changed(model)

    def situation(self, model: int, facts: Facts) -> Situation:
        """What is true for a model: the facts given, its keywords, and what can be looked up on the table."""
        keywords = self.profiles[model].as_bearer
        if Fact.IN_GENERAL in facts:
            return lambda fact: fact in facts or fact in keywords
        return lambda fact: fact in facts or fact in keywords or table_facts.is_true(self, model, fact)

    def in_force(
        self, model: int, timing: str, facts: Facts = NO_FACTS, weapon: WeaponProfile | None = None
    ) -> tuple[RuleEffect, ...]:
        """In general nothing is looked up, so the answer can be remembered."""
        index = self._indexes[self.models[model].unit].get((model, weapon)) or self.effects(model, weapon)
        if timing not in index.asks:
            return index.by_timing.get(timing, ())
        if Fact.IN_GENERAL in facts:
            return _in_general(index, timing, facts, self.profiles[model])
        return active(index.by_timing[timing], self.situation(model, facts))

    # On the table

    def move(self, unit: Unit, steps: Steps, **terms: Any) -> None:
        """The mission hears of every move."""
        super().move(unit, steps, **terms)
        if steps:
            self.mission.on_move(self, unit, steps)

    def count_as_moved(self, models: Iterable[int]) -> None:
        """Some models have moved in this turn's Movement phase, or count as having done so."""
        for model in models:
            self.note(self.models[model], MOVED_IN, self.state.turn)

    def has_moved(self, model: int) -> bool:
        """Whether a model moved in its player's latest Movement phase."""
        turn = MOVED_IN.of(self.models[model])
        return turn is not None and turn == LATEST_TURN.of(self.state.players[self.owner(model)])

    def units_within(self, models: Sequence[int], inches: float) -> list[Unit]:
        """The units of either side that have a model within a distance of one of some models; their own too."""
        near = (self.units[unit] for unit in self.field.measured(_units_near, tuple(models), inches))
        return [unit for unit in near if within(self.field.distance(models, unit.models), inches)]

    def engaged_with(self, unit: Unit) -> list[Unit]:
        """The enemy units within 1" of a unit."""
        if not self.on_table(unit):
            return []
        near = (self.units[other] for other in self.field.measured(_units_near, tuple(unit.models), ENGAGEMENT_RANGE))
        enemies = (other for other in near if self.are_enemies(unit.player, other.player))
        return [enemy for enemy in enemies if within(self.distance(unit, enemy), ENGAGEMENT_RANGE)]

    def is_engaged(self, unit: Unit) -> bool:
        """Whether a unit is within 1" of an enemy."""
        return bool(self.engaged_with(unit))


@lru_cache(maxsize=65_536)
def _in_general(index: EffectIndex, timing: str, facts: Facts, profile: ModelProfile) -> tuple[RuleEffect, ...]:
    return index.given_only(timing, facts | profile.as_bearer)


def _units_near(field: Battlefield, models: tuple[int, ...], inches: float) -> list[int]:
    return sorted(field.units_near(models, inches))


def _unit_card(sheet: Datasheet, player: int) -> UnitCard:
    is_a_building = all(Keyword.BUILDING in model.keywords for model in sheet.models)
    return UnitCard(sheet.name, player, sheet.role, sheet.points, building=is_a_building)


def _card(profile: ModelProfile, unit: int) -> ModelCard:
    return ModelCard(profile.name, unit, profile.footprint, profile.wounds, Keyword.CHARACTER in profile.keywords)
