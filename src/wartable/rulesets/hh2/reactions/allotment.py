"""Who may react, and offering them the chance."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import Reacted
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.routines import own_routines
from wartable.rulesets.hh2.terms import Act, Phase, Quantity, Timing

RULE = "Reactions"
BASE_ALLOTMENT = 1
MOST_REACTIONS = 3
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
    battle: HeresyBattle, timing: Timing, against: Unit, core: Callable[[Unit], list[Reaction]]
) -> Callable[[Unit], list[Reaction]]:
    """A unit's Core Reactions, followed by those that its own rules give it at a timing point."""
    return lambda unit: [
        *core(unit),
        *(each for name in own_routines(battle, unit, timing) for each in _ADVANCED[name](battle, unit, against)),
    ]


def allotment(battle: HeresyBattle, player: int) -> int:
    """How many Reactions a player may make in this phase."""
    quantity = _BONUSES.get(battle.state.phase)
    if quantity is None:
        return 0
    bonus = sum(
        max(battle.value(model, quantity, 0) for model in battle.kinds(unit)) for unit in battle.units_of(player)
    )
    return min(MOST_REACTIONS, BASE_ALLOTMENT + bonus)


def reactions_left(battle: HeresyBattle, player: int) -> int:
    """How many more Reactions a player may make in this phase."""
    return max(0, allotment(battle, player) - (REACTIONS_MADE.of(battle.state.players[player]) or 0))


def offer_reaction(
    battle: HeresyBattle, against: Unit, units: Iterable[Unit], reactions: Callable[[Unit], list[Reaction]]
) -> Procedure[Procedure[None]]:
    """Let each opposing player react with one of some units. Returns what remains to be done after the action."""
    made, candidates = [], list(units)
    for player in battle.opponents(against.player):
        own = [unit for unit in candidates if unit.player == player and _may_react(battle, unit)]
        if not (own and against.models and reactions_left(battle, player)):
            continue
        choices: list[tuple[Option, Reaction | None]] = [(Option("Do not react", Intent.PASS), None)]
        choices += [(reaction.option, reaction) for unit in own for reaction in reactions(unit)]
        reaction = yield from choose(choices, player=player, rule=RULE, prompt=f"React to {battle.name(against)}?")
        if reaction and reaction.option.unit is not None:
            battle.tally(battle.state.players[player], REACTIONS_MADE)
            battle.tally(battle.units[reaction.option.unit], REACTIONS_MADE)
            battle.tell(Reacted(reaction.option.unit, against.id, rule=reaction.name))
            yield from reaction.at_once() or ()
            made.append(reaction)
    return _afterwards(made)


def _may_react(battle: HeresyBattle, unit: Unit) -> bool:
    return battle.on_table(unit) and not REACTIONS_MADE.on(unit) and not battle.forbids(unit, Act.REACT)


def _afterwards(made: list[Reaction]) -> Procedure[None]:
    for reaction in made:
        if reaction.afterwards:
            yield from reaction.afterwards() or ()
