"""The statuses that attacks leave on their victims."""

from collections.abc import Iterable

from wartable.effects.rulebook import name_and_argument
from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts, Marked, Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.wound_terms import SHELL_SHOCKED, affliction, of_degree

_SHELLED_BY = Note("shelled by", Lasts.PHASE)


def afflict(battle: HeresyBattle, victim: Marked, statuses: Iterable[str]) -> None:
    """Give a unit or a model the statuses that an attack names."""
    for written in statuses:
        battle.give(victim, affliction(written))


def degrees(marked: Marked, status: Status) -> list[int]:
    """The arguments with which something has a status."""
    written = (name_and_argument(each) for each in marked.statuses if each.startswith(status.name))
    return [int(argument) for name, argument in written if name == status.name and argument]


def lift_every_degree(battle: HeresyBattle, marked: Marked, status: Status) -> None:
    """End a status that takes an argument."""
    for degree in degrees(marked, status):
        battle.lift(marked, of_degree(status, degree), rule=status.name)


def come_under_attack(battle: HeresyBattle, unit: Unit, attacker: Unit) -> None:
    """End what lasts only for the attack of some other unit."""
    if _SHELLED_BY.of(unit) != attacker.id:
        lift_every_degree(battle, unit, SHELL_SHOCKED)
        battle.note(unit, _SHELLED_BY, attacker.id)
