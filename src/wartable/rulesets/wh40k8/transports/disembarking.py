"""Getting out of a transport: by choice, or because it is destroyed."""

from dataclasses import replace

from wartable.engine.answers import Fault
from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.casualties import sacrifice, slay
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.movement.going import count_low_rolls
from wartable.rulesets.wh40k8.movement.prospects import speed
from wartable.rulesets.wh40k8.terms import Phase
from wartable.rulesets.wh40k8.transports.doorway import Doorway
from wartable.rulesets.wh40k8.transports.terms import BAILED_OUT, DISEMBARKED, EMBARKED, REACH, STAYED, WAY_OUT

RULE = "Disembark"
DESTROYED = "Destroyed Transport"


def why_not_disembark(battle: Battle40k, unit: Unit, transport: int) -> Fault | None:
    """The rule that keeps a unit from getting out in its Movement phase, if one does."""
    reasons = (
        (battle.models[transport].position is None, "its transport is not on the table"),
        (EMBARKED.on(unit), "it embarked in this turn"),
        (battle.has_moved(transport), "its transport has already moved"),
        (STAYED.on(unit), "it is staying aboard"),
    )
    return next((Fault(RULE, reason) for holds, reason in reasons if holds), None)


def disembark_or_stay(battle: Battle40k, unit: Unit, transport: int) -> Procedure[None]:
    """A unit may get out. It has its move to make afterwards."""
    terms = Doorway.of(battle, unit, transport, RULE)
    lost = len(unit.models) - len(terms.most)
    wording = f"Disembark: there is no room for {lost}, who will be slain" if lost else "Disembark"
    leaving = Option(
        wording, Intent.DISEMBARK, unit.id, battle.unit_of(transport).id, inches=speed(battle, unit) + REACH
    )
    choices = [(leaving, True), (Option("Stay aboard", Intent.PASS, unit.id), False)]
    prompt = f"Does {battle.name(unit)} get out?"
    if (yield from choose(choices[:: -1 if lost else 1], player=unit.player, rule=RULE, prompt=prompt, unit=unit.id)):
        yield from alight(terms)
    else:
        battle.note(unit, STAYED)


def evacuate(battle: Battle40k, transport: int, slain_on: int) -> Procedure[None]:
    """A transport is about to be removed. All its passengers get out, and then roll for those who are slain."""
    if passengers := battle.passengers(transport):
        yield from mission_of(battle).before_bailing_out(battle, transport)
    slain_on = 1 if WAY_OUT.on(battle.models[transport]) else slain_on
    for unit in passengers:
        if battle.models[transport].position:
            yield from alight(Doorway.of(battle, unit, transport, DESTROYED))
        else:
            for model in list(unit.models):
                yield from slay(battle, model, rule=DESTROYED)
    for unit in (unit for unit in passengers if unit.models):
        battle.give(unit, BAILED_OUT, rule=DESTROYED)
        stake = battle.datasheets[unit.id].points_a_wound * min(model.wounds for model in battle.models_of(unit))
        lost = yield from count_low_rolls(battle, unit, unit.models, "bailing out", DESTROYED, stake, slain_on)
        for _ in range(lost):
            yield from sacrifice(battle, unit, rule=DESTROYED)


def alight(terms: Doorway) -> Procedure[None]:
    """Set passengers up round their transport, less any for whom there is no room."""
    battle, unit = terms.battle, terms.unit
    while len(terms.most) < len(unit.models):
        yield from sacrifice(battle, unit, rule=terms.rule)
        if not unit.models:
            return
        terms = replace(terms)
    steps = yield from terms.choose(unit.player, terms.near(terms.front) or terms.most)
    battle.deploy(unit, steps, rule=terms.rule)
    battle.note(unit, DISEMBARKED)
    if unit.player == battle.state.active and battle.state.phase == Phase.MOVEMENT:
        battle.count_as_moved(unit.models)
