"""The Resolution sub-phase: who won each combat, and whether the losers stand."""

from collections import Counter
from collections.abc import Sequence

from wartable.effects.in_force import modified
from wartable.engine.agenda import activation
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.heresy.sides import active_player_first
from wartable.rulesets.hh3.assault.aftermath import Aftermath, Result, consolidate
from wartable.rulesets.hh3.assault.closing_in import return_duellists
from wartable.rulesets.hh3.assault.combats import (
    BEATEN,
    choose_a_combat,
    combats,
    head_count,
    lock,
    release_locks,
    sides,
    spokesmen,
    touched_by,
)
from wartable.rulesets.hh3.assault.terms import (
    GLORY,
    MASSACRED,
    SLAIN_IN_THE_FIGHT,
    SWARMED,
    AssaultQuantity,
)
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.checks import nerve
from wartable.rulesets.hh3.movement.fall_back import fall_back
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.statuses import afflict, holds_against, is_at_risk
from wartable.rulesets.hh3.terms import CHARGED, ROUTED

RULE = "Combat Resolution"
MASSACRE = "Massacre"
ORDER = "Order of the Aftermath"
RESOLVED = Note("its combat has been resolved", Lasts.PHASE)


@activation("hh3: resolution sub-phase")
def resolve_a_combat(battle: Battle3e) -> Procedure[None]:
    """Any duellists return. Then the active player picks the next combat to resolve, if any is left."""
    for combat in combats(battle):
        yield from return_duellists(battle, combat)
    combat = yield from choose_a_combat(battle, combats(battle), RESOLVED, "Choose the next combat to resolve")
    if not combat:
        return
    battle.schedule(resolve_a_combat())
    both = sides(battle, combat)
    if all(any(unit.models for unit in side) for side in both):
        yield from _settle(battle, combat, both)
    else:
        yield from _massacre(battle, both)
    for unit in combat:
        if battle.on_table(unit) and not battle.is_vehicle(unit):
            lock(battle, unit, touched_by(battle, unit), rule=RULE)
    release_locks(battle, combat)


def _massacre(battle: Battle3e, both: Sequence[list[Unit]]) -> Procedure[None]:
    for side in both:
        survivors = [unit for unit in side if unit.models]
        if survivors:
            text = "wins the combat: no enemy is left"
            battle.tell(Noted(text, player=survivors[0].player, opens=True, rule=MASSACRE))
        for unit in () if survivors else side:
            battle.note(unit, MASSACRED)
        for unit in survivors:
            if unit.models and not battle.is_vehicle(unit):
                yield from (fall_back if ROUTED.on(unit) else consolidate)(battle, unit)


def _settle(battle: Battle3e, combat: Sequence[Unit], both: tuple[list[Unit], list[Unit]]) -> Procedure[None]:
    """A unit that has swarmed a Titan wins or loses by its own Cool Check, whatever its side does."""
    scores = _points(battle, *both), _points(battle, *both[::-1])
    margin = sum(scores[0].values()) - sum(scores[1].values())
    if any(unit.models and not (battle.is_titan(unit) or SWARMED.on(unit)) for unit in combat):
        _announce(battle, both, scores, margin)
    results: dict[int, Result] = {}
    for side, lead in zip(both, (margin, -margin), strict=True):
        results |= {unit.id: _result(battle, unit, lead) for unit in side if unit.models}
        losers = [unit for unit in side if results.get(unit.id) is Result.LOST]
        yield from _panic(battle, losers, max(0, -lead))
    units = active_player_first(battle, combat)
    if not margin and not any(map(battle.is_vehicle, units)) and (yield from _lets_the_enemy_go_first(battle)):
        units.reverse()
    for unit in units:
        battle.lift(unit, CHARGED)  # so that the odds of holding are those of a later round
    aftermath = Aftermath(battle, combat)
    for unit in sorted(units, key=lambda unit: results[unit.id].value):
        yield from aftermath.decide(unit, results[unit.id])


def _points(battle: Battle3e, side: Sequence[Unit], enemies: Sequence[Unit]) -> dict[str, int]:
    """A side's Combat Resolution Points, by what they are for. A Titan is not counted among its models."""
    ours, theirs = (
        sum(head_count(battle, unit.models) for unit in units if not battle.is_titan(unit)) for units in (side, enemies)
    )
    models = (model for unit in side for model in battle.kinds(unit))
    effects = [each for model in models for each in battle.in_force(model, AssaultQuantity.RESOLUTION_POINTS)]
    banners = Counter[str]()
    for unit in side:
        banners.update(_banners(battle, unit))
    return {
        "models slain": sum(SLAIN_IN_THE_FIGHT.of(unit) or 0 for unit in enemies),
        "numbers": int(ours > theirs),
        "the Challenge": sum(GLORY.of(unit) or 0 for unit in side),
        ", ".join(dict.fromkeys(each.rule for each in effects)): modified(0, effects),
        **banners,
    }


def _banners(battle: Battle3e, unit: Unit) -> dict[str, int]:
    asked = AssaultQuantity.UNIT_RESOLUTION_POINTS
    return {
        each.rule: modified(0, [each])
        for model in battle.concerned(unit, asked)
        for each in battle.in_force(model, asked)
    }


def _announce(battle: Battle3e, both: Sequence[list[Unit]], scores: Sequence[dict[str, int]], margin: int) -> None:
    def total(points: dict[str, int]) -> str:
        parts = ", ".join(f"{value} for {name}" for name, value in points.items() if value)
        return f"{sum(points.values())} ({parts})" if parts else "0"

    winner = int(margin < 0)
    text = f"{'wins' if margin else 'draws'} the combat, {total(scores[winner])} to {total(scores[1 - winner])}"
    battle.tell(Noted(text, player=both[winner][0].player, opens=True, rule=RULE))


def _result(battle: Battle3e, unit: Unit, lead: int) -> Result:
    if (has_won := SWARMED.of(unit)) is not None:
        battle.tell(Noted(f"{'wins' if has_won else 'loses'} the combat", unit.id, rule="Swarm Assault"))
        return Result.WON if has_won else Result.LOST
    return Result.WON if lead > 0 else Result.LOST if lead else Result.DREW


def _panic(battle: Battle3e, losers: Sequence[Unit], margin: int) -> Procedure[None]:
    """One Check for all, on the best Leadership that the side may use."""
    shaken = [unit for unit in losers if is_at_risk(battle, unit, ROUTED)]
    voices = [(unit, model) for unit in shaken for model in spokesmen(battle, unit.models)]
    if not voices:
        return
    unit, model = max(voices, key=lambda voice: nerve(battle, voice[0], Stat.LD, BEATEN, [voice[1]]).value)
    why = f"lost the combat by {margin}" if margin else "lost the combat"
    if not (yield from holds_against(battle, unit, ROUTED, why=why, modifier=-margin, facts=BEATEN, models=[model])):
        for each in shaken:
            afflict(battle, each, ROUTED, rule=RULE)


def _lets_the_enemy_go_first(battle: Battle3e) -> Procedure[bool]:
    choices = [(Option("The enemy chooses first"), True), (Option("Choose first"), False)]
    prompt = "The combat is drawn: who chooses what to do first?"
    return choose(choices, player=battle.state.active, rule=ORDER, prompt=prompt, routine=True)
