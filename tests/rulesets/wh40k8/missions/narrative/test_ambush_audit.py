"""The audit passes honest ambushes and patrols, and finds each way of tampering with them."""

from functools import cache

import pytest
from msgspec.structs import replace

from tests.engine.battles import play, small_game
from tests.rulesets.forgery import changed, tamper
from tests.rulesets.wh40k8.missions.narrative.test_ambush import DHORAK, defenders_move, move
from tests.rulesets.wh40k8.test_audit import shifted
from tests.rulesets.wh40k8.troops import squad
from wartable.engine import events as e
from wartable.engine.audit.witness import examine
from wartable.rulesets.wh40k8.audit import witness
from wartable.rulesets.wh40k8.audit.narrative.ambush import Escapes


@cache
def honest(mission, seed):
    """A patrol is played only until its first Reserves have come."""
    return play(small_game(mission, seed), lambda game: mission == "patrol" and game.battle.state.round > 2).record()


def vanishes(move, *_):
    return [e.Withdrawn(move.unit, for_good=True, rule="Escape Route")]


def reversed_result(ended):
    return replace(ended.outcome, winners=(1 - ended.outcome.winners[0],))


@pytest.mark.parametrize(
    ("mission", "kind", "fields", "forge", "finding"),
    [
        ("ambush", e.Moved, {"rule": "Movement"}, vanishes, "cannot move off"),
        ("ambush", e.Ended, {}, changed(outcome=reversed_result), "escaped units give"),
        ("patrol", e.Rolled, {"purpose": "reserves", "total": 6}, changed(total=1), "not due"),
        ("patrol", e.Deployed, {"rule": "Reserves"}, shifted(0, 9), "cannot arrive there"),
    ],
)
def test_a_forgery_is_found(mission, kind, fields, forge, finding):
    assert finding in tamper(kind, forge, among=lambda: (honest(mission, seed) for seed in range(20)), **fields)


@pytest.mark.parametrize("keyword", ["VEHICLE", "INFANTRY"])
@pytest.mark.parametrize(("advance", "found"), [(3, []), (2, ["Escape Route"])])
def test_an_escape_is_judged_by_the_move_before_a_mine_was_struck(scene, monkeypatch, keyword, advance, found):
    model = squad(keywords=(keyword, "ASTRA MILITARUM"), W=9, track={6: {"M": 10}, 1: {"M": 4}})
    (unit,) = defenders_move(scene, (model, (59.75, 24)), mission=DHORAK)
    assert move(scene.dice(advance=[3], mines=[1], mortal_wounds=[4]), unit, "Advance for")
    battle = scene.battle
    monkeypatch.setattr(witness, "fielded", lambda army, _: [battle.datasheets[battle.setup.armies.index(army)]])
    (roll,) = scene.events(e.Rolled, purpose="advance")
    told = [replace(roll, total=advance) if event is roll else event for event in battle.events]
    seen = witness.Witness40k(battle.setup, told[0], battle.mission)

    assert [each.rule for each in examine(told, seen, [Escapes(seen)])] == found
