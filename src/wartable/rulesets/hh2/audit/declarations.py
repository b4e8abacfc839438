"""A retelling that also knows the models' profiles, and what their rules and statuses declare."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from wartable.effects.conditions import Near
from wartable.effects.gathering import Rules, effect_index
from wartable.effects.in_force import EffectIndex
from wartable.effects.vocabulary import Allow
from wartable.engine import events
from wartable.engine.setup import Setup
from wartable.rulesets.heresy.audit.doubts import Doubts
from wartable.rulesets.hh2.audit.own import plan_of
from wartable.rulesets.hh2.buildings.free_walls import free_walls
from wartable.rulesets.hh2.buildings.raising import in_parts
from wartable.rulesets.hh2.buildings.terms import FORTIFICATION_TYPES
from wartable.rulesets.hh2.campaign.characters import bearer_of
from wartable.rulesets.hh2.facts import STATUARY_REACH
from wartable.rulesets.hh2.fixtures.sorts import fixtures_of
from wartable.rulesets.hh2.lists.datasheets import datasheets
from wartable.rulesets.hh2.lists.legality.missions import ENGAGEMENTS
from wartable.rulesets.hh2.lists.legality.mortalis import MORTALIS_ENGAGEMENT
from wartable.rulesets.hh2.missions.terms import Company
from wartable.rulesets.hh2.missions.warlord import uses_traits, warlords, without_others_traits
from wartable.rulesets.hh2.movement.terms import JETTING
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules import RULEBOOK
from wartable.rulesets.hh2.terms import STATUARY, Act, Fact, Phase, game_turn
from wartable.rulesets.hh2.vehicles.terms import HAS_LINE
from wartable.table.measure import within
from wartable.table.terrain import Kind

_GAME_TURNS = {game_turn(number): number for number in range(1, 11)}
_OF_ANOTHER_MOMENT = frozenset(Fact) - {Fact.RAN, Fact.CHARGED, Fact.BY_AN_OBJECTIVE, Fact.SHOOTING}
"""The facts of wounds and tests, which are false whenever the audit asks."""


@lru_cache(maxsize=1024)
def _has_a_jet_pack(rules: Rules) -> bool:
    return any(each.rule == "Jet Pack" for rule in rules for each in RULEBOOK.effects(rule))


class Declarations(Doubts):
    """Its muster must be found true before it is asked anything else."""

    def __init__(self, setup: Setup, muster: events.Mustered) -> None:
        super().__init__(setup, muster)
        self.sheets = [
            (player, sheet) for player, army in enumerate(setup.armies) for sheet in in_parts(datasheets(army))
        ]
        self.warlords = {player: warlord.model for player, warlord in warlords(self.sheets).items()}
        terms = plan.style.like.id if (plan := plan_of(setup)) else setup.mission
        has_walls = setup.has_campaign_rule("a-claim-marked-in-stone", 0)
        walls = free_walls(setup) if has_walls and ENGAGEMENTS.get(terms) is not MORTALIS_ENGAGEMENT else []
        self.issued = range(len(self.sheets), len(self.sheets) + len(walls))
        """The ids of the Strongpoints that are on no roster."""
        self.sheets += walls
        self.fixtures = dict(enumerate(fixtures_of(setup), len(self.sheets)))
        """The terrain that can be attacked, by the ids of its units."""
        self.sheets += [(len(setup.armies) - 1, each.sheet) for each in self.fixtures.values()]
        printed = [profile for _, sheet in self.sheets for profile in sheet.models]
        has_traits = uses_traits(setup, terms)
        bearers = {player: printed[model] for player, model in self.warlords.items() if has_traits}
        self.profiles = [
            profile
            for player, sheet in self.sheets
            for profile in without_others_traits(sheet, bearers.get(player)).models
        ]
        borne = [(owner, rule) for owner, it in self.sheets for each in dict.fromkeys(it.models) for rule in each.rules]
        self._auras = [self._auras_felt_by(player, RULEBOOK, borne) for player in self.players]

    def muster_is_true(self) -> bool:
        """Whether the units and models of the muster are those of the armies."""
        units = [(card.player, card.role) for card in self.muster.units]
        named = (bearer_of(rule, self.setup) for rule in self.setup.campaign_rules if rule.id == "badly-hurt")
        hurt = {each.model for each in named if each and each.profile.characteristics[Stat.W] > 1}
        models = [
            (card.unit, card.wounds + (model in hurt), card.footprint.length, card.footprint.width)
            for model, card in enumerate(self.muster.models)
        ]
        terrain = [unit for unit, card in enumerate(self.muster.units) if card.terrain or card.neutral]
        return (
            terrain == list(self.fixtures)
            and units == [(player, sheet.role) for player, sheet in self.sheets]
            and models
            == [
                (unit, stats[Stat.W] or stats[Stat.HP], each.footprint.length, each.footprint.width)
                for unit, (_, sheet) in enumerate(self.sheets)
                for each in sheet.models
                for stats in [each.characteristics]
            ]
        )

    def kind(self, model: int) -> object:
        """What is equal for the models of a unit that have the same effects on them."""
        return self.profiles[model], *self.statuses_on(model), *self.unshown.get(model, ())

    def printed(self, model: int, stat: Stat) -> int:
        """A model's unmodified characteristic."""
        return self.profiles[model].characteristics[stat]

    def stat(self, model: int, stat: Stat) -> int:
        """The most that a model's characteristic can be after its modifiers."""
        return self.value(model, stat, self.printed(model, stat))

    def is_fortification(self, unit: int) -> bool:
        """Whether a unit is a Building or another Fortification."""
        return self.sheets[unit][1].models[0].unit_type in FORTIFICATION_TYPES

    def is_specialist(self, model: int) -> bool:
        """Whether a model is one that is assigned to a unit for the whole battle."""
        return self.declares(model, Allow(Company.BE_ASSIGNED))

    def declares(self, model: int, effect: Allow) -> bool:
        """Whether a model's own rules have an effect."""
        rules = self.profiles[model].rules
        return any(each.effect == effect for each in effect_index(RULEBOOK, rules, (rules,), (), ()).at(effect.timing))

    def has_jet_packs(self, unit: int) -> bool:
        """Whether every model of a unit has one."""
        return all(_has_a_jet_pack(self.profiles[model].rules) for model in self.living[unit])

    def _readings(self, model: int, weapon: Rules) -> Iterator[EffectIndex]:
        """No event shows which of its unit's rules a specialist shares, or whether jet packs are in use."""
        unit = self.unit_of(model)
        kinds = self.kinds(unit) or [model]
        statuses = STATUARY.name, *self.statuses_over(model), *self.unshown.get(model, ())
        specialists = [each for each in kinds if self.own_unit(each) != unit and self.is_specialist(each)]
        sharing = [(), self.sheets[unit][1].models[0].rules[1:]] if specialists else [()]
        may_jet = self.phase != Phase.ASSAULT and self.has_jet_packs(unit)
        for shared, jets in product(sharing, [(), (JETTING.name,)] if may_jet else [()]):
            rules = ((*self.profiles[it].rules, *self.statuses_on(it), *shared * (it in specialists)) for it in kinds)
            own = self.profiles[model].rules + shared * bool(shared and self.is_specialist(model))
            yield effect_index(RULEBOOK, (*own, *statuses, *jets), tuple(rules), self._auras[self.owner(unit)], weapon)

    def _is_true(self, model: int, fact: str | Near) -> bool | None:
        unit = self.unit_of(model)
        if fact == Fact.BY_OWN_STATUARY:
            return self._is_by_own_statuary(unit)
        if fact == HAS_LINE:
            return self._has_line(unit)
        if isinstance(fact, str) and fact in _GAME_TURNS:
            return self.round >= _GAME_TURNS[fact]
        return False if fact in _OF_ANOTHER_MOMENT else None

    def _has_line(self, unit: int) -> bool:
        scoring = (each for model in self.kinds(unit) for it in self._readings(model, ()) for each in it.at(Act.SCORE))
        return any(isinstance(each.effect, Allow) for each in scoring)

    def _is_by_own_statuary(self, unit: int) -> bool:
        cause = self.setup.armies[self.owner(unit)].allegiance.casefold()
        return bool(cause) and any(
            within(self.base(model).gap(statue), STATUARY_REACH)
            for piece, statue in self.scenery.outlines
            if piece.kind is Kind.STATUARY and piece.allegiance.casefold() == cause
            for model in self.standing(unit)
        )
