"""Who may react, and offering them the chance."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from wartable.effects.in_force import modified
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.events import Reacted
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.profiles import Datasheet
from wartable.rulesets.hh3.routines import own_routines, run_routines
from wartable.rulesets.hh3.special_rules import RULEBOOK
from wartable.rulesets.hh3.terms import BALKED, Act, Quantity, Timing, provoked_by

RULE = "Reactions"
POINTS_LIMITS = 1500, 3500, 5000
"""A player has one Reaction Point, and another for each of these that the Points Limit is above."""
REACTIONS_MADE = Note("Reactions made", Lasts.TURN)


class Reaction(NamedTuple):
    """One way in which a unit could react now."""

    name: str
    option: Option
    """Its `unit` is the one that reacts, and its `target` the one that provoked it."""
    at_once: Callable[[], Procedure[None] | None] | None = None
    afterwards: Callable[[], Procedure[None] | None] | None = None
    """What is done at a later step of the enemy's action."""


_Offer: TypeAlias = Callable[[Battle3e, Unit, Unit], list[Reaction]]
_ADVANCED: dict[str, _Offer] = {}


def advanced_reaction(name: str) -> Callable[[_Offer], _Offer]:
    """Register how a unit could react to an enemy, when one of its rules triggers this name."""
    return lambda offer: _ADVANCED.setdefault(name, offer)


def advanced_reactions(battle: Battle3e, unit: Unit, against: Unit, timing: str) -> list[Reaction]:
    """The Reactions that a unit's own rules give it at a timing point."""
    return [each for name in own_routines(battle, unit, timing) for each in _ADVANCED[name](battle, unit, against)]


def allotment(battle: Battle3e, player: int) -> int:
    """A player's Reaction Points in each enemy turn. The Points Limit is the larger list's."""
    limit = max(army.points_limit or army.points for army in battle.setup.armies)
    return 1 + sum(limit > step for step in POINTS_LIMITS) + _bonus(battle, player)


def _bonus(battle: Battle3e, player: int) -> int:
    faction, bonuses = battle.setup.armies[player].faction, {}
    for sheet, card in zip(battle.datasheets, battle.unit_cards, strict=True):
        if card.player == player and sheet.faction == faction:
            bonuses.update(_bonuses_of(sheet))
    return sum(bonuses.values())


@lru_cache(maxsize=1024)
def _bonuses_of(sheet: Datasheet) -> dict[str, int]:
    effects = (each for model in sheet.models for rule in model.rules for each in RULEBOOK.effects(rule))
    return {each.rule: modified(0, [each]) for each in effects if each.effect.timing == Quantity.REACTION_POINTS}


def reactions_left(battle: Battle3e, player: int) -> int:
    """How many more Reactions a player may make in this turn."""
    if not battle.are_enemies(player, battle.state.active):
        return 0
    return max(0, allotment(battle, player) - (REACTIONS_MADE.of(battle.state.players[player]) or 0))


def may_react(battle: Battle3e, unit: Unit, against: Unit, facts: Facts = NO_FACTS) -> bool:
    """Whether a unit could react to an enemy, if its player has a Reaction Point."""
    if not battle.on_table(unit) or REACTIONS_MADE.on(unit):
        return False
    profiles = [battle.profiles[model] for model in battle.kinds(against)]
    facts |= {provoked_by(kind) for profile in profiles for kind in (profile.unit_type, *profile.sub_types)}
    return not battle.forbids(unit, Act.REACT, facts)


def dares(battle: Battle3e, unit: Unit, enemy: Unit) -> Procedure[bool]:
    """Whether a unit goes through with a Charge or a Reaction that it has declared against an enemy."""
    yield from run_routines(battle, unit, own_routines(battle, enemy, Timing.CONFRONTED))
    return not BALKED.on(unit)


def offer_reaction(
    battle: Battle3e,
    against: Unit,
    units: Iterable[Unit],
    reactions: Callable[[Unit], list[Reaction]],
    facts: Facts = NO_FACTS,
) -> Procedure[Reaction | None]:
    """Let the reactive player react with one of some units. The caller runs the `afterwards` of what is returned."""
    candidates = list(units)
    for player in battle.opponents(against.player):
        if against.models and reactions_left(battle, player):
            able = [unit for unit in candidates if unit.player == player and may_react(battle, unit, against, facts)]
            offered = [each for unit in able for each in reactions(unit)]
            if reaction := (yield from choose_a_reaction(battle, player, against, offered)):
                return reaction
    return None


def follow_through(reaction: Reaction | None) -> Procedure[None]:
    """Do what a Reaction, if one was made, leaves for a later step."""
    yield from (reaction and reaction.afterwards and reaction.afterwards()) or ()


def choose_a_reaction(
    battle: Battle3e, player: int, against: Unit, offered: Iterable[Reaction]
) -> Procedure[Reaction | None]:
    """Let a player pay for one of some Reactions that have been found to be open to them."""
    choices: list[tuple[Option, Reaction | None]] = [(Option("Do not react", Intent.PASS), None)]
    choices += [(reaction.option, reaction) for reaction in offered]
    reaction = yield from choose(choices, player=player, rule=RULE, prompt=f"React to {battle.name(against)}?")
    if reaction and reaction.option.unit is not None:
        if not (yield from dares(battle, battle.units[reaction.option.unit], against)):
            return None
        battle.tally(battle.state.players[player], REACTIONS_MADE)
        battle.note(battle.units[reaction.option.unit], REACTIONS_MADE)
        battle.tell(Reacted(reaction.option.unit, against.id, rule=reaction.name))
        yield from (reaction.at_once and reaction.at_once()) or ()
    return reaction
