"""Which units are still to fight, and whose choice it is."""

from enum import IntEnum

from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.fight.reach import foes
from wartable.rulesets.wh40k8.fight.terms import TIMES_FOUGHT, MeleeAct
from wartable.rulesets.wh40k8.precedence import in_order
from wartable.rulesets.wh40k8.terms import CHARGED, Act

_LAST_TO_CHOOSE = Note("last to choose a unit to fight in wave", Lasts.PHASE)


class Wave(IntEnum):
    """The players alternate within each, starting with the one whose turn it is. Three or more go round in order."""

    FIRST = 0
    ORDINARY = 1
    LAST = 2


def wave(battle: Battle40k, unit: Unit) -> Wave:
    """When a unit fights. Abilities that make it first and last cancel each other."""
    hastened, slowed = (bool(battle.allows(unit, act)) for act in (MeleeAct.FIGHT_FIRST, MeleeAct.FIGHT_LAST))
    if hastened != slowed:
        return Wave.FIRST if hastened else Wave.LAST
    return Wave.FIRST if CHARGED.on(unit) else Wave.ORDINARY


def has_fought(battle: Battle40k, unit: Unit) -> bool:
    """Whether a unit has had all its fights in this phase."""
    times = TIMES_FOUGHT.of(unit) or 0
    return times > 1 or (times == 1 and not battle.allows(unit, MeleeAct.FIGHT_TWICE))


def still_to_fight(battle: Battle40k) -> list[Unit]:
    """The units of every player that are eligible as things stand."""
    fresh = (unit for unit in battle.units if battle.on_table(unit) and not has_fought(battle, unit))
    return [unit for unit in fresh if (CHARGED.on(unit) or foes(battle, unit)) and not battle.forbids(unit, Act.FIGHT)]


def next_to_fight(battle: Battle40k, eligible: list[Unit]) -> list[Unit]:
    """Those of some eligible units among which the next choice is made. They are all one player's."""
    earliest = min(wave(battle, unit) for unit in eligible)
    due = [unit for unit in eligible if wave(battle, unit) is earliest]
    order, last = in_order(battle), _LAST_TO_CHOOSE.about(earliest.value).of(battle.state)
    start = 0 if last is None else order.index(last) + 1
    player = next(each for each in order[start:] + order[:start] if any(unit.player == each for unit in due))
    return [unit for unit in due if unit.player == player]


def pass_the_choice(battle: Battle40k, chosen: Unit) -> None:
    """A player has made their choice, and the next in this wave is another's."""
    battle.note(battle.state, _LAST_TO_CHOOSE.about(wave(battle, chosen).value), chosen.player)
