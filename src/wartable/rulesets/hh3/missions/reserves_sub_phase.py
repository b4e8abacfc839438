"""The Reserves sub-phase."""

from functools import partial

from wartable.effects.attack import build_check
from wartable.engine.agenda import activation
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import NotApplied, Noted
from wartable.engine.marks import Note
from wartable.engine.rolling import roll_check
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.missions.reserves import deep_strike
from wartable.rulesets.hh3.missions.reserves.declaring import RULE, all_may, in_reserves, is_flyer
from wartable.rulesets.hh3.missions.reserves.moving_on import OUTFLANK, flanks, own_edges, ways_on
from wartable.rulesets.hh3.missions.reserves.sorties import SORTIES, sorties
from wartable.rulesets.hh3.missions.terms import INSTEAD_OF_A_TEST, RESERVES_TEST, Arrival
from wartable.rulesets.hh3.routines import Action, own_actions

TEST = "Reserves Test"
ARRIVES_ON = 3
HARDEST = 6
_TESTED = Note("has taken its Reserves Test", Lasts.PHASE)


@activation("hh3: reserves sub-phase")
def bring_on_reserves(battle: Battle3e) -> Procedure[None]:
    """One more of the active player's units in Reserves takes its Test, and may come on if it passes."""
    player = battle.state.active
    waiting = [unit for unit in in_reserves(battle, player) if not _TESTED.on(unit)]
    if not waiting:
        return
    choices = [(Option(f"Test for {battle.name(unit)}", Intent.ACTIVATE, unit.id), unit) for unit in waiting]
    unit = yield from choose(choices, player=player, rule=TEST, prompt="Choose a unit in Reserves", routine=True)
    battle.note(unit, _TESTED)
    battle.schedule(bring_on_reserves())
    if certain := own_actions(battle, unit, INSTEAD_OF_A_TEST):
        actions: list[Action] = [
            *certain,
            (Option(f"Make a {TEST}", Intent.PASS, unit.id), partial(_test, battle, unit)),
        ]
        prompt = f"How does {battle.name(unit)} come on?"
        yield from (yield from choose(actions, player=player, rule=RULE, prompt=prompt, unit=unit.id))() or ()
    else:
        yield from _test(battle, unit)


def _test(battle: Battle3e, unit: Unit) -> Procedure[None]:
    check = build_check("reserves", TEST, target_number(battle, unit), (), lambda _: True)
    (die,) = yield from roll_check(battle, unit, check, unit.models[:1])
    if die.outcome:
        yield from _come_on(battle, unit)


def target_number(battle: Battle3e, unit: Unit) -> int:
    """What a unit needs in its Reserves Test. Only its own sorties bear on a Flyer's."""
    if is_flyer(battle, unit):
        return min(HARDEST, ARRIVES_ON + (SORTIES.of(unit) or 0))
    return battle.value(unit.models[0], RESERVES_TEST, ARRIVES_ON)


def _come_on(battle: Battle3e, unit: Unit) -> Procedure[None]:
    def wait() -> None:
        battle.tell(Noted("stays in Reserves", unit.id, rule=RULE))

    actions = sorties(battle, unit) if is_flyer(battle, unit) else _ways_on(battle, unit)
    would_sooner_drop = all_may(battle, unit, Arrival.DEEP_STRIKE) and battle.state.round == 1
    if not (actions and is_flyer(battle, unit)):
        stay = Option("Stay in Reserves", Intent.PASS, unit.id), wait
        actions.insert(0 if would_sooner_drop else len(actions), stay)
    prompt = f"How does {battle.name(unit)} come on?"
    deed = yield from choose(actions, player=unit.player, rule=RULE, prompt=prompt, unit=unit.id)
    yield from deed() or ()


def _ways_on(battle: Battle3e, unit: Unit) -> list[Action]:
    actions: list[Action] = []
    if all_may(battle, unit, Arrival.DEEP_STRIKE):
        if why := deep_strike.why_no_deep_strike(battle, unit.player):
            battle.tell(NotApplied(why, unit.id, rule=deep_strike.RULE))
        else:
            actions += deep_strike.deep_strikes(battle, unit)
    if battle.forbids(unit, Arrival.OVERLAND):
        return actions
    if all_may(battle, unit, Arrival.OUTFLANK):
        actions += ways_on(battle, unit, flanks(battle, unit), OUTFLANK)
    return actions + ways_on(battle, unit, own_edges(battle, unit.player))
