"""Models with all that has no bearing on an attack taken away, for the estimates that a bot makes by the thousand.

In a battle a model is seldom in the same company and under the same statuses twice, so little that is worked out about
it is of use again. On parade it is off the table, and keeps only the comrades and statuses that tell on its part in an
attack. So one estimate serves for many turns, for units that are alike, and for every battle that the process plays.
"""

from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from wartable.effects.conditions import may_hold
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import ATTACK, DEFENCE, Ignore, Scope
from wartable.engine.state import Lasts, Mark, Unit
from wartable.odds.memory import remembered
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.facts import is_looked_up
from wartable.rulesets.hh2.forecasts import IN_GENERAL
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules import RULEBOOK
from wartable.rulesets.hh2.terms import REGROUPED, Act, Quantity
from wartable.rulesets.hh2.vehicles.terms import ZOOMING

Part: TypeAlias = frozenset[str]
"""A model's part in an attack, as the timing points that tell on it."""
SHOOTING: Part = frozenset({ATTACK, Stat.BS, Quantity.SIGHT, Quantity.SHOTS, Quantity.STRENGTH})
STRIKING: Part = frozenset({ATTACK, Stat.WS, Stat.S, Stat.I, Stat.A, Quantity.STRENGTH})
STRUCK: Part = frozenset({DEFENCE, Stat.WS, Stat.T, Stat.FRONT, Stat.SIDE, Stat.REAR})
_CANNOT_AIM = REGROUPED
"""Stands for every status that allows only Snap Shots."""


class Rank(NamedTuple):
    """The models of one kind in a unit, in one part."""

    model: int
    number: int
    statuses: tuple[str, ...]
    comrades: tuple[int, ...]
    """Other models of the unit, which lend them a rule."""
    likeness: object
    """The same object for ranks that are alike on parade."""


def ranks(battle: HeresyBattle, unit: Unit, part: Part) -> list[Rank]:
    """A unit's models, the commonest kind first."""
    derived = battle.derived[unit.id]
    found: list[Rank] | None = derived.get(part)
    if found is None:
        found = derived[part] = [_rank(battle, unit, model, part) for model in battle.kinds(unit)]
    return found


@lru_cache(maxsize=2)
def on_parade(battle: HeresyBattle, attacker: Rank, target: Rank) -> HeresyBattle:
    """A battle in which to judge the attack of one rank's model on another's."""
    mustered = _as_mustered(battle)
    return mustered.with_units(_drawn_up(mustered, attacker), _drawn_up(mustered, target))


@lru_cache(maxsize=2)
def _as_mustered(battle: HeresyBattle) -> HeresyBattle:
    return battle.as_mustered()


def _drawn_up(mustered: HeresyBattle, rank: Rank) -> Unit:
    own, statuses = mustered.own_unit(rank.model), dict.fromkeys(rank.statuses, Mark(Lasts.BATTLE, since=0))
    return Unit(own.id, own.player, [rank.model, *rank.comrades], statuses=statuses)


def _rank(battle: HeresyBattle, unit: Unit, model: int, part: Part) -> Rank:
    state, kinds, profiles = battle.state, battle.kinds(unit), battle.profiles
    held = *state.statuses, *state.players[unit.player].statuses, *unit.statuses, *battle.models[model].statuses
    if part is SHOOTING and battle.forbids(model, Act.AIM, IN_GENERAL):
        statuses = *_telling(held, part), _CANNOT_AIM.name
    else:
        statuses = _telling(held, part)
    own = _lent(profiles[model].rules, part)
    comrades = tuple([other for other in sorted(kinds) if not _lent(profiles[other].rules, part) <= own])
    army = battle.setup.armies[battle.unit_cards[battle.model_cards[model].unit].player]
    company = [(profiles[each].pattern, each == model) for each in sorted((model, *comrades))]
    likeness = remembered((army.allegiance, army.rules, statuses, *company), object)
    return Rank(model, kinds[model], statuses, comrades, likeness)


@cache
def _telling(statuses: tuple[str, ...], part: Part) -> tuple[str, ...]:
    return tuple(sorted({name for name in statuses if name == ZOOMING.name or _effects_on(part, name)}))


@lru_cache(maxsize=4096)
def _lent(rules: tuple[str, ...], part: Part) -> frozenset[RuleEffect]:
    """What a model with some rules gives to the rest of its unit."""
    return frozenset(each for rule in rules for each in _effects_on(part, rule) if each.effect.scope is Scope.ANY)


def _effects_on(part: Part, rule: str) -> list[RuleEffect]:
    return [
        each
        for each in RULEBOOK.effects(rule)
        if each.effect.timing in part and not isinstance(each.effect, Ignore)
        if may_hold(each.effect.when, lambda fact: not is_looked_up(fact))
    ]
