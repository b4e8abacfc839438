from functools import cache, partial

import pytest
from msgspec.structs import replace

from tests.rulesets import forgery
from tests.rulesets.forgery import changed, dropped
from tests.rulesets.hh2.apex.field import ASHES, PYRE
from tests.rulesets.hh2.troops import army, squad
from wartable.engine import events
from wartable.engine.answers import Picked
from wartable.engine.decisions import Intent, Pick
from wartable.rulesets.registry import new_game, set_up
from wartable.table.marching import Step
from wartable.table.measure import Position
from wartable.table.terrain import Table

SEEDS = {PYRE: range(6, 20), ASHES: range(1, 9)}


@cache
def honest(mission, seed):
    """Unarmed pickets take every suggestion, and the Defender buys all that it can."""
    pickets = [squad(kind="Infantry (Line)", A=0)] * (6 if mission == PYRE else 3)
    game = new_game(set_up([army(pickets, "One"), army(pickets, "Two")], seed=seed, mission=mission, table=Table()))
    while decision := game.decision:
        game.answer(answer_to(decision))
    return game.record()


def answer_to(decision):
    if isinstance(decision, Pick) and decision.rule == "Rewards of Valour":
        return Picked((1,))
    ending = [at for at, each in enumerate(getattr(decision, "options", ())) if each.intent is Intent.PASS]
    return Picked((ending[0],)) if ending and decision.unit is None else decision.suggest()


def tamper(mission, *arguments, **fields):
    return forgery.tamper(*arguments, among=lambda: map(partial(honest, mission), SEEDS[mission]), span=60, **fields)


def set_down_at(x, y):
    return changed(steps=lambda event: tuple(Step(m, (path[-1]._replace(x=x, y=y),)) for m, path in event.steps))


def sideways(move, _):
    model, (start, _) = move.steps[0]
    return replace(move, steps=(Step(model, (start, start._replace(x=start.x + 0.7, y=start.y + 0.7))),))


def shifted_to_the_marker(event, told):
    (x, y), (west, south) = told.markers[0], event.terrain.outline[0]
    outline = tuple((a - west + x - 1, b - south + y - 0.2) for a, b in event.terrain.outline)
    return replace(event, terrain=replace(event.terrain, outline=outline))


def of_kind(kind):
    return lambda event, _: event.terrain.kind == kind


FORGERIES = {
    "is not wholly in a Deployment Zone": (PYRE, events.Deployed, set_down_at(20, 3), {}),
    "does not scatter": (PYRE, events.Rolled, dropped, {"purpose": "scatter"}),
    "too near an edge": (PYRE, events.MarkerPlaced, changed(point=(36, 2)), {}),
    "from its edge": (PYRE, events.Deployed, set_down_at(36, 30), {"rule": "Arriving from Reserve"}),
    "is not due to be dragged": (PYRE, events.Moved, sideways, {"rule": "Grav-mines"}),
    "is touched and is not spent": (PYRE, events.TerrainRemoved, dropped, {"rule": "Grav-mines"}),
    "is placed that is not due": (PYRE, events.Rolled, changed(total=0), {"purpose": "pieces"}),
    "is placed where it may not be": (
        PYRE,
        events.TerrainAdded,
        shifted_to_the_marker,
        {"where": of_kind("dropship hulk")},
    ),
    "its roll does not call for": (PYRE, events.Rolled, dropped, {"purpose": "hulk"}),
    "Hold Until Relieved: player": (PYRE, events.Scored, changed(points=4), {"rule": "Hold Until Relieved"}),
    "has scored 0, and is due": (PYRE, events.Scored, dropped, {"rule": "Units Destroyed"}),
    "it has not been paid for": (ASHES, events.Noted, dropped, {"rule": "Rewards of Valour"}),
    "too little is paid": (ASHES, events.Scored, dropped, {"rule": "Rewards of Valour"}),
    "Break the Defences: player": (ASHES, events.Scored, changed(points=1), {"rule": "Break the Defences"}),
}


@pytest.mark.parametrize("finding", FORGERIES)
def test_the_audit_finds_a_forgery(finding):
    mission, kind, forge, fields = FORGERIES[finding]

    assert finding in tamper(mission, kind, forge, **fields)


def test_the_audit_finds_a_vanguard_that_is_too_large():
    def deployed_instead(event, told):
        (model,) = told.living[event.unit]
        return events.Deployed(event.unit, (Step(model, (Position(25, 14),)),), rule="Deployment")

    assert "may deploy 1" in tamper(ASHES, events.Withdrawn, deployed_instead, rule="Vanguard and Rearguard")
