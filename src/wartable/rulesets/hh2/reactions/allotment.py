"""Who may react, and offering them the chance."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import Noted, Reacted
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.heresy.presence import LEFT_OFF
from wartable.rulesets.hh2.assault.foes import is_giant
from wartable.rulesets.hh2.assault.terms import FACING_A_GIANT
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.company import bought_with
from wartable.rulesets.hh2.missions.terms import Company
from wartable.rulesets.hh2.morale_terms import CORE_REACTION
from wartable.rulesets.hh2.routines import own_routines
from wartable.rulesets.hh2.terms import Act, Phase, Quantity
from wartable.table.ranges import reaches

RULE = "Reactions"
BASE_ALLOTMENT = 1
MOST_REACTIONS = 3
FORMATION = 3.0
_SHARED_IN_FORMATION = (Intent.SHOOT, Intent.APPROACH, Intent.RETREAT)
REACTIONS_MADE = Note("Reactions made", Lasts.PHASE)
_BONUSES: dict[str, Quantity] = {
    Phase.MOVEMENT: Quantity.MOVEMENT_REACTIONS,
    Phase.SHOOTING: Quantity.SHOOTING_REACTIONS,
    Phase.ASSAULT: Quantity.ASSAULT_REACTIONS,
}


class Reaction(NamedTuple):
    """One way in which a unit could react now."""

    name: str
    option: Option
    """Its `unit` is the one that reacts, and its `target` the one that provoked it."""
    at_once: Callable[[], Procedure[None] | None]
    afterwards: Callable[[], Procedure[None] | None] | None = None
    """What is done once the enemy's action is over."""


_Offer: TypeAlias = Callable[[HeresyBattle, Unit, Unit], list[Reaction]]
_ADVANCED: dict[str, _Offer] = {}


def advanced_reaction(name: str) -> Callable[[_Offer], _Offer]:
    """Register how a unit could react to an enemy, when one of its rules triggers this name."""

    def register(offer: _Offer) -> _Offer:
        _ADVANCED[name] = offer
        return offer

    return register


def with_advanced(
    battle: HeresyBattle, timing: str, against: Unit, core: Callable[[Unit], list[Reaction]]
) -> Callable[[Unit], list[Reaction]]:
    """A unit's Core Reactions, unless they are forbidden, and then those that rules give it at a timing point."""
    return lambda unit: [
        *(() if battle.forbids(unit, CORE_REACTION) else core(unit)),
        *(each for name in own_routines(battle, unit, timing) for each in _ADVANCED[name](battle, unit, against)),
    ]


def allotment(battle: HeresyBattle, player: int) -> int:
    """How many Reactions a player may make in this phase."""
    quantity = _BONUSES.get(battle.state.phase)
    if quantity is None:
        return 0
    bearers = [unit for unit in battle.units if unit.player == player and battle.concerned(unit, quantity)]
    present = (unit for unit in bearers if not LEFT_OFF.on(unit))
    bonus = sum(max(battle.value(model, quantity, 0) for model in battle.kinds(unit)) for unit in present)
    return min(MOST_REACTIONS, BASE_ALLOTMENT + bonus)


def reactions_left(battle: HeresyBattle, player: int) -> int:
    """How many more Reactions a player may make in this phase."""
    return max(0, allotment(battle, player) - (REACTIONS_MADE.of(battle.state.players[player]) or 0))


def offer_reaction(
    battle: HeresyBattle, against: Unit, units: Iterable[Unit], reactions: Callable[[Unit], list[Reaction]]
) -> Procedure[Procedure[None]]:
    """Let each opposing player react with one of some units. Returns what remains to be done after the action."""
    made, candidates = [], list(units)
    overshadowed = candidates if any(is_giant(battle, model) for model in battle.kinds(against)) else []
    for unit in overshadowed:
        battle.note(unit, FACING_A_GIANT)
    for player in battle.opponents(against.player):
        own = [unit for unit in candidates if unit.player == player and may_react(battle, unit)]
        if not (own and against.models and reactions_left(battle, player)):
            continue
        choices: list[tuple[Option, Reaction | None]] = [(Option("Do not react", Intent.PASS), None)]
        choices += [(reaction.option, reaction) for unit in own for reaction in reactions(unit)]
        reaction = yield from choose(choices, player=player, rule=RULE, prompt=f"React to {battle.name(against)}?")
        if reaction and reaction.option.unit is not None:
            battle.tally(battle.state.players[player], REACTIONS_MADE)
            unit = battle.units[reaction.option.unit]
            comrades = _in_formation(battle, unit) if reaction.option.intent in _SHARED_IN_FORMATION else []
            yield from make_reaction(battle, unit, against, reaction)
            made.append(reaction)
            for comrade in comrades:
                if against.models and may_react(battle, comrade):
                    alike = [each for each in reactions(comrade) if each.name == reaction.name]
                    made += yield from _join_in(battle, comrade, against, alike)
    for unit in overshadowed:
        unit.notes.pop(FACING_A_GIANT.name, None)
    return _afterwards(made)


def make_reaction(battle: HeresyBattle, unit: Unit, against: Unit, reaction: Reaction) -> Procedure[None]:
    """A unit makes its one Reaction of the phase. The caller spends the player's point, if it costs one."""
    battle.tally(unit, REACTIONS_MADE)
    battle.tell(Reacted(unit.id, against.id, rule=reaction.name))
    yield from reaction.at_once() or ()


def may_react(battle: HeresyBattle, unit: Unit) -> bool:
    """Whether a unit could make a Reaction, if its player has one left."""
    return battle.on_table(unit) and not REACTIONS_MADE.on(unit) and not battle.forbids(unit, Act.REACT)


def _in_formation(battle: HeresyBattle, unit: Unit) -> list[Unit]:
    """The other units of a unit's formation that are linked to it, each in coherency and close to the next."""

    def keeps_ranks(each: Unit) -> bool:
        drilled = battle.on_table(each) and battle.allows(each, Company.REACT_AS_ONE)
        return bool(drilled) and len(battle.coherency(each).groups(battle.field, each.models)) == 1

    if not keeps_ranks(unit):
        return []
    linked, others = [unit], list(filter(keeps_ranks, bought_with(battle, unit)))
    for member in linked:
        linked += [
            each
            for each in others
            if each not in linked and reaches(battle.field, member.models, each.models, FORMATION)
        ]
    return linked[1:]


def _join_in(battle: HeresyBattle, unit: Unit, against: Unit, alike: list[Reaction]) -> Procedure[list[Reaction]]:
    choices: list[tuple[Option, list[Reaction]]] = [(reaction.option, [reaction]) for reaction in alike]
    choices.append((Option("Do not react", Intent.PASS), []))
    rule, prompt = battle.allows(unit, Company.REACT_AS_ONE), f"Does {battle.name(unit)} react too?"
    made = yield from choose(choices, player=unit.player, rule=rule, prompt=prompt, unit=unit.id)
    for reaction in made:
        battle.tell(Noted("is In Formation, and reacts at no cost", unit.id, rule=rule))
        yield from make_reaction(battle, unit, against, reaction)
    return made


def _afterwards(made: list[Reaction]) -> Procedure[None]:
    for reaction in made:
        if reaction.afterwards:
            yield from reaction.afterwards() or ()
