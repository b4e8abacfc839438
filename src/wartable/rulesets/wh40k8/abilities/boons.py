"""Abilities that are given for a time. Each is a status, of which players see only the name."""

from wartable.engine.marks import Status
from wartable.engine.state import Marked
from wartable.rulesets.wh40k8.abilities.aiming import Doer, Target
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.deeds import Boon
from wartable.rulesets.wh40k8.phrasebook import NAMING, split_ability


def bestow(battle: Battle40k, doer: Doer, target: Target, boon: Boon) -> None:
    """Give a target a boon. One with no name of its own takes that of the power or the ability."""
    battle.give(_holder(battle, target), _status(doer, boon), rule=doer.rule)


def has_boon(battle: Battle40k, doer: Doer, target: Target, boon: Boon) -> bool:
    """Whether a target has a boon already."""
    return _status(doer, boon).on(_holder(battle, target))


def _status(doer: Doer, boon: Boon) -> Status:
    name, reading = split_ability(boon.written)
    name = doer.rule if name == reading else name
    until = (doer.unit.player, str(boon.until)) if boon.until else None
    return Status(f"{name}{NAMING}{reading}", boon.lasts, shown=True, label=name, until=until)


def _holder(battle: Battle40k, target: Target) -> Marked:
    is_alone = len(battle.datasheets[target.unit.id].models) == 1
    return target.unit if target.model is None or is_alone else battle.models[target.model]
