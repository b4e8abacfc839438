"""Weapons whose hits leave something on the target: markerlight counters, or an affliction."""

from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8.abilities.aiming import Doer, Target
from wartable.rulesets.wh40k8.abilities.boons import bestow
from wartable.rulesets.wh40k8.abilities.terms import Afflicts, Marks
from wartable.rulesets.wh40k8.attacks import hooks
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.deeds import Boon

COUNTERS = Note("markerlight counters", Lasts.PHASE)
_MOST = 5


def _lit(counters: int) -> Status:
    return Status(f"{counters} markerlight{'s' * (counters > 1)}", Lasts.PHASE, shown=True)


def _table(cover_lost_at: int) -> Status:
    """The benefit of two counters is in the reading of the missiles that have it."""
    steady_at = 4 if cover_lost_at == 3 else 3
    needed = {
        "Re-roll hits (1)": 1,
        "Ignores cover": cover_lost_at,
        "No Heavy penalty": steady_at,
        "No Assault penalty": steady_at,
        "Hit modifier (+1)": _MOST,
    }
    benefits = (
        f"{benefit}, when shooting, if [T'AU EMPIRE], against units marked ({_lit(counters).name})"
        for benefit, counters in needed.items()
    )
    return Status(f"Markerlights = {'; '.join(benefits)}", Lasts.PHASE)


@hooks.on_hit(Marks)
def _mark(battle: Battle40k, model: int, target: Unit, hits: int, marks: Marks, rule: str) -> None:
    """A unit has a status for each number of counters up to its own."""
    battle.tally(target, COUNTERS, hits)
    for counters in range(1, min(COUNTERS.of(target) or 0, _MOST) + 1):
        battle.give(target, _lit(counters), rule=rule)
    battle.give(battle.state.players[battle.owner(model)], _table(marks.cover_lost_at))


@hooks.on_hit(Afflicts)
def _afflict(battle: Battle40k, model: int, target: Unit, hits: int, afflicts: Afflicts, rule: str) -> None:
    if hits:
        bestow(battle, Doer(battle.unit_of(model), (model,), rule), Target(target), Boon(afflicts.written, Lasts.TURN))
